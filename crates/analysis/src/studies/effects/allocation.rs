//! Tells the treatment that a trial assigned from one that its arms took anyway.

use super::paper::Paper;
use super::phrase::Phrase;
use super::tokens::Token;
use super::vocabulary::WORDS;

/// Words name a treatment if they have this much of it.
const LEAST_COVER: f64 = 0.6;
/// How many tokens may part a drug from its class, or "all patients" from what they took.
const REACH: usize = 5;

/// Whether the paper assigned "X or placebo", where X is its title's subject and not this treatment.
pub fn is_of_another(paper: &Paper, treatment: &Phrase) -> bool {
    let names = |tokens: &[Token]| treatment.cover(&treatment.hits(tokens)) >= LEAST_COVER;
    let lines = Vec::from_iter(paper.setup().filter_map(|it| Some((it, assigned(it)?))));
    let is_an_arm = |tokens: &[Token]| {
        let mut hits = treatment.hits(tokens);
        hits.retain(|it| !is_taken_by_all(&tokens[..it.at.start]));
        treatment.cover(&hits) >= LEAST_COVER
    };
    let is_rival = |name: &Token| {
        paper.title.iter().any(|it| it.term == name.term)
            && !paper.lines.iter().any(|it| is_glossed(&it.tokens, name, &names))
    };
    !names(&paper.title)
        && lines.iter().any(|it| is_rival(it.1))
        && !lines.iter().any(|it| is_an_arm(it.0))
}

/// The X of "X (n = 120) or placebo".
fn assigned(tokens: &[Token]) -> Option<&Token> {
    let or = (0..tokens.len())
        .find(|&at| tokens[at].is("or") && WORDS.control.at(tokens, at + 1).is_some())?;
    let is_name = |it: &&Token| {
        it.depth == 0 && it.is_content() && it.number.is_none() && !WORDS.filler.has(it)
    };
    tokens[..or].iter().rfind(is_name).filter(|it| !WORDS.giving.has(it))
}

fn is_taken_by_all(before: &[Token]) -> bool {
    let near = &before[before.len().saturating_sub(REACH)..];
    WORDS.taken_by_all.is_in(near) && !near.iter().any(|it| it.word.starts_with("random"))
}

/// "Letrozole, an aromatase inhibitor" makes the drug one of the class that was asked about.
fn is_glossed(tokens: &[Token], name: &Token, names: &dyn Fn(&[Token]) -> bool) -> bool {
    let is_apposed = |it: &&Token| !it.is_any(&["and", "or", "with", "plus", "to", "on", "in"]);
    (0..tokens.len()).filter(|&at| tokens[at].term == name.term).any(|at| {
        let before = tokens[..at].iter().rev().take(REACH).take_while(is_apposed).count();
        let after = tokens[at..].iter().take(2 * REACH).take_while(is_apposed).count();
        names(&tokens[at - before..at + after])
    })
}
