//! A finding "in mice" or "among patients with diabetes" may not be stated of everyone.

use super::cited::Cited;
use super::refusal::{Checked, unsupported};
use super::tokens::{Token, clauses, has};
use super::vocabulary::Class;

/// With fewer words in common, a quoted clause is not the ground of a sentence's clause.
const SHARED: usize = 2;

/// The first limit of a quoted clause that `said` lacks.
fn dropped(quote: &[Token], said: &[&Token], claim: &Cited) -> Option<String> {
    let lacks = |list: &str| !said.iter().any(|it| it.is_in(list));
    let limit = |at: usize| {
        let group = &quote[at];
        let opening = quote[..at].iter().rev().take(3).position(|it| !it.has_meaning());
        let start = opening.map(|it| at - 1 - it).filter(|&it| quote[it].is("in among"));
        if group.is_in("laboratory") && lacks("laboratory") {
            return Some(start.unwrap_or(at)..=at);
        } else if group.is_in("subgroups") && lacks("subgroups") {
            return Some(start?..=at);
        }
        let (joint, rest) = quote[at + 1..].split_first()?;
        let length = rest.iter().take_while(|it| it.is_word() && !it.gap.contains(',')).count();
        // What the title names is the whole of the study, and no subgroup.
        let is_kept = |word: &Token| {
            said.iter().any(|it| it.term == word.term)
                || claim.record.iter().any(|it| has(it, &word.term))
        };
        let is_limit =
            (group.is_in("people") || group.is("those")) && joint.is("with without aged");
        (is_limit && length > 0 && !rest[..length].iter().any(is_kept))
            .then_some(start?..=at + 1 + length)
    };
    let phrase = &quote[(0..quote.len()).find_map(limit)?];
    Some(Vec::from_iter(phrase.iter().map(|it| it.text.as_str())).join(" "))
}

/// A limit that the question sets goes without saying.
pub fn check(words: &[Token], cited: &[&Cited], asked: &[Token]) -> Checked {
    let said = Vec::from_iter(words.iter().chain(asked));
    let is_joined = |a: &Token, b: &Token| a.clause == b.clause || b.is("who which whose");
    let mut places = Vec::new();
    for claim in cited.iter().filter(|it| !it.is_derived) {
        let own = claim.sentences.iter().flat_map(|it| it.chunk_by(is_joined));
        places.extend(own.map(|it| (it, *claim)));
    }
    for clause in clauses(words) {
        // A figure shows best which clause is meant.
        let shared = |quote: &[Token]| {
            let is_shared = |word: &&Token| match word.class {
                Class::Not | Class::Pole(..) => quote.iter().any(|it| it.class == word.class),
                _ => word.has_meaning() && has(quote, &word.term),
            };
            let both = || clause.iter().filter(is_shared);
            both().count() + both().filter(|it| it.amount().is_some()).count()
        };
        let best = places.iter().map(|it| shared(it.0)).max().filter(|&it| it >= SHARED);
        let grounds = places.iter().filter(|it| Some(shared(it.0)) == best);
        let limits: Option<Vec<_>> = grounds.map(|it| dropped(it.0, &said, it.1)).collect();
        if let Some(phrase) = limits.unwrap_or_default().first() {
            return unsupported(format!("it drops the quote's \"{phrase}\""));
        }
    }
    Ok(())
}
