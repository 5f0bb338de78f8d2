//! Which records are one work, and which works share an origin.

use super::State;
use crate::record::*;
use std::collections::{BTreeMap, HashSet};

/// Ties always lead to the first of their group, so one hop is enough.
fn follow<'a>(ties: &'a BTreeMap<SourceId, SourceLink>, source: &'a SourceId) -> &'a SourceId {
    ties.get(source).map_or(source, |tie| &tie.to)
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

    /// One service's word is enough.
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

    /// Whatever was merged into a record follows it, so every tie stays one hop long.
    pub(super) fn merge(&mut self, tie: SourceLink) {
        let mut moved = self.merged.remove(&tie.source).unwrap_or_default();
        for source in &moved {
            self.merges.entry(source.clone()).and_modify(|old| old.to = tie.to.clone());
        }
        if let Some(old) = self.merges.insert(tie.source.clone(), tie.clone()) {
            self.merged.entry(old.to).or_default().remove(&tie.source);
        }
        moved.insert(tie.source);
        self.merged.entry(tie.to).or_default().extend(moved);
    }
}
