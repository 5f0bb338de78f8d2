//! Which figures may be compared, and whether they agree.

use crate::evidence::words;
use crate::record::{Change, Metric, Period, Quantity};
use std::collections::BTreeSet;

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

/// "Norvik" and "Norvik Research" are one firm; "Norvik Research" and "Pell Research" are not.
pub fn same_firm(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(words::content_terms);
    !a.is_empty() && !b.is_empty() && (a.starts_with(&b) || b.starts_with(&a))
}

pub fn same_words(a: &str, b: &str) -> bool {
    terms(a) == terms(b)
}

fn field(a: &Option<String>, b: &Option<String>, same: fn(&str, &str) -> bool) -> Option<bool> {
    match (a, b) {
        (Some(a), Some(b)) => Some(same(a, b)),
        (None, None) => Some(true),
        _ => None,
    }
}

/// Whether two figures are of one thing, whatever their periods, and as a level or a change.
pub fn same_thing(a: &Quantity, b: &Quantity) -> Likeness {
    let market = field(&a.market, &b.market, same_words);
    let is_same = a.metric == b.metric
        && same_words(&a.measure, &b.measure)
        && field(&a.company, &b.company, same_firm) == Some(true)
        && field(&a.place, &b.place, same_words) == Some(true)
        && market != Some(false);
    let is_anchored = a.company.is_some() || a.market.is_some() && b.market.is_some();
    // A firm has many prices and rounds of funding, and surveys ask many things.
    let is_single =
        !matches!(a.metric, Metric::Price | Metric::Funding | Metric::Adoption | Metric::Other);
    match () {
        () if !is_same => Likeness::Unlike,
        () if market.is_some() && is_anchored && is_single => Likeness::Like,
        () => Likeness::Perhaps,
    }
}

pub fn likeness(a: &Quantity, b: &Quantity) -> Likeness {
    let time = match (a.period, b.period) {
        (Some(a), Some(b)) if a == b => Likeness::Like,
        (Some(a), Some(b)) if (a.year, a.quarter) == (b.year, b.quarter) => Likeness::Perhaps,
        (None, None) => Likeness::Perhaps,
        _ => Likeness::Unlike,
    };
    let year = |it: Option<Period>| it.map(|period| period.year);
    let kind = |it: &Quantity| (it.unit.clone(), it.change, it.forecast, year(it.since));
    if kind(a) == kind(b) { same_thing(a, b).min(time) } else { Likeness::Unlike }
}

pub fn agree(a: &Quantity, b: &Quantity) -> bool {
    // Exactly touching limits, as of 4.2 and 4.3, are different figures.
    let apart = (a.low - b.high).max(b.low - a.high);
    apart <= 0.0 || apart < (a.slack + b.slack) * (1.0 - 1e-6)
}

/// The terms of a measure. "Harbor and other services revenue" goes by the name of Harbor.
fn measured(figure: &Quantity) -> Vec<String> {
    let rest = crate::evidence::regex!(r" and other .*( revenue)");
    words::content_terms(&rest.replace(&figure.measure, "$1"))
}

/// Whether the name in a question is a product or segment of the figure's company.
pub fn is_of_product(asked: &Quantity, figure: &Quantity) -> bool {
    let Some((name, company)) = asked.company.as_ref().zip(figure.company.as_ref()) else {
        return false;
    };
    let wanted = words::content_terms(&format!("{name} {}", asked.measure));
    let product = wanted.strip_prefix(&words::content_terms(company)[..]).unwrap_or(&wanted);
    measured(figure).starts_with(product)
}

/// Whether a figure is of what a question asks for. With `onward`, later periods will do.
pub fn answers(asked: &Quantity, figure: &Quantity, onward: bool) -> bool {
    let within = |wanted: &Option<String>, given: &Option<String>, same: fn(&str, &str) -> bool| {
        wanted.as_ref().is_none_or(|wanted| given.as_ref().is_some_and(|given| same(wanted, given)))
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
            false => {
                asked.period.is_none_or(|it| (it.year, it.quarter) == (given.year, given.quarter))
            }
        })
    });
    // "Cloud revenue" does not answer for "revenue", though a note such as "including leases" may follow.
    let is_of_firm = measured(figure).starts_with(&words::content_terms(&asked.measure))
        && within(&asked.company, &figure.company, same_firm);
    asked.metric != Metric::Other
        && asked.metric == figure.metric
        && (is_of_firm || is_of_product(asked, figure))
        && (onward || asked.change.is_some() == figure.change.is_some())
        && (within(&asked.market, &figure.market, same_words)
            || asked.company.is_some() && figure.market.is_none())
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
    let mut letters = owner.trim().chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    String::from_iter(first.chain(letters))
        + &String::from_iter(place.iter().map(|it| format!(", {it}")))
}

pub fn label(figure: &Quantity) -> String {
    let change = match figure.change {
        Some(Change::Growth) => " growth",
        Some(Change::Sequential) => " growth on the quarter",
        Some(Change::Cagr) => " CAGR",
        None => "",
    };
    let time = match (figure.since, figure.period) {
        (Some(since), Some(period)) => format!(", {since} to {period}"),
        (None, Some(period)) => format!(", {period}"),
        _ => String::new(),
    };
    format!("{}{change}{time}{}", subject(figure), if figure.forecast { " (forecast)" } else { "" })
}
