//! How a subquestion was understood.

use super::{AnswerKind, Pico, is_default};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Question {
    /// The kind of answer that it wants.
    pub kind: AnswerKind,
    pub operation: Operation,
    /// The names that it is about.
    #[serde(skip_serializing_if = "is_default")]
    pub subjects: Vec<String>,
    /// What it asks of them: a measure, an outcome or a topic.
    #[serde(skip_serializing_if = "is_default")]
    pub measure: String,
    #[serde(skip_serializing_if = "is_default")]
    pub period: Option<String>,
    /// Set if it asks about an effect.
    #[serde(skip_serializing_if = "is_default")]
    pub pico: Option<Pico>,
    /// Where the wording that was searched for differs from what was typed.
    #[serde(skip_serializing_if = "is_default")]
    pub rewordings: Vec<Rewording>,
    /// Whether a language model understood it otherwise than the rules did.
    #[serde(skip_serializing_if = "is_default")]
    pub by_model: bool,
}

/// What code does with the findings to get an answer.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Operation {
    LookUp,
    /// Weigh the findings for and against a statement.
    Test,
    /// Weigh what studies found of an effect.
    Weigh,
    /// Pick the side with the least date or amount.
    Least,
    /// Pick the side with the greatest.
    Most,
    /// Pick the side of which something is true.
    Choose,
    /// Say whether all sides have the same answer.
    Same,
    /// Say whether something is true of every side.
    All,
    /// Look up companies' figures, and do arithmetic on them.
    Calculate,
    List,
    Explain,
    #[default]
    Summarise,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Rewording {
    pub typed: String,
    pub read_as: String,
    pub reason: RewordingReason,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RewordingReason {
    Spelling,
    Abbreviation,
    /// A follow-up took its subject from the question before it.
    Context,
}
