//! What an update found.

use serde::{Deserialize, Serialize};

/// How a run differs from the one that it updates, for the next report.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Changes {
    pub earlier_run: String,
    pub earlier_date: String,
}
