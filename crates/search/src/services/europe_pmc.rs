//! Europe PMC: the life sciences, preprints included, with abstracts in one call.

use super::catalogue::{self, Record, Window, date, items, nothing, records, string, strings};
use super::{Link, Service};
use crate::{Found, Provider, Reply};
use inquest_common::error::Result;
use inquest_common::regex;
use inquest_core::record::{Failure, Follow, Kind, Meta, Proposal, ProviderInfo, PublicationType};
use inquest_document::identifiers::doi;
use inquest_document::paper::{PaperDetails, mesh_heading};
use inquest_document::{preprints, retractions};
use inquest_formats::html::plain_text;
use inquest_http::{Fault, Pace, Request, Response};
use serde_json::Value;
use std::sync::Arc;

pub const SERVICE: Service = Service {
    name: "europe-pmc",
    label: "Europe PMC",
    kinds: &[Kind::Literature],
    key: None,
    follows: true,
    defaults: r#"base_url = "https://www.ebi.ac.uk/europepmc/webservices/rest""#,
    open,
};

struct EuropePmc {
    link: Link,
    search: Request,
}

fn open(link: Link) -> Result<Arc<dyn Provider>> {
    let search = link.endpoint("search", Pace::new(10, 1100))?;
    let search = search.param("format", "json").param("resultType", "core");
    Ok(Arc::new(EuropePmc { link, search }))
}

#[async_trait::async_trait]
impl Provider for EuropePmc {
    fn info(&self) -> ProviderInfo {
        ProviderInfo { checks_retractions: true, ..self.link.info.clone() }
    }

    async fn retractions(&self, dois: &[String]) -> Result<Vec<(String, bool)>, Failure> {
        let query = Vec::from_iter(dois.iter().map(|doi| format!("DOI:\"{doi}\""))).join(" OR ");
        let window = Window { offset: 0, size: 200 };
        let request = self.search.clone().param("query", query).param("pageSize", window.size);
        let papers = self.link.client.call(&request, |it| read(it, window)).await?;
        let papers = papers.iter().map(|it| &it.document.meta);
        Ok(papers.filter_map(|it| Some((it.doi.clone()?, it.retracted))).collect())
    }

    async fn search(&self, query: &Proposal) -> Reply {
        let mut terms = catalogue::terms(query, usize::MAX);
        terms.add_inflections();
        let mut words = catalogue::filtered(terms, query, of_type);
        if let Some(follow) = query.follow.as_ref().filter(|_| !words.is_empty()) {
            let field = if follow.citing { "CITES" } else { "REFFED_BY" };
            let lookup = format!("{field} DOI:{}", follow.doi.as_deref().unwrap_or_default());
            match self.identify(follow).await {
                Ok(Some(id)) => words += &format!(" AND {field}:{id}"),
                Ok(None) => return nothing(lookup),
                Err(failure) => return Reply { sent: lookup, found: Err(failure) },
            }
        }
        let Some(window) = Window::new(query, 1000, 1000).filter(|_| !words.is_empty()) else {
            return nothing(words);
        };
        // It pages only by cursor, which a resumed run would lack, so earlier pages come again.
        let size = window.offset + window.size;
        let sent = format!("query={words} pageSize={size}");
        let request = self.search.clone().param("query", words).param("pageSize", size);
        Reply { sent, found: self.link.client.call(&request, |it| read(it, window)).await }
    }
}

impl EuropePmc {
    /// A work as the citation fields name it, such as `8521067_med`, if it is known here.
    async fn identify(&self, follow: &Follow) -> Result<Option<String>, Failure> {
        let named = |key: &str| {
            let parts = regex!("^([A-Z]{3})/([A-Za-z0-9]+)$").captures(key)?;
            Some(format!("{}_{}", &parts[2], parts[1].to_lowercase()))
        };
        if let Some(id) = named(&follow.key).filter(|_| follow.provider == SERVICE.name) {
            return Ok(Some(id));
        }
        let Some(doi) = catalogue::quoted_doi(follow) else { return Ok(None) };
        let request = self.search.clone().param("query", format!("DOI:{doi}")).param("pageSize", 1);
        let first = Window { offset: 0, size: 1 };
        let found = self.link.client.call(&request, |it| read(it, first)).await?;
        Ok(found.first().and_then(|it| named(&it.document.meta.key)))
    }
}

fn of_type(wanted: PublicationType) -> &'static str {
    match wanted {
        PublicationType::Synthesis => {
            r#"(PUB_TYPE:"meta-analysis" OR PUB_TYPE:"systematic review")"#
        }
        PublicationType::Trial => r#"PUB_TYPE:"randomized controlled trial""#,
    }
}

