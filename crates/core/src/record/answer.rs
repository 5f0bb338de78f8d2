//! Answers. Code makes them from claims, and they are recorded so that nothing derives them twice.

use super::{ClaimId, Lead, LeftOut, Signals, SubId, Survey, Synthesis, is_default};
use serde::{Deserialize, Serialize};

/// What a subquestion's evidence came to in a round. It holds until the next one is recorded.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    pub subquestion: SubId,
    pub round: u32,
    /// The best answer found, however unsure. `State::answer` says whether it may be given.
    #[serde(default, skip_serializing_if = "is_default")]
    pub best: Option<Answer>,
    /// What the sources lack, as a sentence, if that is known.
    #[serde(default, skip_serializing_if = "is_default")]
    pub missing: Option<String>,
    /// The claims that come nearest to an answer, best first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub closest: Vec<ClaimId>,
    /// The next hops: names that were read as answers to a step of the question.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hops: Vec<Lead>,
    /// The papers on an effect that were not counted, if no answer is given.
    #[serde(default, skip_serializing_if = "is_default")]
    pub left_out: Vec<LeftOut>,
}

impl Attempt {
    /// Whether it read its sources as studies of an effect.
    pub fn has_weighed(&self) -> bool {
        !self.left_out.is_empty() || self.best.as_ref().is_some_and(|it| it.synthesis.is_some())
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Answer {
    pub kind: AnswerKind,
    pub text: String,
    /// The answer as a whole sentence, if code wrote one.
    #[serde(skip_serializing_if = "is_default")]
    pub statement: Option<String>,
    /// An amount, in base units.
    #[serde(skip_serializing_if = "is_default")]
    pub value: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub unit: Option<String>,
    /// The fitted chance that it is right.
    pub confidence: f64,
    /// All that it rests on, in the order in which to read them. Never empty.
    pub claims: Vec<ClaimId>,
    /// The entries of a list or a summary, or the sides of a comparison.
    #[serde(skip_serializing_if = "is_default")]
    pub items: Vec<Item>,
    /// What code did with the claims, as a sentence.
    #[serde(skip_serializing_if = "is_default")]
    pub working: Option<String>,
    /// The studies that were weighed, if it is about an effect.
    #[serde(skip_serializing_if = "is_default")]
    pub synthesis: Option<Synthesis>,
    /// The papers on its topic, under a policy that asks for a survey.
    #[serde(skip_serializing_if = "is_default")]
    pub survey: Option<Box<Survey>>,
    /// The fitted model that gave the confidence, and what it was given.
    pub model: String,
    #[serde(skip_serializing_if = "is_default")]
    pub signals: Signals,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Item {
    /// What it is about, such as a side's name or a group's heading.
    #[serde(skip_serializing_if = "is_default")]
    pub label: Option<String>,
    pub text: String,
    pub claims: Vec<ClaimId>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AnswerKind {
    /// A few words.
    Span,
    /// `yes`, `no` or `mixed`.
    Verdict,
    /// Of an effect: `higher`, `lower`, `no difference` or `mixed`.
    Direction,
    Amount,
    List,
    #[default]
    Summary,
}

impl Answer {
    /// From this confidence on, a report states an answer. Below it, it says "probably".
    pub const SURE: f64 = 0.8;

    /// Whether two answers say the same, whatever they rest on.
    pub fn agrees_with(&self, other: &Self) -> bool {
        match self.value.zip(other.value) {
            Some((a, b)) => a == b && self.unit == other.unit,
            None => self.text.to_lowercase() == other.text.to_lowercase(),
        }
    }

    pub fn is_sure(&self) -> bool {
        self.confidence >= Self::SURE
    }
}
