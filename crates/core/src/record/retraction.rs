//! Look-ups of whether the works in a user's files have been retracted.

use super::{Failure, SourceId, is_default};
use serde::{Deserialize, Serialize};

/// One request to a service.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RetractionCheck {
    pub provider: String,
    pub round: u32,
    pub works: Vec<CheckedWork>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub failure: Option<Failure>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CheckedWork {
    pub source: SourceId,
    pub doi: String,
    /// Unset if the request failed, or the service does not have the DOI.
    pub retracted: Option<bool>,
}
