//! What a statement is about, apart from its figures and its direction, which may be the error.

use super::vocabulary::{WORDS, without};
use inquest_document::amounts::{self, Amount};
use inquest_document::lexicon::LEXICON;
use inquest_document::{periods, words};
use std::collections::BTreeSet;

pub type Terms = BTreeSet<String>;

/// What a word counts for that is common in every paper.
const GENERIC: f64 = 0.4;

pub fn of(statement: &str) -> Terms {
    let mut text = statement.to_string();
    for figure in figures(statement).iter().rev() {
        text.replace_range(figure.span.start..figure.span.end, " ");
    }
    let mut terms = Terms::from_iter(words::content_terms(&without(&WORDS.directions, &text)));
    terms.retain(|term| !is_direction(term) && !LEXICON.frame.contains(term));
    terms
}

pub fn of_heading(heading: &str) -> Terms {
    let mut terms = of(&without(&WORDS.plain_headings, heading));
    terms.retain(|term| term.contains(char::is_alphabetic));
    terms
}

pub fn is_direction(term: &str) -> bool {
    [&LEXICON.up, &LEXICON.down, &LEXICON.better].iter().any(|list| list.contains(term))
}

/// The share of `wanted` that a text with the terms `seen` has.
pub fn share(wanted: &Terms, seen: &Terms) -> f64 {
    let weight = |term: &String| if LEXICON.generic.contains(term) { GENERIC } else { 1.0 };
    let is_met = |term: &&String| {
        seen.contains(*term) || LEXICON.synonyms(term).any(|other| seen.contains(other))
    };
    let all: f64 = wanted.iter().map(weight).sum();
    wanted.iter().filter(is_met).map(weight).sum::<f64>() / all.max(GENERIC)
}

/// Its amounts, other than years.
pub fn figures(text: &str) -> Vec<Amount> {
    let years = Vec::from_iter(periods::years(text).map(|it| it.1));
    let mut all = amounts::find(text);
    all.retain(|it| it.has_prefix() || !years.iter().any(|year| year.contains(it.span.start)));
    all
}
