//! An OpenSearch or Elasticsearch index. The server ranks whole documents, and the passages of a
//! long one are then ranked here, as a file's are.

mod bulk;
mod catalogue;
mod index;
mod record;
mod settings;

pub use bulk::Loader;

use super::{Link, Service, hits, web};
use crate::terms::Terms;
use crate::{Found, Provider, Reply, Selection};
use catalogue::Catalogue;
use index::{Index, Work};
use inquest_common::error::Result;
use inquest_core::record::{Failure, Kind, Proposal, ProviderInfo, Span};
use inquest_document::Filing;
use serde_json::{Value, json};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

pub const NAME: &str = "opensearch";

pub const SERVICE: Service = Service {
    name: NAME,
    label: "OpenSearch",
    kinds: &[Kind::Own],
    key: Some("OPENSEARCH_AUTH"),
    follows: false,
    defaults: r#"
        base_url = ""
        # An index, an alias or a pattern.
        index = ""

        # Each field's name in the index, with dots for a nested one; empty if it has none.
        [sources.opensearch.fields]
        key = "key"
        title = "title"
        text = "text"
        authors = "authors"
        date = "date"
        publisher = "publisher"
        url = "url"
        doi = "doi"
    "#,
    open,
};

/// Words times fields must stay far below the server's limit of 1,024 clauses.
const MAX_WORDS: usize = 64;
/// The most filings that one search adds to its results.
const MAX_REQUIRED: usize = 1000;

struct OpenSearch {
    link: Link,
    index: Index,
    catalogue: OnceLock<Catalogue>,
}

fn open(link: Link) -> Result<Arc<dyn Provider>> {
    let request = settings::endpoint(&link, "/_search")?;
    let request = request.param("allow_partial_search_results", false);
    let index = Index::new(link.client.clone(), request, link.settings()?);
    Ok(Arc::new(OpenSearch { link, index, catalogue: OnceLock::new() }))
}

#[async_trait::async_trait]
impl Provider for OpenSearch {
    fn info(&self) -> ProviderInfo {
        let label = format!("OpenSearch index {}", self.index.settings.index);
        let works = self.catalogue.get().map(|it| it.documents);
        ProviderInfo { label, works, ..self.link.info.clone() }
    }

    /// One try: if the server is down, the first search says so.
    async fn load_catalogue(&self) {
        let request = self.index.request.clone().json(&Catalogue::request());
        let wait = Duration::from_secs_f64(self.link.policy.net.timeout_seconds);
        let response = self.link.client.peek(&request, wait).await;
        if let Some(catalogue) = response.as_ref().and_then(Catalogue::read) {
            self.index.has_long_documents.store(!catalogue.filings.is_empty(), Relaxed);
            self.catalogue.get_or_init(|| catalogue);
        }
    }

    fn filings(&self) -> Vec<&Filing> {
        self.catalogue.get().into_iter().flat_map(|it| &it.filings).map(|it| &it.1).collect()
    }

    async fn search(&self, query: &Proposal) -> Reply {
        self.search_within(query, Selection::default()).await
    }

    async fn search_within(&self, query: &Proposal, selection: Selection) -> Reply {
        let (terms, from) = (Terms::new(query, MAX_WORDS), query.page.saturating_mul(query.limit));
        let fields = &self.index.settings.fields;
        let searched =
            Vec::from_iter([&fields.title, &fields.text].into_iter().filter(|it| !it.is_empty()));
        // `multi_match` has no syntax, so no word can be taken for any.
        let clause = |words: &Vec<String>| json!({ "multi_match": { "query": words.join(" "), "fields": searched, "tie_breaker": 0.3 } });
        let must: Vec<_> =
            [&terms.all, &terms.any].into_iter().filter(|it| !it.is_empty()).map(clause).collect();
        if let Some(reply) = web::unsendable(&self.link, !must.is_empty(), from >= hits::WINDOW) {
            return reply;
        }
        let size = query.limit.min(hits::WINDOW - from);
        let mut body = json!({ "query": { "bool": { "must": must } }, "from": from, "size": size });
        let sent = body.to_string() + &selection.note();
        let catalogue = self.catalogue.get();
        if let Some(catalogue) = catalogue.filter(|_| !selection.excluded.is_empty()) {
            body["query"]["bool"]["filter"] = catalogue.allowing(&selection);
        }
        let found = async {
            let mut works = self.index.search(&body).await?;
            works.truncate(size);
            let filings = works.iter().filter_map(|it| it.1.document.meta.filing.as_ref());
            let filings = Vec::from_iter(filings);
            if let Some(filter) = catalogue.and_then(|it| it.lacking(&selection, &filings)) {
                let query = json!({ "bool": { "should": must, "filter": filter } });
                let body = json!({ "query": query, "size": MAX_REQUIRED });
                works.extend(self.index.search(&body).await?);
            }
            best_passages(&works, query).map_err(Failure::passing)
        };
        Reply { sent, found: found.await }
    }

    async fn list(&self, query: &Proposal) -> Reply {
        let body: Value = json!({ "sort": ["_doc"], "size": query.limit + 1 });
        let found = self.index.search(&body).await.and_then(|mut works| {
            if works.len() > query.limit {
                return Err(Failure::lasting("it holds more documents than a grid has rows"));
            }
            works.sort_by(|a, b| a.1.document.meta.file.cmp(&b.1.document.meta.file));
            Ok(works.into_iter().map(|it| Found::first_passage(it.1.document)).collect())
        });
        Reply { sent: body.to_string(), found }
    }
}

/// As many passages as were asked for, and then the best of each document that has none.
fn best_passages(works: &[(f64, Work)], query: &Proposal) -> tantivy::Result<Vec<Found>> {
    let mut all = Vec::new();
    for (score, Work { document, passages }) in works {
        let mut own = passages.as_ref().map_or(Ok(Vec::new()), |it| it.search(query))?;
        own.extend(own.is_empty().then(|| (1.0, Span::new(0, document.text.len()))));
        for (at, (share, passage)) in own.into_iter().enumerate() {
            all.push((at, Found { document: document.clone(), passage, score: score * share }));
        }
    }
    all.sort_by(|a, b| b.1.score.total_cmp(&a.1.score));
    let kept =
        all.into_iter().enumerate().filter(|(rank, (at, _))| *rank < query.limit || *at == 0);
    Ok(kept.map(|(_, (_, found))| found).collect())
}
