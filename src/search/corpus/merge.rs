//! Finds the records of an index that are one work.

use super::schema::{IDENTITY, RECORD, Store};
use crate::evidence::identity;
use crate::record::{Document, Duplicate};
use petgraph::unionfind::UnionFind;
use std::collections::{BTreeMap, BTreeSet};

/// Records that share a key are compared with this many different works at most, which
/// keeps a title such as "Editorial" from costing the square of its count.
const MAX_RIVALS: usize = 50;

pub fn find(store: &Store) -> tantivy::Result<BTreeMap<u64, Vec<(u64, Duplicate)>>> {
    let keyed = keyed_records(store)?;
    let blocks = || keyed.chunk_by(|a, b| a.0 == b.0).filter(|block| block.len() > 1);
    let records = Vec::from_iter(blocks().flatten().map(|it| it.1).collect::<BTreeSet<_>>());
    let place = |record: u64| records.partition_point(|&other| other < record);
    let mut works = UnionFind::new(records.len());
    // For each merged record: its key, its length, and why it was merged.
    let mut merged: BTreeMap<usize, (Duplicate, usize)> = BTreeMap::new();
    for block in blocks() {
        let mut rivals: Vec<(usize, Document)> = Vec::new();
        for &(_, record) in block {
            let (at, document) = (place(record), store.document(record)?);
            let twin = rivals.iter().find_map(|(other, rival)| {
                Some((*other, rival, identity::same_work(rival, &document)?))
            });
            if let Some((other, rival, reason)) = twin {
                works.union(other, at);
                for (at, it) in [(other, rival), (at, &document)] {
                    let duplicate = Duplicate { key: it.meta.key.clone(), reason: reason.clone() };
                    merged.entry(at).or_insert((duplicate, it.text.len()));
                }
            } else if rivals.len() < MAX_RIVALS {
                rivals.push((at, document));
            }
        }
    }
    let mut groups: BTreeMap<usize, Vec<_>> = BTreeMap::new();
    for (at, (duplicate, length)) in merged {
        groups.entry(works.find(at)).or_default().push((length, records[at], duplicate));
    }
    let fullest_first = |mut group: Vec<(usize, u64, Duplicate)>| {
        group.sort_by_key(|&(length, record, _)| (std::cmp::Reverse(length), record));
        let mut members = group.into_iter().map(|(_, record, duplicate)| (record, duplicate));
        Some((members.next()?.0, members.collect()))
    };
    Ok(groups.into_values().filter_map(fullest_first).collect())
}

/// Every identity key with its record, sorted.
fn keyed_records(store: &Store) -> tantivy::Result<Vec<(u64, u64)>> {
    let mut keyed = Vec::new();
    for segment in store.searcher.segment_readers() {
        let (keys, records) =
            (segment.fast_fields().u64(IDENTITY)?, segment.fast_fields().u64(RECORD)?);
        for entry in segment.doc_ids_alive() {
            keyed.extend(
                keys.values_for_doc(entry).filter_map(|key| Some((key, records.first(entry)?))),
            );
        }
    }
    keyed.sort_unstable();
    keyed.dedup();
    Ok(keyed)
}
