//! The table of competitors: figures where the reader found them, and else quotes.

use super::cues::{Cell, Grid};
use super::evidence::{Evidence, quoted};
use super::firms::{figures, is_headline, is_share_elsewhere, owner, position, title};
use super::same_firm;
use inquest_core::record::*;
use inquest_document::display::bounded;

const QUOTES_A_CELL: usize = 2;

pub fn rows(evidence: &Evidence) -> Vec<Row> {
    let row = |firm: &String| Row {
        name: firm.clone(),
        cells: Grid::Competitors.cells().map(|cell| fill(evidence, firm, cell)).collect(),
    };
    let rows = evidence.firms.iter().map(row);
    // The request's own company is a competitor only if the sources make it one.
    let is_client = |row: &Row| evidence.scope.company.as_ref() == Some(&row.name);
    rows.filter(|row| !is_client(row) || row.cells.iter().any(|it| !it.is_empty())).collect()
}

fn fill(evidence: &Evidence, firm: &str, cell: &Cell) -> Vec<CellItem> {
    let state = evidence.state;
    let is_quarter = |it: &Quantity| it.period.is_some_and(|period| period.quarter.is_some());
    let is_elsewhere = |it: &Quantity| is_share_elsewhere(it, &evidence.scope.market);
    let belongs = |it: &Quantity| match (cell.name.as_str(), it.metric) {
        ("Share", Metric::Share) | ("Valuation", Metric::Valuation) => {
            it.change.is_none() && !is_elsewhere(it)
        }
        ("Latest quarter", Metric::Revenue | Metric::Profit) => {
            is_quarter(it) && is_headline(it, &evidence.scope.market)
        }
        _ => false,
    };
    let is_own = |it: &Quantity| it.company.as_ref().is_some_and(|name| same_firm(name, firm));
    let all =
        evidence.claims.iter().flat_map(|&claim| figures(state, claim).map(move |it| (claim, it)));
    let mut found = Vec::from_iter(all.filter(|(_, it)| belongs(it) && is_own(it) && !it.forecast));
    let recency = |(claim, it): &(&Claim, &Quantity)| {
        let dated = state.sources.get(&claim.source).and_then(|it| it.meta.published.as_ref());
        let year = it.period.map(|it| it.year).or_else(|| dated?.get(..4)?.parse().ok());
        (!state.stale.contains_key(&claim.source), year, it.period.and_then(|it| it.quarter))
    };
    let latest = found.iter().map(recency).max();
    found.retain(|it| Some(recency(it)) == latest);
    found.sort_by_key(|(_, it)| (it.metric, it.change.is_some()));
    if !found.is_empty() {
        let item = |(claim, figure): (&Claim, _)| CellItem {
            is_written: false,
            claim: claim.id,
            value: Some(value(evidence, claim, figure)),
        };
        return found.into_iter().map(item).collect();
    }
    let says = |claim: &&Claim| {
        let cue = cell.cue.find(&claim.quote).map_or(0, |it| it.start());
        // With two firms in a sentence, a number may be either's.
        let named = evidence.firms.iter().filter(|it| position(&claim.quote, it).is_some());
        cell.fits(&claim.quote)
            && !(cell.name == "Share" && figures(state, claim).any(is_elsewhere))
            && (cell.name == "Launches" || named.count() < 2)
            && owner(&claim.quote, cue, title(state, claim), &evidence.firms) == Some(firm)
    };
    // A firm has many products, and one latest figure.
    let is_many = ["Launches", "Pricing"].contains(&&*cell.name);
    quoted(evidence.claims.iter().copied().filter(says), if is_many { QUOTES_A_CELL } else { 1 })
}

/// `revenue $212 million (2026 Q3; company-reported)`
fn value(evidence: &Evidence, claim: &Claim, figure: &Quantity) -> String {
    let state = evidence.state;
    let check = state.fact_check.checks.iter().find(|it| {
        it.claims.contains(&claim.id)
            && it.unit == figure.unit
            && it.low <= figure.low
            && figure.high <= it.high
    });
    let dated = state.sources.get(&claim.source).and_then(|it| it.meta.published.as_ref());
    let when = figure.period.map(|it| it.to_string()).or(dated.map(|date| format!("as of {date}")));
    let what = match (figure.metric, figure.change) {
        (Metric::Share | Metric::Valuation, _) => String::new(),
        (_, None) => format!("{} ", figure.measure),
        (_, Some(_)) => format!("{} growth ", figure.measure),
    };
    let notes = [
        figure.place.clone(),
        when.or(Some("undated".into())),
        check.map(Verification::verdict_label),
    ];
    let notes = Vec::from_iter(notes.into_iter().flatten());
    format!(
        "{what}{} ({})",
        bounded(figure.bound, figure.low, figure.high, &figure.unit),
        notes.join("; ")
    )
}
