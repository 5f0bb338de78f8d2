//! "B bought A" for "A bought B", and "in men than in women" turned round.

use super::comparisons::compares;
use super::refusal::{Checked, contradicted};
use super::tokens::{Token, clauses, has};
use super::vocabulary::Class;

/// A clause, cut at its "than" or at an active verb.
struct Sides<'a> {
    before: &'a [Token],
    pivot: &'a Token,
    after: &'a [Token],
    /// The "more" or "better" that a "than" belongs to.
    degree: Option<&'a Token>,
}

/// Refuses a clause if the quotes say the same with its sides swapped, and never as it does.
pub fn check(words: &[Token], quoted: &[&[Token]]) -> Checked {
    for said in all(words) {
        let like = quoted.iter().flat_map(|it| all(it)).filter(|it| it.is_like(&said));
        let like = Vec::from_iter(like);
        if !like.is_empty() && like.iter().all(|it| it.leads_with(&said) && said.leads_with(it)) {
            let pivot = &said.pivot.text;
            return contradicted(format!(
                "the two sides of \"{pivot}\" are the other way round in the quote"
            ));
        }
    }
    Ok(())
}

fn all(words: &[Token]) -> impl Iterator<Item = Sides<'_>> {
    clauses(words).flat_map(|clause| (0..clause.len()).filter_map(move |at| Sides::at(clause, at)))
}

impl<'a> Sides<'a> {
    fn at(clause: &'a [Token], at: usize) -> Option<Self> {
        let (before, pivot, after) = (&clause[..at], &clause[at], &clause[at + 1..]);
        let is_verb =
            pivot.has_meaning() && pivot.class != Class::Link && pivot.text.ends_with("ed");
        // "By" turns a verb's sides round without changing the sense.
        let is_active = is_verb && !after.first()?.is("by of in with");
        let is_degree = |it: &&Token| compares(it) || matches!(it.class, Class::Pole(..));
        let degree = before.iter().rfind(is_degree).filter(|_| !is_verb);
        let is_denied = before.iter().any(|it| it.class == Class::Not);
        ((is_active || pivot.is("than")) && !is_denied).then_some(Self {
            before,
            pivot,
            after,
            degree,
        })
    }

    /// "B is lower than A" says what "A is higher than B" does.
    fn is_like(&self, other: &Self) -> bool {
        let is_same = |(a, b): (&Token, &Token)| {
            a.term == b.term || matches!(a.class, Class::Pole(..)) && a.class == b.class
        };
        self.pivot.text == other.pivot.text && self.degree.zip(other.degree).is_none_or(is_same)
    }

    /// Whether its first side alone has the name that opens the other's second.
    fn leads_with(&self, other: &Self) -> bool {
        let mut name =
            other.after.iter().skip_while(|it| !it.is_word()).take_while(|it| it.is_word());
        name.any(|it| has(self.before, &it.term) && !has(self.after, &it.term))
    }
}
