//! Finds the two arms that were asked about in a paper's words.
//!
//! Nothing here favours the intervention over the comparator, so swapping them swaps the results.

use super::paper::Paper;
use super::phrase::{Hit, Phrase};
use super::tokens::{self, Token};
use super::vocabulary::WORDS;
use super::word_weights::SLIGHT;
use super::{labels, other_arms, synonyms};
use inquest_common::pattern;
use inquest_core::record::Pico;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Intervention,
    Comparator,
    /// An arm that was not asked about.
    Other,
}

pub const SIDES: [Side; 2] = [Side::Intervention, Side::Comparator];

impl Side {
    pub fn sign(self) -> f64 {
        match self {
            Self::Intervention => 1.0,
            Self::Comparator => -1.0,
            Self::Other => 0.0,
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Intervention => Self::Comparator,
            Self::Comparator => Self::Intervention,
            Self::Other => self,
        }
    }
}

#[derive(Debug, Clone)]
pub struct Mention {
    pub at: Range<usize>,
    pub side: Side,
}

pub struct Arms {
    /// The intervention's, then the comparator's. What an arm is "without" is left off.
    pub phrases: [Phrase; 2],
    /// The arm that is a placebo, usual care or nothing.
    pub control: Option<Side>,
    /// The arm that a sentence speaks of when it names none.
    pub treated: Side,
    /// The arm that has only what the other has too: "surgery", beside "surgery plus drug".
    pub lesser: Option<Side>,
    labels: BTreeMap<String, Side>,
    /// The tokens of each phrase that can name its arm.
    names: [BTreeSet<usize>; 2],
}

impl Arms {
    pub fn new(asked: &Pico, paper: &Paper) -> Self {
        let absent = pattern!(r"(?i)\b(?:no|non|not|without)\b");
        let texts = [&asked.intervention, &asked.comparator];
        let kept = texts.map(|it| absent.find(it).map_or(&it[..], |found| &it[..found.start()]));
        let phrases = kept.map(|it| Phrase::new(it, paper));
        let is_control = [0, 1].map(|at| {
            let has_name = phrases[at].weights.iter().any(|it| *it > SLIGHT);
            u8::from(WORDS.control.is_in(&tokens::split(texts[at]))) + 2 * u8::from(!has_name)
        });
        let control = match is_control {
            [a, b] if a == b => texts[1].is_empty().then_some(Side::Comparator),
            _ if texts[0].is_empty() => Some(Side::Comparator),
            [a, b] => Some(SIDES[usize::from(b > a)]),
        };
        let shared = [0, 1].map(|at| phrases[at].cover(&phrases[at].hits(&phrases[1 - at].tokens)));
        let lesser = (0..2).find(|&at| shared[at] > 0.8 && shared[at] > shared[1 - at] + 0.1);
        let lesser = lesser.map(|at| SIDES[at]);
        let names = [0, 1].map(|at| labels::naming_words(&phrases[at], &phrases[1 - at], paper));
        let (treated, labels) = (Side::Intervention, BTreeMap::new());
        let mut arms = Self { phrases, control, treated, lesser, labels, names };
        arms.treated = control.or(lesser).map_or_else(|| arms.named_first(paper), Side::opposite);
        arms.labels = labels::assign(&arms.phrases, arms.control, paper);
        let other_arms = other_arms::assign(&arms, asked, paper);
        arms.labels.extend(other_arms);
        arms
    }

    /// A title names the new treatment before the old.
    fn named_first(&self, paper: &Paper) -> Side {
        let first =
            paper.own_words().find_map(|it| self.by_name(it, &|_| false).into_iter().next());
        first.map(|it| it.side).filter(|it| *it != Side::Other).unwrap_or(Side::Intervention)
    }

