//! PubMed: one call finds the ids, and a second fetches their records.

use super::catalogue::{self, Record, Window, items, nothing, records, string};
use super::{Link, Service};
use crate::{Found, Provider, Reply};
use inquest_common::error::Result;
use inquest_common::regex;
use inquest_core::record::{Failure, Follow, Kind, Meta, Proposal, ProviderInfo, PublicationType};
use inquest_formats::pubmed::{self, Article};
use inquest_formats::xml::{self, Node, NodeExt};
use inquest_http::{Fault, Pace, Request, Response};
use serde_json::Value;
use std::sync::Arc;

pub const SERVICE: Service = Service {
    name: "pubmed",
    label: "PubMed",
    kinds: &[Kind::Literature],
    key: Some("NCBI_API_KEY"),
    follows: true,
    defaults: r#"base_url = "https://eutils.ncbi.nlm.nih.gov/entrez/eutils""#,
    open,
};

/// More ids than this would not fit in a GET.
const LARGEST_PAGE: usize = 100;

struct PubMed {
    link: Link,
    search: Request,
    fetch: Request,
    links: Request,
}

fn open(link: Link) -> Result<Arc<dyn Provider>> {
    // Calls at exactly the stated rate are refused.
    let pace = Pace::new(1, if link.key.is_some() { 110 } else { 370 });
    let contact = Some(&link.policy.net.contact).filter(|contact| contact.contains('@'));
    let endpoint = |path| -> Result<Request> {
        let request = link.endpoint(path, pace)?.param("db", "pubmed").param("tool", "inquest");
        let request = contact.iter().fold(request, |request, it| request.param("email", it));
        Ok(link.key.iter().fold(request, |request, key| request.param("api_key", key)))
    };
    let search = endpoint("esearch.fcgi")?.param("retmode", "json").param("sort", "relevance");
    let fetch = endpoint("efetch.fcgi")?.param("retmode", "xml");
    let links = endpoint("elink.fcgi")?.param("dbfrom", "pubmed").param("retmode", "json");
    Ok(Arc::new(PubMed { link, search, fetch, links }))
}

#[async_trait::async_trait]
impl Provider for PubMed {
    fn info(&self) -> ProviderInfo {
        self.link.info.clone()
    }

    async fn search(&self, query: &Proposal) -> Reply {
        let term = catalogue::filtered(catalogue::terms(query, usize::MAX), query, of_type);
        let window = Window::new(query, LARGEST_PAGE, 9_999);
        let Some(window) = window.filter(|_| !term.is_empty()) else { return nothing(term) };
        if let Some(follow) = &query.follow {
            let name = if follow.citing { "pubmed_pubmed_citedin" } else { "pubmed_pubmed_refs" };
            let work = follow.doi.as_ref().unwrap_or(&follow.key);
            let found = self.linked(follow, name, &term).await;
            let found = found.map(|records| catalogue::on_topic(query, records, window));
            return Reply { sent: format!("linkname={name} of {work} term={term}"), found };
        }
        let Window { offset, size } = window;
        let sent = format!("term={term} sort=relevance retmax={size} retstart={offset}");
        Reply { sent, found: self.find(&term, window).await }
    }
}

impl PubMed {
    async fn find(&self, term: &str, window: Window) -> Result<Vec<Found>, Failure> {
        let search = self.search.clone().param("term", term);
        let search = search.param("retmax", window.size).param("retstart", window.offset);
        let mut ids = self.link.client.call(&search, read_ids).await?;
        ids.truncate(window.size);
        Ok(window.ranked(self.records(&ids).await?))
    }

    /// The works linked to one that match `term`. They come in no order of relevance.
    async fn linked(
        &self,
        follow: &Follow,
        name: &str,
        term: &str,
    ) -> Result<Vec<Record>, Failure> {
        let id = match catalogue::quoted_doi(follow) {
            _ if follow.provider == SERVICE.name => Some(follow.key.clone()),
            Some(doi) => {
                let search = self.search.clone().param("term", format!("{doi}[aid]"));
                let search = search.param("retmax", 1).param("retstart", 0);
                self.link.client.call(&search, read_ids).await?.into_iter().next()
            }
            None => None,
        };
        let Some(id) = id else { return Ok(Vec::new()) };
        let links = self.links.clone().param("id", id).param("linkname", name).param("term", term);
        let mut ids = self.link.client.call(&links, |it| read_links(it, name)).await?;
        ids.truncate(LARGEST_PAGE);
        self.records(&ids).await
    }

