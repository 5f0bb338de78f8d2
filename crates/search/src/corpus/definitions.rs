//! Looks up the abbreviations that a collection defines.

use super::vocabulary::{starting, term_query};
use super::works::Works;
use inquest_document::english::USAGE;
use inquest_document::words;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use tantivy::Result;
use tantivy::collector::Count;
use tantivy::query::BooleanQuery;

const MAX_MEANINGS: usize = 6;
const MAX_CONTEXT: usize = 12;
/// A meaning that this many passages give needs no support from the question.
const ESTABLISHED: u64 = 5;
/// Nor does that of a short form with this many letters, which seldom has two.
const DISTINCT: usize = 4;
const MAX_LONG_WORDS: usize = 7;

pub struct Abbreviation {
    pub short: String,
    pub long: String,
}

/// One meaning's entries in the index, each with how many passages have it.
type Entries = Vec<(String, u64)>;

pub fn is_defined(works: &Works, word: &str) -> Result<bool> {
    let store = &works.store;
    Ok(!starting(store, store.fields.definition, &format!("{}\t", words::fold(word)))?.is_empty())
}

/// What the collection means by a word of `question`, if that is clear.
pub fn meaning(works: &Works, word: &str, question: &str) -> Result<Option<Abbreviation>> {
    let (store, key) = (&works.store, words::fold(word));
    if words::listed(&USAGE.everyday, word) {
        return Ok(None);
    }
    let mut meanings: BTreeMap<String, Entries> = BTreeMap::new();
    for (entry, count) in starting(store, store.fields.definition, &format!("{key}\t"))? {
        let long = words::content_terms(entry.rsplit('\t').next().unwrap_or_default());
        // The ends of words vary more than their starts do.
        let gist = long.iter().flat_map(|term| term.chars().take(5)).collect();
        meanings.entry(gist).or_default().push((entry, count));
    }
    let total = |entries: &Entries| entries.iter().map(|it| it.1).sum::<u64>();
    let mut meanings = Vec::from_iter(meanings.into_values());
    meanings.sort_by_key(|it| Reverse(total(it)));
    let mut context = words::content_terms(question);
    context.retain(|term| *term != words::term(word));
    context.truncate(MAX_CONTEXT);

    let mut ranked = Vec::new();
    for entries in meanings.iter().take(MAX_MEANINGS) {
        let mut support = 0;
        for term in &context {
            let any = entries.iter().map(|it| term_query(store.fields.definition, &it.0));
            let both = BooleanQuery::intersection(vec![
                Box::new(BooleanQuery::union(any.collect())),
                term_query(store.fields.body, term),
            ]);
            support += usize::from(store.searcher.search(&both, &Count)? > 0);
        }
        ranked.push((support, total(entries), entries));
    }
    ranked.sort_by_key(|it| Reverse((it.0, it.1)));
    let Some(&(support, count, entries)) = ranked.first() else { return Ok(None) };
    let is_clear = ranked.get(1).is_none_or(|next| next.0 < support || next.1 * 2 <= count);
    let fits = support * 3 >= context.len()
        || count >= ESTABLISHED
        || word.len() >= DISTINCT
        || works.are_few();
    let usual = entries.iter().max_by_key(|it| it.1).filter(|_| is_clear && fits);
    Ok(usual.and_then(|(entry, _)| {
        let mut parts = entry.split('\t').skip(1);
        Some(Abbreviation { short: parts.next()?.into(), long: parts.next()?.into() })
    }))
}

/// The short forms of the phrases in a text.
pub fn short_forms(works: &Works, text: &str) -> Result<Vec<String>> {
    let (store, terms) = (&works.store, words::content_terms(text));
    let mut found = Vec::new();
    for phrase in (2..=MAX_LONG_WORDS).flat_map(|length| terms.windows(length)) {
        let prefix = format!("\t{}\t", phrase.join(" "));
        let entries = starting(store, store.fields.definition, &prefix)?;
        let usual = entries.into_iter().max_by_key(|it| it.1);
        found.extend(usual.map(|(entry, _)| entry[prefix.len()..].to_string()));
    }
    Ok(found)
}
