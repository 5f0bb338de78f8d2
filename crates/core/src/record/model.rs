//! Exchanges with a language model, and what is kept of its words.

use super::{CallId, ClaimId, NoteId, SubId, is_default};
use serde::{Deserialize, Serialize};

use inquest_common::failure::ModelFault;

/// What a call costs, or may cost.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Cost {
    pub tokens: usize,
    pub usd: f64,
}

impl std::ops::Add for Cost {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { tokens: self.tokens.saturating_add(other.tokens), usd: self.usd + other.usd }
    }
}

/// Committed before a call is sent. With no exchange after it, the whole cost counts as spent.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Reservation {
    pub id: CallId,
    #[serde(flatten)]
    pub cost: Cost,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ModelCall {
    pub id: CallId,
    pub round: u32,
    pub task: String,
    /// Whose turn it was: `lead`, a specialist's name, and so on.
    pub member: String,
    pub model: String,
    /// SHA-256 of the prompt, and of the reply.
    pub prompt: String,
    pub reply: String,
    pub input_tokens: usize,
    pub output_tokens: usize,
    pub usd: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fault: Option<ModelFault>,
}

/// A call that was not made, because its cost would have broken the budget.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Shortfall {
    pub task: String,
    #[serde(flatten)]
    pub cost: Cost,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Prompts {
    pub layers: Vec<Layer>,
}

/// A Markdown file that the run's prompts are layered from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    /// Its path under `policies/`.
    pub name: String,
    pub version: String,
    pub text: String,
}

/// A sentence by a model.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Sentence {
    pub kind: SentenceKind,
    pub text: String,
    pub claims: Vec<ClaimId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SentenceKind {
    Fact,
    Conflict,
    Interpretation,
    Confidence,
    Advice,
    /// A source's own words, which code put in place of a refused sentence.
    #[schemars(skip)]
    Quote,
}

/// A sentence that failed the citation check.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RejectedSentence {
    pub task: String,
    pub text: String,
    /// As the model gave them, so they need not exist.
    pub cites: Vec<String>,
    pub reason: String,
    /// Whether another wording of it passed.
    pub repaired: bool,
}

/// One turn of an interview: a delegate's question, and the expert's answer from quotes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub id: NoteId,
    pub round: u32,
    pub subquestion: SubId,
    pub question: String,
    pub answer: Vec<Sentence>,
}

/// The registry's entry for a note that no longer fits a prompt.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub id: NoteId,
    pub description: String,
    /// Of the full text, in tokens.
    pub size: usize,
}