    async fn records(&self, ids: &[String]) -> Result<Vec<Record>, Failure> {
        if ids.is_empty() {
            return Ok(Vec::new());
        }
        let fetch = self.fetch.clone().param("id", ids.join(","));
        self.link.client.call(&fetch, |it| read_records(it, ids)).await
    }
}

fn of_type(wanted: PublicationType) -> &'static str {
    match wanted {
        PublicationType::Synthesis => r#"("meta-analysis"[pt] OR "systematic review"[pt])"#,
        PublicationType::Trial => r#""randomized controlled trial"[pt]"#,
    }
}

/// A work with no such links has no list of them.
fn read_links(response: &Response, name: &str) -> Result<Vec<String>, Fault> {
    let body: Value = response.json()?;
    if let Some(error) = body.get("ERROR").or(body.get("error")) {
        return Err(reported(response, error));
    }
    let sets = body["linksets"].as_array().ok_or_else(|| Fault::unreadable("it has no links"))?;
    let lists = sets.iter().flat_map(|it| items(&it["linksetdbs"]));
    let ids = lists.filter(|it| it["linkname"] == name).flat_map(|it| items(&it["links"]));
    let id = |it: &Value| it.as_u64().or_else(|| it.as_str()?.parse().ok());
    Ok(ids.filter_map(id).map(|it| it.to_string()).collect())
}

fn reported(response: &Response, error: impl std::fmt::Display) -> Fault {
    let message = format!("the server reported an error: {error}");
    if message.contains("rate limit") { response.limit(message) } else { Fault::passing(message) }
}

/// Reads the reply's root element, which must have this name.
fn with_root<T>(response: &Response, name: &str, read: impl Fn(Node) -> T) -> Result<T, Fault> {
    response.check()?;
    let text = response.text();
    let document = xml::parse(&text).map_err(Fault::unreadable)?;
    let root = document.root_element();
    match root.first("ERROR").or(Some(root).filter(|root| root.name() == "ERROR")) {
        Some(error) => Err(reported(response, error.full_text())),
        None if root.name() == name => Ok(read(root)),
        None => Err(Fault::unreadable(format!("it is no {name}"))),
    }
}

fn read_ids(response: &Response) -> Result<Vec<String>, Fault> {
    let ids = if response.body.trim_ascii_start().starts_with(b"<") {
        with_root(response, "eSearchResult", |result| {
            result.first("IdList").map(|list| list.elements().map(Node::full_text).collect())
        })?
    } else {
        let body: Value = response.json()?;
        let result = &body["esearchresult"];
        if let Some(error) = result.get("ERROR").or(body.get("error")) {
            return Err(reported(response, error));
        }
        let list = &result["idlist"];
        items(list).iter().map(string).collect::<Option<Vec<_>>>().filter(|_| list.is_array())
    };
    ids.filter(|ids| ids.iter().all(|id| regex!("^[0-9]{1,12}$").is_match(id)))
        .ok_or_else(|| Fault::unreadable("it has no list of ids"))
}

/// In the order of the ids, which is the order of relevance.
fn read_records(response: &Response, ids: &[String]) -> Result<Vec<Record>, Fault> {
    let mut found =
        with_root(response, "PubmedArticleSet", |set| records(set.elements(), record))??;
    found.retain(|(meta, _)| ids.contains(&meta.key));
    found.sort_by_key(|(meta, _)| ids.iter().position(|id| *id == meta.key));
    if found.is_empty() {
        return Err(Fault::unreadable("it has none of the records that the search found"));
    }
    Ok(found)
}

fn record(entry: Node) -> Option<Record> {
    let Article { meta, summary, online, pmcid } = pubmed::article(entry)?;
    let meta = Meta {
        // An issue's date can lie in the future.
        published: online.or(meta.published),
        url: Some(format!("https://pubmed.ncbi.nlm.nih.gov/{}/", meta.key)),
        link: pmcid.map(|id| super::locations::at_pmc(&id)),
        ..meta
    };
    Some((meta, summary))
}

#[test]
fn fuzz_replies() {
    crate::services::fuzz::replies(SERVICE.name, |reply| {
        let ids = read_ids(reply).unwrap_or(vec!["1".into(), "2".into()]);
        Ok(Window { offset: 0, size: 10 }.ranked(read_records(reply, &ids)?))
    });
}
