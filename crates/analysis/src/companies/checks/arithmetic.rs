//! Growth, compound growth and shares, worked out from cited figures.

use super::cited::Cited;
use super::like::{self, Likeness};
use inquest_core::record::*;
use inquest_document::display::amount;
use std::collections::HashSet;

/// Beyond what rounding explains, a stated rate may be off by this many points.
const TOLERANCE: f64 = 0.1;

fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

fn rate(label: String, formula: String, percent: f64, inputs: Vec<ClaimId>) -> Option<Calculation> {
    let value = tenths(percent);
    value.is_finite().then(|| Calculation {
        label,
        formula,
        value,
        unit: "%".into(),
        inputs,
        flag: None,
    })
}

pub fn sum(quarters: &[&Point], unit: &str) -> Calculation {
    let year = quarters.first().map(|it| it.period.whole_year().to_string());
    Calculation {
        label: year.unwrap_or_default(),
        formula: Vec::from_iter(quarters.iter().map(|it| amount(it.value, unit))).join(" + "),
        value: quarters.iter().map(|it| it.value).sum(),
        unit: unit.into(),
        inputs: quarters.iter().map(|it| it.claim).collect(),
        flag: None,
    }
}

/// A rate changes by points, and a level from zero or below by no meaningful share.
pub fn change(subject: &str, first: &Point, last: &Point, unit: &str) -> Option<Calculation> {
    let label = format!("{subject}: change from {} to {}", first.period, last.period);
    let ([from, to], inputs) =
        ([first, last].map(|it| amount(it.value, unit)), vec![first.claim, last.claim]);
    if unit == "%" || first.value <= 0.0 || last.value < 0.0 {
        let unit = if unit == "%" { "points" } else { unit }.into();
        let (formula, value) = (format!("{to} − {from}"), last.value - first.value);
        return Some(Calculation { label, formula, value, unit, inputs, flag: None });
    }
    rate(label, format!("{to} ÷ {from} − 1"), (last.value / first.value - 1.0) * 100.0, inputs)
}

pub fn middle(figure: &Quantity) -> f64 {
    (figure.low + figure.high) / 2.0
}

fn compound(from: f64, to: f64, years: f64) -> f64 {
    ((to / from).powf(1.0 / years) - 1.0) * 100.0
}

fn year(cited: &Cited) -> Option<u16> {
    cited.figure.period.map(|period| period.year)
}

fn quarter(cited: &Cited) -> Option<u8> {
    cited.figure.period?.quarter
}

/// Growth from one level to a later one: plain over a year, and compound over several.
fn growth(from: &Cited, to: &Cited) -> Option<Calculation> {
    let (start, end) = (from.figure.period?, to.figure.period?);
    let years = end
        .year
        .checked_sub(start.year)
        .filter(|years| *years > 0 && start.quarter == end.quarter)?;
    let [a, b] = [from, to].map(|it| amount(middle(it.figure), &it.figure.unit));
    let (name, formula) = match years {
        1 => ("growth", format!("{b} ÷ {a} − 1")),
        _ => ("CAGR", format!("({b} ÷ {a})^(1/{years}) − 1")),
    };
    let forecast = if to.figure.forecast { " (forecast)" } else { "" };
    let label = format!("{} {name}, {start} to {end}{forecast}", like::subject(to.figure));
    let percent = compound(middle(from.figure), middle(to.figure), years.into());
    rate(label, formula, percent, vec![from.claim.id, to.claim.id])
}

fn is_level(it: &&Cited) -> bool {
    it.figure.change.is_none()
        && it.figure.bound.is_none()
        && it.figure.unit != "%"
        && it.figure.low > 0.0
        && it.figure.period.is_some()
}

fn is_one_measure(a: &Cited, b: &Cited) -> bool {
    a.figure.unit == b.figure.unit && like::same_thing(a.figure, b.figure) != Likeness::Unlike
}

