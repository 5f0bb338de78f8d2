//! A sentence with its outcome, arms, statistics and words of direction marked, cut into clauses.

use super::arms::{Mention, Side};
use super::paper::Line;
use super::phrase::Hit;
use super::query::Query;
use super::timing::{self, Time};
use super::tokens::Token;
use super::vocabulary::WORDS;
use super::word_weights::SLIGHT;
use super::wording::{self, Cue};
use crate::studies::statistics::{self, Statistics};
use std::ops::Range;

pub struct Sentence<'a> {
    pub line: &'a Line<'a>,
    pub tokens: &'a [Token],
    pub hits: Vec<Hit>,
    pub mentions: Vec<Mention>,
    pub statistics: Statistics,
    pub times: Vec<Time>,
    pub cues: Vec<Cue>,
    /// Where it says that there was no difference.
    pub nulls: Vec<usize>,
}

impl<'a> Sentence<'a> {
    pub fn new(line: &'a Line<'a>, query: &Query) -> Self {
        let tokens = &line.tokens[..];
        let mut hits = query.outcome.hits(tokens);
        hits.retain(|it| !describes_people(tokens, it.at.start));
        // The "lower" of "lower respiratory" is not that of "was lower".
        hits.retain(|hit| {
            let token = &tokens[hit.at.start];
            let is_comparative = WORDS.less.has(token) || WORDS.more.has(token);
            hit.at.len() > 1
                || !is_comparative
                || WORDS.not_directions.at(tokens, hit.at.start).is_some()
        });
        let names_outcome = |at: usize| {
            let is_arm = tokens.get(at + 1).is_some_and(|it| WORDS.groups.has(it));
            let is_weighty = |hit: &&Hit| query.outcome.weight([*hit]) > SLIGHT;
            // A word of both the outcome and an arm is the outcome's only beside its other words.
            let is_beside = |it: &Hit| !it.at.contains(&at) && it.at.start.abs_diff(at) <= 2;
            !is_arm
                && hits.iter().filter(is_weighty).any(|it| it.at.contains(&at))
                && (query.outcome.tokens.len() == 1 || hits.iter().any(is_beside))
        };
        let mentions = query.arms.mentions(tokens, &names_outcome);
        hits.retain(|hit| !mentions.iter().any(|it| it.at.contains(&hit.at.start)));
        let is_name = |at: usize| {
            mentions.iter().any(|it| it.at.contains(&at))
                || hits.iter().any(|it| it.at.contains(&at))
        };
        let cues = wording::cues(tokens, &is_name);
        let nulls = wording::nulls(tokens, &cues, &is_name);
        let (statistics, times) = (statistics::read(line.text), timing::find(tokens));
        Self { line, tokens, hits, mentions, statistics, times, cues, nulls }
    }

    fn says_something(&self, within: Range<usize>) -> bool {
        self.cues.iter().any(|it| within.contains(&it.at))
            || self.nulls.iter().any(|it| within.contains(it))
    }

    /// "And" and a comma divide only where each side has a result of its own.
    pub fn clauses(&self) -> Vec<Range<usize>> {
        let is_joint = |it: &Token| it.depth == 0 && it.is_any(&["and", ","]);
        let (mut clauses, mut start) = (Vec::new(), 0);
        for (at, token) in self.tokens.iter().enumerate().filter(|it| it.1.depth == 0) {
            let next = self.tokens[at + 1..]
                .iter()
                .take_while(|it| !is_joint(it) && !WORDS.breaks.has(it));
            let divides = WORDS.breaks.has(token)
                || token.is(";") && !self.statistics.contains(token.span.start)
                || is_joint(token)
                    && self.says_something(start..at)
                    && self.says_something(at..at + 1 + next.count());
            if divides && at > start + 1 {
                clauses.push(start..at);
                start = at;
            }
        }
        clauses.push(start..self.tokens.len());
        clauses
    }

