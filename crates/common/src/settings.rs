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

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Price {
    pub model: String,
    pub input: f64,
    pub output: f64,
}
