//! What an index knows of its collection's words.

use super::query::Plan;
use super::ranking;
use super::schema::Store;
use super::works::Works;
use inquest_document::words;
use std::collections::BTreeMap;
use tantivy::collector::Count;
use tantivy::query::{PhraseQuery, Query, TermQuery};
use tantivy::schema::{Field, IndexRecordOption};
use tantivy::{Result, Term};

/// The index keeps only stems, so spellings are read from this many passages.
const SAMPLE: usize = 16;

/// A place where a passage has a phrase.
pub struct Use {
    pub written: String,
    /// Whether it follows a word in lower case, so that a capital means something.
    pub is_inside: bool,
}

/// How many passages have a term.
pub fn frequency(store: &Store, term: &str) -> Result<u64> {
    store.searcher.doc_freq(&Term::from_field_text(store.fields.body, term))
}

pub fn term_query(field: Field, term: &str) -> Box<dyn Query> {
    Box::new(TermQuery::new(Term::from_field_text(field, term), IndexRecordOption::Basic))
}

/// How many passages have these words side by side.
pub fn phrase_frequency(store: &Store, phrase: &str) -> Result<u64> {
    let terms = words::terms(phrase);
    if terms.len() < 2 {
        return frequency(store, &terms.concat());
    }
    let terms = terms.iter().map(|term| Term::from_field_text(store.fields.body, term));
    Ok(store.searcher.search(&PhraseQuery::new(terms.collect()), &Count)? as u64)
}

/// A field's terms that start with `prefix`, each with how many passages have it.
pub fn starting(store: &Store, field: Field, prefix: &str) -> Result<BTreeMap<String, u64>> {
    let mut found = BTreeMap::new();
    for segment in store.searcher.segment_readers() {
        let index = segment.inverted_index(field)?;
        let mut terms = index.terms().range().ge(prefix).into_stream()?;
        while let Some((term, info)) = terms.next().filter(|it| it.0.starts_with(prefix.as_bytes()))
        {
            *found.entry(String::from_utf8_lossy(term).into_owned()).or_default() +=
                u64::from(info.doc_freq);
        }
    }
    Ok(found)
}

/// How some of the passages with these terms write them.
pub fn uses(works: &Works, terms: &[String]) -> Result<Vec<Use>> {
    let mut uses = Vec::new();
    for found in ranking::first(works, &Plan::of_phrase(terms), SAMPLE)? {
        let document = &found.document;
        for (text, is_title) in
            [(found.passage.of(&document.text), false), (&document.meta.title, true)]
        {
            let (spans, own) = (Vec::from_iter(words::spans(text)), words::terms(text));
            for at in (0..own.len()).filter(|&at| own[at..].starts_with(terms)) {
                let (start, end) = (spans[at].start, spans[at + terms.len() - 1].end);
                let is_inside = !is_title
                    && at.checked_sub(1).map(|before| spans[before]).is_some_and(|before| {
                        before.of(text).starts_with(char::is_lowercase)
                            && matches!(text.get(before.end..start), Some(" " | ", " | " ("))
                    });
                uses.push(Use { written: text[start..end].into(), is_inside });
            }
        }
    }
    Ok(uses)
}

/// The item that stands most often, and how often. Of equals, the first in order.
pub fn commonest<T: Ord>(items: impl Iterator<Item = T>) -> Option<(T, usize)> {
    let mut counts = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_insert(0) += 1);
    counts.into_iter().rev().max_by_key(|it| it.1)
}
