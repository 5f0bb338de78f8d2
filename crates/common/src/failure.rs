//! Why a search, a download, a page or a model call failed. These are stored in the ledger.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    pub message: String,
    /// Whether an immediate retry would fail too.
    pub lasting: bool,
    /// Set when the server only asked to be left alone this long. That is never stored as a failure.
    #[serde(skip)]
    pub pause: Option<std::time::Duration>,
}

impl Failure {
    pub fn passing(message: impl ToString) -> Self {
        Self { message: message.to_string(), lasting: false, pause: None }
    }

    pub fn lasting(message: impl ToString) -> Self {
        Self { message: message.to_string(), lasting: true, pause: None }
    }
}

/// Why a page gave no text.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Miss {
    pub kind: MissKind,
    pub reason: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MissKind {
    /// By robots.txt, the address guard, a bot wall, a paywall or a page that says "not found".
    Blocked,
    Failed,
    Unreadable,
}

/// Why a call to a language model gave nothing that could be used.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ModelFault {
    pub kind: ModelFaultKind,
    pub message: String,
    /// The size of the model's window, where the server's error gives it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub window: Option<usize>,
}

impl ModelFault {
    pub fn new(kind: ModelFaultKind, message: impl ToString) -> Self {
        Self { kind, message: message.to_string(), window: None }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ModelFaultKind {
    /// The server could not be reached, or would not serve, after every retry.
    Failed,
    /// The prompt did not fit the window.
    TooLong,
    CutOff,
    Refused,
    Empty,
    Malformed,
}
