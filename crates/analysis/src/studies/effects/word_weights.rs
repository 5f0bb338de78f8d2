//! How much each word of an arm or an outcome counts.

use super::paper::Paper;
use super::timing;
use super::tokens::Token;
use super::vocabulary::WORDS;
use crate::question::pico::Groups;
use inquest_document::english;
use std::collections::BTreeSet;

/// The weight of a word such as "rate", and of one in brackets.
pub const SLIGHT: f64 = 0.15;
pub const ASIDE: f64 = 0.3;
/// A technical term says more than an everyday word.
const TECHNICAL: f64 = 1.4;

/// One for each token.
pub fn weights(tokens: &[Token], paper: &Paper) -> Vec<f64> {
    let (mut seen, times) = (BTreeSet::new(), timing::find(tokens));
    let weight = |(at, token): (usize, &Token)| match () {
        () if token.is_mark() || token.is_stop || !seen.insert(token.term.clone()) => 0.0,
        () if token.number.is_some() || WORDS.filler.has(token) => SLIGHT,
        () if times.iter().any(|it| it.at.contains(&at)) => SLIGHT,
        () if WORDS.giving.has(token) || WORDS.lettered.has(token) || token.depth > 0 => ASIDE,
        () if WORDS.qualifiers.has(token) && !paper.terms.contains_key(&token.term) => 1.2 * SLIGHT,
        () if WORDS.qualifiers.has(token) || token.is_joined && token.word.ends_with('o') => {
            1.5 * ASIDE
        }
        () if WORDS.asked_inverters.has(token) || WORDS.durations.has(token) => 2.0 * ASIDE,
        () => {
            // A word that the paper uses everywhere tells its outcomes apart less.
            let share = |count: usize| count as f64 / (paper.lines.len() + 8) as f64;
            let rarity = paper
                .terms
                .get(&token.term)
                .map_or(1.0, |it| 1.3 - 0.6 * share(it.1).sqrt().min(1.0));
            rarity
                * if token.is_capitals || !english::is_word(&token.word) { TECHNICAL } else { 1.0 }
        }
    };
    let mut weights = Vec::from_iter(tokens.iter().enumerate().map(weight));
    // In a paper on children, "mortality" is child mortality.
    if tokens.get(1).is_some_and(|it| it.is_content() && weights[1] > 2.0 * ASIDE)
        && Groups::of(&tokens[0].word).shares(&Groups::of(&paper.document.meta.title))
    {
        weights[0] = weights[0].min(SLIGHT);
    }
    // In "infection in open fractures", what follows the first name only places it.
    let places =
        ["in", "at", "after", "during", "among", "requiring", "measured", "assessed", "within"];
    let named = weights.iter().position(|it| *it > 2.0 * ASIDE).unwrap_or(tokens.len());
    let rest = (named..tokens.len()).find(|&at| tokens[at].is_any(&places)).unwrap_or(tokens.len());
    for (token, weight) in tokens.iter().zip(&mut weights).skip(rest).filter(|it| *it.1 > ASIDE) {
        let is_setting = paper.title.iter().any(|it| it.term == token.term);
        *weight = if is_setting { 1.2 * SLIGHT } else { (*weight / 2.0).max(ASIDE) };
    }
    weights
}
