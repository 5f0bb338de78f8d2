//! The four messages by which the coordinator and its delegates hand over work.

use super::{ClaimId, Proposal, QueryId, SubId, Summary, Topic, is_default};
use serde::{Deserialize, Serialize};

/// The deliverable of a COMMAND that answers a QUESTION or a blocker, and opens no work.
pub const RULING: &str = "take this into account";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Message {
    pub round: u32,
    pub from: Party,
    pub to: Party,
    #[serde(flatten)]
    pub body: Body,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Party {
    Coordinator,
    Synthesizer,
    Checker,
    Person,
    #[serde(untagged)]
    Delegate(SubId),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "UPPERCASE")]
pub enum Body {
    Command(Command),
    Status(Status),
    Question(QuestionMessage),
    Report(Findings),
}

/// A delegate's latest command governs what it does.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Command {
    pub instructions: String,
    /// The searches to make, whose budget this reserves.
    pub queries: Vec<QueryId>,
    pub dependencies: Vec<SubId>,
    pub deliverable: String,
}

impl Command {
    /// A command that reserves no search.
    pub fn new(instructions: impl Into<String>, deliverable: &str) -> Self {
        Self {
            instructions: instructions.into(),
            queries: Vec::new(),
            dependencies: Vec::new(),
            deliverable: deliverable.into(),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Status {
    pub progress: String,
    pub blocker: Option<Blocker>,
    /// The searches that the delegate wants to make next.
    pub next: Vec<Proposal>,
    /// Set when a model took the delegate's turn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub turn: Option<Turn>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    /// In a run that held interviews, what the delegate would ask next.
    pub asks: Option<String>,
    /// The share of the model's window that the turn could fill, reply included.
    pub context: f64,
    pub summaries: Vec<Summary>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Blocker {
    pub failed: Vec<QueryId>,
    pub cause: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct QuestionMessage {
    pub text: String,
    /// A subquestion that the delegate asks the coordinator to add; it cannot itself.
    pub proposes: Option<Box<Topic>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    pub findings: String,
    pub claims: Vec<ClaimId>,
    pub unresolved: Vec<String>,
}