    /// Whether the words have this arm's own name or label, and not only its role or its level.
    pub fn is_named(&self, side: Side, tokens: &[Token]) -> bool {
        let is_measure = self.phrases.iter().any(|it| WORDS.measured.is_in(&it.tokens));
        // In "drug-induced cough", the drug only says who was studied.
        let is_passing = |it: &Mention| {
            let next = tokens.get(it.at.end);
            next.is_some_and(|it| it.is("induced") || !is_measure && WORDS.measured.has(it))
                || matches!(&tokens[..it.at.start], [.., a, b] if a.is("induced") && b.is("by"))
        };
        self.by_name(tokens, &|_| false).iter().any(|it| it.side == side && !is_passing(it))
            || tokens.iter().any(|it| self.labels.get(&it.term) == Some(&side))
    }

    /// Whether the words have this arm's own name. A label may have been given it by elimination.
    pub fn has_own_name(&self, side: Side, tokens: &[Token]) -> bool {
        self.by_name(tokens, &|_| false).iter().any(|it| it.side == side)
    }

    /// Whether both are treatments in their own right, and neither goes without saying.
    pub fn are_active(&self) -> bool {
        self.control.or(self.lesser).is_none()
    }

    pub fn has_label(&self, term: &str) -> bool {
        self.labels.contains_key(term)
    }

    /// In order. Tokens that are `taken` name the outcome.
    pub fn mentions(&self, tokens: &[Token], taken: &dyn Fn(usize) -> bool) -> Vec<Mention> {
        let mut found = self.by_name(tokens, taken);
        for (at, token) in tokens.iter().enumerate() {
            if taken(at) || found.iter().any(|it| it.at.contains(&at)) {
                continue;
            }
            let labelled = self.labels.get(&token.term).map(|side| (1, *side));
            let by_role = || {
                if self.are_active()
                    && is_kind_of_injection(tokens, at)
                    && found.iter().all(|it| it.at.end != at)
                    && self.phrases.iter().any(|it| !it.hits(&tokens[at..=at]).is_empty())
                {
                    return Some((1, Side::Other));
                }
                if let Some(length) = WORDS.control.at(tokens, at) {
                    // "Pain control" is no arm, and a placebo is neither of two drugs.
                    let is_noun = at > 0
                        && token.is("control")
                        && tokens[at - 1].is_content()
                        && !WORDS.pivots.has(&tokens[at - 1])
                        && !tokens.get(at + 1).is_some_and(|it| WORDS.groups.has(it));
                    let is_either = self.control.is_some() || token.word.starts_with("control");
                    let side = if is_either { self.treated.opposite() } else { Side::Other };
                    return (!is_noun).then_some((length, side));
                }
                let is_group = || {
                    tokens[at + 1..]
                        .iter()
                        .take(3)
                        .take_while(|it| it.is_content())
                        .any(|it| WORDS.groups.has(it))
                };
                if self.control.is_some() && WORDS.ordinary.has(token) && is_group() {
                    return Some((1, self.treated.opposite()));
                }
                let combined = WORDS.combined.at(tokens, at).filter(|_| self.lesser.is_some());
                let is_time = at > 0
                    && tokens[at - 1].is_any(&["after", "before", "during", "of", "following"]);
                let treated =
                    WORDS.treated.at(tokens, at).filter(|_| !(is_time && token.is("the")));
                Some((treated.or(combined)?, self.treated))
            };
            if let Some((length, side)) = labelled.or_else(by_role) {
                let is_absent = side == self.treated && at > 0 && tokens[at - 1].is("non");
                found.push(Mention {
                    at: at..at + length,
                    side: if is_absent { side.opposite() } else { side },
                });
            }
        }
        found.sort_by_key(|it| it.at.start);
        // "The placebo group (group B)" is one mention.
        found.dedup_by(|next, last| {
            let between = tokens.get(last.at.end..next.at.start).unwrap_or_default();
            let is_one = next.side == last.side
                && between.len() <= 3
                && between.iter().all(|it| it.is("(") || WORDS.groups.has(it));
            last.at.end = if is_one { next.at.end.max(last.at.end) } else { last.at.end };
            is_one
        });
        found
    }