/// A stated CAGR against the end points that its own source gives.
fn stated(rate: &Cited, cited: &[Cited]) -> Option<Calculation> {
    let is_its = |it: &&Cited| {
        it.claim.source == rate.claim.source
            && like::same_thing(it.figure, rate.figure) != Likeness::Unlike
    };
    let mut own = Vec::from_iter(cited.iter().filter(is_level).filter(is_its));
    own.sort_by_key(|it| year(it));
    let to = *own.iter().rfind(|it| year(rate).is_none_or(|end| year(it) == Some(end)))?;
    // "From 2026 to 2030" is often said of a base in 2025.
    let mut base = own.iter().filter(|it| is_one_measure(it, to) && year(it) < year(to));
    let from = match rate.figure.since {
        Some(since) => base.rev().find(|it| {
            year(it).is_some_and(|year| (year..=year.saturating_add(1)).contains(&since.year))
        })?,
        None => base.next_back()?,
    };
    let mut calculation = growth(from, to)?;
    let years = f64::from(year(to)? - year(from)?);
    let (a, b, said) = (from.figure, to.figure, rate.figure);
    let least = compound(a.high + a.slack, b.low - b.slack, years);
    let most = compound((a.low - a.slack).max(f64::MIN_POSITIVE), b.high + b.slack, years);
    let margin = said.slack + TOLERANCE;
    if said.high + margin < least || said.low - margin > most {
        let (said, found) = (&said.text, amount(calculation.value, "%"));
        calculation.flag =
            Some(format!("the source states {said}, but its own end points give {found}"));
    }
    calculation.inputs.push(rate.claim.id);
    Some(calculation)
}

fn share(revenue: &Cited, market: &Cited) -> Option<Calculation> {
    let (part, whole) = (revenue.figure, market.figure);
    let name = whole.market.as_ref()?;
    let company = part.company.as_ref().filter(|_| part.metric == Metric::Revenue)?;
    let scope = |it: &Quantity| (it.unit.clone(), it.period, it.place.clone(), it.forecast);
    let is_inside = part.market.as_ref().is_none_or(|own| super::markets::is_same(own, name));
    (scope(part) == scope(whole) && is_inside && part.high < whole.low).then_some(())?;
    let caveat = if part.market.is_some() { "" } else { ", if all its revenue is from there" };
    let label = format!("{company} share of the {name} market, {}{caveat}", whole.period?);
    let [a, b] = [part, whole].map(|it| amount(middle(it), &it.unit));
    rate(
        label,
        format!("{a} ÷ {b}"),
        middle(part) / middle(whole) * 100.0,
        vec![revenue.claim.id, market.claim.id],
    )
}

/// `checks` say which of several values for a market to divide by.
pub fn work_out(cited: &[Cited], checks: &[Verification]) -> Vec<Calculation> {
    let rates = cited.iter().filter(|it| it.figure.change == Some(Change::Cagr));
    let checked = rates.filter_map(|rate| stated(rate, cited));
    let mut levels = Vec::from_iter(cited.iter().filter(is_level).filter(|it| it.is_material));
    let backing = |it: &Cited| {
        let own = checks.iter().filter(|check| {
            check.claims.contains(&it.claim.id) && (check.low..=check.high).contains(&it.figure.low)
        });
        std::cmp::Reverse(own.map(|check| check.origins).max())
    };
    levels.sort_by_cached_key(|it| (backing(it), year(it)));
    // Two publishers' estimates of one market differ by method, and give no rate of growth.
    let next = |from: &Cited| {
        let later = levels.iter().filter(|to| {
            to.claim.source == from.claim.source
                && year(to) > year(from)
                && quarter(to) == quarter(from)
                && is_one_measure(from, to)
        });
        growth(from, later.min_by_key(|to| year(to))?)
    };
    let markets = Vec::from_iter(levels.iter().filter(|it| it.figure.metric == Metric::MarketSize));
    let shares =
        levels.iter().filter_map(|part| markets.iter().find_map(|whole| share(part, whole)));
    let mut all =
        Vec::from_iter(checked.chain(levels.iter().filter_map(|from| next(from))).chain(shares));
    let mut seen = HashSet::new();
    all.retain(|it| seen.insert((it.label.clone(), it.formula.clone())));
    all.iter_mut().for_each(|it| it.inputs.dedup());
    all
}
