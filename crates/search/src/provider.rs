//! The interface that the local index and every service implement.

use inquest_core::record::{Document, Failure, Proposal, ProviderInfo, Span};
use inquest_document::{Filing, passages};
use std::sync::Arc;

#[async_trait::async_trait]
pub trait Provider: Send + Sync {
    fn info(&self) -> ProviderInfo;
    async fn search(&self, query: &Proposal) -> Reply;

    /// A collection on a server finds out what it holds, for `info` and `filings`.
    async fn load_catalogue(&self) {}

    /// What each filing of a collection says of itself. No document is loaded.
    fn filings(&self) -> Vec<&Filing> {
        Vec::new()
    }

    async fn search_within(&self, query: &Proposal, _selection: Selection) -> Reply {
        self.search(query).await
    }

    /// Every work of a collection, in the order of their files' names.
    async fn list(&self, query: &Proposal) -> Reply {
        self.search(query).await
    }

    /// Those of these DOIs that it has, each with whether it is retracted. One request.
    async fn retractions(&self, _dois: &[String]) -> Result<Vec<(String, bool)>, Failure> {
        Err(Failure::lasting("it does not list retractions"))
    }

    /// What the user should be told of its searches so far.
    fn notices(&self) -> Vec<String> {
        Vec::new()
    }

    /// Companies' reports also bear on the plan, and are taken back from the ledger.
    fn as_reports(&self) -> Option<&crate::services::Reports> {
        None
    }
}

/// The filings that a search keeps to, by their places in `Provider::filings`. Other
/// documents are searched as ever.
#[derive(Clone, Default)]
pub struct Selection {
    /// Their names as the files have them, which are searched for too.
    pub companies: Vec<String>,
    pub excluded: Vec<usize>,
    /// Each is returned at its best passage, however low that scores.
    pub required: Vec<usize>,
}

impl Selection {
    /// For the record of what was searched.
    pub(crate) fn note(&self) -> String {
        match self.companies.is_empty() {
            true => String::new(),
            false => format!(", with the filings of only {}", self.companies.join(", ")),
        }
    }
}

pub struct Reply {
    /// The exact string and filters that were sent.
    pub sent: String,
    /// Best first. A failure is never an empty list.
    pub found: Result<Vec<Found>, Failure>,
}

pub struct Found {
    pub document: Arc<Document>,
    pub passage: Span,
    pub score: f64,
}

impl Found {
    pub fn first_passage(document: Arc<Document>) -> Self {
        let passage = passages::split(&document).first().copied().unwrap_or_default();
        Self { document, passage, score: 1.0 }
    }
}

/// Stands in for a provider that a resumed run could not open, so that the ledger shows why.
pub struct Unavailable {
    pub info: ProviderInfo,
    pub cause: String,
}

#[async_trait::async_trait]
impl Provider for Unavailable {
    fn info(&self) -> ProviderInfo {
        self.info.clone()
    }

    async fn search(&self, query: &Proposal) -> Reply {
        Reply { sent: query.text.clone(), found: Err(Failure::lasting(&self.cause)) }
    }

    async fn retractions(&self, _: &[String]) -> Result<Vec<(String, bool)>, Failure> {
        Err(Failure::lasting(&self.cause))
    }
}
