//! Decides whether two records are one work.

use super::words;
use crate::record::Document;
use sha2::{Digest, Sha256};

/// Cheap keys of which two records of one work share at least one.
pub fn keys(document: &Document) -> Vec<u64> {
    let mut hash = Sha256::new();
    hash.update(words::fold(&document.meta.title));
    document.text.split_whitespace().for_each(|word| hash.update(word));
    let digest = hash.finalize();
    vec![digest[..8].iter().fold(0, |key, &byte| key << 8 | u64::from(byte))]
}

/// Why two records are one work, if they are.
pub fn same_work(a: &Document, b: &Document) -> Option<String> {
    let same_text = a.text.split_whitespace().eq(b.text.split_whitespace());
    (same_text && words::fold(&a.meta.title) == words::fold(&b.meta.title))
        .then(|| "same title and text".into())
}
