//! Reads the clauses of a paper's results and conclusions into statements.

use super::arms::{SIDES, Side};
use super::paper::{Line, Paper, Part};
use super::query::Query;
use super::sentence::Sentence;
use super::statement::{Statement, set};
use super::vocabulary::{WORDS, valence};
use super::wording::{self, Cue, Kind};
use super::{by_arm, outcome};
use crate::studies::statistics::Estimate;
use inquest_core::record::EffectMeasure;
use std::ops::Range;

/// In a whole paper, a sentence with less of the outcome than this is not read.
const LEAST_COVER: f64 = 0.2;

pub fn read(paper: &Paper, query: &Query) -> Vec<Statement> {
    let reports = |it: &Line| matches!(it.part, Part::Result | Part::Conclusion | Part::Discussion);
    let cover = |it: &Line| query.outcome.cover(&query.outcome.hits(&it.tokens));
    let is_wanted = |it: &Line| {
        reports(it)
            && (it.in_abstract
                || cover(it) >= LEAST_COVER
                || query.outcome.is_empty() && it.part != Part::Discussion)
    };
    let wanted = Vec::from_iter(paper.lines.iter().map(is_wanted));
    let read = |(at, line)| {
        (wanted[at] || at > 0 && wanted[at - 1] && reports(line))
            .then(|| Sentence::new(line, query))
    };
    let sentences: Vec<Option<Sentence>> = paper.lines.iter().enumerate().map(read).collect();
    let mut clauses = Vec::new();
    for (at, sentence) in sentences.iter().enumerate() {
        let Some(sentence) = sentence else { continue };
        let clause = |range: Range<usize>| Clause {
            sentence,
            line: at,
            is_bare: sentence.is_bare(&range),
            range,
        };
        clauses.extend(sentence.clauses().into_iter().map(clause));
    }
    let statement = |at: usize| {
        let own = &clauses[at];
        let earlier = clauses[..at].iter().rev().take_while(|it| own.line - it.line <= 1);
        let named = if own.is_bare { earlier.take(3).find(|it| !it.is_bare) } else { None };
        let later = clauses[at + 1..].iter().take_while(|it| it.is_bare && it.line - own.line <= 1);
        own.statement(query, named, &Vec::from_iter(later.take(2)))
    };
    (0..clauses.len()).filter_map(statement).collect()
}

struct Clause<'a> {
    sentence: &'a Sentence<'a>,
    line: usize,
    range: Range<usize>,
    is_bare: bool,
}

