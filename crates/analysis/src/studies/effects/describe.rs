//! Puts a decision into the paper's own words and figures.

use super::arms::{SIDES, Side};
use super::model::{self, Decision};
use super::paper::Paper;
use super::query::Query;
use super::statement::Statement;
use super::tokens;
use super::vocabulary::WORDS;
use crate::read::weights::rounded;
use inquest_core::record::{Direction, Effect, EffectMeasure, Signals, Span};

/// A statement whose score is this far below the deciding one's is of something else.
const SCORE_REACH: f64 = 3.0;

#[derive(Debug, Clone)]
pub struct FoundEffect {
    pub effect: Effect,
    /// The sentences or rows that give it, the deciding one first. Never empty.
    pub spans: Vec<Span>,
    /// How well its outcome, time and arms match those asked for, from 0 to 1.
    pub fit: f64,
    /// The fitted chance that this is what the paper found.
    pub confidence: f64,
    pub signals: Signals,
    /// Whether it is only a subgroup's result, or a change within an arm.
    pub is_aside: bool,
    /// Whether any of its sentences makes a comparison.
    pub is_compared: bool,
}

pub fn found(paper: &Paper, query: &Query, decision: Decision, arms_fit: f64) -> FoundEffect {
    let Decision { direction, statements, signals, confidence } = decision;
    let first = statements[0];
    let is_alike = |it: &&Statement| {
        let is_same = match query.outcome.is_empty() {
            true => it.details.outcome.eq_ignore_ascii_case(&first.details.outcome),
            false => it.fit >= first.fit - 0.15,
        };
        let is_aside = ["subgroup", "other_arm", "within_arm"]
            .iter()
            .any(|name| it.choice.contains_key(*name));
        std::ptr::eq(*it, first)
            || is_same && !is_aside && model::score(it) >= model::score(first) - SCORE_REACH
    };
    let alike = Vec::from_iter(statements.iter().copied().filter(is_alike));
    // A conclusion often decides, and a result has the figures. All are taken from one statement.
    let has_size =
        |it: &&Statement| it.details.estimate.as_ref().is_some_and(|it| it.measure.is_some());
    let has_figures = |it: &&Statement| it.details.p.is_some() || it.details.by_arm.is_some();
    let figures = alike
        .iter()
        .copied()
        .find(has_size)
        .or(alike.iter().copied().find(has_figures))
        .unwrap_or(first);
    let details = &figures.details;
    let sign = match direction {
        Direction::Higher => 1.0,
        Direction::Lower => -1.0,
        Direction::NoDifference => 0.0,
    };
    // Figures that go against the result were paired with the wrong arms, or are of its opposite.
    let opposes = |name: &str| figures.direction.get(name).is_some_and(|it| it * sign < 0.0);
    let by_arm = details
        .by_arm
        .as_ref()
        .filter(|it| it.is_plain)
        .filter(|_| !opposes("named_values") && !opposes("ordered_values"));
    let estimate = details.estimate.as_ref().and_then(|it| it.size());
    let estimate = estimate.filter(|_| !opposes("ratio") && !opposes("difference"));
    // "Lower" of death must not stand beside the name or the rates of survival. A hazard is of death.
    let is_turned = details.is_opposite && !query.outcome.is_empty();
    let estimate = estimate.filter(|it| !is_turned || it.measure == EffectMeasure::HazardRatio);
    let by_arm = by_arm.filter(|_| !is_turned);
    let valence = if first.details.is_judgment { 1.0 } else { first.details.valence };
    let [intervention, comparator] = SIDES.map(|side| arm_name(paper, query, side));
    let effect = Effect {
        intervention,
        comparator,
        outcome: if is_turned { &query.asked.outcome } else { &details.outcome }.clone(),
        time: details.time.clone(),
        direction: Some(direction)
            .filter(|_| sign == 0.0 || !(first.details.is_judgment && query.outcome.is_empty())),
        is_benefit: (sign * valence != 0.0).then_some(sign * valence > 0.0),
        is_reversed: estimate.is_some() && details.is_reversed,
        estimate,
        by_arm: by_arm.map(|it| it.values.clone().map(|it| it.text)),
        p: details.p.as_ref().map(|it| it.text.clone()),
    };
    let mut spans = Vec::new();
    for span in [Some(first.span), first.details.context, Some(figures.span), details.context]
        .into_iter()
        .flatten()
    {
        if !spans.contains(&span) {
            spans.push(span);
        }
    }
    let (fit, is_aside) = (rounded(first.fit * arms_fit), first.is_aside());
    let is_compared =
        paper.is_whole || alike.iter().any(|it| it.details.is_compared || it.has("values"));
    FoundEffect { effect, spans, fit, confidence, signals, is_aside, is_compared }
}

/// The fullest name that the paper gives an arm.
fn arm_name(paper: &Paper, query: &Query, side: Side) -> String {
    let phrase = &query.arms.phrases[usize::from(side == Side::Comparator)];
    let title = (&paper.title[..], &paper.document.meta.title[..]);
    let lines = paper.lines.iter().filter(|it| it.in_abstract).map(|it| (&it.tokens[..], it.text));
    let mut best = (0.0, "");
    for (tokens, text) in lines.chain([title]) {
        for mention in
            query.arms.mentions(tokens, &|_| false).into_iter().filter(|it| it.side == side)
        {
            let words = &tokens[mention.at];
            let words = &words[..words.iter().position(|it| it.is("(")).unwrap_or(words.len())];
            let is_control = WORDS.control.is_in(words)
                && !words.iter().all(|it| it.word.starts_with("control"));
            let score =
                0.1 + phrase.cover(&phrase.hits(words)) + if is_control { 0.5 } else { 0.0 };
            let is_name =
                score > 0.1 || WORDS.control.is_in(words) || words.iter().any(|it| it.is_capitals);
            if is_name && score > best.0 && !words.iter().any(|it| it.term.starts_with('#')) {
                best = (score, tokens::written(words, text));
            }
        }
    }
    best.1.into()
}
