//! Compares what was read in each tagged cell with its tag.

use inquest_document::structure::{CellValue, Fact, ReportingPeriod};
use inquest_document::{Document, Filing};
use jiff::civil::Date;

/// A year of 52 or 53 weeks ends within this many days of the same date each year.
const DRIFT_DAYS: i64 = 8;
const QUARTER_DAYS: f64 = 365.25 / 4.0;

#[derive(Default)]
pub struct Scored {
    pub value: bool,
    pub sign: bool,
    pub scale: bool,
    pub period: bool,
    /// Also with the tag's own sign, its very day, and its length or lack of one.
    pub strict: bool,
    pub description: String,
}

impl Scored {
    pub fn is_right(&self) -> bool {
        self.value && self.sign && self.scale && self.period
    }
}

pub fn share(cells: &[Scored], test: fn(&Scored) -> bool) -> f64 {
    cells.iter().filter(|cell| test(cell)).count() as f64 / cells.len() as f64
}

/// Every cell, other than a label or a header, that holds a tag. One with several tags is scored
/// by the one that it fits best. One that was read as no number is wrong on every count.
pub fn tagged_cells(document: &Document) -> Vec<Scored> {
    let facts = &document.structure.facts;
    let mut scored = Vec::new();
    for table in &document.structure.tables {
        for (row, cell) in
            table.rows.iter().flat_map(|row| row.cells.iter().map(move |it| (row, it)))
        {
            let from = facts.partition_point(|fact| fact.span.start < cell.span.start);
            let inside = facts[from..].iter().take_while(|fact| fact.span.end <= cell.span.end);
            let printed = cell.span.of(&document.text);
            let score = |fact: &Fact| {
                let filing = document.meta.filing.as_ref();
                let scored = cell.value.as_ref().map(|read| compare(read, printed, fact, filing));
                let (caption, header) = (&table.caption, &table.columns[cell.column].path);
                let description = format!(
                    "{caption:?}\t{:?}\t{header:?}\t{printed}\t{}\t{} {} {}",
                    row.path,
                    serde_json::json!(cell.value),
                    fact.value,
                    fact.unit,
                    serde_json::json!(fact.period)
                );
                Scored { description, ..scored.unwrap_or_default() }
            };
            scored.extend(inside.map(score).max_by_key(|it| (it.is_right(), it.strict)));
        }
    }
    scored
}

fn compare(read: &CellValue, printed: &str, fact: &Fact, filing: Option<&Filing>) -> Scored {
    let is_close = |a: f64, b: f64| (a.abs() - b.abs()).abs() <= 1e-9 * b.abs();
    let per_cent = if read.unit.as_deref() == Some("%") { 0.01 } else { 1.0 };
    let value = is_close(read.number * 10f64.powi(fact.scale), fact.value);
    let scale = is_close(read.amount() * per_cent, fact.value);
    let has_tags_sign = (read.number < 0.0) == (fact.value < 0.0);
    // A tag has its concept's sign: a payment is positive, though printed in brackets.
    let is_printed_negative =
        printed.trim_start_matches(['$', '€', '£', '¥']).starts_with(['(', '-', '−']);
    let sign = has_tags_sign || (read.number < 0.0) == is_printed_negative;
    let period = read.period.as_ref().is_some_and(|read| is_same(read, &fact.period, filing));
    let is_exact = read
        .period
        .as_ref()
        .is_some_and(|it| it.end == fact.period.end && it.months == fact.period.months);
    let strict = value && scale && has_tags_sign && is_exact;
    Scored { value, sign, scale, period, strict, description: String::new() }
}

/// To the precision that the table prints.
fn is_same(read: &ReportingPeriod, tag: &ReportingPeriod, filing: Option<&Filing>) -> bool {
    let Ok(end) = tag.end.parse::<Date>() else { return false };
    let is_same_end = match read.end.len() {
        4 => fiscal_quarter(end, filing).is_some_and(|(year, quarter)| {
            year.to_string() == read.end && quarter == read.quarter.map_or(4, i64::from)
        }),
        7 => tag.end.starts_with(&read.end),
        // XBRL dates an opening balance to the close of the day before.
        _ => {
            read.end == tag.end
                || tag.months.is_none() && end.tomorrow().is_ok_and(|it| it.to_string() == read.end)
        }
    };
    // A bare year or date does not say whether it heads balances or a year's flows.
    is_same_end && tag.months.is_none_or(|months| months == read.months.unwrap_or(12))
}

/// The filer's name for the fiscal year and quarter that end on this day, if they do.
fn fiscal_quarter(end: Date, filing: Option<&Filing>) -> Option<(i64, i64)> {
    let last = filing?.period_end.as_ref()?.parse::<Date>().ok()?;
    let days = last.duration_since(end).as_hours() / 24;
    let back = (days as f64 / QUARTER_DAYS).round();
    let reported = filing?.period?;
    let count =
        i64::from(reported.year) * 4 + reported.quarter.map_or(4, i64::from) - 1 - back as i64;
    ((days - (back * QUARTER_DAYS) as i64).abs() <= DRIFT_DAYS)
        .then_some((count / 4, count % 4 + 1))
}
