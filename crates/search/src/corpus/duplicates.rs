//! The merged records of an index, and the pairs in doubt, for a person to look over.

use super::merge;
use super::works::Works;
use inquest_core::record::Document;
use std::collections::HashSet;

pub struct Merged {
    /// As a search or a review has it.
    pub work: Document,
    /// Each as it was imported, with why it was merged. The first stands for the work. No two
    /// have one key.
    pub records: Vec<(Document, String)>,
}

pub fn merged(works: &Works) -> impl Iterator<Item = tantivy::Result<Merged>> {
    let groups = works.records().filter_map(|it| works.manifest.merges.get_key_value(&it));
    groups.filter(|group| !group.1.is_empty()).map(|(&record, duplicates)| {
        let work = works.load(record)?;
        let mut first = works.store.document(record)?;
        first.meta.key.clone_from(&work.meta.key);
        first.meta.retracted |= works.manifest.retracted.contains(&record);
        let mut keys = HashSet::from([&work.meta.key]);
        let mut records = vec![(first, String::new())];
        for (record, duplicate) in duplicates {
            let mut document = works.store.document(*record)?;
            document.meta.key = match keys.insert(&duplicate.key) {
                true => duplicate.key.clone(),
                false => merge::full_key(*record, &document.meta),
            };
            records.push((document, duplicate.reason.clone()));
        }
        Ok(Merged { work, records })
    })
}

pub fn possible(works: &Works) -> impl Iterator<Item = tantivy::Result<([Document; 2], String)>> {
    let pairs = works.manifest.possible.iter();
    pairs.map(|(a, b, doubt)| Ok(([works.load(*a)?, works.load(*b)?], doubt.clone())))
}
