//! Finds a copy of a quote's words with one telling word changed, put in or left out.

use super::clauses::Clause;
use super::tokens::Token;
use super::vocabulary::Class;

/// How many words on each side of a change must be the quote's.
const CONTEXT: usize = 2;

/// How many words agree on the two sides of a gap in each clause, if both sides agree.
fn context(mine: [&Clause; 2], theirs: [&Clause; 2]) -> Option<usize> {
    let same = |(a, b): &(&&Token, &&Token)| a.term == b.term;
    let left = mine[0].iter().rev().zip(theirs[0].iter().rev()).take_while(same).count();
    let right = mine[1].iter().zip(theirs[1]).take_while(same).count();
    let fits = |agreed: usize, side: usize| agreed >= CONTEXT || agreed == mine[side].len();
    (fits(left, 0) && fits(right, 1) && left + right > CONTEXT).then_some(left + right)
}

/// Each way to take one word, or none, out of a clause.
fn gaps<'a, 't>(
    clause: &'a Clause<'t>,
) -> impl Iterator<Item = (Option<&'t Token>, [&'a Clause<'t>; 2])> {
    (0..clause.len()).flat_map(move |at| {
        [
            (Some(clause[at]), [&clause[..at], &clause[at + 1..]]),
            (None, [&clause[..at], &clause[at..]]),
        ]
    })
}

fn objection(mine: Option<&Token>, theirs: Option<&Token>) -> Option<String> {
    let denies = |it: &Token| it.class == Class::Not;
    match (mine, theirs) {
        (Some(word), None) if denies(word) => {
            Some(format!("its \"{}\" denies what the quote does not", word.text))
        }
        (None, Some(word)) if denies(word) => {
            Some(format!("it drops the denial in the quote's \"{}\"", word.text))
        }
        (Some(word), Some(other)) if word.term != other.term => {
            let is_opposite = matches!((word.class, other.class), (Class::Pole(_, a), Class::Pole(_, b)) if a != b);
            let is_other_name = other.is_name && other.is_word() && word.is_name;
            (is_opposite || is_other_name).then(|| {
                format!("it says \"{}\" where the quote says \"{}\"", word.text, other.text)
            })
        }
        _ => None,
    }
}

pub fn check(clause: &Clause, quote: &[Vec<&Token>]) -> Result<(), String> {
    for (mine, around) in gaps(clause) {
        let places = quote.iter().flat_map(|other| gaps(other));
        let fits = places
            .filter_map(|(theirs, other)| Some((context(around, other)?, objection(mine, theirs))));
        // Of places that fit equally well, one with no objection is the one meant.
        if let Some((_, Some(reason))) =
            fits.max_by_key(|(agreed, reason)| (*agreed, reason.is_none()))
        {
            return Err(reason);
        }
    }
    Ok(())
}
