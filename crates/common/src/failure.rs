//! Why a search, a download or a page failed. These are stored in the ledger.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    pub message: String,
    /// Whether asking again at once is pointless.
    pub lasting: bool,
}

impl Failure {
    pub fn passing(message: impl ToString) -> Self {
        Self { message: message.to_string(), lasting: false }
    }

    pub fn lasting(message: impl ToString) -> Self {
        Self { message: message.to_string(), lasting: true }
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
