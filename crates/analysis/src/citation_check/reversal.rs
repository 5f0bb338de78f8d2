//! A clause may not reverse its quote's direction, or swap who did what.

use super::clauses::{Clause, all_of, carries_meaning};
use super::tokens::Token;
use super::vocabulary::Class;
use std::collections::BTreeSet;

const SIZES: &str = "larger smaller bigger";

/// Each word of a quote, as its clause and its place there.
fn positions<'a, 't>(quote: &'a [Vec<&'t Token>]) -> impl Iterator<Item = (&'a Clause<'t>, usize)> {
    quote.iter().flat_map(|clause| (0..clause.len()).map(move |at| (clause.as_slice(), at)))
}

/// How much the words near one place are those near another. What follows a verb counts
/// for more, since two verbs often share a subject.
fn affinity(clause: &Clause, at: usize, other: &Clause, other_at: usize) -> f64 {
    let distance = |clause: &Clause, a: usize, b: usize| {
        1 + clause[a.min(b) + 1..a.max(b)].iter().filter(|it| carries_meaning(it)).count()
    };
    let weight = |mine: usize| {
        let same =
            (0..other.len()).filter(|&it| it != other_at && other[it].term == clause[mine].term);
        let weights = same.map(|theirs| {
            let after = if mine > at && theirs > other_at { 1.5 } else { 1.0 };
            after / (distance(clause, at, mine) * distance(other, other_at, theirs)) as f64
        });
        weights.fold(0.0, f64::max)
    };
    (0..clause.len()).filter(|&it| it != at && carries_meaning(clause[it])).map(weight).sum()
}

/// The term that a direction word stands before, as in "low folate".
fn qualified<'t>(clause: &Clause<'t>, at: usize) -> Option<&'t str> {
    clause.get(at + 1).filter(|it| it.is_word()).map(|it| it.term.as_str())
}

/// Whether the clause repeats a phrase of the quote, such as "low folate", away from `at`.
fn is_repeated(clause: &Clause, at: usize, other: &Clause, other_at: usize) -> bool {
    let thing = qualified(other, other_at);
    let repeats =
        |it: usize| clause[it].lower == other[other_at].lower && qualified(clause, it) == thing;
    thing.is_some() && thing != qualified(clause, at) && (0..clause.len()).any(repeats)
}

pub fn direction(clause: &Clause, quote: &[Vec<&Token>]) -> Result<(), String> {
    for (at, word) in clause.iter().enumerate() {
        let Class::Pole(pair, end) = word.class else { continue };
        // In "inhibits growth", the second word only names what is changed.
        if at > 0 && matches!(clause[at - 1].class, Class::Pole(..)) && word.is("growth loss gain")
        {
            continue;
        }
        let poles = |end: bool| {
            positions(quote).filter(move |(other, it)| other[*it].class == Class::Pole(pair, end))
        };
        // "Low folate" is the quote's own phrase, unless the quote has "high folate" too.
        let thing = qualified(clause, at).filter(|_| word.is("high low"));
        let has_phrase = |end| poles(end).any(|(other, it)| qualified(other, it) == thing);
        if thing.is_some() && has_phrase(end) && !has_phrase(!end) {
            continue;
        }
        // In "the effect of the reduction was larger", the finding is "larger".
        let compares_size = word.is(SIZES)
            && quote
                .iter()
                .flat_map(|it| it.windows(2))
                .any(|it| it[0].is("is are was were") && it[1].is(SIZES));
        let best = |side: bool| {
            poles(side)
                .filter(|(other, it)| side == end || !is_repeated(clause, at, other, *it))
                .filter(|(other, it)| !compares_size || other[*it].is(SIZES))
                .map(|(other, it)| (affinity(clause, at, other, it), other[it]))
                .max_by(|a, b| a.0.total_cmp(&b.0))
        };
        if let Some((against, opposite)) = best(!end)
            && against > best(end).map_or(0.0, |it| it.0)
        {
            return Err(format!(
                "it says \"{}\" where the quote says \"{}\"",
                word.text, opposite.text
            ));
        }
    }
    Ok(())
}

/// "B bought A" for "A bought B", and "in men than in women" turned round.
pub fn roles(clause: &Clause, quote: &[Vec<&Token>]) -> Result<(), String> {
    fn sides<'t>(clause: &Clause<'t>, at: usize) -> [BTreeSet<&'t str>; 2] {
        let words = |side: &mut dyn Iterator<Item = &&'t Token>| {
            let run = side.skip_while(|it| !it.is_word()).take_while(|it| it.is_word());
            run.take(3).map(|it| it.term.as_str()).collect::<BTreeSet<_>>()
        };
        let (left, right) =
            (words(&mut clause[..at].iter().rev()), words(&mut clause[at + 1..].iter()));
        [&left - &right, &right - &left]
    }
    // "By" or "of" after the word turns its sides round without changing the sense.
    let voice = |clause: &Clause, at: usize| clause.get(at + 1).is_some_and(|it| it.is("by of in"));
    for (at, word) in clause.iter().enumerate() {
        let is_verb = word.lower.ends_with("ed")
            || word.lower.ends_with('s')
            || word.is("bought sold beat won");
        if !(word.is("than compared versus vs")
            || is_verb && carries_meaning(word) && word.class != Class::Link)
        {
            continue;
        }
        let [left, right] = sides(clause, at);
        let same: Vec<_> =
            positions(quote).filter(|(other, it)| other[*it].lower == word.lower).collect();
        let is_turned = |(other, it): &(&Clause, usize)| {
            let [before, after] = sides(other, *it);
            let is_crossed = !left.is_disjoint(&after) && !right.is_disjoint(&before);
            is_crossed && (word.is("than") || voice(clause, at) == voice(other, *it))
        };
        if all_of(&same, is_turned) {
            return Err(format!(
                "the two sides of \"{}\" are the other way round in the quote",
                word.text
            ));
        }
    }
    Ok(())
}
