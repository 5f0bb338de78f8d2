//! The tables of a policy that the crates below `core` read.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Net {
    pub retry_seconds: Vec<f64>,
    pub timeout_seconds: f64,
    pub patience_seconds: f64,
    pub max_megabytes: usize,
    pub contact: String,
    pub allow_private: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Llm {
    pub model: String,
    pub delegate_model: String,
    pub base_url: String,
    pub context_tokens: usize,
    pub reply_tokens: usize,
    pub effort: String,
    pub timeout_seconds: f64,
    pub parallel: usize,
    pub passages: usize,
    pub report_share: f64,
    pub prices: Vec<Price>,
    pub servers: BTreeMap<String, String>,
}

impl Llm {
    /// The default of `reply_tokens`, which yields to a small window more than a chosen value does.
    const USUAL_REPLY: usize = 8000;

    /// The longest reply in a window of this size.
    pub fn reply_in(&self, window: usize) -> usize {
        let share = if self.reply_tokens == Self::USUAL_REPLY { 4 } else { 2 };
        self.reply_tokens.min(window / share)
    }

    /// The least window in which a chosen `reply_tokens` holds.
    pub fn window_for_reply(&self) -> usize {
        if self.reply_tokens == Self::USUAL_REPLY { 0 } else { self.reply_tokens.saturating_mul(2) }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Price {
    pub model: String,
    pub input: f64,
    pub output: f64,
}
