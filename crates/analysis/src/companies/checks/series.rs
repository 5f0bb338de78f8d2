//! One measure over time, with the reasons that its sources give.

use super::arithmetic;
use super::cited::Cited;
use super::like::{self, Likeness, width};
use crate::companies::figures::is_adjusted_by_default;
use inquest_common::regex;
use inquest_core::record::*;
use inquest_core::state::State;

/// Outside a question about change, fewer values than this are no series.
const LEAST_POINTS: usize = 3;

pub fn find(state: &State, cited: &[Cited], checks: &[Verification]) -> Vec<Series> {
    let is_trend = |id| state.graph.get(id).is_some_and(|sub| sub.topic.form == Form::Trend);
    // A rate of growth makes a series only where it is what answers a question about change.
    let is_point = |it: &&Cited| match it.figure.change {
        None => true,
        Some(Change::Cagr) => false,
        Some(_) => it.is_material && is_trend(it.claim.subquestion) && it.figure.since.is_none(),
    };
    let mut levels = Vec::from_iter(cited.iter().filter(is_point));
    levels.retain(|it| it.figure.period.is_some());
    levels.retain(|it| state.policy.figures.check || is_trend(it.claim.subquestion));
    // Keep only the metrics that the question asks about.
    let asked =
        Vec::from_iter(levels.iter().filter(|it| it.is_material).map(|it| it.figure.metric));
    levels.retain(|it| asked.contains(&it.figure.metric));
    levels.sort_by_key(|it| {
        (!is_trend(it.claim.subquestion), !it.is_material, !it.figure.company_reported)
    });
    let mut groups: Vec<Vec<Cited>> = Vec::new();
    for &it in levels {
        let grain = |it: &Quantity| (it.change, it.period.map(|it| it.quarter.is_some()));
        let fits = |group: &&mut Vec<Cited>| {
            let first = group[0].figure;
            (&first.unit, grain(first)) == (&it.figure.unit, grain(it.figure))
                && like::same_thing(&as_worded(first), &as_worded(it.figure)) != Likeness::Unlike
        };
        match groups.iter_mut().find(fits) {
            // A result from outside the years that were asked about would stretch the answer.
            Some(group)
                if is_trend(group[0].claim.subquestion)
                    && group[0].is_material
                    && !it.is_material
                    && !it.figure.forecast => {}
            Some(group) => group.push(it),
            None => groups.push(vec![it]),
        }
    }
    let build = |group: Vec<Cited>| {
        let first = group[0];
        let series = series(state, &group, checks);
        // Scattered quarters that other searches found are not a series.
        let is_shown = match is_trend(first.claim.subquestion) {
            true => series.points.len() > 1,
            false => {
                series.points.len() >= LEAST_POINTS
                    && like::same_thing(first.figure, first.figure) == Likeness::Like
                    && skipped(&series).iter().all(|it| it.quarter.is_none())
            }
        };
        is_shown.then_some((!first.is_material, series))
    };
    let mut all: Vec<_> = groups.into_iter().filter_map(build).collect();
    all.sort_by_key(|(is_aside, it)| {
        (it.subquestion, *is_aside, std::cmp::Reverse(it.points.len()), it.label.len())
    });
    all.into_iter().map(|it| it.1).collect()
}

/// A company's calls come and go from a non-GAAP default, and its series runs through them all.
fn as_worded(figure: &Quantity) -> Quantity {
    let basis = figure.basis.filter(|_| !is_adjusted_by_default(figure));
    Quantity { basis, ..figure.clone() }
}

