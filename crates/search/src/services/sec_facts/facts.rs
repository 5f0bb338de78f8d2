//! Reads a company's facts, and sorts them into the filings that gave them.

use inquest_common::regex;
use inquest_core::measures::{Kind, Measure, Measures, Unit};
use inquest_core::record::Period;
use jiff::civil::Date;
use serde::Deserialize;
use serde_json::Value;
use std::cmp::Reverse;
use std::collections::BTreeMap;

const DAYS_A_QUARTER: f64 = 365.25 / 4.0;

pub struct Filer {
    pub cik: u64,
    pub name: String,
    /// Newest first.
    pub reports: Vec<Report>,
}

/// One filing.
pub struct Report {
    pub form: String,
    pub filed: Date,
    pub accession: String,
    /// The year or quarter that it reports on, and the last day of that.
    pub period: Period,
    pub end: Date,
    /// By measure, and then newest first.
    pub facts: Vec<Fact>,
}

pub struct Fact {
    /// An index into the measures.
    pub measure: usize,
    /// With its prefix.
    pub concept: String,
    /// A year to date has its last quarter.
    pub period: Period,
    /// `None` for a balance.
    pub months: Option<u16>,
    pub end: Date,
    pub value: f64,
    pub unit: String,
}

/// A value as the SEC's file gives it.
struct Entry {
    measure: usize,
    concept: String,
    unit: String,
    start: Option<Date>,
    end: Date,
    filed: Date,
    row: Row,
}

#[derive(Deserialize)]
struct Row {
    val: f64,
    accn: String,
    form: String,
    /// The year of the filing, and not of the value.
    fy: Option<i16>,
}

impl Entry {
    /// In whole quarters, which may be of 12 to 17 weeks.
    fn months(&self) -> Option<u16> {
        let quarters = (days(self.start?, self.end) as f64 / DAYS_A_QUARTER).round();
        Some((quarters as u16).saturating_mul(3))
    }
}

impl Filer {
    /// What had been filed by `today`.
    pub fn read(measures: &Measures, cik: u64, file: &Value, today: Date) -> Option<Self> {
        let name = file["entityName"].as_str().filter(|_| file["facts"].is_object())?.into();
        let all = measures.all().iter().enumerate();
        let mut entries = Vec::from_iter(all.flat_map(|(at, it)| entries(at, it, &file["facts"])));
        entries.retain(|entry| entry.filed <= today && entry.end <= entry.filed);
        let calendar = Calendar::new(&entries);
        let mut filings = BTreeMap::<_, Vec<Entry>>::new();
        for entry in entries {
            filings.entry(Reverse((entry.filed, entry.row.accn.clone()))).or_default().push(entry);
        }
        let reports = filings.into_values().filter_map(|it| Report::new(it, &calendar));
        Some(Self { cik, name, reports: reports.collect() })
    }
}

impl Report {
    fn new(entries: Vec<Entry>, calendar: &Calendar) -> Option<Self> {
        let Entry { filed, row, .. } = entries.first()?;
        let (filed, form, accession) = (*filed, row.form.clone(), row.accn.clone());
        let fact = |entry: Entry| {
            let (period, months) = (calendar.period(&entry)?, entry.months());
            let Entry { measure, concept, unit, end, row, .. } = entry;
            Some(Fact { measure, concept, period, months, end, value: row.val, unit })
        };
        let mut facts = Vec::from_iter(entries.into_iter().filter_map(fact));
        // The sort is stable, so a measure's best concept stays first.
        facts.sort_by_key(|it| (it.measure, Reverse(it.end), it.months));
        facts.dedup_by_key(|it| (it.measure, it.end, it.months));
        let last = facts.iter().max_by_key(|it| (it.months.is_some(), it.end, it.months))?;
        let (period, end) = (last.period, last.end);
        facts.retain(|it| it.end <= end);
        Some(Self { form, filed, accession, period, end, facts })
    }
}

fn entries(at: usize, measure: &Measure, facts: &Value) -> Vec<Entry> {
    let fits = match measure.unit {
        Unit::Money => regex!("^[A-Z]{3}$"),
        Unit::PerShare => regex!("^[A-Z]{3}/shares$"),
        Unit::Shares => regex!("^shares$"),
        _ => return Vec::new(),
    };
    let mut entries = Vec::new();
    for (taxonomy, concepts) in [("us-gaap", &measure.us_gaap), ("ifrs-full", &measure.ifrs)] {
        for concept in concepts {
            let units = facts[taxonomy][concept]["units"].as_object().into_iter().flatten();
            let units = units.filter(|(unit, _)| fits.is_match(unit));
            // A foreign filer may add its last year in dollars, for convenience.
            let lists = units.filter_map(|(unit, rows)| Some((unit, rows.as_array()?)));
            let Some((unit, rows)) = lists.max_by_key(|it| it.1.len()) else { continue };
            entries.extend(rows.iter().filter_map(|row| {
                let date = |name: &str| row[name].as_str()?.parse().ok();
                let (start, end, filed) = (date("start"), date("end")?, date("filed")?);
                let (concept, row) = (format!("{taxonomy}:{concept}"), Row::deserialize(row).ok()?);
                let entry =
                    Entry { measure: at, concept, unit: unit.clone(), start, end, filed, row };
                (start.is_some() == (measure.kind == Kind::Flow)).then_some(entry)
            }));
        }
    }
    entries
}

fn days(from: Date, to: Date) -> i64 {
    to.duration_since(from).as_hours() / 24
}

/// A company's fiscal years.
struct Calendar {
    ends: Vec<Date>,
    /// Some name a year that ends in winter for the year in which it began.
    is_named_for_start: bool,
}

impl Calendar {
    fn new(entries: &[Entry]) -> Self {
        // A quarterly report may give the last twelve months, which are no fiscal year.
        let years = entries.iter().filter(|it| {
            it.months() == Some(12) && regex!("^(10-K|20-F|40-F)").is_match(&it.row.form)
        });
        // Only the last year of a filing is the one that its `fy` names.
        let last = years.clone().max_by_key(|it| (it.end, Reverse(it.filed)));
        let is_named_for_start =
            last.is_some_and(|it| it.end.month() <= 3 && it.row.fy == Some(Self::year(it.end) - 1));
        let mut ends = Vec::from_iter(years.map(|it| it.end));
        ends.sort();
        ends.dedup();
        Self { ends, is_named_for_start }
    }

    /// A year of whole weeks may run a few days into January.
    fn year(end: Date) -> i16 {
        end.year() - i16::from(end.day_of_year() <= 7)
    }

    /// None for the twelve months to a quarter's end, and for a company with no annual report yet.
    fn period(&self, entry: &Entry) -> Option<Period> {
        let nearest = *self.ends.iter().min_by_key(|&&end| days(end, entry.end).abs())?;
        let year = i64::from(Self::year(nearest)) - i64::from(self.is_named_for_start);
        let after = days(nearest, entry.end) as f64 / DAYS_A_QUARTER;
        let before =
            Some(after.round() as i64 - 1).filter(|_| (after - after.round()).abs() < 0.3)?;
        let (year, quarter) = (year + 1 + before.div_euclid(4), before.rem_euclid(4) as u8 + 1);
        let months = entry.months();
        let is_whole = months.is_none_or(|it| it == 3 || it == 3 * u16::from(quarter));
        let quarter = (quarter < 4 || months == Some(3)).then_some(quarter);
        is_whole.then_some(Period { year: year.try_into().ok()?, quarter, fiscal: true })
    }
}
