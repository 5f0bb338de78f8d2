//! Finds a copy of a quote's words with one telling word changed, put in or left out, or with its
//! figures moved. Entailment misses these, since so much else agrees.

use super::refusal::{Checked, contradicted, unsupported};
use super::tokens::{Token, clauses};
use super::vocabulary::{Class, WORDS};

/// How many words on each side of a change must be the quote's.
const CONTEXT: usize = 2;
/// A shorter sentence may fit a quote's pattern by chance.
const PATTERN: usize = 6;

type Sides<'a> = [&'a [Token]; 2];

/// How many words agree on the two sides of a gap in each text, if both sides agree.
fn context(mine: Sides, theirs: Sides) -> Option<usize> {
    let same = |(a, b): &(&Token, &Token)| a.term == b.term;
    let left = mine[0].iter().rev().zip(theirs[0].iter().rev()).take_while(same).count();
    let right = mine[1].iter().zip(theirs[1]).take_while(same).count();
    let fits = |agreed: usize, side: usize| agreed >= CONTEXT || agreed == mine[side].len();
    (fits(left, 0) && fits(right, 1) && left + right > CONTEXT).then_some(left + right)
}

/// Each way to take one word, or none, out of a text.
fn gaps(text: &[Token]) -> impl Iterator<Item = (Option<&Token>, Sides<'_>)> {
    (0..text.len()).flat_map(move |at| {
        [(Some(&text[at]), [&text[..at], &text[at + 1..]]), (None, [&text[..at], &text[at..]])]
    })
}

fn reverses(a: &Token, b: &Token) -> bool {
    let has_prefix =
        |prefix: &str| a.text.strip_prefix(prefix) == Some(&b.text) && b.text.len() > 3;
    matches!((a.class, b.class), (Class::Pole(i, true), Class::Pole(j, false)) if i == j)
        || WORDS.reversals.iter().any(|(first, second)| a.is(first) && b.is(second))
        || "un in im ir dis non anti de".split(' ').any(has_prefix)
}

fn compare(mine: Option<&Token>, theirs: Option<&Token>, rest: &[Token]) -> Checked {
    match (mine, theirs) {
        (Some(word), None) if word.class == Class::Not => {
            contradicted(format!("its \"{}\" denies what the quote does not", word.text))
        }
        (None, Some(word)) if word.class == Class::Not => {
            contradicted(format!("it drops the denial in the quote's \"{}\"", word.text))
        }
        (None, Some(word)) if word.class == Class::Hedge && word.is("may might could") => {
            unsupported(format!("it drops the quote's \"{}\"", word.text))
        }
        // "Revenue was $5bn" for "Cloud revenue was $5bn".
        (None, Some(word))
            if word.is_name
                && word.is_word()
                && !word.is("ltd inc corp plc")
                && rest.first().is_some_and(|it| it.is_in("measures"))
                && rest.iter().any(|it| it.amount().is_some()) =>
        {
            unsupported(format!("the quote's figure is for \"{} {}\"", word.text, rest[0].text))
        }
        (Some(word), Some(other)) if word.term != other.term => {
            let reason =
                || format!("it says \"{}\" where the quote says \"{}\"", word.text, other.text);
            if reverses(word, other) || reverses(other, word) {
                contradicted(reason())
            } else if word.is_name && other.is_name && other.is_word()
                || matches!((word.class, other.class), (Class::Pole(_, a), Class::Pole(_, b)) if a != b)
            {
                unsupported(reason())
            } else {
                Ok(())
            }
        }
        _ => Ok(()),
    }
}

pub fn check(words: &[Token], quoted: &[&[Token]]) -> Checked {
    // The whole sentence shows which of two like places is meant, and a clause has ends of its own.
    let is_copied = |clause: &[Token]| {
        let mut places = quoted.iter().flat_map(|it| clauses(it));
        places.any(|it| it.iter().map(|it| &it.term).eq(clause.iter().map(|it| &it.term)))
    };
    for text in [words].into_iter().chain(clauses(words).filter(|it| !is_copied(it))) {
        for (mine, around) in gaps(text) {
            let places = quoted.iter().flat_map(|it| gaps(it));
            let fits = places.filter_map(|(theirs, other)| {
                Some((context(around, other)?, compare(mine, theirs, other[1])))
            });
            // Of places that fit equally well, one with no objection is the one meant.
            fits.max_by_key(|(agreed, it)| (*agreed, it.is_ok())).map_or(Ok(()), |it| it.1)?;
        }
    }
    moved_figure(words, quoted)
}

/// A run of a quote's words, with other figures in its places.
fn moved_figure(words: &[Token], quoted: &[&[Token]]) -> Checked {
    let fits =
        |(a, b): (&Token, &Token)| a.term == b.term || a.figure.is_some() && b.figure.is_some();
    let runs = quoted.iter().flat_map(|it| it.windows(words.len().max(PATTERN)));
    let runs = runs.filter(|run| run.len() == words.len() && words.iter().zip(*run).all(fits));
    let differs = |(a, b): &(&Token, &Token)| {
        let both = a.figure.as_ref().zip(b.figure.as_ref());
        both.is_some_and(|(a, b)| !super::quantities::states(a, b, &[&a.unit]))
    };
    let changes: Option<Vec<_>> = runs.map(|run| words.iter().zip(run).find(differs)).collect();
    match changes.unwrap_or_default().first() {
        Some((mine, theirs)) => contradicted(format!(
            "the cited quotes give {} for something else; in its place they have {}",
            mine.text, theirs.text
        )),
        None => Ok(()),
    }
}