fn read(response: &Response, window: Window) -> Result<Vec<Found>, Fault> {
    let body: Value = response.json()?;
    // This comes under status 200, and its code 404 does not mean that nothing was found.
    if body.get("errCode").is_some() {
        return Err(Fault::lasting(format!("the search was refused: {}", response.text())));
    }
    let results = body["resultList"]["result"].as_array();
    let results = results.ok_or_else(|| Fault::unreadable("it has no list of results"))?;
    Ok(window.ranked(records(results.iter().skip(window.offset), record)?))
}

fn record(paper: &Value) -> Option<Record> {
    let key = format!("{}/{}", string(&paper["source"])?, string(&paper["id"])?);
    let journal = &paper["journalInfo"]["journal"]["title"];
    let server =
        || string(&paper["bookOrReportDetails"]["publisher"]).filter(|_| is_preprint(paper));
    let meta = Meta {
        title: plain_text(paper["title"].as_str().unwrap_or_default()),
        authors: authors(paper),
        published: published(paper),
        url: Some(format!("https://europepmc.org/article/{key}")),
        doi: paper["doi"].as_str().and_then(doi),
        pmid: string(&paper["pmid"]),
        venue: string(journal).or_else(|| string(&paper["journalTitle"])).or_else(server),
        paper: details(paper).into(),
        retracted: is_retracted(paper),
        citations: paper["citedByCount"].as_u64(),
        key,
        ..Meta::default()
    };
    Some((meta, plain_text(paper["abstractText"].as_str().unwrap_or_default())))
}

/// The list keeps whole an organisation's name that has commas.
fn authors(paper: &Value) -> Vec<String> {
    let name = |it: &Value| string(&it["fullName"]).or_else(|| string(&it["collectiveName"]));
    let listed = Vec::from_iter(items(&paper["authorList"]["author"]).iter().filter_map(name));
    let line = paper["authorString"].as_str().unwrap_or_default().trim_end_matches('.');
    let names = line.split(", ").filter(|name| !name.is_empty()).map(String::from);
    if listed.is_empty() { names.collect() } else { listed }
}

fn details(paper: &Value) -> PaperDetails {
    let heading = |heading: &Value| {
        let part = |it: &Value, name| Some((string(&it[name])?, it["majorTopic_YN"] == "Y"));
        let qualifiers = items(&heading["meshQualifierList"]["meshQualifier"]).iter();
        let qualifiers = qualifiers.filter_map(|it| part(it, "qualifierName"));
        mesh_heading(part(heading, "descriptorName").into_iter().chain(qualifiers))
    };
    let (journal, authors) = (&paper["journalInfo"], items(&paper["authorList"]["author"]));
    PaperDetails {
        volume: string(&journal["volume"]),
        issue: string(&journal["issue"]),
        pages: string(&paper["pageInfo"]),
        publication_types: types(paper),
        mesh: items(&paper["meshHeadingList"]["meshHeading"]).iter().map(heading).collect(),
        keywords: strings(&paper["keywordList"]["keyword"])
            .iter()
            .map(|it| plain_text(it))
            .collect(),
        organisations: authors.iter().filter_map(|it| string(&it["collectiveName"])).collect(),
        locations: super::locations::in_europe_pmc(paper),
        ..PaperDetails::default()
    }
}

fn is_preprint(paper: &Value) -> bool {
    paper["source"] == "PPR"
}

fn types(paper: &Value) -> Vec<String> {
    let mut types = strings(&paper["pubTypeList"]["pubType"]);
    if is_preprint(paper) && !types.iter().any(|it| it.eq_ignore_ascii_case(preprints::TYPE)) {
        types.push(preprints::TYPE.into());
    }
    types
}

/// The date given can lie in the future, but a paper was out by the day it was indexed.
fn published(paper: &Value) -> Option<String> {
    let at = |field: &str| paper[field].as_str().and_then(date);
    let given = at("firstPublicationDate").or_else(|| at("pubYear"))?;
    Some(at("firstIndexDate").filter(|indexed| *indexed < given).unwrap_or(given))
}

fn is_retracted(paper: &Value) -> bool {
    let says = |value: &Value, phrase| {
        value.as_str().is_some_and(|text| text.to_lowercase().contains(phrase))
    };
    let mut types = items(&paper["pubTypeList"]["pubType"]).iter().chain([&paper["pubType"]]);
    let notes = items(&paper["commentCorrectionList"]["commentCorrection"]);
    types.any(|kind| kind.as_str().is_some_and(retractions::in_types))
        || notes.iter().any(|note| says(&note["type"], "retraction "))
}

#[test]
fn fuzz_replies() {
    crate::services::fuzz::replies(SERVICE.name, |reply| {
        read(reply, Window { offset: 0, size: 10 })
    });
}