    pub fn hits_in(&self, clause: &Range<usize>) -> impl Iterator<Item = &Hit> {
        self.hits.iter().filter(move |it| clause.contains(&it.at.start))
    }

    pub fn mentions_in(&self, clause: &Range<usize>) -> impl Iterator<Item = &Mention> {
        self.mentions.iter().filter(move |it| clause.contains(&it.at.start))
    }

    pub fn names(&self, side: Side, clause: &Range<usize>) -> bool {
        self.mentions_in(clause).any(|it| it.side == side)
    }

    /// Whether this token could be part of some outcome's name.
    pub fn is_topic(&self, at: usize) -> bool {
        let token = &self.tokens[at];
        let grammar = [
            &WORDS.filler,
            &WORDS.people,
            &WORDS.alike,
            &WORDS.negations,
            &WORDS.trend,
            &WORDS.breaks,
            &WORDS.favours,
            &WORDS.significant,
            &WORDS.effect_words,
        ];
        token.is_content()
            && token.depth == 0
            && !token.is_label
            && !token.word.starts_with("favo")
            && !self.tokens.get(at + 1).is_some_and(|it| WORDS.groups.has(it))
            && !WORDS.giving.has(token)
            && !self.times.iter().any(|it| it.at.contains(&at))
            && !describes_people(self.tokens, at)
            && !grammar.iter().any(|it| it.has(token))
            && !self.cues.iter().any(|it| it.at == at)
            && !self.mentions.iter().any(|it| it.at.contains(&at))
            && !self.statistics.contains(token.span.start)
    }

    /// Whether a clause has no outcome of its own, as in "but this was not significant".
    pub fn is_bare(&self, clause: &Range<usize>) -> bool {
        !clause.clone().any(|at| self.is_topic(at))
    }

    /// In a list of outcomes that each have their figures in brackets, the item with this token.
    pub fn item(&self, clause: &Range<usize>, anchor: usize) -> Range<usize> {
        let (mut ends, mut compares) = (Vec::new(), false);
        for at in clause.clone() {
            let token = &self.tokens[at];
            compares |= token.depth > 0
                && (token.is_any(&["vs", "versus"]) || self.statistics.contains(token.span.start));
            if token.depth == 0 && std::mem::take(&mut compares) {
                ends.push(at + 1);
            }
        }
        // The brackets of one outcome's two arms have no other outcome between them.
        let is_last = |at: usize| match ends.get(at + 1) {
            Some(next) => (ends[at]..*next).any(|at| self.is_topic(at)),
            None => {
                ends[at] < anchor
                    && self.tokens[ends[at]].is_any(&[",", "and", "or"])
                    && (clause.start..ends[at]).any(|at| self.is_topic(at))
            }
        };
        let ends = Vec::from_iter((0..ends.len()).filter(|at| is_last(*at)).map(|at| ends[at]));
        let start = ends.iter().copied().rfind(|it| *it <= anchor).unwrap_or(clause.start);
        start..ends.into_iter().find(|it| *it > anchor).unwrap_or(clause.end)
    }

    /// The bytes of a clause.
    pub fn bytes(&self, clause: &Range<usize>) -> Range<usize> {
        let start =
            |at: usize| self.tokens.get(at).map_or(self.line.text.len(), |it| it.span.start);
        start(clause.start)..start(clause.end)
    }
}

/// In "among children with pneumonia", the illness is no outcome.
fn describes_people(tokens: &[Token], at: usize) -> bool {
    let name = tokens[..at].iter().rev().take(5).take_while(|it| it.is_content()).count();
    let [before @ .., people, with] = &tokens[..at - name] else { return false };
    let opener = before.iter().rev().take(5).find(|it| it.is_stop || it.is_mark());
    let is_treated = people.is_any(&["treatment", "management"]) && with.is("of");
    is_treated
        || with.is("with")
            && WORDS.people.has(people)
            && opener.is_some_and(|it| it.is_any(&["in", "among", "for"]))
}
