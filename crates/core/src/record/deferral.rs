//! A provider's request to be left alone for a while. It is no outcome, so the searches that met
//! it stay in their queues.

use super::is_default;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Deferral {
    pub provider: String,
    /// What it answered.
    pub message: String,
    pub seconds: u64,
    /// When the pause ends, in seconds since 1970. Only the driver compares it with a clock.
    pub until: f64,
    /// Whether the time budget ends first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub outlasts_budget: bool,
    /// The variable for the provider's free key, if that was not set.
    #[serde(default, skip_serializing_if = "is_default")]
    pub missing_key: Option<String>,
}

impl Deferral {
    /// What a user can do about it, as a sentence after a space.
    pub fn advice(&self) -> String {
        let advice = |key| format!(" A free key in {key} makes such pauses rarer.");
        self.missing_key.as_ref().map(advice).unwrap_or_default()
    }
}

impl std::fmt::Display for Deferral {
    fn fmt(&self, to: &mut std::fmt::Formatter) -> std::fmt::Result {
        let length = inquest_common::text::count(self.seconds as usize, "second");
        let limit = if self.outlasts_budget { ", past budget.seconds" } else { "" };
        write!(to, "asked for a pause of {length}{limit} ({})", self.message)
    }
}

/// A provider's pause is over, and its searches may be made.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DeferralEnd {
    pub provider: String,
}
