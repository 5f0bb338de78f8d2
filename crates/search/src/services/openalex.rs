//! OpenAlex: works of every field, with their references and the works that cite them.

use super::catalogue::{self, Record, Window, date, items, nothing, records, string};
use super::{Link, Service};
use crate::{Found, Provider, Reply};
use inquest_common::error::Result;
use inquest_common::regex;
use inquest_core::record::{Failure, Follow, Kind, Meta, Proposal, ProviderInfo, PublicationType};
use inquest_document::identifiers::doi;
use inquest_document::paper::{PaperDetails, mesh_heading, page_range};
use inquest_formats::html::plain_text;
use inquest_http::{Fault, Pace, Request, Response};
use serde_json::Value;
use std::sync::Arc;

pub const SERVICE: Service = Service {
    name: "openalex",
    label: "OpenAlex",
    kinds: &[Kind::Literature],
    key: Some("OPENALEX_API_KEY"),
    follows: true,
    defaults: r#"base_url = "https://api.openalex.org""#,
    open,
};

const FIELDS: &str = "id,doi,ids,title,publication_date,authorships,primary_location,\
    best_oa_location,locations,open_access,abstract_inverted_index,cited_by_count,is_retracted,\
    biblio,type,mesh,keywords";

/// With more, a search is allowed a tenth of the rate.
const MAX_OPERATORS: usize = 5;

struct OpenAlex {
    link: Link,
    works: Request,
}

fn open(link: Link) -> Result<Arc<dyn Provider>> {
    let works = match &link.key {
        Some(key) => link
            .endpoint("works", Pace::new(30, 1100))?
            .header("authorization", format!("Bearer {key}")),
        None => link.endpoint("works", Pace::new(10, 1100))?,
    };
    Ok(Arc::new(OpenAlex { link, works }))
}

#[async_trait::async_trait]
impl Provider for OpenAlex {
    fn info(&self) -> ProviderInfo {
        ProviderInfo { checks_retractions: true, ..self.link.info.clone() }
    }

    async fn retractions(&self, dois: &[String]) -> Result<Vec<(String, bool)>, Failure> {
        let request = self.works.clone().param("filter", format!("doi:{}", dois.join("|")));
        let request = request.param("select", "doi,is_retracted").param("per_page", 100);
        let status = |it: &Value| Some((doi(it["doi"].as_str()?)?, it["is_retracted"].as_bool()?));
        let read = |response: &Response| {
            let body = body(response)?;
            let works = body["results"].as_array();
            let works = works.ok_or_else(|| Fault::unreadable("it is not a list of works"))?;
            Ok(works.iter().filter_map(status).collect())
        };
        self.link.client.call(&request, read).await
    }

    async fn search(&self, query: &Proposal) -> Reply {
        let mut terms = catalogue::terms(query, usize::MAX);
        terms.limit_alternatives(MAX_OPERATORS);
        // Words are ANDed without the operator, which would count towards a slower rate.
        let words = terms.boolean(" ", "");
        let filter = match &query.follow {
            // It has no type for trials, so words alone seek those.
            None => (query.type_filter() == Some(PublicationType::Synthesis))
                .then(|| "type:review".to_string()),
            Some(follow) => {
                let relation = if follow.citing { "cites" } else { "cited_by" };
                let doi = follow.doi.as_deref().unwrap_or_default();
                let lookup = format!("{relation} doi:{doi}");
                match self.identify(follow).await {
                    Ok(Some(id)) => Some(format!("{relation}:{id}")),
                    Ok(None) => return nothing(lookup),
                    Err(failure) => return Reply { sent: lookup, found: Err(failure) },
                }
            }
        };
        let page = query.page.saturating_add(1);
        let Some(window) = Window::new(query, 100, 10_000).filter(|_| !words.is_empty()) else {
            return nothing(words);
        };
        let also = String::from_iter(filter.iter().map(|it| format!(" filter={it}")));
        let sent = format!("search={words}{also} per_page={} page={page}", window.size);
        let request = self.works.clone().param("search", words).param("select", FIELDS);
        let request = filter.iter().fold(request, |request, it| request.param("filter", it));
        let request = request.param("per_page", window.size).param("page", page);
        Reply { sent, found: self.link.client.call(&request, |it| read(it, window)).await }
    }
}

