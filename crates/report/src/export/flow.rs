//! The appendix's table of counts. Each record is counted in one place, so they add up.

use super::works::verdicts;
use crate::prisma::Flow;
use crate::workflows::wording;
use inquest_core::export_metadata::ExportMetadata;
use inquest_core::record::Extent;
use inquest_core::state::State;
use std::collections::{HashMap, HashSet};

/// A label and a count for each row of a review's table.
pub fn review_rows(state: &State, flow: &Flow) -> Vec<(String, usize)> {
    let [unread, read, dropped, kept] = wording(state).flow_labels;
    let mut totals = vec![
        ("Records identified in all", flow.records),
        ("Duplicates removed", flow.duplicates),
        (unread, flow.unscreened),
        (read, flow.screened),
    ];
    let mut undecided = flow.awaiting + flow.conflicts;
    let mut excluded = flow.excluded;
    let mut retrieval = Vec::new();
    if let Some(it) = &flow.full_text {
        undecided += it.not_retrieved + it.awaiting + it.conflicts;
        excluded += it.excluded;
        retrieval = vec![
            ("Reports sought for retrieval", it.sought),
            ("Reports retrieved", it.assessed),
            ("Reports not retrieved", it.not_retrieved),
            ("Of the records excluded, those excluded on their full text", it.excluded),
        ];
    }
    totals.extend([(dropped, excluded), (kept, flow.included)]);
    totals.extend((undecided > 0).then_some(("Records undecided or not retrieved", undecided)));
    let databases = flow.databases.iter();
    let databases =
        databases.map(|it| (format!("Records identified from {}", it.name), it.records));
    databases.chain(totals.into_iter().chain(retrieval).map(|it| (it.0.into(), it.1))).collect()
}

/// The same for a search.
pub fn rows(state: &State, export_metadata: &ExportMetadata) -> Vec<(String, usize)> {
    let wording = wording(state);
    let mut rows = Vec::new();
    let (mut identified, mut folded) = (0, 0);
    let mut returned = Vec::new();
    for provider in &export_metadata.providers {
        let searches = state.searches.values().filter(|it| it.query.provider == provider.name);
        let hits = searches.flat_map(|it| &it.outcome).flat_map(|it| &it.hits);
        let ids: HashSet<_> = hits.map(|hit| &hit.source).collect();
        let sources = ids.iter().filter_map(|id| state.sources.get(*id));
        let copies: usize = sources.map(|it| it.meta.duplicates.len()).sum();
        let records = ids.len().saturating_add(copies);
        rows.push((format!("Records identified from {}", provider.label), records));
        identified = records.saturating_add(identified);
        folded = copies.saturating_add(folded);
        returned.extend(ids);
    }
    let works: HashSet<_> = returned.iter().map(|id| state.canonical(id)).collect();
    let duplicates = folded.saturating_add(returned.len() - works.len());
    let mut verdicts = verdicts(state);
    // To set a record aside unread is to screen it out.
    for id in state.excluded.keys().map(|id| state.canonical(id)).filter(|id| works.contains(id)) {
        verdicts.entry(id).or_insert(false);
    }
    let included: Vec<_> = verdicts.iter().filter(|it| *it.1).map(|it| *it.0).collect();
    let in_part = included.iter().filter_map(|id| state.sources.get(*id));
    let in_part = in_part.filter(|it| it.meta.extent != Extent::Full).count();
    let mut sought = HashMap::new();
    for fetch in state.fetches.values() {
        *sought.entry(state.canonical(&fetch.source)).or_insert(false) |= fetch.page.is_some();
    }
    let retrieved = sought.values().filter(|it| **it).count();
    let [unread, read, dropped, kept] = wording.flow_labels;
    let totals = [
        ("Records identified in all", identified),
        ("Duplicates removed", duplicates),
        (unread, identified.saturating_sub(duplicates).saturating_sub(verdicts.len())),
        (read, verdicts.len()),
        (dropped, verdicts.len() - included.len()),
        (kept, included.len()),
        ("Of those included, judged on a service's abstract, snippet or title", in_part),
        ("Reports sought for retrieval", sought.len()),
        ("Reports retrieved", retrieved),
        ("Reports not retrieved", sought.len() - retrieved),
    ];
    rows.extend(totals.map(|(label, number)| (label.into(), number)));
    rows
}
