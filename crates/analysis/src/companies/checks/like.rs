//! Which figures may be compared, and whether they agree.

use super::markets;
use crate::companies::{figures, names};
use inquest_common::regex;
use inquest_core::record::{Change, Metric, Period, Quantity};
use inquest_document::firms::{same_firm, short_name};
use inquest_document::{Bound, words};
use std::collections::BTreeSet;

/// A value this far beyond a limit, as a share of it, still confirms it.
const NEAR_BOUND: f64 = 0.1;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Unlike,
    /// Too little is stated for a difference to be a conflict, though agreement counts.
    Perhaps,
    Like,
}

fn terms(text: &str) -> BTreeSet<String> {
    words::content_terms(text).into_iter().collect()
}

pub fn same_words(a: &str, b: &str) -> bool {
    a == b || terms(a) == terms(b)
}

fn field(a: &Option<String>, b: &Option<String>, same: fn(&str, &str) -> bool) -> Option<bool> {
    match (a, b) {
        (Some(a), Some(b)) => Some(same(a, b)),
        (None, None) => Some(true),
        _ => None,
    }
}

/// The terms of a measure. "Harbor and other services revenue" goes by the name of Harbor.
fn measured(figure: &Quantity) -> Vec<String> {
    words::content_terms(&regex!(r" and other .*( revenue)").replace(&figure.measure, "$1"))
}

/// The firm's terms and then the measure's, which are the same for "Norvik Harbor's revenue"
/// and "Norvik's Harbor revenue".
fn in_full(figure: &Quantity) -> Vec<String> {
    [figure.company.as_deref().map(short_name).unwrap_or_default(), measured(figure)].concat()
}

fn is_alias(a: &str, b: &str) -> bool {
    a == b || names::is_same(a, b)
}

/// Whether two figures have one firm and one measure.
fn same_measure(a: &Quantity, b: &Quantity) -> Likeness {
    let set = BTreeSet::<String>::from_iter;
    match () {
        () if (&a.company, &a.measure) == (&b.company, &b.measure) => Likeness::Like,
        () if field(&a.company, &b.company, is_alias) == Some(true)
            && set(measured(a)) == set(measured(b)) =>
        {
            Likeness::Like
        }
        () if field(&a.company, &b.company, same_firm) != Some(true) => Likeness::Unlike,
        () if set(in_full(a)) == set(in_full(b)) => Likeness::Like,
        // "Norvik Harbor" may be Norvik's whole name, or its product.
        () if set(measured(a)) == set(measured(b)) => Likeness::Perhaps,
        () => Likeness::Unlike,
    }
}

/// Whether two figures are of one thing, whatever their periods, and as a level or a change.
pub fn same_thing(a: &Quantity, b: &Quantity) -> Likeness {
    if (a.metric, a.basis) != (b.metric, b.basis)
        || field(&a.place, &b.place, same_words) != Some(true)
    {
        return Likeness::Unlike;
    }
    let market = field(&a.market, &b.market, markets::is_same);
    let is_anchored = a.company.is_some() || a.market.is_some() && b.market.is_some();
    // A firm has many prices and rounds of funding, and surveys ask many things.
    let is_single =
        !matches!(a.metric, Metric::Price | Metric::Funding | Metric::Adoption | Metric::Other);
    match market {
        Some(false) => Likeness::Unlike,
        Some(true) if is_anchored && is_single => same_measure(a, b),
        _ => same_measure(a, b).min(Likeness::Perhaps),
    }
}

/// Figures that differ in this are unlike, so only those that share it need comparing.
pub fn kind(it: &Quantity) -> impl Ord + use<'_> {
    let times = (it.period.map(Period::when), it.since.map(|since| since.year));
    (it.metric, &it.unit, it.change.map(|change| change as u8), it.forecast, it.basis, times)
}

pub fn likeness(a: &Quantity, b: &Quantity) -> Likeness {
    match () {
        () if kind(a) != kind(b) => Likeness::Unlike,
        () if a.period.is_some() && a.period == b.period => same_thing(a, b),
        () => same_thing(a, b).min(Likeness::Perhaps),
    }
}

/// The values that would confirm a figure, or with `reach` unlimited, not contradict it.
fn limits(figure: &Quantity, reach: f64) -> (f64, f64) {
    let beyond = figure.high.abs().max(f64::MIN_POSITIVE) * reach;
    match figure.bound {
        Some(Bound::Above) => (figure.low, figure.high + beyond),
        Some(Bound::Below) => (figure.low - beyond, figure.high),
        None => (figure.low, figure.high),
    }
}

/// How loosely a figure is given, as a share of it.
pub fn width(figure: &Quantity) -> f64 {
    let (low, high) = limits(figure, NEAR_BOUND);
    (high - low + 2.0 * figure.slack) / figure.high.abs().max(f64::MIN_POSITIVE)
}

