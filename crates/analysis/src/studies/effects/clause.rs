//! A clause, with the arms, times and figures that are its own.

use super::arms::SIDES;
use super::query::Query;
use super::sentence::Sentence;
use super::timing::Time;
use super::vocabulary::WORDS;
use super::wording::{Cue, Kind};
use crate::studies::statistics::Estimate;
use inquest_core::record::{EffectMeasure, Hypothesis};
use std::ops::Range;

pub struct Clause<'a> {
    pub sentence: &'a Sentence<'a>,
    /// Its sentence's place among the paper's lines.
    pub line: usize,
    pub range: Range<usize>,
    pub is_bare: bool,
}

impl Clause<'_> {
    pub fn is_null(&self) -> bool {
        self.sentence.nulls.iter().any(|it| self.range.contains(it))
    }

    /// "It did not reduce strokes" leaves open whether it raised them. `turn` is -1 if the clause
    /// is of the other arm, or of the opposite outcome.
    pub fn denies_only_the_reverse(&self, query: &Query, turn: f64) -> bool {
        let asked = match query.asked.hypothesis {
            Some(Hypothesis::Raises) => 1.0,
            Some(Hypothesis::Lowers) => -1.0,
            Some(Hypothesis::Harms) => -query.valence,
            _ => return false,
        };
        let (sentence, words) = (self.sentence, &self.sentence.tokens[self.range.clone()]);
        let mut cues = sentence.cues.iter().filter(|it| self.range.contains(&it.at)).peekable();
        let way = |cue: &Cue| if cue.kind == Kind::Judgment { query.valence } else { 1.0 };
        self.is_null()
            && !WORDS.alike.is_in(words)
            && !WORDS.effect_words.is_in(words)
            && cues.peek().is_some()
            && cues.all(|it| it.sign * way(it) * turn * asked < 0.0)
    }

    pub fn arms_named(&self) -> usize {
        SIDES.iter().filter(|side| self.sentence.names(**side, &self.range)).count()
    }

    /// The times that its result is for.
    pub fn times(&self, item: &Range<usize>, cue: Option<Cue>) -> Vec<Time> {
        let (all, words) = (&self.sentence.times, &self.sentence.tokens[self.range.clone()]);
        let mut own = Vec::from_iter(all.iter().filter(|it| item.contains(&it.at.start)).cloned());
        // "A helps in the short term and B in the long term" has a time for each arm.
        if let Some(cue) = cue.filter(|_| self.arms_named() == 2 && !WORDS.pivots.is_in(words)) {
            own.sort_by_key(|it| it.at.start.abs_diff(cue.at));
            own.truncate(1);
        }
        let is_shared = |it: &&Time| *item == self.range || it.at.start < 4;
        if own.is_empty() { all.iter().filter(is_shared).cloned().collect() } else { own }
    }

    /// Whether its p values are significant, from -1 to 1.
    pub fn tests(&self) -> f64 {
        let bytes = self.sentence.bytes(&self.range);
        let own =
            self.sentence.statistics.p_values.iter().filter(|it| bytes.contains(&it.span.start));
        let signs = Vec::from_iter(
            own.filter_map(|it| it.is_significant).map(|it| if it { 1.0 } else { -1.0 }),
        );
        signs.iter().sum::<f64>() / signs.len().max(1) as f64
    }
}

/// The first in the clause after the outcome, or else the last before it.
pub fn nearest<'a, T>(
    items: &'a [T],
    start: impl Fn(&T) -> usize,
    bytes: &Range<usize>,
    from: usize,
) -> Option<&'a T> {
    let mut own = items.iter().filter(|it| bytes.contains(&start(it)));
    own.clone().find(|it| start(it) >= from).or_else(|| own.next_back())
}

/// "14% higher (95% CI 8 to 20)" and "fell by 3 mmHg (1 to 5)" are differences, signed by their words.
pub fn as_change(estimate: &Estimate, sentence: &Sentence, cue: Option<Cue>) -> Estimate {
    let tokens = sentence.tokens;
    let at = tokens.partition_point(|it| it.span.start < estimate.span.start);
    let is_amount = |cue: &Cue| {
        cue.kind != Kind::Judgment
            && (estimate.span.contains(tokens[cue.at].span.start)
                || cue.at < at && tokens[at - 1].is("by"))
    };
    let mut estimate = estimate.clone();
    // A change in percent of a risk is relative, which a difference is not.
    let is_relative = estimate.unit.as_deref() == Some("%")
        && tokens.iter().any(|it| it.is_any(&["risk", "odds", "incidence", "hazard", "mortality"]));
    if let Some(cue) = cue.filter(is_amount).filter(|_| estimate.measure.is_none() && !is_relative)
    {
        estimate.measure = Some(EffectMeasure::MeanDifference);
        if cue.sign * estimate.value < 0.0 && cue.sign < 0.0 {
            estimate.value = -estimate.value;
            if let Some(interval) = &mut estimate.interval {
                (interval.low, interval.high) = (-interval.high, -interval.low);
            }
        }
    }
    estimate
}
