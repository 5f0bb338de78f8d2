//! Finds the records that are one work, in the order in which searches returned them.

use super::Run;
use inquest_common::error::Result;
use inquest_core::record::*;
use inquest_search::identity::{self, Traits};
use std::collections::HashMap;

/// The sources that share each key of identity, for the first `count` that were found.
#[derive(Default)]
pub struct Keys {
    count: usize,
    sources: HashMap<u64, Vec<SourceId>>,
}

impl Run {
    pub(super) fn merge_new_sources(&mut self) -> Result<()> {
        while let Some((source, _)) = self.state().found.get(self.cache.keys.count).cloned() {
            let is_new = self.cache.keys.count >= self.state().merged_before;
            self.cache.keys.count += 1;
            let document = self.journal.document(&source)?;
            let mut rivals = Vec::new();
            for key in identity::keys(&document) {
                let sharing = self.cache.keys.sources.entry(key).or_default();
                rivals.extend(sharing.iter().filter(|_| is_new).cloned());
                sharing.push(source.clone());
            }
            for rival in rivals {
                if let Some(reason) =
                    identity::same_work(&*self.journal.document(&rival)?, &document)
                {
                    let to = self.state().canonical(&rival).clone();
                    // A record with no DOI must not join two that have different ones.
                    if self.clashes(&to, &Traits::of(&document))? {
                        continue;
                    }
                    let state = self.state();
                    // The fuller record stands for the work, unless the other has been read.
                    let is_fuller = state
                        .sources
                        .get(&to)
                        .is_some_and(|it| it.meta.extent < document.meta.extent);
                    let (source, to) =
                        if is_fuller && !state.was_read(&to) { (to, source) } else { (source, to) };
                    self.journal.record(Event::Merge(SourceLink { source, to, reason }))?;
                    break;
                }
            }
        }
        Ok(())
    }

    /// Whether any record of a work rules out a record with these traits.
    fn clashes(&mut self, work: &SourceId, traits: &Traits) -> Result<bool> {
        for id in Vec::from_iter(self.state().records(work).map(|record| record.id.clone())) {
            if Traits::of(&*self.journal.document(&id)?).clash(traits) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
