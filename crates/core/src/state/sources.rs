//! Which records are one work, and which works share an origin.

use super::State;
use crate::record::*;
use inquest_document::preprints;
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

    /// A preprint that was merged with its published version is none.
    pub fn is_preprint(&self, source: &SourceId) -> bool {
        self.records(source).any(|record| preprints::is_preprint(&record.meta))
            && self.published_version(source).is_none()
    }

    /// Whether the text that was read is a preprint's, even if the work has since been published.
    pub fn quotes_preprint(&self, source: &SourceId) -> bool {
        self.sources.get(source).is_some_and(|it| preprints::has_preprint_text(&it.meta))
            || self.is_preprint(source)
    }

    /// The record to cite, if a work's records are of both a preprint and the paper that it became.
    pub fn published_version(&self, source: &SourceId) -> Option<&Source> {
        let is_later = |paper: &&Source| {
            self.records(source).any(|other| preprints::supersedes(&paper.meta, &other.meta))
        };
        self.records(source).filter(is_later).min_by_key(|it| it.meta.venue.is_none())
    }

    /// The record that a work is cited by.
    pub fn cited_record(&self, source: &SourceId) -> Option<&Source> {
        let own = self.sources.get(source)?;
        let later = self.published_version(source).filter(|_| preprints::is_preprint(&own.meta));
        Some(later.unwrap_or(own))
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
