//! What a grid was asked for, and which of its cells a subquestion is.

use super::{SourceId, is_default};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GridRequest {
    pub topic: Option<String>,
    /// With none, there is a row for each source that is relevant to the topic.
    pub rows: Vec<String>,
    pub columns: Vec<String>,
}

impl GridRequest {
    pub const MAX_CELLS: usize = 2000;

    pub fn max_rows(&self) -> usize {
        Self::MAX_CELLS / self.columns.len().max(1)
    }

    /// Whether every source gets a row, with no test of relevance.
    pub fn takes_every_source(&self) -> bool {
        self.rows.is_empty() && self.topic.is_none()
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GridCell {
    /// The name of its row.
    pub row: String,
    /// The one source that it is read from, if its row is a source.
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Option<SourceId>,
    /// Counted from 0.
    pub column: usize,
}