impl Clause<'_> {
    fn is_null(&self) -> bool {
        self.sentence.nulls.iter().any(|it| self.range.contains(it))
    }

    fn arms_named(&self) -> usize {
        SIDES.iter().filter(|side| self.sentence.names(**side, &self.range)).count()
    }

    /// Whether its p values are significant, from -1 to 1.
    fn tests(&self) -> f64 {
        let bytes = self.sentence.bytes(&self.range);
        let own =
            self.sentence.statistics.p_values.iter().filter(|it| bytes.contains(&it.span.start));
        let signs = Vec::from_iter(
            own.filter_map(|it| it.is_significant).map(|it| if it { 1.0 } else { -1.0 }),
        );
        signs.iter().sum::<f64>() / signs.len().max(1) as f64
    }

    /// `named` is the clause that names the outcome, if this one has none. `later` go on about it.
    fn statement(&self, query: &Query, named: Option<&Self>, later: &[&Self]) -> Option<Statement> {
        let (sentence, range) = (self.sentence, &self.range);
        let (line, words) = (sentence.line, &sentence.tokens[range.clone()]);
        let mut statement = Statement { span: line.span, ..Statement::default() };
        let own_cover = query.outcome.cover(sentence.hits_in(range));
        let source = named.filter(|_| own_cover < 0.5).unwrap_or(self);
        let found = outcome::find(source.sentence, &source.range, query);
        let is_inherited = !std::ptr::eq(source, self);
        let anchor = if is_inherited { range.start } else { found.anchor };
        let cue = wording::direction(sentence, range, anchor);
        let roles = wording::roles(sentence, range, cue.map_or(anchor, |it| it.at));
        let subject = roles.side().unwrap_or(query.arms.treated);
        let end =
            later.iter().rfind(|it| it.line == self.line).map_or(range.end, |it| it.range.end);

        let details = &mut statement.details;
        details.by_arm = by_arm::read(sentence, &(range.start..end), anchor, subject);
        let bytes = sentence.bytes(range);
        let from = sentence.tokens.get(anchor).map_or(0, |it| it.span.start);
        let statistics = &sentence.statistics;
        details.p = nearest(&statistics.p_values, |it| it.span.start, &bytes, from).cloned();
        let estimates = statistics.estimates.iter().map(|it| as_change(it, sentence, cue));
        let estimates = Vec::from_iter(
            estimates.filter(|it| it.measure.is_some() || it.is_significant().is_some()),
        );
        details.estimate = nearest(&estimates, |it| it.span.start, &bytes, from).cloned();
        // The estimate and the p value of one outcome stand together.
        let gap =
            details.p.as_ref().zip(details.estimate.as_ref()).map(|(p, it)| (p.span, it.span));
        let has_topic = |from: usize, to: usize| {
            range.clone().any(|at| {
                (from..to).contains(&sentence.tokens[at].span.start) && sentence.is_topic(at)
            })
        };
        match gap {
            Some((p, estimate)) if has_topic(p.end, estimate.start) && p.start > from => {
                details.estimate = None
            }
            Some((p, estimate)) if has_topic(estimate.end, p.start) && estimate.start > from => {
                details.p = None
            }
            _ => {}
        }
        let is_significant = WORDS.significant.is_in(words) && !self.is_null();
        let has_figures =
            details.p.is_some() || details.estimate.is_some() || details.by_arm.is_some();
        let is_tested_later = later.iter().any(|it| it.tests() != 0.0);
        if cue.is_none() && !self.is_null() && !is_significant && !has_figures && !is_tested_later {
            return None;
        }
        details.outcome = found.name.clone();
        details.is_opposite = found.is_opposite;
        details.context = (source.line != self.line).then_some(source.sentence.line.span);
        let outcome = if query.outcome.is_empty() {
            &source.sentence.tokens[source.range.clone()]
        } else {
            &query.outcome.tokens[..]
        };
        details.valence = if query.outcome.is_empty() { valence(outcome) } else { query.valence };
        statement.set_cover(found.cover, found.clashes);
        let times = Vec::from_iter(
            sentence.times.iter().filter(|it| range.contains(&it.at.start)).cloned(),
        );
        let times = if times.is_empty() { &sentence.times } else { &times };
        statement.set_time(query, times, sentence.tokens, line.text);
        statement.set_figures(subject, outcome);

        let Statement { choice, difference, direction, details, .. } = &mut statement;
        if let Some(cue) = cue.filter(|_| !self.is_null()) {
            let is_judged = cue.kind == Kind::Judgment;
            let way = match (is_judged, details.valence) {
                (true, valence) => {
                    if valence < 0.0 {
                        -1.0
                    } else {
                        1.0
                    }
                }
                (false, _) => {
                    if found.is_opposite {
                        -1.0
                    } else {
                        1.0
                    }
                }
            };
            let name = match (is_judged, roles.reference.is_some(), roles.side().is_some()) {
                (true, ..) if details.valence == 0.0 => "judged_blindly",
                (true, ..) => "judged",
                (_, true, _) => "against_arm",
                (_, _, true) => "of_arm",
                _ => "of_no_arm",
            };
            set(direction, name, cue.sign * way * subject.sign());
            details.is_judgment = name == "judged_blindly" && details.by_arm.is_none();
            set(difference, "worded", true);
            set(choice, "worded", true);
        }
        let arms_named = self.arms_named();
        let is_between = arms_named == 2 || roles.reference.is_some() || WORDS.between.is_in(words);
        let is_within = !is_between && WORDS.within.is_in(words);
        let is_of_all = !is_between && WORDS.all_arms.is_in(words) && !self.is_null();
        let is_of_control = !is_between && arms_named == 1 && subject != query.arms.treated;
        let is_other = roles.subject == Some(Side::Other)
            || roles.reference == Some(Side::Other)
            || roles.has_stranger && !is_within
            || roles.reference == Some(query.arms.treated) && roles.subject.is_none();
        // "It fell with the drug, but not with placebo" is no null result.
        let verdicts = || later.iter().filter(|it| it.arms_named() != 1);
        let is_start = WORDS.baseline.is_in(words) && !WORDS.ending.is_in(words);
        for (name, value) in [
            ("inherited", is_inherited),
            ("modified", found.is_modified),
            ("between_arms", is_between),
            ("both_arms", arms_named == 2),
            ("within_arm", is_within),
            ("of_all_arms", is_of_all),
            ("of_control", is_of_control),
            ("other_arm", is_other),
            ("null", self.is_null()),
            ("significant", is_significant),
            ("at_baseline", is_start),
            ("subgroup", WORDS.subgroup.is_in(words)),
            ("hedged", WORDS.hedges.is_in(words)),
            ("in_abstract", line.in_abstract),
            ("in_discussion", line.part == Part::Discussion),
            ("in_conclusion", line.part == Part::Conclusion),
        ] {
            set(choice, name, value);
        }
        if query.outcome.is_empty() {
            set(choice, "primary", WORDS.primary.is_in(sentence.tokens));
            set(choice, "of_harms", WORDS.harms.is_in(words));
            set(choice, "on_subject", query.subject.cover(&query.subject.hits(words)));
            set(
                choice,
                "no_valence",
                details.valence == 0.0 && !details.is_judgment && !self.is_null(),
            );
        } else {
            set(choice, "sentence_cover", query.outcome.cover(&sentence.hits));
        }
        for (name, value) in [
            ("null", self.is_null()),
            ("significant", is_significant),
            ("trend", WORDS.trend.is_in(words)),
            ("of_all_arms", is_of_all),
            ("then_null", verdicts().any(|it| it.is_null() || it.tests() < 0.0)),
            ("then_significant", later.iter().any(|it| !it.is_null() && it.tests() > 0.0)),
        ] {
            set(difference, name, value);
        }
        set(difference, "all_p", self.tests());
        // Groups that were alike at the start are no result.
        (!is_start || !self.is_null() || details.p.is_some() && !line.in_abstract)
            .then_some(statement)
    }
}

/// The first in the clause after the outcome, or else the last before it.
fn nearest<'a, T>(
    items: &'a [T],
    start: impl Fn(&T) -> usize,
    bytes: &Range<usize>,
    from: usize,
) -> Option<&'a T> {
    let mut own = items.iter().filter(|it| bytes.contains(&start(it)));
    own.clone().find(|it| start(it) >= from).or_else(|| own.next_back())
}

/// "14% higher (95% CI 8 to 20)" and "fell by 3 mmHg (1 to 5)" are differences, signed by their words.
fn as_change(estimate: &Estimate, sentence: &Sentence, cue: Option<Cue>) -> Estimate {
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
