//! Asks the catalogues where a paper that is known by its DOI or PubMed id is open.

use super::fetcher::{EUROPE_PMC_PACE, Fetcher};
use crate::services::locations;
use inquest_common::error::Result;
use inquest_core::record::Meta;
use inquest_document::identifiers;
use inquest_http::{Pace, Request};
use serde_json::Value;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Catalogue {
    EuropePmc,
    OpenAlex,
}

/// All that a catalogue is told of a paper.
#[derive(Clone)]
pub enum PaperId {
    Doi(String),
    Pmid(String),
}

impl PaperId {
    pub fn of(meta: &Meta) -> Option<Self> {
        let pmid = || meta.pmid.as_deref().and_then(identifiers::pmid).map(Self::Pmid);
        meta.doi.as_deref().and_then(identifiers::doi).map(Self::Doi).or_else(pmid)
    }

    /// A search may return other papers too.
    fn names(&self, paper: &Value) -> bool {
        match self {
            Self::Doi(doi) => paper["doi"].as_str().is_some_and(|it| it.eq_ignore_ascii_case(doi)),
            Self::Pmid(pmid) => paper["pmid"] == **pmid,
        }
    }
}

impl Catalogue {
    pub const ALL: [Self; 2] = [Self::EuropePmc, Self::OpenAlex];

    pub fn label(self) -> &'static str {
        match self {
            Self::EuropePmc => "Europe PMC",
            Self::OpenAlex => "OpenAlex",
        }
    }

    /// Its service's name.
    pub fn name(self) -> &'static str {
        match self {
            Self::EuropePmc => "europe-pmc",
            Self::OpenAlex => "openalex",
        }
    }
}

impl Fetcher {
    fn request(&self, catalogue: Catalogue, id: &PaperId) -> Result<Request> {
        if catalogue == Catalogue::EuropePmc {
            let query = match id {
                PaperId::Doi(doi) => format!("DOI:\"{}\"", doi.replace(['"', '\\'], " ")),
                PaperId::Pmid(pmid) => format!("EXT_ID:{pmid} AND SRC:MED"),
            };
            let search = self.europe_pmc.endpoint("search", EUROPE_PMC_PACE)?;
            return Ok(search
                .param("format", "json")
                .param("resultType", "core")
                .param("query", query));
        }
        let mut request = self.openalex.endpoint("works", Pace::new(10, 1100))?;
        let name = match id {
            PaperId::Doi(doi) => format!("doi:{doi}"),
            PaperId::Pmid(pmid) => format!("pmid:{pmid}"),
        };
        if let Ok(mut path) = request.url.path_segments_mut() {
            path.extend(name.split('/'));
        }
        let request = request.param("select", "id,ids,locations,best_oa_location,open_access");
        let sign = |request: Request, key| request.header("authorization", format!("Bearer {key}"));
        Ok(self.openalex.key.iter().fold(request, sign))
    }

    /// The paper's open locations, best first, or why the catalogue gives none.
    pub async fn look_up(&self, catalogue: Catalogue, id: &PaperId) -> Result<Vec<String>, String> {
        const UNKNOWN: &str = "it does not know the paper";
        let request = self.request(catalogue, id).map_err(|error| error.cause)?;
        let absent: &[u16] = if catalogue == Catalogue::OpenAlex { &[404] } else { &[] };
        let failed = |reason: &str| format!("the look-up failed ({reason})");
        let response = self.client.item(&request, absent).await.map_err(|it| failed(&it.reason))?;
        let body: Value =
            serde_json::from_slice(&response.ok_or(UNKNOWN)?.body).unwrap_or_default();
        let links = match (catalogue, body["resultList"]["result"].as_array()) {
            (Catalogue::EuropePmc, Some(papers)) => {
                locations::in_europe_pmc(papers.iter().find(|it| id.names(it)).ok_or(UNKNOWN)?)
            }
            (Catalogue::OpenAlex, _) if body["id"].is_string() => locations::in_openalex(&body),
            _ => return Err(failed("the reply could not be read")),
        };
        if links.is_empty() { Err("it lists no open copy".into()) } else { Ok(links) }
    }
}
