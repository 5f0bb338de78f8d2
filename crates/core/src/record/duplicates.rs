//! A review's duplicates, and what people decide of them.

use super::{SourceId, is_default};
use serde::{Deserialize, Serialize};

/// What the import merged or doubted. It replaces an earlier list.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DuplicateList {
    /// The hash of a stored text: each of these records in full, as JSON.
    pub text: String,
    /// How many records were merged away.
    pub merged: usize,
    /// The pairs that a person should look at.
    pub possible: Vec<[SourceId; 2]>,
}

/// A person's word on whether two records are one work. It replaces an earlier one on that pair.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Deduplication {
    /// The record that stands for both, if they are one work.
    pub kept: SourceId,
    pub other: SourceId,
    pub same: bool,
    /// Whether the import had merged `other` away. It is a record of the review from now on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub restores: bool,
    /// When it was given, which orders the decisions of merged ledgers.
    pub at: String,
}
