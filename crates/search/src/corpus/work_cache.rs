//! Long documents that searches have returned. Decoding a filing's tables and facts takes longer
//! than a search, and a run's searches return the same few filings.

use inquest_core::record::Document;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

/// A shorter text is decoded quickly.
const MIN_BYTES: usize = 20_000;
/// Of text, in all. Past it the cache starts again.
const MAX_BYTES: usize = 64 << 20;

#[derive(Default)]
pub struct WorkCache {
    kept: Mutex<HashMap<u64, Arc<Document>>>,
    /// Searches that want one file at the same time wait for the first to decode it.
    loading: [Mutex<()>; 32],
}

impl WorkCache {
    pub fn get(
        &self,
        record: u64,
        load: impl FnOnce() -> tantivy::Result<Document>,
    ) -> tantivy::Result<Arc<Document>> {
        let turn = &self.loading[((record >> 32) ^ record) as usize % self.loading.len()];
        let _turn = turn.lock().unwrap_or_else(PoisonError::into_inner);
        let lock = || self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(document) = lock().get(&record) {
            return Ok(document.clone());
        }
        let document = Arc::new(load()?);
        if document.text.len() >= MIN_BYTES {
            let mut kept = lock();
            if kept.values().map(|it| it.text.len()).sum::<usize>() > MAX_BYTES {
                kept.clear();
            }
            kept.insert(record, document.clone());
        }
        Ok(document)
    }
}
