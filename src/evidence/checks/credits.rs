//! Sources that credit a figure to one firm are one origin of it.

use super::Cited;
use super::like::same_firm;
use crate::evidence::words;
use crate::record::*;
use crate::state::State;
use petgraph::unionfind::UnionFind;

/// The firm that a figure comes from, if the source says.
fn firm<'a>(cited: &Cited<'a>) -> Option<&'a str> {
    let own = cited.figure.company.as_deref().filter(|_| cited.figure.company_reported);
    cited.figure.credit.as_deref().or(own)
}

fn is_published_by(state: &State, source: &SourceId, firm: &str) -> bool {
    let Some(Source { meta, .. }) = state.sources.get(source) else { return false };
    let name = String::from_iter(words::spans(firm).map(|span| words::fold(span.of(firm))));
    let url = meta.url.as_deref().and_then(|url| url::Url::parse(url).ok());
    let site = url.as_ref().and_then(|url| psl::domain_str(url.host_str()?)?.split('.').next());
    let is_site = |site: &str| site.len() > 3 && name.starts_with(&site.replace('-', ""));
    meta.publisher.as_deref().is_some_and(|it| same_firm(it, firm)) || site.is_some_and(is_site)
}

/// The firm that makes two figures one origin.
fn shared_firm<'a>(state: &State, a: &Cited<'a>, b: &Cited<'a>) -> Option<&'a str> {
    match (firm(a), firm(b)) {
        (Some(one), Some(other)) => same_firm(one, other).then_some(one),
        (Some(firm), None) => is_published_by(state, &b.claim.source, firm).then_some(firm),
        (None, Some(firm)) => is_published_by(state, &a.claim.source, firm).then_some(firm),
        (None, None) => None,
    }
}

pub fn count_origins(state: &State, group: &[Cited]) -> usize {
    let mut sets = UnionFind::new(group.len());
    let mut origins = group.len();
    for (at, a) in group.iter().enumerate() {
        for (before, b) in group[..at].iter().enumerate() {
            let is_one = state.origin(&a.claim.source) == state.origin(&b.claim.source)
                || shared_firm(state, a, b).is_some();
            origins -= usize::from(is_one && sets.union(at, before));
        }
    }
    origins
}

/// Ties each claim to the first source that has a figure from the same firm.
pub fn ties(state: &State, cited: &[Cited]) -> Vec<Credit> {
    let mut ordered = cited.to_vec();
    // What else a company says in its own document is from that company too.
    for claim in state
        .standing_claims()
        .into_iter()
        .filter(|it| cited.iter().all(|own| own.claim.id != it.id))
    {
        let own =
            cited.iter().find(|it| it.claim.source == claim.source && it.figure.company_reported);
        ordered.extend(own.map(|own| Cited { claim, ..*own }));
    }
    ordered.sort_by_key(|it| it.claim.id);
    let mut ties: Vec<Credit> = Vec::new();
    for (at, it) in ordered.iter().enumerate() {
        let first =
            ordered[..at].iter().find_map(|other| Some((other, shared_firm(state, other, it)?)));
        let Some((first, firm)) = first.filter(|_| ties.iter().all(|tie| tie.claim != it.claim.id))
        else {
            continue;
        };
        let further = ties.iter().find(|tie| tie.claim == first.claim.id).map(|tie| &tie.to);
        let to = further.unwrap_or(&first.claim.source).clone();
        if to != it.claim.source {
            ties.push(Credit { claim: it.claim.id, to, reason: format!("credited to {firm}") });
        }
    }
    ties
}
