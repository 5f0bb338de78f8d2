//! Finds a copy of a quote's words with one significant word changed, put in or left out.

use super::clauses::Clause;
use super::tokens::Token;
use super::vocabulary::Class;

/// How many words on each side of a change must be the quote's.
const CONTEXT: usize = 2;
const SMALL_OPPOSITES: &[(&str, &str)] = &[
    ("before", "after during"),
    ("over", "under"),
    ("all most", "some few no"),
    ("all", "most many"),
    ("for", "against"),
];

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

fn reverses(a: &Token, b: &Token) -> bool {
    let is_pair = |(first, second): &(&str, &str)| a.is(first) && b.is(second);
    let has_prefix = |prefix: &str| a.lower.strip_prefix(prefix) == Some(&b.lower);
    SMALL_OPPOSITES.iter().any(is_pair) || "un in im ir dis non anti de".split(' ').any(has_prefix)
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
        (None, Some(word)) if word.is("may might could") => {
            Some(format!("it drops the quote's \"{}\"", word.text))
        }
        (Some(word), Some(other)) if word.term != other.term => {
            let is_opposite = matches!((word.class, other.class), (Class::Pole(_, a), Class::Pole(_, b)) if a != b);
            let is_other_name = other.is_name && other.is_word() && word.is_name;
            (is_opposite || is_other_name || reverses(word, other) || reverses(other, word)).then(
                || format!("it says \"{}\" where the quote says \"{}\"", word.text, other.text),
            )
        }
        _ => None,
    }
}

/// "Revenue was $5bn" for "Cloud revenue was $5bn": the figure now measures something wider.
fn widening(mine: Option<&Token>, theirs: Option<&Token>, rest: &Clause) -> Option<String> {
    let name = theirs
        .filter(|it| mine.is_none() && it.is_name && it.is_word() && !it.is("ltd inc corp plc"))?;
    let measure =
        rest.first().filter(|it| it.is_word() && !it.is_name && !it.lower.ends_with("ed"))?;
    let has_figure = rest.iter().any(|it| it.amount.is_some_and(|it| it.is_measure()));
    has_figure.then(|| format!("the quote's figure is for \"{} {}\"", name.text, measure.text))
}

pub fn check(clause: &Clause, quote: &[Vec<&Token>]) -> Result<(), String> {
    for (mine, around) in gaps(clause) {
        let places = quote.iter().flat_map(|other| gaps(other));
        let fits = places.filter_map(|(theirs, other)| {
            Some((
                context(around, other)?,
                objection(mine, theirs).or_else(|| widening(mine, theirs, other[1])),
            ))
        });
        // Of places that fit equally well, one with no objection is the one meant.
        if let Some((_, Some(reason))) =
            fits.max_by_key(|(agreed, reason)| (*agreed, reason.is_none()))
        {
            return Err(reason);
        }
    }
    Ok(())
}