fn meet(a: &Quantity, b: &Quantity, reach: f64) -> bool {
    let (own, other) = (limits(a, reach), limits(b, reach));
    // Exactly touching limits, as of 4.2 and 4.3, are different figures.
    let apart = (own.0 - other.1).max(other.0 - own.1);
    apart <= 0.0 || apart < (a.slack + b.slack) * (1.0 - 1e-6)
}

pub fn agree(a: &Quantity, b: &Quantity) -> bool {
    let are_opposed = a.bound.zip(b.bound).is_some_and(|(a, b)| a != b);
    !are_opposed && meet(a, b, NEAR_BOUND)
}

/// "Over $4 billion" and $9 billion do not agree, and yet both may be right.
pub fn contradict(a: &Quantity, b: &Quantity) -> bool {
    !meet(a, b, f64::INFINITY)
}

/// Whether a figure is of the firm that a question names. What the question adds to the firm's
/// name is a product or a division, which the firm's total does not answer for.
fn is_of_firm(asked: &Quantity, figure: &Quantity) -> bool {
    asked.company.as_deref().is_none_or(|name| {
        figure
            .company
            .as_deref()
            .is_some_and(|it| short_name(it).starts_with(&short_name(name)) || is_alias(it, name))
    })
}

/// Whether the name in a question is a product or a division of the figure's company.
fn is_of_product(asked: &Quantity, figure: &Quantity) -> bool {
    let wanted = in_full(asked);
    asked.company.is_some()
        && figure.company.is_some()
        && (in_full(figure).starts_with(&wanted) || measured(figure).starts_with(&wanted))
}

/// Whether a figure is of the firm, or of the product, that a question names.
pub fn is_of_named(asked: &Quantity, figure: &Quantity) -> bool {
    is_of_firm(asked, figure) || is_of_product(asked, figure)
}

/// Whether a figure is of what a question asks for. With `onward`, later periods will do.
pub fn answers(asked: &Quantity, figure: &Quantity, onward: bool) -> bool {
    let in_market = match (&asked.market, &figure.market) {
        (Some(wanted), Some(given)) => markets::is_same(wanted, given),
        (Some(_), None) => asked.company.is_some(),
        (None, _) => true,
    };
    let in_time = asked.since.or(asked.period).is_none_or(|wanted| {
        figure.period.is_some_and(|given| match onward {
            true => {
                given.year >= wanted.year
                    && asked
                        .period
                        .filter(|_| asked.since.is_some())
                        .is_none_or(|end| given.year <= end.year)
            }
            false => asked.period.is_none_or(|it| it.when() == given.when()),
        })
    });
    // "Cloud revenue" does not answer for "revenue", though a note such as "including leases" may follow.
    let is_measure = || measured(figure).starts_with(&measured(asked));
    asked.metric != Metric::Other
        && asked.metric == figure.metric
        && (is_of_firm(asked, figure) && is_measure() || is_of_product(asked, figure))
        && (onward || asked.change.is_some() == figure.change.is_some())
        && in_market
        && field(&asked.place, &figure.place, same_words) == Some(true)
        && in_time
}

/// What is measured, and of whom: "Norvik revenue, Europe".
pub fn subject(figure: &Quantity) -> String {
    let Quantity { company, market, measure, place, .. } = figure;
    let owner = match (company, market) {
        (Some(company), Some(market)) => format!("{company} {measure}, {market}"),
        (Some(name), None) | (None, Some(name)) => format!("{name} {measure}"),
        (None, None) => measure.clone(),
    };
    words::capital(owner.trim()) + &String::from_iter(place.iter().map(|it| format!(", {it}")))
}

/// The subject, and whether it is a change in it: "Norvik revenue growth".
pub fn title(figure: &Quantity) -> String {
    let change = match figure.change {
        Some(Change::Growth) => " growth",
        Some(Change::Sequential) => " growth on the quarter",
        Some(Change::Cagr) => " CAGR",
        None => "",
    };
    // A note comes last: "revenue growth in constant currency".
    let subject = subject(figure);
    let note = regex!(r" (in constant currency|excluding|including)\b").find(&subject);
    let (name, note) = subject.split_at(note.map_or(subject.len(), |it| it.start()));
    let basis = if figures::is_adjusted_by_default(figure) { " (non-GAAP)" } else { "" };
    format!("{name}{change}{note}{basis}")
}

pub fn label(figure: &Quantity) -> String {
    let time = match (figure.since, figure.period) {
        (Some(since), Some(period)) => format!(", {since} to {period}"),
        (None, Some(period)) => format!(", {period}"),
        _ => String::new(),
    };
    format!("{}{time}{}", title(figure), if figure.forecast { " (forecast)" } else { "" })
}