impl OpenAlex {
    /// The id of a work here, if it is known.
    async fn identify(&self, follow: &Follow) -> Result<Option<String>, Failure> {
        if let Some(id) = work_id(&follow.key).filter(|_| follow.provider == SERVICE.name) {
            return Ok(Some(id));
        }
        let Some(doi) = follow.doi.as_deref().and_then(doi) else { return Ok(None) };
        let mut request = self.works.clone().param("select", "id");
        if let Ok(mut path) = request.url.path_segments_mut() {
            path.extend(format!("doi:{doi}").split('/'));
        }
        let read = |response: &Response| {
            if response.status == 404 {
                return Ok(None);
            }
            let id = body(response)?["id"].as_str().and_then(work_id);
            id.map(Some).ok_or_else(|| Fault::unreadable("it names no work"))
        };
        self.link.client.call(&request, read).await
    }
}

fn work_id(address: &str) -> Option<String> {
    regex!(r"\bW[0-9]+$").find(address).map(|id| id.as_str().into())
}

fn body(response: &Response) -> Result<Value, Fault> {
    // Of the three meanings of 429, only "too fast" passes within a run.
    let text = response.text();
    if response.status == 429 && regex!("(?i)insufficient budget|plan upgrade").is_match(&text) {
        let next = "OPENALEX_API_KEY sets the key whose allowance is used";
        return Err(Fault::lasting(format!("the allowance does not cover this ({next}): {text}")));
    }
    let body: Value = response.json()?;
    match body.get("error") {
        Some(_) => Err(Fault::passing(format!("the server reported an error: {text}"))),
        None => Ok(body),
    }
}

fn read(response: &Response, window: Window) -> Result<Vec<Found>, Fault> {
    let body = body(response)?;
    let works = body["results"].as_array().filter(|_| body["meta"].is_object());
    let works = works.ok_or_else(|| Fault::unreadable("it is not a list of works"))?;
    Ok(window.ranked(records(works, record)?))
}

fn record(work: &Value) -> Option<Record> {
    let key = work_id(work["id"].as_str()?)?;
    let place = &work["primary_location"];
    let authors = items(&work["authorships"]).iter();
    let meta = Meta {
        title: plain_text(work["title"].as_str().unwrap_or_default()),
        authors: authors.filter_map(|it| string(&it["author"]["display_name"])).collect(),
        published: work["publication_date"].as_str().and_then(date).map(unpadded),
        url: string(&work["doi"])
            .or_else(|| string(&place["landing_page_url"]))
            .or_else(|| string(&work["id"])),
        doi: work["doi"].as_str().and_then(doi),
        pmid: string(&work["ids"]["pmid"]).map(|url| url.replace(|c: char| !c.is_numeric(), "")),
        venue: string(&place["source"]["display_name"]),
        paper: details(work).into(),
        retracted: work["is_retracted"] == true,
        citations: work["cited_by_count"].as_u64(),
        key,
        ..Meta::default()
    };
    Some((meta, plain_text(&uninverted(&work["abstract_inverted_index"]))))
}

fn details(work: &Value) -> PaperDetails {
    let part = |name: &str| string(&work["biblio"][name]);
    let heading = |it: &Value| {
        let descriptor =
            string(&it["descriptor_name"]).map(|name| (name, it["is_major_topic"] == true));
        mesh_heading(
            descriptor.into_iter().chain(string(&it["qualifier_name"]).map(|it| (it, false))),
        )
    };
    PaperDetails {
        volume: part("volume"),
        issue: part("issue"),
        pages: page_range(part("first_page"), part("last_page")),
        publication_types: string(&work["type"]).into_iter().collect(),
        mesh: items(&work["mesh"]).iter().map(heading).collect(),
        keywords: items(&work["keywords"])
            .iter()
            .filter_map(|it| string(&it["display_name"]))
            .collect(),
        locations: super::locations::in_openalex(work),
        ..PaperDetails::default()
    }
}

/// An unknown month or day is given as `01`, so a `01` at the end tells nothing.
fn unpadded(date: String) -> String {
    date.trim_end_matches("-01").into()
}

/// An abstract comes as a map from each word to its positions.
fn uninverted(index: &Value) -> String {
    let mut words = Vec::new();
    for (word, positions) in index.as_object().into_iter().flatten() {
        // A long word at many positions would make a small reply a huge text.
        let word = catalogue::shorten(word, 200);
        words.extend(items(positions).iter().filter_map(Value::as_u64).map(|at| (at, word)));
    }
    words.sort_unstable();
    words.into_iter().take(20_000).map(|(_, word)| word).collect::<Vec<_>>().join(" ")
}

#[test]
fn fuzz_replies() {
    crate::services::fuzz::replies(SERVICE.name, |reply| {
        read(reply, Window { offset: 0, size: 10 })
    });
}
