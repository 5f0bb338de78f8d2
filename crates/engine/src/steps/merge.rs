//! Finds the records that are one work, in the order in which searches returned them.

use crate::context::Context;
use inquest_common::error::Result;
use inquest_core::record::*;
use inquest_document::preprints;
use inquest_search::identity::{self, Traits};

pub fn merge_new_sources(cx: &mut Context) -> Result<()> {
    while let Some((source, _)) = cx.state().found.get(cx.cache.keys.count).cloned() {
        let is_new = cx.cache.keys.count >= cx.state().merged_before;
        cx.cache.keys.count += 1;
        let document = cx.journal.document(&source)?;
        let mut rivals = Vec::new();
        for key in identity::keys(&document) {
            let sharing = cx.cache.keys.sources.entry(key).or_default();
            rivals.extend(sharing.iter().filter(|_| is_new).cloned());
            sharing.push(source.clone());
        }
        // What a person has decided stands.
        let decided = &cx.state().duplicates;
        rivals.retain(|rival| !decided.restored.contains(rival) && !decided.is_decided(&source));
        for rival in rivals {
            if let Some(reason) = identity::same_work(&*cx.journal.document(&rival)?, &document) {
                let to = cx.state().canonical(&rival).clone();
                // A record with no DOI must not join two that have different ones.
                if clashes(cx, &to, &Traits::of(&document))? {
                    continue;
                }
                let state = cx.state();
                // The fuller record stands for the work, or else the published one, unless the
                // other has been read.
                let is_fuller = state.sources.get(&to).is_some_and(|it| {
                    it.meta.extent < document.meta.extent
                        || it.meta.extent == document.meta.extent
                            && preprints::supersedes(&document.meta, &it.meta)
                });
                let (source, to) =
                    if is_fuller && !state.was_read(&to) { (to, source) } else { (source, to) };
                cx.journal.record(Event::Merge(SourceLink { source, to, reason }))?;
                break;
            }
        }
    }
    Ok(())
}

/// Whether any record of a work rules out a record with these traits.
fn clashes(cx: &mut Context, work: &SourceId, traits: &Traits) -> Result<bool> {
    for id in Vec::from_iter(cx.state().records(work).map(|record| record.id.clone())) {
        if Traits::of(&*cx.journal.document(&id)?).clash(traits) {
            return Ok(true);
        }
    }
    Ok(false)
}
