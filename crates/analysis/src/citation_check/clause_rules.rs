//! Finds the quote that each clause rests on, and checks the clause against it.

use super::certainty::{causation, hedge};
use super::cited::Cited;
use super::clauses::{self, Clause};
use super::denial::{denial, lacking};
use super::edits;
use super::reversal::{direction, roles};
use super::tokens::Token;
use std::collections::BTreeSet;

type Rule = fn(&Clause, &[Vec<&Token>]) -> Result<(), String>;

/// The rules that a sentence breaks only by saying the opposite of its quote.
pub const OPPOSITION: &[Rule] = &[denial, direction];
/// The rules that the entailment model cannot overrule.
pub const FIRM: &[Rule] = &[denial, roles, hedge, causation, edits::check];
pub const ALL: &[Rule] = &[denial, direction, lacking, roles, hedge, causation, edits::check];

/// In a `contested` sentence the quotes share a subject, so any of them may be the one meant.
pub fn check(
    tokens: &[Token],
    cited: &[&Cited],
    rules: &[Rule],
    contested: bool,
) -> Result<(), String> {
    for clause in clauses::of(tokens) {
        let shared = |claim: &Cited| -> BTreeSet<&str> {
            clause
                .iter()
                .filter(|it| it.is_topic() && claim.knows(&it.term))
                .map(|it| it.term.as_str())
                .collect()
        };
        let all: Vec<_> = cited.iter().map(|claim| shared(claim)).collect();
        let most = all.iter().map(BTreeSet::len).max().unwrap_or(0);
        let is_meant = |terms: &BTreeSet<&str>| match contested {
            true => terms.len() >= most / 2,
            false => {
                terms.len() * 3 >= most * 2
                    && !all.iter().any(|it| it.len() > terms.len() && it.is_superset(terms))
            }
        };
        let against = |claim: &Cited| {
            let quote: Vec<_> = claim.sentences.iter().flat_map(|it| clauses::of(it)).collect();
            rules.iter().try_for_each(|rule| rule(&clause, &quote))
        };
        let meant = cited.iter().zip(&all).filter(|(_, terms)| is_meant(terms));
        meant.map(|(claim, _)| against(claim)).reduce(|a, b| b.or(a)).unwrap_or(Ok(()))?;
    }
    Ok(())
}
