//! Runs a plan, and turns the best passages into results.

use super::query::Plan;
use super::schema::{END, RECORD, START};
use super::works::Works;
use crate::Found;
use inquest_core::record::{Document, Span};
use std::collections::HashMap;
use std::sync::Arc;
use tantivy::collector::TopDocs;
use tantivy::{DocAddress, SegmentReader};

/// Each further passage of one document keeps this share of its score.
const SAME_DOCUMENT: f64 = 0.8;
/// Passages fetched for each one needed, to choose from.
const CANDIDATES: usize = 8;

/// A passage, by its record and its place there.
pub type Place = (u64, Span);
pub type Scored = (f64, Place);

/// Best first, and at least `needed` if that many match.
pub fn by_words(works: &Works, plan: &Plan, needed: usize) -> tantivy::Result<Vec<Scored>> {
    let mut passages = best(works, plan, needed)?;
    rank(&mut passages);
    let mut factors = HashMap::new();
    for (score, (record, _)) in &mut passages {
        *score *=
            *factors.entry(*record).and_modify(|factor| *factor *= SAME_DOCUMENT).or_insert(1.0);
    }
    rank(&mut passages);
    Ok(passages)
}

/// The first results of a plan.
pub fn first(works: &Works, plan: &Plan, count: usize) -> tantivy::Result<Vec<Found>> {
    results(works, by_words(works, plan, count)?.into_iter().take(count))
}

pub fn results(
    works: &Works,
    passages: impl Iterator<Item = Scored>,
) -> tantivy::Result<Vec<Found>> {
    let mut documents: HashMap<u64, Arc<Document>> = HashMap::new();
    let mut found = Vec::new();
    for (score, (record, passage)) in passages {
        let document = match documents.get(&record) {
            Some(document) => document.clone(),
            None => works.get(record)?,
        };
        documents.insert(record, document.clone());
        found.push(Found { document, passage, score });
    }
    Ok(found)
}

/// The best passages. Those that tie with the last one fetched are left out, since the
/// index's layout chose among them; if that leaves too few, more are fetched.
fn best(works: &Works, plan: &Plan, needed: usize) -> tantivy::Result<Vec<Scored>> {
    let searcher = &works.store.searcher;
    let query = plan.query(works.store.fields);
    let mut limit = needed;
    let top = loop {
        limit = limit.saturating_mul(CANDIDATES).clamp(1, searcher.num_docs() as usize + 1);
        let mut top = searcher.search(&query, &TopDocs::with_limit(limit).order_by_score())?;
        let Some(last) = top.get(limit - 1).map(|last| rounded(last.0.into())) else {
            break top;
        };
        top.retain(|(score, _)| rounded((*score).into()) > last);
        if top.len() >= needed.saturating_mul(2) {
            break top;
        }
    };
    let open = |segment: &SegmentReader| {
        let columns = segment.fast_fields();
        Ok([columns.u64(RECORD)?, columns.u64(START)?, columns.u64(END)?])
    };
    let segments =
        searcher.segment_readers().iter().map(open).collect::<tantivy::Result<Vec<_>>>()?;
    let passage = |(score, address): (f32, DocAddress)| -> Scored {
        let columns = segments[address.segment_ord as usize].each_ref();
        let [record, start, end] = columns.map(|column| column.first(address.doc_id).unwrap_or(0));
        (score.into(), (record, Span::new(start as usize, end as usize)))
    };
    let passages = top.into_iter().map(passage);
    Ok(passages.filter(|(_, (record, _))| !works.manifest.hides(*record)).collect())
}

/// Rounded, with ties broken by place, so that the index's layout never shows in the order.
pub fn rank(passages: &mut [Scored]) {
    passages.iter_mut().for_each(|(score, _)| *score = rounded(*score));
    passages.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
}

fn rounded(score: f64) -> f64 {
    (score * 1e3).round() / 1e3
}
