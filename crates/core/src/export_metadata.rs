//! What exports need from the events, beyond the state.

use crate::record::{ProviderInfo, QueryId, SourceId};
use std::collections::HashMap;

/// Times are those of events, in UTC.
#[derive(Default)]
pub struct ExportMetadata {
    /// When each search was answered.
    pub searched: HashMap<QueryId, String>,
    /// When each source was stored.
    pub retrieved: HashMap<SourceId, String>,
    /// The sources' texts that are short enough to be abstracts.
    pub short_texts: HashMap<SourceId, String>,
    /// Every provider that the run has had, as it was last seen.
    pub providers: Vec<ProviderInfo>,
    /// When the run was resumed, and what had changed.
    pub resumptions: Vec<(String, Vec<String>)>,
    /// The hash of the last event.
    pub head: String,
}
