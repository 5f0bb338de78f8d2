//! Picks the passage to read in a long result, for a provider that returns whole documents.

use crate::evidence::{passages, words};
use crate::record::Proposal;
use crate::search::Found;
use std::collections::BTreeSet;

/// Points a result at the first of its passages that holds the most words of the query.
pub fn focus(found: Found, query: &Proposal) -> Found {
    let wanted: BTreeSet<_> = words::content_terms(&query.text).into_iter().collect();
    let text = &found.document.text;
    let best = passages::split(&found.document)
        .into_iter()
        .rev()
        .max_by_key(|span| words::term_set(span.of(text)).intersection(&wanted).count());
    Found { passage: best.unwrap_or(found.passage), ..found }
}
