//! The fact check: figures in, verdicts, series and arithmetic out.

mod arithmetic;
mod cited;
mod credits;
pub mod like;
mod markets;
mod series;

pub use series::missing_periods;

use super::figures;
use cited::Cited;
use inquest_core::record::*;
use inquest_core::state::State;
use like::{Likeness, width};
use std::collections::{BTreeMap, BTreeSet};

/// Whether a question about change is answered by rates of growth, and not by amounts: it asks
/// for them, or the sources give little else. `None` if neither makes a series, so both count.
fn wants_rates(ask: &str, answers: &[&Quantity]) -> Option<bool> {
    let periods = |is_rate: bool| {
        let own = answers.iter().filter(|it| it.change.is_some() == is_rate && !it.forecast);
        BTreeSet::from_iter(own.filter_map(|it| it.period)).len()
    };
    let (rates, levels) = (periods(true), periods(false));
    let prefers = rates > 2 * levels || levels < 2 || ask.to_lowercase().contains("growth");
    (rates > 1 || levels > 1).then_some(rates > 1 && prefers)
}

/// Marks the figures that a subquestion's answer depends on. All of `own` are from its claims.
fn mark_material(topic: &Topic, own: &mut [&mut Cited]) {
    let (asked, onward) = (figures::asked(&topic.ask), topic.form == Form::Trend);
    let is_narrow = asked.metric != Metric::Other && (onward || topic.form == Form::Fact);
    for it in own.iter_mut().filter(|it| it.claim.stance.is_direct()) {
        it.is_material = match is_narrow {
            true => like::answers(&asked, it.figure, onward),
            false => it.figure.metric != Metric::Other,
        };
    }
    if is_narrow && onward {
        let answers = Vec::from_iter(own.iter().filter(|it| it.is_material).map(|it| it.figure));
        if let Some(rates) = wants_rates(&topic.ask, &answers) {
            own.iter_mut().for_each(|it| it.is_material &= it.figure.change.is_some() == rates);
        }
    }
}

pub fn check(state: &State, figures: Vec<Figure>) -> FactCheck {
    let cited = figures.iter().filter_map(|Figure { claim, quantity: figure }| {
        Some(Cited { claim: state.claim(*claim)?, figure, is_material: false })
    });
    let mut cited: Vec<Cited> = cited.collect();
    let searched = BTreeSet::from_iter(state.searched().map(|(sub, _)| sub.id));
    cited.retain(|it| searched.contains(&it.claim.subquestion));
    for (sub, _) in state.searched() {
        let own = cited.iter_mut().filter(|it| it.claim.subquestion == sub.id);
        mark_material(&sub.topic, &mut Vec::from_iter(own));
    }
    let credits = credits::find(state, &cited);
    let known: Vec<_> = cited.into_iter().filter(|it| it.figure.metric != Metric::Other).collect();
    let checks = verify(state, &known);
    let series = series::find(state, &known, &checks);
    let calculations =
        if state.policy.figures.check { arithmetic::work_out(&known, &checks) } else { Vec::new() };
    FactCheck { figures, checks, credits, series, calculations }
}

fn verify(state: &State, cited: &[Cited]) -> Vec<Verification> {
    let mut kinds: BTreeMap<_, Vec<Vec<Cited>>> = BTreeMap::new();
    // The most exact first, so that a round figure joins one of two that differ, and not both.
    let mut exact = cited.to_vec();
    exact.sort_by(|a, b| width(a.figure).total_cmp(&width(b.figure)));
    for it in exact {
        let fits = |other: &Cited| {
            like::agree(it.figure, other.figure)
                && like::likeness(it.figure, other.figure) != Likeness::Unlike
        };
        let groups = kinds.entry(like::kind(it.figure)).or_default();
        match groups.iter_mut().find(|group| group.iter().all(fits)) {
            Some(group) => group.push(it),
            None => groups.push(vec![it]),
        }
    }
    let mut groups = Vec::from_iter(
        kinds.values().flat_map(|same_kind| same_kind.iter().map(move |group| (group, same_kind))),
    );
    groups.sort_by_cached_key(|(group, _)| {
        let first = group[0].figure;
        (
            !group.iter().any(|it| it.is_material),
            first.metric,
            like::subject(first),
            first.change.is_some(),
            first.period,
        )
    });
    groups.into_iter().map(|(group, same_kind)| verdict(state, group, same_kind)).collect()
}

/// `same_kind` holds every group that this one could conflict with.
fn verdict(state: &State, group: &[Cited], same_kind: &[Vec<Cited>]) -> Verification {
    let fresh: Vec<_> =
        group.iter().copied().filter(|it| !state.stale.contains_key(&it.claim.source)).collect();
    let origins = credits::count_origins(state, if fresh.is_empty() { group } else { &fresh });
    // Two values in one source are likely of different things, so they are no conflict.
    let disputes = |other: &Cited| {
        group.iter().all(|it| {
            it.claim.source != other.claim.source && like::contradict(it.figure, other.figure)
        }) && group.iter().any(|it| like::likeness(it.figure, other.figure) == Likeness::Like)
    };
    let mut claims = Vec::from_iter(group.iter().map(|it| it.claim.id));
    claims.sort();
    claims.dedup();
    let figures = || group.iter().map(|it| it.figure);
    // A limit says nothing of the value once a source gives that.
    let bound = figures().map(|it| it.bound).min().flatten();
    let values = || figures().filter(|it| it.bound == bound);
    Verification {
        label: figures().map(like::label).max_by_key(String::len).unwrap_or_default(),
        low: values().map(|it| it.low).fold(f64::INFINITY, f64::min),
        high: values().map(|it| it.high).fold(f64::NEG_INFINITY, f64::max),
        bound,
        unit: group[0].figure.unit.clone(),
        origins,
        stale: fresh.is_empty(),
        verdict: match () {
            () if origins >= state.policy.figures.origins && !fresh.is_empty() => {
                Confirmation::Triangulated
            }
            () if same_kind.iter().flatten().any(disputes) => Confirmation::Conflicting,
            () => Confirmation::Unconfirmed,
        },
        company_reported: figures().any(|it| it.company_reported),
        forecast: group[0].figure.forecast,
        material: group.iter().any(|it| it.is_material),
        claims,
    }
}
