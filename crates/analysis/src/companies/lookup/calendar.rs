//! Names a cell's or a tag's period as its company does.

use crate::companies::measures::Kind;
use inquest_document::structure::ReportingPeriod;
use inquest_document::{Document, Period};

const DAYS_A_QUARTER: f64 = 91.3;

#[derive(Debug, Clone, PartialEq)]
pub struct Time {
    pub period: Period,
    /// `None` for a balance.
    pub months: Option<u16>,
    pub end: Option<String>,
}

pub struct Calendar {
    /// The year or quarter that the document reports on, if it says.
    pub own: Option<Period>,
    /// A period with the day on which it ends, from which the others are counted.
    anchor: Option<(Period, f64)>,
}

impl Calendar {
    pub fn of(document: &Document) -> Self {
        let own = Period::of(&document.meta);
        let stated = document.meta.filing.as_ref().and_then(|it| it.period_end.as_deref());
        let rows = document.structure.tables.iter().flat_map(|it| &it.rows);
        let periods =
            rows.flat_map(|it| &it.cells).filter_map(|it| it.value.as_ref()?.period.as_ref());
        let periods = Vec::from_iter(periods.filter(|it| day(&it.end).is_some()));
        let last = |months: u16| {
            periods.iter().filter(|it| it.months == Some(months)).map(|it| it.end.as_str()).max()
        };
        let anchor = match own {
            Some(own) => {
                let end = stated.or_else(|| last(if own.quarter.is_some() { 3 } else { 12 }));
                end.and_then(day).map(|day| (own, day))
            }
            // A year of whole weeks may run a few days into January.
            None => last(12).and_then(|end| {
                let year =
                    end[..4].parse::<u16>().ok()?.checked_sub((&end[5..] < "01-08").into())?;
                Some((Period::year(year, true), day(end)?))
            }),
        };
        Self { own, anchor }
    }

    pub fn is_annual(&self) -> bool {
        self.own.is_none_or(|it| it.quarter.is_none())
    }

    /// The latest period that it can report on, by which filings are put in order.
    pub fn latest(&self) -> Option<Period> {
        self.own.or(self.anchor.map(|it| it.0))
    }

    /// `kind` is `None` where it is not known whether the figure is a flow or a balance.
    pub fn time(&self, stated: &ReportingPeriod, kind: Option<Kind>) -> Option<Time> {
        let (year, quarter, end) = match day(&stated.end) {
            Some(day) => {
                let (year, quarter) = self.quarter_ending(day)?;
                (year, quarter, Some(stated.end.clone()).filter(|it| it.len() == 10))
            }
            None => {
                // A year alone says which days are meant only in an annual report.
                let is_year = stated.months.map_or(self.is_annual(), |it| it == 12);
                let year = stated.end.parse().ok()?;
                (year, stated.quarter.or(is_year.then_some(4))?, None)
            }
        };
        let is_past = |own: Period| (year, quarter) <= (own.year, own.quarter.unwrap_or(4));
        if !self.own.is_none_or(is_past) {
            return None;
        }
        let months = match (kind, stated.months) {
            (Some(Kind::Balance), _) => None,
            (_, Some(months)) => Some(months),
            _ if stated.quarter.is_some() => Some(3),
            (None, None) if end.is_some() => None,
            _ => Some((quarter == 4 && self.is_annual()).then_some(12)?),
        };
        // A quarter of 16 weeks rounds to four months, and three of 12 to eight.
        let months = match months.map(|it| (it + 1) / 3) {
            Some(count) if count == 1 || count == u16::from(quarter) => Some(count * 3),
            Some(_) => return None,
            None => None,
        };
        let is_year = quarter == 4 && months != Some(3);
        let fiscal = self.latest().is_some_and(|it| it.fiscal);
        Some(Time {
            period: Period { year, quarter: (!is_year).then_some(quarter), fiscal },
            months,
            end,
        })
    }

    fn quarter_ending(&self, end: f64) -> Option<(u16, u8)> {
        let by_calendar = || Some((Period::year(2000, false), day("2000-12-31")?));
        // Without its last day, a fiscal period cannot be placed in the calendar.
        let is_calendar = self.own.is_none_or(|it| !it.fiscal);
        let (period, day) = self.anchor.or_else(|| by_calendar().filter(|_| is_calendar))?;
        let quarters = (end - day) / DAYS_A_QUARTER;
        if (quarters - quarters.round()).abs() > 0.3 {
            return None;
        }
        let own = i32::from(period.year) * 4 + i32::from(period.quarter.unwrap_or(4)) - 1;
        let count = u16::try_from(own + quarters.round() as i32).ok()?;
        Some((count / 4, (count % 4) as u8 + 1))
    }
}

/// A count of days that is right to within two or three.
fn day(date: &str) -> Option<f64> {
    let parts =
        inquest_common::regex!(r"^([0-9]{4})-([0-9]{2})(?:-([0-9]{2}))?$").captures(date)?;
    let part = |at: usize| parts.get(at).and_then(|it| it.as_str().parse::<f64>().ok());
    Some(part(1)? * 365.25 + part(2)? * 30.44 + part(3).unwrap_or(30.0))
}

impl Time {
    /// A whole year or quarter, known only by its name.
    pub fn named(period: Period, kind: Option<Kind>) -> Self {
        let months = if period.quarter.is_some() { 3 } else { 12 };
        Self { period, months: (kind != Some(Kind::Balance)).then_some(months), end: None }
    }

    pub fn is(&self, other: &Self) -> bool {
        (self.period.when(), self.months) == (other.period.when(), other.months)
    }
}
