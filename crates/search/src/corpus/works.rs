//! An open index, with the works that it holds.

use super::manifest::Manifest;
use super::merge;
use super::schema::Store;
use super::work_cache::WorkCache;
use inquest_core::record::Document;
use inquest_document::Filing;
use std::sync::Arc;

pub struct Works {
    pub store: Store,
    pub manifest: Manifest,
    cache: WorkCache,
}

impl Works {
    pub fn new(store: Store, manifest: Manifest) -> Self {
        Self { store, manifest, cache: WorkCache::default() }
    }

    /// The records that stand for works, in the order of file names and records.
    pub fn records(&self) -> impl Iterator<Item = u64> {
        let files = self.manifest.files.values();
        let records = files.flat_map(|file| (0..file.documents).map(|at| file.record(at)));
        records.filter(|&record| !self.manifest.hides(record))
    }

    /// Those that are filings, in the same order.
    pub fn filings(&self) -> impl Iterator<Item = (u64, &Filing)> {
        let all = self.manifest.files.values().flat_map(|file| &file.filings);
        all.filter(|it| !self.manifest.hides(it.0)).map(|it| (it.0, &it.1))
    }

    /// Whether they are a few files, each of which is likely to be what a question is about.
    pub fn are_few(&self) -> bool {
        self.records().nth(12).is_none()
    }

    /// A record with the keys of those folded into it.
    pub fn load(&self, record: u64) -> tantivy::Result<Document> {
        let mut work = merge::work(&self.store, record, self.manifest.merges.get(&record))?;
        work.meta.retracted |= self.manifest.retracted.contains(&record);
        Ok(work)
    }

    pub fn get(&self, record: u64) -> tantivy::Result<Arc<Document>> {
        self.cache.get(record, || self.load(record))
    }
}
