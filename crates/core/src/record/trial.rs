//! Searches of a trial registry, and what its registrations were linked to.

use super::SourceId;
use serde::{Deserialize, Serialize};

/// What a registry is searched for. Each field lists alternatives, and an empty one is left out.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TrialSearch {
    pub intervention: Vec<String>,
    pub outcome: Vec<String>,
    pub population: Vec<String>,
}

/// The registrations that match the question. It replaces the list before it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TrialLinks {
    pub trials: Vec<TrialLink>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TrialLink {
    pub registration: SourceId,
    /// The papers found by the run that name it, or that it lists.
    pub papers: Vec<SourceId>,
}
