//! Looks up the peers' results for the years that a request asks about.

use super::peers::Peer;
use super::year::{MARGINS, Year};
use crate::companies::lookup::{self, Figure, Wanted, When};
use crate::companies::market::years_asked;
use crate::companies::measures::Measures;
use inquest_document::{Document, Period};
use std::ops::RangeInclusive;
use std::sync::Arc;

/// How many years a brief covers, unless its request says.
const YEARS: u16 = 5;
/// A figure that is less sure than this is left out.
const SURE: f64 = 0.7;
/// Rows that add up to another share of revenue than this are not all of its segments.
const WHOLE: RangeInclusive<f64> = 0.85..=1.25;

/// Fills in each peer's figures. Returns the fiscal years that were asked for, if any were.
pub fn read(request: &str, measures: &Measures, peers: &mut [Peer]) -> Option<RangeInclusive<u16>> {
    let held = |peer: &Peer| {
        let mut all = lookup::periods(measures, &peer.reports, &revenue(peer));
        all.retain(|it| it.quarter.is_none());
        all
    };
    let held = Vec::from_iter(peers.iter().map(held));
    let latest = held.iter().flatten().map(|it| it.year).max()?;
    let asked = years_asked(request, latest);
    for (peer, mut periods) in peers.iter_mut().zip(held) {
        let own = periods.last().map_or(latest, |it| it.year);
        // A company whose reports are all older still has its last year shown.
        let usual = latest.saturating_sub(YEARS - 1).min(own)..=latest;
        let years = asked.clone().unwrap_or(usual);
        periods.retain(|it| years.contains(&it.year));
        peer.years = periods.iter().rev().filter_map(|it| year(measures, peer, *it)).collect();
        let is_due = |it: Period| it.year <= *years.end();
        let due = peer.reports.iter().position(|it| Period::of(&it.meta).is_some_and(is_due));
        peer.quoted = due.unwrap_or(peer.reports.len() - 1);
        peer.segments = segments(measures, peer);
    }
    asked
}

fn revenue(peer: &Peer) -> Wanted {
    Wanted::measure(&peer.name, "revenue")
}

fn is_sure(figure: &Figure) -> bool {
    figure.bound.is_none() && figure.sureness() >= SURE
}

fn year(measures: &Measures, peer: &Peer, period: Period) -> Option<Year> {
    let find = |measure: &str, period, reports: &[Arc<Document>]| {
        let wanted = Wanted::measure(&peer.name, measure).at(When::In(period));
        // Only a model can fail, and a known measure needs none.
        lookup::find(None, measures, reports, &wanted).ok().flatten().filter(is_sure)
    };
    let revenue = find("revenue", period, &peer.reports)?;
    // Two years of one report are on one basis. A restated year has no like in an older report.
    let (document, before) = (revenue.document, period.year_before());
    let beside = find("revenue", before, &peer.reports[document..=document]);
    let elsewhere =
        || find("revenue", before, &peer.reports).filter(|_| revenue.restates.is_none());
    let revenue_before = beside.map(|it| Figure { document, ..it }).or_else(elsewhere);
    let profits = MARGINS.map(|(_, measure)| find(measure, period, &peer.reports));
    Some(Year { revenue, revenue_before, profits })
}

fn segments(measures: &Measures, peer: &Peer) -> Vec<(Figure, Option<Figure>)> {
    let Some(whole) = peer.years.first().map(|it| &it.revenue) else { return Vec::new() };
    let period = whole.period;
    let of =
        |period| lookup::segments(measures, &peer.reports, &revenue(peer).at(When::In(period)));
    let (now, before) = (of(period), of(period.year_before()));
    if !WHOLE.contains(&(now.iter().map(|it| it.value).sum::<f64>() / whole.value)) {
        return Vec::new();
    }
    // Another report may draw the segment differently.
    let earlier = |now: &Figure| {
        before.iter().find(|it| (&it.scope, it.document) == (&now.scope, now.document)).cloned()
    };
    now.iter().filter(|it| it.bound.is_none()).map(|it| (it.clone(), earlier(it))).collect()
}
