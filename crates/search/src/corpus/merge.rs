//! Finds the records of an index that are one work, and the works that have one key.

use super::schema::{IDENTITY, RECORD, Store};
use crate::identity::{self, Traits};
use inquest_core::record::{Document, Duplicate, Extent, Meta};
use inquest_document::preprints;
use petgraph::unionfind::UnionFind;
use std::collections::{BTreeMap, BTreeSet};

/// Records that share a key are compared with this many others at most, which keeps a
/// title such as "Editorial" from costing the square of its count.
const MAX_COMPARED: usize = 50;
/// Copies of a record are compared too while there are fewer than this, as each may match others.
const MAX_COPIES: usize = 8;
/// A record is offered to a person beside this many others at most.
const MAX_DOUBTS: usize = 3;

pub struct Matches {
    /// For each record that stands for a work, the others folded into it. A work that shares a
    /// key with another is listed even if it has no duplicates, and all its keys are in full.
    pub merges: BTreeMap<u64, Vec<(u64, Duplicate)>>,
    /// Works that may be one, each by the record that stands for it, and what is in doubt.
    pub possible: Vec<(u64, u64, String)>,
    /// The records of each work whose retraction notice is in the index too.
    pub retracted: BTreeSet<u64>,
}

/// A record that shares an identity key with another.
struct Candidate {
    record: u64,
    key: String,
    full_key: String,
    length: usize,
    extent: Extent,
    is_preprint: bool,
    retracted: bool,
    own: Traits,
    /// For the root of a group of several, the traits of all its records.
    group: Option<Traits>,
    reason: Option<String>,
    /// Other candidates that it may be one work with.
    doubts: BTreeMap<usize, String>,
}

pub fn find(store: &Store) -> tantivy::Result<Matches> {
    let keyed = keyed_records(store)?;
    let blocks = || keyed.chunk_by(|a, b| a.0 == b.0).filter(|block| block.len() > 1);
    let mut places = BTreeMap::new();
    let mut candidates: Vec<Candidate> = Vec::new();
    let (mut works, mut noticed) = (UnionFind::new_empty(), Vec::new());
    for block in blocks() {
        let mut compared: Vec<(usize, Document)> = Vec::new();
        for &(_, record) in block {
            let document = store.document(record)?;
            let at = *places.entry(record).or_insert_with(|| {
                candidates.push(Candidate::new(record, &document));
                works.new_set()
            });
            let mut is_copy = false;
            for (other, earlier) in &compared {
                let (ours, theirs) = (works.find_mut(at), works.find_mut(*other));
                let (own, others) = (&candidates[at].own, &candidates[*other].own);
                noticed.extend(identity::retracts(earlier, &document).then_some(at));
                noticed.extend(identity::retracts(&document, earlier).then_some(*other));
                if ours == theirs {
                    is_copy = true;
                } else if let Some(reason) =
                    identity::same_work_given((earlier, others), (&document, own))
                    && !candidates[ours].traits().clash(candidates[theirs].traits())
                {
                    let mut traits = candidates[ours].traits().clone();
                    traits.absorb(candidates[theirs].traits().clone());
                    works.union(ours, theirs);
                    candidates[works.find(at)].group = Some(traits);
                    candidates[*other].reason.get_or_insert(reason.clone());
                    candidates[at].reason.get_or_insert(reason);
                    is_copy = true;
                } else if candidates[at].doubts.len() < MAX_DOUBTS
                    && let Some(doubt) = own.doubt(others)
                {
                    candidates[at].doubts.insert(*other, doubt);
                }
            }
            if compared.len() < if is_copy { MAX_COPIES } else { MAX_COMPARED } {
                compared.push((at, document));
            }
        }
    }
    let merges = list(&candidates, &works);
    let noticed = BTreeSet::from_iter(noticed.into_iter().map(|at| works.find(at)));
    let retracted = places.into_iter().filter(|it| noticed.contains(&works.find(it.1)));
    let retracted = retracted.map(|it| it.0).collect();
    Ok(Matches { possible: possible(&candidates, &merges), merges, retracted })
}

