//! Which records are one work, and which works share an origin.

use super::State;
use crate::record::*;
use std::collections::{BTreeMap, HashSet};

/// Links always lead to the first of their group, so one hop is enough.
fn follow<'a>(links: &'a BTreeMap<SourceId, SourceLink>, source: &'a SourceId) -> &'a SourceId {
    links.get(source).map_or(source, |link| &link.to)
}

impl State {
    /// The record that stands for a work.
    pub fn canonical<'a>(&'a self, source: &'a SourceId) -> &'a SourceId {
        follow(&self.merges, source)
    }

    /// A source, and the records that were merged into it.
    pub fn records(&self, source: &SourceId) -> impl Iterator<Item = &Source> {
        let merged = self.merged.get(source).into_iter().flatten();
        self.sources.get(source).into_iter().chain(merged.filter_map(|id| self.sources.get(id)))
    }

    /// A work is retracted if any of its records says so.
    pub fn is_retracted(&self, source: &SourceId) -> bool {
        self.records(source).any(|record| record.meta.retracted)
    }

    /// The key of each record that a source stands for.
    pub fn keys(&self, source: &SourceId) -> Vec<&str> {
        let metas = self.records(source).map(|record| &record.meta);
        let keys = metas.flat_map(|meta| {
            [&meta.key].into_iter().chain(meta.duplicates.iter().map(|it| &it.key))
        });
        let mut seen = HashSet::new();
        keys.map(String::as_str).filter(|key| seen.insert(*key)).collect()
    }

    /// The source that stands for a group that is not independent.
    pub fn origin<'a>(&'a self, source: &'a SourceId) -> &'a SourceId {
        follow(&self.origins, source)
    }

    /// Whatever was merged into a record follows it, so every link stays one hop long.
    pub(super) fn merge(&mut self, link: SourceLink) {
        let mut moved = self.merged.remove(&link.source).unwrap_or_default();
        for source in &moved {
            self.merges.entry(source.clone()).and_modify(|old| old.to = link.to.clone());
        }
        let earlier = self.merges.insert(link.source.clone(), link.clone()).map(|old| old.to);
        if let Some(earlier) = &earlier {
            self.merged.entry(earlier.clone()).or_default().remove(&link.source);
        }
        moved.insert(link.source.clone());
        // A retraction moves with its record.
        let has_retraction = moved.iter().any(|it| self.is_retracted(it));
        self.merged.entry(link.to.clone()).or_default().extend(moved);
        if has_retraction {
            let changed = [link.source, link.to].into_iter().chain(earlier);
            changed.for_each(|source| self.rerank_claims_of(&source));
        }
    }
}
