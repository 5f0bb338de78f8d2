//! The tables of a policy that the crates below `core` read.

use serde::{Deserialize, Serialize};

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
