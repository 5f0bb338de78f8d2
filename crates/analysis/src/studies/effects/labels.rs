//! Works out which arm a paper means by "group A" or "the DX group".

use super::arms::{SIDES, Side};
use super::paper::{Paper, Part};
use super::phrase::Phrase;
use super::tokens::Token;
use super::vocabulary::WORDS;
use std::collections::BTreeMap;

/// How many tokens a label's description may have.
const REACH: usize = 22;
const LEAST_COVER: f64 = 0.3;

pub fn assign(
    phrases: &[Phrase; 2],
    control: Option<Side>,
    paper: &Paper,
) -> BTreeMap<String, Side> {
    let mut fits: BTreeMap<&str, [f64; 2]> = BTreeMap::new();
    for line in paper.lines.iter().filter(|it| it.part != Part::Background) {
        let tokens = &line.tokens;
        for (at, token) in tokens.iter().enumerate().filter(|it| it.1.is_label) {
            let is_first = !fits.contains_key(&*token.term);
            let fit = fits.entry(&token.term).or_default();
            if is_first || line.part == Part::Setup {
                let words = description(tokens, at);
                for side in 0..2 {
                    let is_control = control == Some(SIDES[side]) && WORDS.control.is_in(words);
                    let cover = phrases[side].cover(&phrases[side].hits(words));
                    fit[side] = fit[side].max(cover).max(if is_control { 0.9 } else { 0.0 });
                }
            }
        }
    }
    // The question may give a label itself.
    for (side, phrase) in phrases.iter().enumerate() {
        for token in phrase.tokens.iter().filter(|it| it.is_label || it.is_capitals) {
            if let Some(fit) = fits.get_mut(&*token.term) {
                fit[side] += 1.0;
            }
        }
    }
    let best = [0, 1].map(|side| fits.values().map(|it| it[side]).fold(LEAST_COVER, f64::max));
    let side_of = |fit: &[f64; 2]| {
        // "A plus B" has all of "B" too, so the arm whose own label it is comes first.
        let is_best = [0, 1].map(|side| fit[side] >= 0.85 * best[side] && fit[side] >= LEAST_COVER);
        let size = |side: usize| fit[side] * phrases[side].weights.iter().sum::<f64>();
        match is_best {
            [true, true] if (size(0) - size(1)).abs() < 0.05 => None,
            [true, true] => Some(SIDES[usize::from(size(1) > size(0))]),
            [true, false] => Some(Side::Intervention),
            [false, true] => Some(Side::Comparator),
            [false, false] => None,
        }
    };
    let mut sides = BTreeMap::from_iter(
        fits.iter().filter_map(|(label, fit)| Some((label.to_string(), side_of(fit)?))),
    );
    let left =
        Vec::from_iter(fits.keys().filter(|it| it.starts_with('#') && !sides.contains_key(**it)));
    let missing =
        Vec::from_iter(SIDES.into_iter().filter(|side| !sides.values().any(|it| it == side)));
    match (&left[..], &missing[..]) {
        ([label], [side]) => drop(sides.insert(label.to_string(), *side)),
        (_, []) => sides.extend(left.iter().map(|it| (it.to_string(), Side::Other))),
        _ => {}
    }
    sides
}

/// The words before "(group A)", or after "group A received".
fn description(tokens: &[Token], at: usize) -> &[Token] {
    let opening = (at.saturating_sub(3)..at).rev().find(|&at| tokens[at].is_any(&["(", "["]));
    let closes = tokens[at + 1..].iter().take(2).any(|it| it.is_any(&[")", "]", ",", ";"]));
    let ends = |it: &Token| it.is_label || it.is_any(&[";", "whereas", "while"]);
    match opening.filter(|_| tokens[at].depth > 0 && closes) {
        Some(end) => {
            let before = tokens[..end].iter().rev().take(REACH);
            let length = before
                .take_while(|it| !ends(it) && !it.is_any(&["or", "either", "versus"]))
                .count();
            &tokens[end - length..end]
        }
        None => {
            let after = tokens[at + 1..].iter().take(REACH);
            let is_next = |it: &Token| ends(it) || it.is_any(&["than", "compared", "versus", "vs"]);
            &tokens[at + 1..at + 1 + after.take_while(|it| !is_next(it)).count()]
        }
    }
}
