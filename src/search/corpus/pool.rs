//! Every work of a corpus, for a review that has to account for them all.

use super::Corpus;
use crate::error::{Error, Result};
use crate::record::Document;

impl Corpus {
    /// In the order of file names and records, whatever the index's layout.
    pub fn works(&self) -> impl Iterator<Item = Result<Document>> {
        let records = self.manifest.files.values().flat_map(|file| {
            (0..file.documents as u64).map(|at| u64::from(file.number) << 32 | at)
        });
        let unreadable = |error| {
            Error::new(
                format!("the index of {} cannot be read: {error}", self.label),
                "Delete the folder `index` in the cache, and it will be built again.",
            )
        };
        records
            .filter(|&record| !self.manifest.hides(record))
            .map(move |record| self.work(record).map_err(unreadable))
    }
}