/// A period's point is a result before a forecast, the value that most origins give, and of
/// those the most exact.
fn series(state: &State, group: &[Cited], checks: &[Verification]) -> Series {
    let backing = |it: &Cited| {
        let agreeing = group.iter().filter(|other| {
            other.figure.period == it.figure.period && like::agree(it.figure, other.figure)
        });
        std::cmp::Reverse(super::credits::count_origins(state, &Vec::from_iter(agreeing.copied())))
    };
    let when = |it: &Cited| it.figure.period.map(Period::when);
    let mut best = group.to_vec();
    best.sort_by(|a, b| width(a.figure).total_cmp(&width(b.figure)));
    best.sort_by_cached_key(|it| {
        (
            when(it),
            it.figure.forecast,
            !it.figure.company_reported,
            it.figure.basis,
            it.figure.bound.is_some(),
            backing(it),
        )
    });
    best.dedup_by_key(|it| when(it));
    let point = |it: &Cited| {
        Some(Point {
            period: it.figure.period?,
            value: arithmetic::middle(it.figure),
            bound: it.figure.bound,
            forecast: it.figure.forecast,
            claim: it.claim.id,
            reason: reason(&it.claim.quote),
        })
    };
    let points: Vec<Point> = best.iter().filter_map(point).collect();
    let basis = match best.iter().filter(|it| is_adjusted_by_default(it.figure)).count() {
        0 => "",
        adjusted if adjusted < best.len() => " (partly non-GAAP)",
        _ => " (non-GAAP)",
    };
    let label = like::title(&as_worded(group[0].figure)) + basis;
    let unit = group[0].figure.unit.clone();
    let actual = Vec::from_iter(points.iter().filter(|point| !point.forecast));
    // Flows add up over a year; shares, prices and headcounts do not.
    let adds_up = unit != "%"
        && matches!(
            group[0].figure.metric,
            Metric::Revenue
                | Metric::Profit
                | Metric::Spending
                | Metric::CashFlow
                | Metric::MarketSize
        );
    let years = actual
        .chunk_by(|a, b| a.period.year == b.period.year)
        .filter(|year| adds_up && year.len() == 4 && year.iter().all(|it| it.bound.is_none()));
    // Nothing is worked out from a limit, or from a value that is in dispute.
    let is_firm =
        |point: &Point| point.bound.is_none() && !checks.iter().any(|it| it.disputes(point));
    Series {
        subquestion: group[0].claim.subquestion,
        years: years.map(|quarters| arithmetic::sum(quarters, &unit)).collect(),
        change: match actual.as_slice() {
            [first, .., last] if is_firm(first) && is_firm(last) => {
                arithmetic::change(&label, first, last, &unit)
            }
            _ => None,
        },
        label,
        unit,
        points,
    }
}

/// From the first words that give a cause or a purpose to the end of the sentence.
fn reason(quote: &str) -> Option<String> {
    let cue = regex!(
        r"(?i)\b((lower|higher) than expected,? )?(primarily |mainly |largely )?(driven by|due to|because|owing to|reflecting|thanks to|as a result of|on the back of|in order to|to (support|meet|scale|fund|expand))\b"
    );
    Some(quote[cue.find(quote)?.start()..].trim_end_matches('.').into())
}

fn results(series: &Series) -> Vec<Period> {
    series.points.iter().filter(|it| !it.forecast).map(|it| it.period).collect()
}

/// The periods from `first` to the last of `known` that it lacks.
fn lacking(known: &[Period], first: Period) -> Vec<Period> {
    let all = std::iter::successors(Some(first), |it| Some(it.next()));
    let all = all.take_while(|it| known.last().is_some_and(|last| it.when() < last.when()));
    all.filter(|it| known.iter().all(|known| known.when() != it.when())).collect()
}

fn skipped(series: &Series) -> Vec<Period> {
    let known = results(series);
    known.first().map_or(Vec::new(), |&first| lacking(&known, first))
}

/// The periods to search for, latest first: the one after a series' last result, and those that
/// it lacks since its first year began.
pub fn missing_periods(series: &Series) -> Vec<Period> {
    let known = results(series);
    let (Some(&first), Some(last)) = (known.first(), known.last()) else { return Vec::new() };
    let start = Period { quarter: first.quarter.map(|_| 1), ..first };
    [last.next()].into_iter().chain(lacking(&known, start).into_iter().rev()).collect()
}
