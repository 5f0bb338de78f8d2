//! arXiv: preprints in physics, mathematics, computing and nearby fields.

use super::catalogue::{self, Record, Window, date, nothing, records};
use super::{Link, Service};
use crate::{Found, Provider, Reply};
use inquest_common::error::Result;
use inquest_common::regex;
use inquest_core::record::{Kind, Meta, Proposal, ProviderInfo};
use inquest_document::identifiers::doi;
use inquest_document::retractions;
use inquest_formats::xml::{self, Node, NodeExt};
use inquest_http::{Fault, Pace, Request, Response};
use std::sync::Arc;

pub const SERVICE: Service = Service {
    name: "arxiv",
    label: "arXiv",
    kinds: &[Kind::Literature],
    key: None,
    follows: false,
    defaults: r#"base_url = "https://export.arxiv.org/api""#,
    open,
};

pub const PACE: Pace = Pace::new(1, 3000);
/// Its terms allow one connection at a time, however slow a reply is. PDFs take turns here too.
pub static CONNECTION: tokio::sync::Mutex<()> = tokio::sync::Mutex::const_new(());

struct Arxiv {
    link: Link,
    query: Request,
}

fn open(link: Link) -> Result<Arc<dyn Provider>> {
    let query = link.endpoint("query", PACE)?.param("sortBy", "relevance");
    Ok(Arc::new(Arxiv { link, query }))
}

#[async_trait::async_trait]
impl Provider for Arxiv {
    fn info(&self) -> ProviderInfo {
        self.link.info.clone()
    }

    async fn search(&self, query: &Proposal) -> Reply {
        let words = catalogue::terms(query, usize::MAX).boolean(" AND ", "all:");
        let Some(window) = Window::new(query, 2000, 30_000).filter(|_| !words.is_empty()) else {
            return nothing(words);
        };
        let Window { offset, size } = window;
        let sent = format!("search_query={words} start={offset} max_results={size}");
        let request = self.query.clone().param("search_query", words);
        let request = request.param("start", offset).param("max_results", size);
        let _turn = CONNECTION.lock().await;
        Reply { sent, found: self.link.client.call(&request, |it| read(it, window)).await }
    }
}

fn read(response: &Response, window: Window) -> Result<Vec<Found>, Fault> {
    if response.body.trim_ascii_start().starts_with(b"Rate exceeded") {
        return Err(response.limit("the server answered: Rate exceeded"));
    }
    let text = response.text();
    let feed = xml::parse(&text).map_err(Fault::unreadable);
    // An error comes as a feed with one result, under any status.
    let is_error = |entry: &Node| entry.text_at("id").is_some_and(|it| it.contains("/api/errors"));
    if let Some(error) =
        feed.iter().flat_map(|feed| feed.root_element().all("entry")).find(is_error)
    {
        let reason = error.text_at("summary").unwrap_or_default();
        let fault = if response.status < 500 { Fault::lasting } else { Fault::passing };
        return Err(fault(format!("the search was refused: {reason}")));
    }
    response.check()?;
    let feed = feed?;
    let feed = feed.root_element();
    let total = feed.text_at("totalResults").and_then(|total| total.parse::<usize>().ok());
    let total = total.ok_or_else(|| Fault::unreadable("it is not a feed of results"))?;
    let entries = feed.all("entry");
    if entries.is_empty() && total > window.offset {
        return Err(Fault::passing(format!("the page is empty, although {total} papers match")));
    }
    Ok(window.ranked(records(entries, record)?))
}

fn record(entry: Node) -> Option<Record> {
    // An old id has a slash in it.
    let versioned = entry.text_at("id")?.split_once("/abs/")?.1.to_string();
    let key = regex!("v[0-9]+$").replace(&versioned, "").into_owned();
    let pdf = entry.having("link", "title", "pdf").and_then(|link| link.attribute("href"));
    let meta = Meta {
        title: entry.text_at("title").unwrap_or_default(),
        authors: entry.all("author/name").into_iter().map(Node::full_text).collect(),
        published: entry.text_at("published").as_deref().and_then(date),
        url: Some(format!("https://arxiv.org/abs/{versioned}")),
        doi: entry.text_at("doi").as_deref().and_then(doi),
        arxiv: Some(key.clone()),
        venue: entry.text_at("journal_ref"),
        link: pdf.map(String::from),
        retracted: entry.text_at("comment").is_some_and(|it| retractions::in_arxiv_comment(&it)),
        key,
        ..Meta::default()
    };
    Some((meta, entry.text_at("summary").unwrap_or_default()))
}

#[test]
fn fuzz_replies() {
    crate::services::fuzz::replies(SERVICE.name, |reply| {
        read(reply, Window { offset: 0, size: 10 })
    });
}
