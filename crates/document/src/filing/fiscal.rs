//! What a company calls the fiscal year or quarter that ends on a given day.

use super::text::{first_date, head};
use crate::Period;
use inquest_common::pattern;
use jiff::ToSpan;
use jiff::civil::Date;
use std::collections::BTreeMap;

const DAYS_A_QUARTER: f64 = 91.3;

/// A year is named for the year in which it ends. Of those that end early in a year, some are
/// named for the year before, and only the company's own words tell.
pub fn year(end: Date, text: &str) -> Option<Period> {
    let year = u16::try_from(end.year()).ok()?;
    let named = match (end.month(), end.day()) {
        // A year of 53 weeks runs a few days over.
        (1, ..=7) => year.checked_sub(1)?,
        (month @ ..=3, _) => match (mentions(year, text), mentions(year.checked_sub(1)?, text)) {
            (0, 0) => (month == 3).then_some(year)?,
            // A report names its own year most, the year before often, and the next year seldom.
            (later, earlier) if later * 10 >= earlier * 7 => year,
            (later, earlier) if later * 10 <= earlier * 4 => year - 1,
            _ => return None,
        },
        _ => year,
    };
    Some(Period::year(named, true))
}

fn mentions(year: u16, text: &str) -> usize {
    let named = pattern!(r"\b(?i-u:fiscal (?:year )?|fy ?)([0-9]{4})\b").captures_iter(text);
    named.filter(|it| it[1].parse() == Ok(year)).count()
}

/// A quarterly report refers to the last annual one, which shows when the year began.
pub fn quarter(end: Date, text: &str) -> Option<Period> {
    let mut year_ends = BTreeMap::new();
    for words in pattern!(r"(?i-u)\byear ended ").find_iter(text) {
        let day = first_date(head(&text[words.end()..], 20));
        let day = day.filter(|&day| (60..310).contains(&(end - day).get_days()));
        day.into_iter().for_each(|day| *year_ends.entry(day).or_insert(0) += 1);
    }
    let (last, _) = year_ends.into_iter().max_by_key(|it| it.1)?;
    let year = year(last.checked_add(1.year()).ok()?, text)?;
    Some(Period { quarter: Some(quarters_between(last, end)?.try_into().ok()?), ..year })
}

/// `None` unless it is about a whole number. Some companies' quarters are 12 or 16 weeks long.
pub fn quarters_between(from: Date, to: Date) -> Option<i32> {
    let quarters = f64::from((to - from).get_days()) / DAYS_A_QUARTER;
    ((quarters - quarters.round()).abs() < 0.3).then_some(quarters.round() as i32)
}
