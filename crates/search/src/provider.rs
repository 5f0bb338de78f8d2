//! The interface that the local index and every service implement.

use inquest_core::record::{Document, Failure, Proposal, ProviderInfo, Span};
use std::sync::Arc;

#[async_trait::async_trait]
pub trait Provider: Send + Sync {
    fn info(&self) -> ProviderInfo;
    async fn search(&self, query: &Proposal) -> Reply;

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