fn possible(
    candidates: &[Candidate],
    merges: &BTreeMap<u64, Vec<(u64, Duplicate)>>,
) -> Vec<(u64, u64, String)> {
    let folded = merges.iter().flat_map(|(work, all)| all.iter().map(move |it| (it.0, *work)));
    let folded = BTreeMap::from_iter(folded);
    let work = |it: &Candidate| *folded.get(&it.record).unwrap_or(&it.record);
    let mut pairs = BTreeMap::new();
    for candidate in candidates {
        for (&other, doubt) in &candidate.doubts {
            let (a, b) = (work(candidate), work(&candidates[other]));
            if a != b {
                pairs.entry((a.min(b), a.max(b))).or_insert(doubt);
            }
        }
    }
    pairs.into_iter().map(|((a, b), doubt)| (a, b, doubt.clone())).collect()
}

fn list(
    candidates: &[Candidate],
    works: &UnionFind<usize>,
) -> BTreeMap<u64, Vec<(u64, Duplicate)>> {
    let mut groups: BTreeMap<usize, Vec<&Candidate>> = BTreeMap::new();
    let mut owners: BTreeMap<&str, BTreeSet<usize>> = BTreeMap::new();
    for (at, candidate) in candidates.iter().enumerate() {
        groups.entry(works.find(at)).or_default().push(candidate);
        owners.entry(&candidate.key).or_default().insert(works.find(at));
    }
    let fullest_first = |mut group: Vec<&Candidate>| {
        group.sort_by_key(|it| (std::cmp::Reverse(it.length), it.record));
        // Figures change in review, so the published abstract is quoted even if it is shorter.
        let (is_preprint, extent) = (group[0].is_preprint, group[0].extent);
        let published = group.iter().position(|it| !it.is_preprint && it.extent >= extent);
        group.swap(0, published.filter(|_| is_preprint).unwrap_or(0));
        // Only the first duplicates are read for what they add, and a retraction must be.
        group[1..].sort_by_key(|it| !it.retracted);
        let shares_key = group.iter().any(|it| owners[&*it.key].len() > 1);
        let duplicates = group[1..].iter().map(|it| {
            let key = if shares_key { &it.full_key } else { &it.key }.clone();
            (it.record, Duplicate { key, reason: it.reason.clone().unwrap_or_default() })
        });
        (shares_key || group.len() > 1).then(|| (group[0].record, duplicates.collect()))
    };
    groups.into_values().filter_map(fullest_first).collect()
}

/// A record as the work that it stands for. `duplicates` is what `find` listed for it.
pub fn work(
    store: &Store,
    record: u64,
    duplicates: Option<&Vec<(u64, Duplicate)>>,
) -> tantivy::Result<Document> {
    let mut document = store.document(record)?;
    let Some(duplicates) = duplicates else { return Ok(document) };
    let others = duplicates.iter().take(MAX_COMPARED).map(|it| store.document(it.0));
    let others = others.collect::<tantivy::Result<Vec<_>>>()?;
    let is_renamed = others.iter().zip(duplicates).any(|(other, it)| it.1.key != other.meta.key);
    let shares_key = duplicates.is_empty() || is_renamed;
    identity::combine(&mut document, others);
    if shares_key {
        document.meta.key = full_key(record, &document.meta);
    }
    document.meta.duplicates = duplicates.iter().map(|it| it.1.clone()).collect();
    Ok(document)
}

/// A key with the record's file and its number there, which no other record has.
pub fn full_key(record: u64, meta: &Meta) -> String {
    let number = (record & u64::from(u32::MAX)) + 1;
    format!("{} ({}#{number})", meta.key, meta.file.as_deref().unwrap_or_default())
}

impl Candidate {
    fn new(record: u64, document: &Document) -> Self {
        let Document { meta, text, .. } = document;
        let (key, full_key) = (meta.key.clone(), full_key(record, meta));
        Self {
            record,
            key,
            full_key,
            length: text.len(),
            extent: match identity::has_text(document) {
                true if identity::is_file(document) => Extent::Full,
                true => Extent::Abstract,
                false => Extent::Title,
            },
            is_preprint: preprints::has_preprint_text(meta),
            retracted: meta.retracted,
            own: Traits::of(document),
            group: None,
            reason: None,
            doubts: BTreeMap::new(),
        }
    }

    fn traits(&self) -> &Traits {
        self.group.as_ref().unwrap_or(&self.own)
    }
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
