//! Semantic Scholar: papers of every field, with their references and citing papers.

use super::catalogue::{self, Record, Window, date, items, nothing, records, string, strings};
use super::{Link, Service};
use crate::{Found, Provider, Reply};
use inquest_common::error::Result;
use inquest_common::regex;
use inquest_core::record::{Follow, Kind, Meta, Proposal, ProviderInfo, PublicationType};
use inquest_document::PaperDetails;
use inquest_document::identifiers::doi;
use inquest_formats::html::plain_text;
use inquest_http::{Fault, Pace, Request, Response};
use serde_json::Value;
use std::sync::Arc;

pub const SERVICE: Service = Service {
    name: "semantic-scholar",
    label: "Semantic Scholar",
    kinds: &[Kind::Literature],
    key: Some("SEMANTIC_SCHOLAR_API_KEY"),
    follows: true,
    defaults: r#"base_url = "https://api.semanticscholar.org/graph/v1""#,
    open,
};

const FIELDS: &str = "title,abstract,url,year,publicationDate,externalIds,authors,venue,\
    citationCount,openAccessPdf,journal,publicationTypes";

/// It cannot search a list of linked works, so this many are read. More could pass its 10 MB.
const LINKED: usize = 500;

struct SemanticScholar {
    link: Link,
    paper: Request,
}

fn open(link: Link) -> Result<Arc<dyn Provider>> {
    let paper = link.endpoint("paper", Pace::new(1, 1050))?.param("fields", FIELDS);
    let paper = link.key.iter().fold(paper, |request, key| request.header("x-api-key", key));
    Ok(Arc::new(SemanticScholar { link, paper }))
}

#[async_trait::async_trait]
impl Provider for SemanticScholar {
    fn info(&self) -> ProviderInfo {
        self.link.info.clone()
    }

    async fn search(&self, query: &Proposal) -> Reply {
        // It has no operators, and a word with a hyphen matches nothing.
        let types = query.type_filter().map(|wanted| match wanted {
            PublicationType::Synthesis => "MetaAnalysis,Review",
            PublicationType::Trial => "ClinicalTrial",
        });
        let words = catalogue::terms(query, 6).plain(usize::from(types.is_none()));
        let mut request = self.paper.clone();
        let (path, asked) = match &query.follow {
            Some(follow) => (linked(follow), linked(follow).unwrap_or_default()),
            None => {
                request = request.param("query", &words);
                let mut asked = format!("query={words}");
                if let Some(types) = types {
                    request = request.param("publicationTypes", types);
                    asked += &format!(" publicationTypes={types}");
                }
                ((!words.is_empty()).then(|| "search".into()), asked)
            }
        };
        let (Some(path), Some(window)) = (path, Window::new(query, 100, 1000)) else {
            return nothing(asked);
        };
        if let Ok(mut segments) = request.url.path_segments_mut() {
            segments.extend(path.split('/'));
        }
        let Window { offset, size } =
            if query.follow.is_some() { Window { offset: 0, size: LINKED } } else { window };
        let sent = format!("{asked} limit={size} offset={offset}");
        let request = request.param("limit", size).param("offset", offset);
        let papers = |response: &Response| match &query.follow {
            Some(follow) => Ok(catalogue::on_topic(query, read_linked(response, follow)?, window)),
            None => read(response, window),
        };
        Reply { sent, found: self.link.client.call(&request, papers).await }
    }
}

/// The path that lists a work's references or citing papers.
fn linked(follow: &Follow) -> Option<String> {
    let is_own = follow.provider == SERVICE.name && regex!("^[0-9a-f]{40}$").is_match(&follow.key);
    let id =
        if is_own { follow.key.clone() } else { format!("DOI:{}", doi(follow.doi.as_deref()?)?) };
    Some(format!("{id}/{}", if follow.citing { "citations" } else { "references" }))
}

/// `data` is absent when nothing matches, and null when a publisher withholds a list.
fn page(response: &Response) -> Result<Value, Fault> {
    let body: Value = response.json()?;
    if let Some(error) = body.get("error").or(body.get("message")) {
        return Err(Fault::passing(format!("the server reported an error: {error}")));
    }
    let is_page = match body.get("data") {
        Some(Value::Array(_)) => body["offset"].is_u64(),
        Some(data) => data.is_null(),
        None => body["total"].is_u64() && body["offset"].is_u64(),
    };
    if is_page { Ok(body) } else { Err(Fault::unreadable("it is not a list of papers")) }
}

fn read(response: &Response, window: Window) -> Result<Vec<Found>, Fault> {
    Ok(window.ranked(records(items(&page(response)?["data"]), record)?))
}

fn read_linked(response: &Response, follow: &Follow) -> Result<Vec<Record>, Fault> {
    if response.status == 404 {
        return Ok(Vec::new());
    }
    let side = if follow.citing { "citingPaper" } else { "citedPaper" };
    // A reference that was never matched to a paper has no id.
    Ok(items(&page(response)?["data"]).iter().filter_map(|it| record(&it[side])).collect())
}

fn record(paper: &Value) -> Option<Record> {
    let ids = &paper["externalIds"];
    let year = || date(&paper["year"].as_u64()?.to_string());
    // Types come as one word, such as `JournalArticle`.
    let spaced = |kind: &String| regex!("([a-z])([A-Z])").replace_all(kind, "$1 $2").into();
    let details = PaperDetails {
        volume: string(&paper["journal"]["volume"]),
        pages: string(&paper["journal"]["pages"]),
        publication_types: strings(&paper["publicationTypes"]).iter().map(spaced).collect(),
        locations: super::locations::in_semantic_scholar(paper),
        ..PaperDetails::default()
    };
    let meta = Meta {
        key: string(&paper["paperId"])?,
        title: plain_text(paper["title"].as_str().unwrap_or_default()),
        authors: items(&paper["authors"]).iter().filter_map(|it| string(&it["name"])).collect(),
        published: paper["publicationDate"].as_str().and_then(date).or_else(year),
        url: string(&paper["url"]),
        doi: ids["DOI"].as_str().and_then(doi),
        pmid: string(&ids["PubMed"]),
        arxiv: string(&ids["ArXiv"]),
        venue: string(&paper["venue"]),
        paper: details.into(),
        citations: paper["citationCount"].as_u64(),
        ..Meta::default()
    };
    Some((meta, plain_text(paper["abstract"].as_str().unwrap_or_default())))
}

#[test]
fn fuzz_replies() {
    let follow = Follow { provider: String::new(), key: String::new(), doi: None, citing: true };
    let window = Window { offset: 0, size: 10 };
    crate::services::fuzz::replies(SERVICE.name, |reply| {
        Ok(read(reply, window)
            .into_iter()
            .chain(read_linked(reply, &follow).map(|it| window.ranked(it)))
            .flatten()
            .collect())
    });
}
