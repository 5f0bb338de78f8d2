//! The four messages by which the coordinator and its delegates hand over work.

use super::{ClaimId, Proposal, QueryId, SubId, Topic};
use serde::{Deserialize, Serialize};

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
    #[serde(untagged)]
    Delegate(SubId),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "UPPERCASE")]
pub enum Body {
    Command(Command),
    Status(Status),
    Question(Question),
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

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Status {
    pub progress: String,
    pub blocker: Option<Blocker>,
    /// The searches that the delegate wants to make next.
    pub next: Vec<Proposal>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Blocker {
    pub failed: Vec<QueryId>,
    pub cause: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub text: String,
    /// A subquestion that the delegate asks the coordinator to add; it cannot itself.
    pub proposes: Option<Topic>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    pub findings: String,
    pub claims: Vec<ClaimId>,
    pub unresolved: Vec<String>,
}
