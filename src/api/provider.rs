//! A caller's own place to search.

use super::foreign::{Failure, check_name, guarded};
use inquest_common::error::Result;
use inquest_common::text::one_line;
use inquest_core::policy::Policy;
use inquest_core::record::{self, Kind, Meta, Proposal, ProviderInfo, sha256};
use inquest_document::{dates, identifiers};
use inquest_engine::CustomProvider;
use inquest_search::services::{self, SERVICES};
use inquest_search::{Found, Reply, Terms, corpus, pages};
use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

/// A place to search, such as your own database.
pub trait Provider: Send + Sync + 'static {
    /// Its name in the ledger and the report: 1 to 64 of `a-z`, `0-9`, `-` and `_`. It may not
    /// be that of a built-in source or of a kind of search, such as `corpus` or `news`.
    fn name(&self) -> &str;

    /// The documents that match, best first. An empty list means that nothing matched.
    ///
    /// It may block, and is called from several threads at once.
    ///
    /// # Errors
    ///
    /// An error, a panic or a call that outlasts `net.timeout_seconds` is recorded as a failed
    /// search, which is tried again. If that keeps happening and no other provider answers,
    /// the run is [blocked](crate::ErrorKind::Blocked).
    fn search(&self, query: &Query) -> Result<Vec<Document>, Failure>;
}

/// One search.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Query {
    /// The search in plain words, for an engine that ranks.
    pub text: String,
    /// Its telling words and phrases, in letters, digits and spaces only.
    pub terms: Vec<String>,
    /// Alternatives, of which a result should have one. Often empty.
    pub any_of: Vec<String>,
    /// How many documents are wanted. Any more are dropped.
    pub limit: usize,
    /// Counted from 0: skip the first `page * limit` documents.
    pub page: usize,
}

/// A result. Start from [`Document::new`], and fill in what else is known.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Document {
    /// Your id for it, which comes back as [`Claim::source_key`](crate::Claim::source_key).
    /// If empty, a hash of the text stands in.
    pub key: String,
    /// May be empty if the text is not.
    pub title: String,
    /// Plain text, whole. It is normalised and stored, and quotes are taken from that form.
    pub text: String,
    /// One name each.
    pub authors: Vec<String>,
    /// Such as `2025`, `2025-03` or `2025-03-10`. What is not a date is left out.
    pub published: Option<String>,
    /// Who put it out.
    pub publisher: Option<String>,
    /// Shown to readers, and never fetched.
    pub url: Option<String>,
    /// Records with one DOI are taken for one work. What is not a DOI is left out.
    pub doi: Option<String>,
}

impl Document {
    /// A document of which nothing more is known.
    pub fn new(key: impl Into<String>, title: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            key: key.into(),
            title: title.into(),
            text: text.into(),
            authors: Vec::new(),
            published: None,
            publisher: None,
            url: None,
            doi: None,
        }
    }

    fn found(self, rank: usize) -> Option<Found> {
        let Self { key, title, text, authors, published, publisher, url, doi } = self;
        let key = match one_line(&key).is_empty() {
            true => sha256(format!("{title}\n{text}"))[..12].into(),
            false => key,
        };
        let published = published.and_then(|date| dates::parse(&date));
        let doi = doi.and_then(|doi| identifiers::doi(&doi));
        let meta = Meta { key, title, authors, published, publisher, url, doi, ..Meta::default() };
        services::found(meta, &text, 1.0 / rank as f64)
    }
}

/// The caller's providers as the engine's, by name.
pub fn adapt(providers: &[Arc<dyn Provider>]) -> Result<Vec<Arc<dyn CustomProvider>>> {
    let (mut adapted, mut names) = (Vec::<Arc<dyn CustomProvider>>::new(), HashSet::new());
    for provider in providers.iter().cloned() {
        let name = provider.name().to_string();
        check_name("provider", &name, is_built_in(&name) || !names.insert(name.clone()))?;
        adapted.push(Arc::new(Named { name, provider }));
    }
    Ok(adapted)
}

fn is_built_in(name: &str) -> bool {
    [corpus::NAME, pages::NAMED].contains(&name)
        || SERVICES.iter().any(|service| service.name == name)
        || serde_json::from_value::<Kind>(name.into()).is_ok()
}

struct Named {
    name: String,
    provider: Arc<dyn Provider>,
}

impl CustomProvider for Named {
    fn open(&self, policy: &Policy) -> Arc<dyn inquest_search::Provider> {
        let patience = Duration::from_secs_f64(policy.net.timeout_seconds);
        Arc::new(Adapter { name: self.name.clone(), provider: self.provider.clone(), patience })
    }
}

struct Adapter {
    name: String,
    provider: Arc<dyn Provider>,
    patience: Duration,
}

#[async_trait::async_trait]
impl inquest_search::Provider for Adapter {
    fn info(&self) -> ProviderInfo {
        let (name, label) = (self.name.clone(), self.name.clone());
        ProviderInfo { name, label, kinds: vec![Kind::Own], ..ProviderInfo::default() }
    }

    async fn search(&self, proposal: &Proposal) -> Reply {
        let Terms { all: terms, any: any_of, .. } = Terms::new(proposal, usize::MAX);
        let (text, limit, page) = (proposal.text.clone(), proposal.limit, proposal.page);
        let sent = serde_json::json!({
            "query": text, "terms": terms, "any_of": any_of, "limit": limit, "page": page
        });
        let (provider, query) = (self.provider.clone(), Query { text, terms, any_of, limit, page });
        let call = tokio::task::spawn_blocking(move || results(&*provider, &query));
        let found = match tokio::time::timeout(self.patience, call).await {
            Ok(Ok(found)) => found,
            Ok(Err(error)) => Err(format!("failed: {error}")),
            Err(_) => Err("did not answer within net.timeout_seconds".into()),
        };
        let failure = |what| record::Failure::passing(format!("{} {what}", self.name));
        Reply { sent: sent.to_string(), found: found.map_err(failure) }
    }
}

/// A document with nothing in it fails the search, or a fault could pass for "nothing found".
fn results(provider: &dyn Provider, query: &Query) -> Result<Vec<Found>, String> {
    let documents = guarded(|| provider.search(query))?;
    let found = |(rank, document): (usize, Document)| {
        document.found(rank).ok_or_else(|| format!("gave result {rank} no title and no text"))
    };
    (1..=query.limit).zip(documents).map(found).collect()
}
