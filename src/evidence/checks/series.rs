//! One measure over time, with the reasons that its sources give.

use super::like::{self, Likeness};
use super::{Cited, arithmetic};
use crate::evidence::regex;
use crate::record::*;
use crate::state::State;

/// Outside a question about change, fewer values than this are no series.
const LEAST_POINTS: usize = 3;

pub fn find(state: &State, cited: &[Cited]) -> Vec<Series> {
    let is_trend = |id| state.graph.get(id).is_some_and(|sub| sub.topic.form == Form::Trend);
    let mut levels = Vec::from_iter(
        cited.iter().filter(|it| it.figure.change.is_none() && it.figure.period.is_some()),
    );
    levels.retain(|it| state.policy.figures.check || is_trend(it.claim.subquestion));
    // Beside the measure that a question asks about stand only its kin.
    let asked =
        Vec::from_iter(levels.iter().filter(|it| it.is_material).map(|it| it.figure.metric));
    levels.retain(|it| asked.contains(&it.figure.metric));
    levels.sort_by_key(|it| {
        (!is_trend(it.claim.subquestion), !it.is_material, !it.figure.company_reported)
    });
    let mut groups: Vec<Vec<Cited>> = Vec::new();
    for &it in levels {
        let grain =
            |it: &Cited| (it.figure.unit.clone(), it.figure.period.map(|it| it.quarter.is_some()));
        let fits = |group: &&mut Vec<Cited>| {
            grain(&group[0]) == grain(&it)
                && like::same_thing(group[0].figure, it.figure) != Likeness::Unlike
        };
        match groups.iter_mut().find(fits) {
            Some(group) => group.push(it),
            None => groups.push(vec![it]),
        }
    }
    let build = |group: Vec<Cited>| {
        let first = group[0];
        let least = if is_trend(first.claim.subquestion) { 2 } else { LEAST_POINTS };
        let series = series(state, &group);
        let is_of_one_thing = like::same_thing(first.figure, first.figure) == Likeness::Like
            || is_trend(first.claim.subquestion);
        (series.points.len() >= least && is_of_one_thing).then_some((!first.is_material, series))
    };
    let mut all: Vec<_> = groups.into_iter().filter_map(build).collect();
    all.sort_by_key(|(is_aside, it)| {
        (it.subquestion, *is_aside, std::cmp::Reverse(it.points.len()))
    });
    all.into_iter().map(|it| it.1).collect()
}

/// A period's point is the value that most origins give, and a result before a forecast.
fn series(state: &State, group: &[Cited]) -> Series {
    let backing = |it: &Cited| {
        let agreeing = group.iter().filter(|other| {
            other.figure.period == it.figure.period && like::agree(it.figure, other.figure)
        });
        std::cmp::Reverse(super::credits::count_origins(state, &Vec::from_iter(agreeing.copied())))
    };
    let when = |it: &Cited| it.figure.period.map(|period| (period.year, period.quarter));
    let mut best = group.to_vec();
    best.sort_by_cached_key(|it| {
        (when(it), it.figure.forecast, !it.figure.company_reported, backing(it))
    });
    best.dedup_by_key(|it| when(it));
    let point = |it: &Cited| {
        Some(Point {
            period: it.figure.period?,
            value: (it.figure.low + it.figure.high) / 2.0,
            forecast: it.figure.forecast,
            claim: it.claim.id,
            reason: reason(&it.claim.quote),
        })
    };
    let points: Vec<Point> = best.iter().filter_map(point).collect();
    let (label, unit) = (like::subject(group[0].figure), group[0].figure.unit.clone());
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
        .filter(|year| adds_up && year.len() == 4);
    Series {
        subquestion: group[0].claim.subquestion,
        years: years.map(|quarters| arithmetic::sum(quarters, &unit)).collect(),
        change: match actual.as_slice() {
            [first, .., last] => arithmetic::change(&label, first, last, &unit),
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

/// The periods between a series' first and last results that it lacks.
pub fn missing_periods(series: &Series) -> Vec<Period> {
    let actual = Vec::from_iter(series.points.iter().filter(|it| !it.forecast).map(|it| it.period));
    let (Some(&first), Some(&last)) = (actual.first(), actual.last()) else { return Vec::new() };
    let next = |period: &Period| {
        Some(match period.quarter {
            Some(quarter @ ..4) => Period { quarter: Some(quarter + 1), ..*period },
            quarter => {
                Period { year: period.year.checked_add(1)?, quarter: quarter.map(|_| 1), ..*period }
            }
        })
    };
    let when = |it: &Period| (it.year, it.quarter);
    let all = std::iter::successors(Some(first), next).take_while(|it| when(it) < when(&last));
    all.filter(|it| actual.iter().all(|known| when(known) != when(it))).collect()
}
