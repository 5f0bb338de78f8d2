//! Where sources come from.

pub mod bot_pages;
pub mod corpus;
pub mod identity;
pub mod pages;
pub mod services;
mod terms;

pub use terms::Terms;

use inquest_common::error::Result;
use inquest_core::policy::{self, Policy};
use inquest_core::record::{Document, Failure, Proposal, ProviderInfo, Span};
use services::{SERVICES, Service};
use std::sync::Arc;

/// The text of the default policy, with every service's table.
pub fn default_policy() -> String {
    policy::DEFAULT.to_string() + &String::from_iter(SERVICES.iter().map(Service::default_table))
}

/// A built-in policy or a file, with `KEY=VALUE` overrides.
pub fn load_policy(name: &str, overrides: &[String]) -> Result<Policy> {
    Policy::over(&default_policy(), name)?.with(overrides)
}

#[async_trait::async_trait]
pub trait Provider: Send + Sync {
    fn info(&self) -> ProviderInfo;
    async fn search(&self, query: &Proposal) -> Reply;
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
}
