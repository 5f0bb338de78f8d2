//! Tells a preprint from a published paper, by what its record says.

use crate::{Meta, identifiers};
use inquest_common::regex;
use serde::Deserialize;
use std::sync::LazyLock;

/// The publication type, as PubMed and Europe PMC word it.
pub const TYPE: &str = "Preprint";
const ARXIV_DOI: &str = "10.48550/";

/// `policies/knowledge/preprints.toml`.
#[derive(Deserialize)]
struct Signs {
    types: Vec<String>,
    dois: Vec<String>,
    servers: Vec<String>,
    names: Vec<String>,
    addresses: Vec<String>,
}

static SIGNS: LazyLock<Signs> = LazyLock::new(|| {
    toml::from_str(include_str!("../preprints.toml")).expect("the built-in list is valid")
});

pub fn is_preprint(meta: &Meta) -> bool {
    if meta.paper.publication_types.iter().any(|it| is_type(it)) {
        return true;
    }
    match doi(meta) {
        // Catalogues keep arXiv's DOI for a paper in proceedings that give none.
        Some(doi) if doi.starts_with(ARXIV_DOI) => !is_in_journal(meta),
        Some(doi) => is_server_doi(&doi) && !(is_in_journal(meta) && meta.paper.volume.is_some()),
        None if meta.venue.is_some() => !is_in_journal(meta),
        None => {
            meta.pmid.is_none() && meta.arxiv.is_some()
                || meta.publisher.as_deref().is_some_and(is_server)
                || meta.url.as_deref().is_some_and(is_address)
        }
    }
}

/// Whether a document's text is a preprint's. It may still be cited as the published paper.
pub fn has_preprint_text(meta: &Meta) -> bool {
    meta.from_preprint || is_preprint(meta)
}

pub fn is_address(url: &str) -> bool {
    SIGNS.addresses.iter().any(|it| url.to_lowercase().contains(it))
}

/// Whether a line is the one that a server prints in the margin of its PDFs.
pub fn is_stamp(line: &str) -> bool {
    regex!(r"^(?:arXiv:\S+v[0-9]+ +\[|\w+Rxiv preprint doi:)").is_match(line)
}

/// Whether, of two records of one work, `paper` is the published version and `other` a preprint.
pub fn supersedes(paper: &Meta, other: &Meta) -> bool {
    let has_own_doi = || doi(paper).is_some_and(|it| Some(it) != doi(other));
    is_preprint(other) && !is_preprint(paper) && (is_in_journal(paper) || has_own_doi())
}

/// Takes from a preprint's record whatever must not be cited for its published version.
pub fn give_way(preprint: &mut Meta, paper: &Meta) {
    let own = doi(preprint).filter(|it| it.starts_with(ARXIV_DOI));
    preprint.arxiv = preprint.arxiv.take().or(own.as_deref().and_then(identifiers::arxiv));
    (preprint.doi, preprint.pmid, preprint.venue, preprint.publisher) = (None, None, None, None);
    let details = &mut preprint.paper;
    (details.volume, details.issue, details.pages) = (None, None, None);
    details.publication_types.retain(|it| !is_type(it));
    preprint
        .url
        .take_if(|url| paper.url.is_some() || paper.doi.is_some() || url.contains("doi.org"));
    preprint.published.take_if(|_| paper.published.is_some());
    if !paper.title.is_empty() {
        preprint.title.clone_from(&paper.title);
    }
    if !paper.authors.is_empty() {
        preprint.authors.clone_from(&paper.authors);
    }
}

fn doi(meta: &Meta) -> Option<String> {
    let address = meta.url.as_deref().filter(|url| url.contains("doi.org/"));
    meta.doi.as_deref().or(address).and_then(identifiers::doi).map(|it| it.to_lowercase())
}

fn is_type(kind: &str) -> bool {
    SIGNS.types.iter().any(|it| it.eq_ignore_ascii_case(kind))
}

fn is_server_doi(doi: &str) -> bool {
    SIGNS.dois.iter().any(|start| match start.strip_suffix('#') {
        Some(start) => doi.strip_prefix(start).is_some_and(|it| it.starts_with(char::is_numeric)),
        None => doi.starts_with(start),
    })
}

fn is_in_journal(meta: &Meta) -> bool {
    meta.venue.as_deref().is_some_and(|it| !is_server(it))
}

fn is_server(name: &str) -> bool {
    let name = name.to_lowercase();
    let words =
        Vec::from_iter(name.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()));
    let spaced = format!(" {} ", words.join(" "));
    words.iter().any(|it| it.ends_with("rxiv"))
        || SIGNS.names.contains(&name)
        || SIGNS.servers.iter().any(|it| spaced.contains(&format!(" {it} ")))
}
