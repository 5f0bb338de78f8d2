//! A clause may not be surer than its quote.

use super::clauses::{Clause, alike, all_of, carries_meaning, has, nearest};
use super::tokens::Token;
use super::vocabulary::{AMOUNT, Class};

pub fn hedge(clause: &Clause, quote: &[Vec<&Token>]) -> Result<(), String> {
    if clause.iter().any(|it| it.class == Class::Hedge || it.is("can potential guidance outlook")) {
        return Ok(());
    }
    let rests_on_doubt = |other: &&Clause| {
        let is_doubted = |word: &&Token| {
            let same: Vec<_> = other.iter().filter(|it| alike(it, word)).collect();
            carries_meaning(word) && all_of(&same, |it| it.hedged)
        };
        clause.iter().any(is_doubted)
    };
    let near = nearest(clause, quote);
    let doubt = near.iter().copied().flatten().find(|it| it.class == Class::Hedge);
    match doubt.filter(|_| all_of(&near, rests_on_doubt)) {
        Some(doubt) => Err(format!("it drops the quote's \"{}\"", doubt.text)),
        None => Ok(()),
    }
}

/// A word for an effect, as in "lowers the risk", but not in "had lower risk".
fn effect<'t>(clause: &Clause<'t>) -> Option<&'t Token> {
    let acts = |it: &&Clause| {
        let is_inflected = it[1].lower.ends_with('s')
            || it[1].lower.ends_with("ed")
            || it[1].is("cut reduce increase prevent improve");
        let has_subject = it[0].is_topic() || it[0].is("can to it use");
        let has_object = it[2].is_word() || it[2].is("the");
        matches!(it[1].class, Class::Pole(pair, _) if pair <= AMOUNT + 1)
            && is_inflected
            && has_subject
            && has_object
    };
    let cause = clause
        .iter()
        .enumerate()
        .find(|(at, it)| it.class == Class::Cause && !(*at > 0 && clause[at - 1].is("all")));
    cause.map(|it| *it.1).or_else(|| clause.windows(3).find(acts).map(|it| it[1]))
}

pub fn causation(clause: &Clause, quote: &[Vec<&Token>]) -> Result<(), String> {
    let Some(word) = effect(clause) else { return Ok(()) };
    let only_links = |other: &&Clause| {
        let link = other.iter().position(|it| it.class == Class::Link);
        link.is_some_and(|at| effect(&other[..at]).is_none())
    };
    let is_claimed = word.class == Class::Cause || !has(clause, Class::Link);
    match is_claimed && all_of(&nearest(clause, quote), only_links) {
        true => {
            Err(format!("\"{}\" claims a cause where the quote reports an association", word.text))
        }
        false => Ok(()),
    }
}
