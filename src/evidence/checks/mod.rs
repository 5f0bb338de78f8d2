//! The fact check: figures in, verdicts, series and arithmetic out.

mod arithmetic;
mod credits;
pub mod like;
mod series;

pub use series::missing_periods;

use super::figures;
use crate::record::*;
use crate::state::State;
use like::Likeness;
use std::collections::BTreeMap;

/// A figure with the claim that it stands in.
#[derive(Clone, Copy)]
struct Cited<'a> {
    claim: &'a Claim,
    figure: &'a Quantity,
    is_material: bool,
}

pub fn check(state: &State, figures: Vec<Figure>) -> FactCheck {
    let asks: BTreeMap<SubId, _> = state
        .searched()
        .map(|(sub, _)| (sub.id, (sub.topic.form, figures::asked(&sub.topic.ask))))
        .collect();
    let cited = figures.iter().filter_map(|Figure { claim, quantity: figure }| {
        let claim = state.claim(*claim)?;
        let (form, asked) = asks.get(&claim.subquestion)?;
        let is_asked = match form {
            Form::Fact | Form::Trend if asked.metric != Metric::Other => {
                let onward = *form == Form::Trend;
                like::answers(asked, figure, onward) && (!onward || figure.change.is_none())
            }
            _ => figure.metric != Metric::Other,
        };
        Some(Cited { claim, figure, is_material: is_asked && claim.stance.is_direct() })
    });
    let cited: Vec<Cited> = cited.collect();
    let credits = credits::ties(state, &cited);
    let known: Vec<_> = cited.into_iter().filter(|it| it.figure.metric != Metric::Other).collect();
    let series = series::find(state, &known);
    let checks = verify(state, &known);
    let calculations =
        if state.policy.figures.check { arithmetic::work_out(&known, &checks) } else { Vec::new() };
    FactCheck { figures, checks, credits, series, calculations }
}

fn verify(state: &State, cited: &[Cited]) -> Vec<Verification> {
    let mut groups: Vec<Vec<Cited>> = Vec::new();
    // The most exact first, so that a round figure joins one of two that differ, and not both.
    let mut exact = cited.to_vec();
    exact.sort_by(|a, b| width(a.figure).total_cmp(&width(b.figure)));
    for it in exact {
        let fits = |other: &Cited| {
            like::likeness(it.figure, other.figure) != Likeness::Unlike
                && like::agree(it.figure, other.figure)
        };
        match groups.iter_mut().find(|group| group.iter().all(fits)) {
            Some(group) => group.push(it),
            None => groups.push(vec![it]),
        }
    }
    groups.sort_by_key(|group| {
        let first = group[0].figure;
        (
            !group.iter().any(|it| it.is_material),
            first.metric,
            like::subject(first),
            first.change.is_some(),
            first.period,
        )
    });
    groups.iter().map(|group| verdict(state, group, &groups)).collect()
}

fn width(figure: &Quantity) -> f64 {
    (figure.high - figure.low + 2.0 * figure.slack) / figure.high.abs().max(f64::MIN_POSITIVE)
}

fn verdict(state: &State, group: &[Cited], all: &[Vec<Cited>]) -> Verification {
    let fresh: Vec<_> =
        group.iter().copied().filter(|it| !state.stale.contains_key(&it.claim.source)).collect();
    let origins = credits::count_origins(state, if fresh.is_empty() { group } else { &fresh });
    // Two values in one source are two things that were read as one.
    let disputes = |other: &Cited| {
        group.iter().all(|it| {
            it.claim.source != other.claim.source && !like::agree(it.figure, other.figure)
        }) && group.iter().any(|it| like::likeness(it.figure, other.figure) == Likeness::Like)
    };
    let mut claims = Vec::from_iter(group.iter().map(|it| it.claim.id));
    claims.sort();
    claims.dedup();
    let figures = || group.iter().map(|it| it.figure);
    Verification {
        label: like::label(
            figures().max_by_key(|it| like::label(it).len()).unwrap_or(group[0].figure),
        ),
        low: figures().map(|it| it.low).fold(f64::INFINITY, f64::min),
        high: figures().map(|it| it.high).fold(f64::NEG_INFINITY, f64::max),
        unit: group[0].figure.unit.clone(),
        origins,
        stale: fresh.is_empty(),
        verdict: match () {
            () if origins >= state.policy.figures.origins && !fresh.is_empty() => {
                Confirmation::Triangulated
            }
            () if all.iter().flatten().any(disputes) => Confirmation::Conflicting,
            () => Confirmation::Unconfirmed,
        },
        company_reported: figures().any(|it| it.company_reported),
        forecast: group[0].figure.forecast,
        material: group.iter().any(|it| it.is_material),
        claims,
    }
}
