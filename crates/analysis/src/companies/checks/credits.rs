//! Sources that credit a figure to one firm are one origin of it.

use super::cited::Cited;
use crate::companies::figures;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_document::firms::{publishes, same_firm};
use petgraph::unionfind::UnionFind;
use std::collections::{BTreeMap, HashMap, HashSet};

/// The firm that a figure comes from, if the source says.
fn firm<'a>(cited: &Cited<'a>) -> Option<&'a str> {
    let own = cited.figure.company.as_deref().filter(|_| cited.figure.company_reported);
    cited.figure.credit.as_deref().or(own)
}

fn is_published_by(state: &State, source: &SourceId, firm: &str) -> bool {
    state.sources.get(source).is_some_and(|it| publishes(firm, &it.meta))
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
    let mut firsts = HashMap::new();
    for (at, it) in group.iter().enumerate() {
        let first = *firsts.entry(state.origin(&it.claim.source)).or_insert(at);
        // Of two figures that share a firm, at least one names it. If both do, the later compares.
        let others = if firm(it).is_some() { 0..group.len() } else { 0..0 };
        let others = others.filter(|&other| other < at || firm(&group[other]).is_none());
        let same_origin = others.filter(|&other| shared_firm(state, it, &group[other]).is_some());
        origins -= same_origin.chain([first]).filter(|&other| sets.union(at, other)).count();
    }
    origins
}

/// Links each claim to the first source that has a figure from the same firm.
pub fn find<'a>(state: &'a State, cited: &[Cited<'a>]) -> Vec<Credit> {
    let with_firm = cited.iter().filter(|it| firm(it).is_some());
    let with_firm = HashSet::<_>::from_iter(with_firm.map(|it| it.claim.id));
    if with_firm.is_empty() {
        return Vec::new();
    }
    let reported = cited.iter().rev().filter(|it| it.figure.company_reported);
    let reported = HashMap::<_, _>::from_iter(reported.map(|it| (&it.claim.source, *it)));
    // What else a company says in its own document is from that company too.
    let others = state.standing_claims().into_iter().filter(|it| !with_firm.contains(&it.id));
    let by_title = |source: &SourceId| {
        let issuer = figures::issuer(&state.sources.get(source)?.meta, "")?;
        let is_its =
            |it: &&Cited| it.figure.company.as_ref().is_some_and(|it| same_firm(it, &issuer));
        cited.iter().filter(|it| it.figure.company_reported).find(is_its).copied()
    };
    let others = others.filter_map(|claim| {
        let own = reported.get(&claim.source).copied().or_else(|| by_title(&claim.source))?;
        Some(Cited { claim, ..own })
    });
    let mut ordered = Vec::from_iter(cited.iter().copied().chain(others));
    ordered.sort_by_key(|it| it.claim.id);
    let mut credits: BTreeMap<ClaimId, Credit> = BTreeMap::new();
    // Only the first figure that a source has from a firm can be the first of any other.
    let (mut firsts, mut seen) = (Vec::new(), HashSet::new());
    // A figure that names no firm can match only one that does, and then only a firm's first.
    let (mut named, mut firms) = (Vec::new(), HashSet::new());
    // Those that name the same firm have the same first match.
    let mut matches = HashMap::new();
    for it in &ordered {
        let find = |earlier: &[&Cited<'a>]| {
            earlier.iter().find_map(|&other| Some((*other, shared_firm(state, other, it)?)))
        };
        let first = match firm(it) {
            Some(name) => {
                let first = matches.get(name).copied().or_else(|| find(&firsts));
                matches.extend(first.map(|first| (name, first)));
                first
            }
            None => find(&named),
        };
        if let Some((first, firm)) = first {
            let to = credits
                .get(&first.claim.id)
                .map_or(&first.claim.source, |credit| &credit.to)
                .clone();
            if to != it.claim.source {
                let (claim, reason) = (it.claim.id, format!("credited to {firm}"));
                credits.entry(claim).or_insert(Credit { claim, to, reason });
            }
        }
        firsts.extend(seen.insert((&it.claim.source, firm(it))).then_some(it));
        named.extend(firm(it).filter(|name| firms.insert(*name)).map(|_| it));
    }
    credits.into_values().collect()
}
