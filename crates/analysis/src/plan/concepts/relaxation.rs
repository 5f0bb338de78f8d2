//! Ever looser wordings of a search, for a service that wants every word.

use super::Wording;
use super::phrases::Phrase;
use super::vocabulary::{is_direction, is_vague};
use inquest_core::record::{Concept, Form, Proposal, Syntax};
use inquest_document::{english, words};
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// More concepts than this, all required, match next to nothing.
const MAX_CONCEPTS: usize = 6;
/// The same for a search that is narrowed further, or that has no synonyms.
const FEW_CONCEPTS: usize = 3;
const MAX_ALTERNATIVES: usize = 8;
const MAX_WORDS: usize = 12;

/// A phrase with its rank, which is 0 for the most essential.
type Ranked = (usize, Phrase);

pub fn steps(phrases: &[Ranked], search: &Proposal, form: Form, syntax: Syntax) -> Vec<Wording> {
    if search.follow.is_some() {
        return vec![Wording { concepts: pooled(phrases), change: String::new() }];
    }
    let worded = |count: usize, is_whole: bool| {
        let mut concepts = Vec::new();
        for (rank, phrase) in phrases.iter().filter(|it| it.0 < count) {
            let is_whole = phrase.parts.is_empty()
                || if syntax == Syntax::Boolean { is_whole } else { is_whole && phrase.is_name };
            let own = if is_whole { std::slice::from_ref(&phrase.whole) } else { &phrase.parts };
            for Concept { phrase, synonyms, .. } in own.iter().cloned() {
                let synonyms = if syntax == Syntax::Boolean { synonyms } else { Vec::new() };
                concepts.push(Concept { phrase, synonyms, rank: *rank });
            }
        }
        concepts
    };
    let without = |from: usize, to: usize| {
        let gone = phrases.iter().filter(|it| (to..from).contains(&it.0));
        let gone = Vec::from_iter(gone.map(|it| format!("“{}”", it.1.whole.phrase)));
        format!("without {}", gone.join(" and "))
    };
    let is_narrowed = !search.any_of.is_empty();
    let mut count = phrases.len().min(match syntax {
        Syntax::Ranked => usize::MAX,
        _ if is_narrowed => FEW_CONCEPTS,
        _ => MAX_CONCEPTS,
    });
    let mut steps = vec![Wording { concepts: worded(count, true), change: String::new() }];
    let mut add = |concepts: Vec<Concept>, change: String| {
        // A search by type is tried again even with the same words, since it loses its filter.
        let is_lifted = is_narrowed && search.publication_type.is_some() && steps.len() == 1;
        let is_new = !concepts.is_empty() && steps.last().is_some_and(|it| it.concepts != concepts);
        if is_lifted || is_new {
            steps.push(Wording { concepts, change });
        }
    };
    match syntax {
        Syntax::Ranked => {}
        _ if is_narrowed => add(worded(2, false), "with only the main concepts' words".into()),
        _ => {
            if syntax == Syntax::Boolean {
                add(worded(count, false), "with words in place of phrases".into());
            }
            let is_named = phrases.iter().any(|it| it.0 == 0 && it.1.is_name) && form == Form::Fact;
            let most = if syntax == Syntax::Boolean { count } else { count.min(FEW_CONCEPTS + 1) };
            for fewer in (if is_named { 1 } else { 2 }..most).rev() {
                add(worded(fewer, false), without(count, fewer));
                count = fewer;
            }
            if syntax == Syntax::Boolean && !is_named && phrases.len() > 1 {
                add(pooled(phrases), "with any word of the subject, and any other".into());
            }
            if syntax == Syntax::Boolean && form == Form::Statement {
                add(any_word(phrases), "with any of its words, for the service to rank".into());
            }
        }
    }
    steps
}

/// Any word of the subject, and any word of the rest.
fn pooled(phrases: &[Ranked]) -> Vec<Concept> {
    let mut phrases = Vec::from_iter(phrases);
    phrases.sort_by_key(|it| it.0);
    let (subject, rest) = phrases.split_at(phrases.len().min(1));
    let pool = |(rank, phrases): (usize, &[&Ranked])| {
        let mut parts = Vec::from_iter(phrases.iter().flat_map(|it| &it.1.parts));
        let is_telling =
            |it: &&Concept| !is_vague(&it.phrase) && it.phrase.contains(char::is_alphabetic);
        if parts.iter().any(is_telling) {
            parts.retain(is_telling);
        }
        let own = parts.iter().map(|it| &it.phrase);
        let mut names = own.chain(parts.iter().flat_map(|it| &it.synonyms)).cloned();
        let phrase = names.next()?;
        Some(Concept { phrase, synonyms: names.take(MAX_ALTERNATIVES).collect(), rank })
    };
    [subject, rest].into_iter().enumerate().filter_map(pool).collect()
}

/// Any one word, so that a paper is found even if it has another name for the subject. A service
/// may take only the first few, so each phrase gives its rarest word before any gives a second.
fn any_word(phrases: &[Ranked]) -> Vec<Concept> {
    let mut all = Vec::new();
    for (rank, phrase) in phrases {
        let mut own = words::keywords(&phrase.typed);
        own.retain(|it| it.len() > 1 && it.contains(char::is_alphabetic));
        own.retain(|it| !is_vague(it) && !is_direction(it));
        own.sort_by_key(|it| (english::is_word(it), Reverse(it.len())));
        all.extend(own.into_iter().enumerate().map(|(turn, word)| (turn, *rank, word)));
    }
    all.sort_unstable();
    let mut seen = BTreeSet::new();
    let distinct = all.into_iter().map(|it| it.2).filter(|it| seen.insert(words::term(it)));
    let mut names = distinct.take(MAX_WORDS).map(String::from);
    let first = names.next();
    Vec::from_iter(first.map(|phrase| Concept { phrase, synonyms: names.collect(), rank: 0 }))
}
