//! What a registry says of a trial. These types are stored in the ledger.

use crate::Meta;
use inquest_common::regex;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Trial {
    /// As the registry spells it, such as `COMPLETED`.
    pub status: String,
    /// `YYYY-MM` or `YYYY-MM-DD`.
    pub ended: Option<String>,
    pub participants: Option<u64>,
    pub is_observational: bool,
    /// With their other names.
    pub interventions: Vec<String>,
    /// Whether the registry itself holds tables of results.
    pub has_results: bool,
    /// The papers that it lists as reports of this trial, and not as background.
    pub publications: Vec<Publication>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Publication {
    pub pmid: Option<String>,
    pub doi: Option<String>,
    pub citation: Option<String>,
}

impl Trial {
    pub fn is_completed(&self) -> bool {
        self.status == "COMPLETED"
    }
}

/// Whether a record from elsewhere, such as a web search or an export, is a study's page on
/// ClinicalTrials.gov.
pub fn is_registry_page(meta: &Meta) -> bool {
    let page = regex!(
        r"(?i-u)^https?://(?:[a-z]+\.)?clinicaltrials\.gov/(?:study|show|ct2/show(?:/record|/study)?)/NCT[0-9]{8}"
    );
    meta.url.as_ref().is_some_and(|url| page.is_match(url))
}
