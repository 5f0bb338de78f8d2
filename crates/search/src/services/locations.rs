//! Where each catalogue says that a paper is open, best first.

use super::catalogue::{items, string};
use inquest_common::text::one_line;
use serde_json::Value;
use std::collections::HashSet;

const MAX_LOCATIONS: usize = 12;

/// A paper's address at PMC, which stands for its XML and is never itself requested.
pub fn at_pmc(pmcid: &str) -> String {
    format!("https://pmc.ncbi.nlm.nih.gov/articles/{pmcid}/")
}

pub fn at_arxiv(id: &str) -> String {
    format!("https://arxiv.org/abs/{id}")
}

fn distinct(links: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = HashSet::new();
    links.map(|it| one_line(&it)).filter(|it| seen.insert(it.clone())).take(MAX_LOCATIONS).collect()
}

/// The published version before the accepted one before a preprint, and in each, PDFs first.
pub fn in_openalex(work: &Value) -> Vec<String> {
    let open = items(&work["locations"]).iter().filter(|it| it["is_oa"] == true);
    let mut links = Vec::new();
    for place in [&work["best_oa_location"]].into_iter().chain(open) {
        let version = ["publishedVersion", "acceptedVersion"].map(|it| place["version"] != it);
        for (order, field) in ["pdf_url", "landing_page_url"].into_iter().enumerate() {
            links.extend(string(&place[field]).map(|link| ((version, order), link)));
        }
    }
    links.sort_by_key(|it| it.0);
    let listed = links.into_iter().map(|it| it.1).chain(string(&work["open_access"]["oa_url"]));
    distinct(string(&work["ids"]["pmcid"]).into_iter().chain(listed))
}

/// A paper that is only free to read on Europe PMC's site has no copy there for programs.
pub fn in_europe_pmc(paper: &Value) -> Vec<String> {
    let xml = string(&paper["pmcid"]).filter(|_| paper["isOpenAccess"] != "N");
    let is_free = |copy: &&Value| {
        matches!(copy["availabilityCode"].as_str(), Some("OA" | "F"))
            && !matches!(copy["site"].as_str(), Some("Europe_PMC" | "PubMedCentral"))
    };
    let mut copies =
        Vec::from_iter(items(&paper["fullTextUrlList"]["fullTextUrl"]).iter().filter(is_free));
    copies.sort_by_key(|it| it["documentStyle"] != "pdf");
    let links = copies.into_iter().filter_map(|it| string(&it["url"]));
    distinct(xml.map(|id| at_pmc(&id)).into_iter().chain(links))
}

pub fn in_semantic_scholar(paper: &Value) -> Vec<String> {
    let id = |name: &str| string(&paper["externalIds"][name]);
    let pdf = string(&paper["openAccessPdf"]["url"]);
    let links =
        [id("PubMedCentral").map(|it| at_pmc(&it)), pdf, id("ArXiv").map(|it| at_arxiv(&it))];
    distinct(links.into_iter().flatten())
}
