//! The counts of a flow diagram. Each record is counted in one place, so they add up.

use super::works::verdicts;
use crate::workflows::wording;
use inquest_core::export_metadata::ExportMetadata;
use inquest_core::record::{Extent, ProviderInfo};
use inquest_core::state::State;
use std::collections::{HashMap, HashSet};

/// A label and a count for each box.
pub fn rows(state: &State, export_metadata: &ExportMetadata) -> Vec<(String, usize)> {
    let wording = wording(state);
    let mut rows = Vec::new();
    let (mut identified, mut folded) = (0, 0);
    let mut returned = Vec::new();
    for provider in &export_metadata.providers {
        let searches = state.searches.values().filter(|it| it.query.provider == provider.name);
        let hits = searches.flat_map(|it| &it.outcome).flat_map(|it| &it.hits);
        let ids: HashSet<_> = hits.map(|hit| &hit.source).collect();
        let (works, copies) = match provider {
            // A review screens its whole collection, and not only what a search returns.
            ProviderInfo { works: Some(works), duplicates, .. } if wording.flow.is_some() => {
                (ids.len().max(*works), *duplicates)
            }
            _ => {
                let sources = ids.iter().filter_map(|id| state.sources.get(*id));
                (ids.len(), sources.map(|it| it.meta.duplicates.len()).sum())
            }
        };
        let records = works.saturating_add(copies);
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