    fn by_name(&self, tokens: &[Token], taken: &dyn Fn(usize) -> bool) -> Vec<Mention> {
        let mut scores = vec![[0.0_f64; 2]; tokens.len()];
        for (side, phrase) in self.phrases.iter().enumerate() {
            let is_name = |hit: &Hit| {
                let dose = phrase.tokens.get(hit.covers[0] + 1).zip(tokens.get(hit.at.end));
                hit.covers.iter().any(|it| self.names[side].contains(it))
                    && !hit.is_opposite
                    && (tokens[hit.at.start].number.is_none()
                        || dose.is_some_and(|(a, b)| a.term == b.term))
            };
            let hits = phrase.hits(tokens);
            let is_anothers = |hit: &Hit| {
                is_kind_of_injection(tokens, hit.at.start)
                    && hits.iter().all(|it| it.at.end != hit.at.start)
                    && !WORDS.control.is_in(&phrase.tokens)
            };
            for hit in hits.iter().filter(|it| is_name(it) && !is_anothers(it)) {
                let score = hit.strength * BTreeSet::from_iter(&hit.covers).len() as f64;
                for at in hit.at.clone().filter(|&at| !taken(at)) {
                    scores[at][side] = scores[at][side].max(score);
                }
            }
        }
        // A run of words has no side while both arms have them all.
        let mut runs: Vec<(Range<usize>, Option<Side>)> = Vec::new();
        for (at, [a, b]) in scores.into_iter().enumerate().filter(|it| it.1 != [0.0; 2]) {
            let side = ((a - b).abs() > 0.01).then(|| SIDES[usize::from(b > a)]);
            let joins = |it: &Token| {
                it.is_any(&["plus", "+", "/", "of", "dose", "mg", "%"]) || it.number.is_some()
            };
            match runs.last_mut() {
                Some((run, known))
                    if at - run.end <= 3 && tokens[run.end..at].iter().all(joins) =>
                {
                    let is_mixed = side.is_some() && known.is_some() && side != *known;
                    let is_sum = tokens[run.end..at].iter().any(|it| it.is_any(&["plus", "+"]));
                    *known = if is_mixed && is_sum { Some(Side::Other) } else { known.or(side) };
                    run.end = at + 1;
                }
                _ => runs.push((at..at + 1, side)),
            }
        }
        let has_rival = runs.iter().any(|it| it.1.is_some());
        let mention = |(at, side): (Range<usize>, Option<Side>)| {
            // What both arms have names the lesser only against the other, or as a group.
            let is_arm =
                |it: &Token| it.is_any(&["alone", "only", "monotherapy"]) || WORDS.groups.has(it);
            let is_header = tokens.len() <= at.len() + 6;
            let lesser = self
                .lesser
                .filter(|_| has_rival || is_header || tokens[at.end..].iter().take(2).any(is_arm));
            let side = side.or(lesser)?;
            let is_absent = at.start > 0 && tokens[at.start - 1].is_any(&["no", "non", "without"]);
            // To go without one of two treatments is not to have the other.
            let are_active = self.are_active();
            let untreated = if are_active { Side::Other } else { side.opposite() };
            Some(match is_absent && (are_active || side == self.treated) {
                true => Mention { at: at.start - 1..at.end, side: untreated },
                false => Mention { at, side },
            })
        };
        runs.into_iter().filter_map(mention).collect()
    }
}

/// "Injections" alone may name an arm, but not after the name of something else: "saline injections".
fn is_kind_of_injection(tokens: &[Token], at: usize) -> bool {
    matches!(&tokens[..=at], [.., kind, head] if head.word.starts_with("inject")
        && (kind.is_capitals || WORDS.placebos.has(kind) || synonyms::is_drug(kind)))
}
