//! What an investigating model did in a round, and what it made of each subquestion.

use super::{Answer, Page, Proposal, Quote, Reading, SubId, is_default};
use serde::{Deserialize, Serialize};

/// Something that a model asked code to do on stored documents. Searches are queries.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Action {
    pub round: u32,
    /// The first of the subquestions that its delegate had open.
    pub subquestion: SubId,
    pub kind: ActionKind,
    /// What it was aimed at, partly in the model's words. No report prints it.
    pub asked: String,
    /// What came of it, in code's words.
    pub result: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub refused: bool,
    /// The passages that it brought up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub opened: Vec<Page>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub calculation: Option<Box<Computation>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ActionKind {
    Outline,
    Section,
    Table,
    Before,
    After,
    Find,
    LookUp,
    Calculate,
    /// Recorded only when it is refused.
    Answer,
}

/// A model's formula over quoted figures, as code evaluated it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Computation {
    /// By which the model refers to it.
    pub name: String,
    /// What the model calls the result, if its inputs bear that out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub label: Option<String>,
    /// With `#0` for the first operand.
    pub formula: String,
    pub operands: Vec<Operand>,
    pub result: Operand,
    /// The formula with its figures, and the result.
    pub working: String,
    /// Every quoted figure behind it, those of earlier calculations included.
    pub inputs: Vec<CitedItem>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Operand {
    /// In whole units. 12.5% is 12.5.
    pub value: f64,
    /// Empty for a count.
    pub unit: String,
    /// As a reader is shown it.
    pub text: String,
}

/// A quote that is yet to become a claim.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CitedQuote {
    pub reading: Reading,
    pub quote: Quote,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CitedItem {
    #[serde(default, skip_serializing_if = "is_default")]
    pub label: Option<String>,
    pub text: String,
    pub cites: Vec<CitedQuote>,
}

/// A model's answer, as far as code found it in the quotes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ProposedAnswer {
    /// Without its claims and items.
    pub answer: Answer,
    pub cites: Vec<CitedQuote>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub items: Vec<CitedItem>,
}

/// What a model made of a subquestion in a round.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Inquiry {
    pub round: u32,
    pub subquestion: SubId,
    /// The share of the model's window that its largest turn filled, reply included.
    pub context: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub answer: Option<Box<ProposedAnswer>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub searches: Vec<Proposal>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub blocker: Option<String>,
    /// For the lead.
    #[serde(default, skip_serializing_if = "is_default")]
    pub question: Option<String>,
}

impl Computation {
    /// The working, after its label.
    pub fn statement(&self) -> String {
        match &self.label {
            Some(label) => format!("{label}: {}", self.working),
            None => self.working.clone(),
        }
    }

    pub fn cites(&self) -> impl Iterator<Item = &CitedQuote> {
        self.inputs.iter().flat_map(|input| &input.cites)
    }
}

impl Inquiry {
    /// Whether it waits for a search or for the lead.
    pub fn wants_more(&self) -> bool {
        !self.searches.is_empty() || self.blocker.is_some() || self.question.is_some()
    }
}
