//! The arms that a paper names and the question does not: a third arm, or its own name for one of
//! the two.

use super::arms::{Arms, SIDES, Side};
use super::paper::Paper;
use super::tokens::{self, Token};
use super::vocabulary::WORDS;
use super::{synonyms, timing};
use inquest_core::record::Pico;
use std::collections::{BTreeMap, BTreeSet};

pub fn assign(arms: &Arms, asked: &Pico, paper: &Paper) -> BTreeMap<String, Side> {
    let (mut groups, mut named) = (BTreeMap::<&str, usize>::new(), Vec::new());
    for tokens in paper.findings() {
        let mentions = arms.mentions(tokens, &|_| false);
        named.extend(mentions.iter().map(|it| it.side));
        for (at, pair) in tokens.windows(2).enumerate() {
            let is_known = mentions.iter().any(|it| it.at.start <= at && at <= it.at.end + 1);
            if pair[1].is_any(&["group", "arm"]) && is_name(&pair[0]) && !is_known {
                *groups.entry(&pair[0].term).or_default() += 1;
            }
        }
    }
    let mut sides = BTreeMap::new();
    // With one arm of the question never named, the one group left over is that arm.
    let unnamed = Vec::from_iter(SIDES.into_iter().filter(|it| !named.contains(it)));
    // Whether a thing works is not shown by how it fares against another treatment.
    let needs_control = asked.comparator.is_empty() && asked.hypothesis.is_some();
    let is_placed = |side: &Side| needs_control && *side == Side::Comparator;
    if !paper.is_whole && unnamed.iter().all(is_placed) {
        sides.extend(treatments(arms, asked, paper).into_iter().map(|it| (it, Side::Other)));
    }
    if !paper.is_whole && unnamed.is_empty() && arms.are_active() {
        sides.extend(groups.keys().map(|it| (it.to_string(), Side::Other)));
    }
    let total: usize = groups.values().sum();
    let most = groups.iter().find(|it| it.1 * 3 > total * 2 && !sides.contains_key(*it.0));
    if let (Some((term, _)), [side]) = (most, &unnamed[..]) {
        // Beside "non-ERT", or as the initials of the treatment, "ERT" is the treatment.
        let is_treatment = paper.own_words().any(|tokens| {
            let mut named =
                arms.mentions(tokens, &|_| false).into_iter().filter(|it| it.side == arms.treated);
            let initials = |at: usize| {
                String::from_iter(
                    tokens[at..].iter().take(term.len()).filter_map(|it| it.word.chars().next()),
                )
            };
            tokens.windows(2).any(|it| it[0].is("non") && it[1].term == *term)
                || named.any(|it| initials(it.at.start) == *term)
        });
        let is_rival = is_placed(side) && !paper.is_whole && is_in_title(term, paper);
        let side = if is_rival { Side::Other } else { *side };
        sides.insert(term.to_string(), if is_treatment { arms.treated } else { side });
    }
    sides
}

fn is_in_title(term: &str, paper: &Paper) -> bool {
    let has = |term: &str| paper.title.iter().any(|it| it.term == term);
    let mut long_forms = paper.abbreviations.iter().filter(|it| it.0 == term);
    has(term) || long_forms.any(|it| it.1.iter().all(|it| has(&it.term)))
}

/// The drugs and vitamins that the question does not name, and their abbreviations.
fn treatments(arms: &Arms, asked: &Pico, paper: &Paper) -> BTreeSet<String> {
    let elsewhere = tokens::split(&format!("{} {}", asked.outcome, asked.population));
    let is_other = |token: &Token| {
        (arms.phrases.iter().any(|it| it.has_sibling_of(token)) || synonyms::is_drug(token))
            && arms.phrases.iter().all(|it| it.hits(std::slice::from_ref(token)).is_empty())
            && !elsewhere.iter().any(|it| it.term == token.term)
    };
    let own = paper.terms.iter().filter(|it| is_other(&it.1.0)).map(|it| it.0);
    let short = paper.abbreviations.iter().filter(|it| it.1.len() == 1 && is_other(&it.1[0]));
    own.chain(short.map(|it| &it.0)).filter(|it| !arms.has_label(it)).cloned().collect()
}

fn is_name(token: &Token) -> bool {
    token.is_content()
        && timing::count(token).is_none()
        && ![&WORDS.filler, &WORDS.giving, &WORDS.alike, &WORDS.qualifiers]
            .iter()
            .any(|it| it.has(token))
        && !token.is_any(&["age", "whole", "entire", "latter", "former", "first", "second"])
}
