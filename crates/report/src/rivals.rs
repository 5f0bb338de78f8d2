//! The values that a series' period has: its own point, and the checked figures that differ.

use inquest_core::record::*;
use inquest_core::state::State;

pub struct Value {
    pub value: f64,
    pub text: String,
    pub disputed: bool,
    pub claims: Vec<ClaimId>,
}

/// The point first. Every other forecast follows, and every result that is in conflict.
pub fn values(state: &State, series: &Series, point: &Point) -> Vec<Value> {
    let checks = &state.fact_check.checks;
    let is_disputed = |check: &Verification| check.verdict == Confirmation::Conflicting;
    let is_own = |it: &&Verification| {
        it.claims.contains(&point.claim) && (it.low..=it.high).contains(&point.value)
    };
    let figure = |check: &Verification| {
        let all = state.fact_check.figures.iter().filter(|it| check.claims.contains(&it.claim));
        all.map(|it| &it.quantity).find(|it| {
            it.unit == series.unit
                && it.period.map(Period::when) == Some(point.period.when())
                && (check.low..=check.high).contains(&it.low)
        })
    };
    let own = checks.iter().filter(is_own).find_map(|it| Some((it, figure(it)?)));
    let disputed = own.is_some_and(|(check, _)| is_disputed(check));
    let mut values = vec![Value {
        value: point.value,
        text: point.text(&series.unit),
        disputed,
        claims: vec![point.claim],
    }];
    let Some((own, ours)) = own else { return values };
    let is_rival = |it: &&Verification| {
        !is_own(it)
            && it.forecast == point.forecast
            && (it.forecast || is_disputed(it))
            && figure(it).is_some_and(|theirs| it.label == own.label || is_same(ours, theirs))
    };
    values.extend(checks.iter().filter(is_rival).map(|it| Value {
        value: it.low.midpoint(it.high),
        text: it.text(),
        disputed: is_disputed(it),
        claims: it.claims.clone(),
    }));
    values
}

/// Whether two figures were recorded as of one thing. A market's size goes by many words.
fn is_same(a: &Quantity, b: &Quantity) -> bool {
    (a.metric, a.change, &a.company, &a.market, &a.place)
        == (b.metric, b.change, &b.company, &b.market, &b.place)
        && (a.metric == Metric::MarketSize || a.measure == b.measure)
}
