//! Works out which words a paper names an arm by, and which arm it means by "group A".

use super::arms::{SIDES, Side};
use super::paper::{Paper, Part};
use super::phrase::Phrase;
use super::tokens::Token;
use super::vocabulary::WORDS;
use super::word_weights::SLIGHT;
use std::collections::{BTreeMap, BTreeSet};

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

/// The tokens of a phrase that can name its arm. A long description has many that cannot.
pub fn naming_words(phrase: &Phrase, other: &Phrase, paper: &Paper) -> BTreeSet<usize> {
    let all = Vec::from_iter((0..phrase.tokens.len()).filter(|&at| phrase.weights[at] > SLIGHT));
    let is_giving = |at: &usize| {
        WORDS.giving.has(&phrase.tokens[*at]) && !phrase.tokens[*at].word.starts_with("inject")
    };
    let mut names =
        BTreeSet::from_iter(all.iter().copied().filter(|it| all.len() == 1 || !is_giving(it)));
    if names.len() > 4 {
        let mut used = BTreeSet::from_iter(paper.title.iter().map(|it| &it.term));
        for tokens in paper.own_words() {
            for (at, _) in tokens.iter().enumerate().filter(|it| WORDS.groups.has(it.1)) {
                let before = tokens[..at].iter().rev().take(3).take_while(|it| !it.is_stop);
                used.extend(before.map(|it| &it.term));
            }
        }
        names.retain(|at| {
            let token = &phrase.tokens[*at];
            *at == all[0] || token.is_capitals || token.is_label || used.contains(&token.term)
        });
    }
    // A dose names an arm if the arms are two doses of one thing.
    let has_dose = other.tokens.iter().any(|it| it.number.is_some());
    if has_dose && (all.is_empty() || phrase.cover(&phrase.hits(&other.tokens)) > 0.4) {
        names.extend((0..phrase.tokens.len()).filter(|&at| phrase.tokens[at].number.is_some()));
    }
    names
}
