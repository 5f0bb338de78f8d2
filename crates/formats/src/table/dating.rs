//! Gives each value its period, from its column, its row, its section or the text above.

use super::outline::Row;
use super::period::{self, Stated};
use inquest_common::pattern;
use inquest_document::periods;
use inquest_document::structure::ReportingPeriod;
use std::collections::BTreeSet;

/// More columns than this are not searched for the day on which a period opens.
const MAX_KNOWN: usize = 32;

pub struct Dating {
    columns: Vec<Stated>,
    /// Whether each column holds opening balances.
    opens: Vec<bool>,
    rows: Vec<RowDate>,
    /// From the corner, the titles and the text above.
    table: Stated,
    /// The day on which a schedule of future amounts was drawn up.
    schedule: Option<Stated>,
}

#[derive(Clone, Copy, Default)]
struct RowDate {
    label: Stated,
    section: Stated,
    is_balance: bool,
    is_opening: bool,
}

impl Dating {
    /// `around` holds the texts that speak for the whole table, the nearest first. `latest` is the
    /// last day that earlier tables have reported on.
    pub fn new(
        paths: &[Vec<String>],
        rows: &[&Row],
        around: &[&str],
        latest: Option<Stated>,
    ) -> Self {
        let stack =
            |path: &Vec<String>| path.iter().rev().map(|it| Stated::read(it)).reduce(Stated::or);
        let mut columns = Vec::from_iter(paths.iter().map(|path| stack(path).unwrap_or_default()));
        let dates = around.iter().map(|text| period::dates_in(text)).find(|it| !it.is_empty());
        let dates = dates.unwrap_or_default();
        give_days(&mut columns, &dates);
        date_by_neighbours(&mut columns, paths);
        date_by_latest(&mut columns, paths);
        let mut table =
            around.iter().map(|it| Stated::read_prose(it)).reduce(Stated::or).unwrap_or_default();
        if let [date] = dates[..]
            && table.day.is_none()
            && table.year.is_none_or(|year| Some(year) == date.year)
        {
            table = Stated { months: table.months, ..date };
        }
        let mut dated = Vec::from_iter(rows.iter().map(|row| RowDate::of(row)));
        if columns.iter().all(|column| column.year.is_none()) {
            roll_forward(&mut dated);
        }
        let labels = rows.iter().filter_map(|row| Some(&*row.label?.text));
        let mut texts =
            labels.chain(paths.iter().flatten().map(|it| &**it)).chain(around.iter().copied());
        let is_schedule = texts.any(|text| {
            pattern!(r"(?i)\bthereafter\b|\bmaturities\b|\b(?:future|expected|estimated|projected)\b.*\b(?:payments|amortization|contributions|recognized)\b").is_match(text)
        });
        let drawn_up = if let [date] = dates[..] { Some(date) } else { latest };
        let years =
            columns.iter().chain(dated.iter().map(|row| &row.label)).filter_map(|it| it.year);
        let last_year = years.max();
        let schedule = drawn_up.filter(|day| is_schedule && last_year > day.year);
        let opens = paths.iter().map(|path| period::is_opening(&path.join(" "))).collect();
        Self { columns, opens, rows: dated, table, schedule }
    }

    /// The days that its columns report on.
    pub fn days(&self) -> BTreeSet<Stated> {
        let days = self.columns.iter().filter(|it| it.year.is_some() && it.day.is_some());
        days.map(|it| it.on_the_day()).collect()
    }

    pub fn is_dated(&self, column: usize) -> bool {
        self.columns[column].year.is_some()
    }

    pub fn period(&self, row: usize, column: usize) -> Option<ReportingPeriod> {
        let (row, opens, column) = (self.rows[row], self.opens[column], self.columns[column]);
        let own = match row.is_balance {
            true => row.label.or(column),
            false if column.year.is_some() => column.or(Stated { year: None, ..row.label }),
            false => row.label.or(column),
        };
        let stated = own.or(row.section).or(self.table);
        if let Some(day) = self.schedule
            && (own.year.is_none()
                || own.year >= day.year && own.day.is_none()
                || own.year > day.year)
        {
            return day.period();
        }
        if row.is_opening && row.label.day.is_none() || opens && column.day.is_none() {
            return stated.opening(&self.columns[..self.columns.len().min(MAX_KNOWN)]).period();
        }
        if row.is_balance { stated.on_the_day() } else { stated }.period()
    }
}

impl RowDate {
    fn of(row: &Row) -> Self {
        let label = row.label.map_or("", |label| super::short(&label.text));
        let is_balance = period::is_balance(label);
        let is_quarter = label.len() <= 20 && !periods::quarters(label).is_empty();
        let is_dated = is_balance || is_quarter || period::is_period(label);
        let sections = row.sections.iter().rev().filter(|text| {
            period::is_period(text)
                || period::is_balance(text)
                || pattern!(r"(?i)\b(?:ended|as of)\b|^(?:fiscal )?[0-9]{4} (?:activity|changes)")
                    .is_match(text)
        });
        Self {
            label: if is_dated { Stated::read(label) } else { Stated::default() },
            section: sections.fold(Stated::default(), |inner, text| inner.or(Stated::read(text))),
            is_balance,
            is_opening: period::is_opening(label),
        }
    }
}

/// Columns that name only years take their days from the text above, if it has one for each.
fn give_days(columns: &mut [Stated], dates: &[Stated]) {
    let of_year = |year| match Vec::from_iter(dates.iter().filter(|it| it.year == year))[..] {
        [date] => Some(*date),
        _ => None,
    };
    let last_year = |all: &[Stated]| all.iter().filter_map(|it| it.year).max();
    // A fiscal year may be named for the calendar year in which it starts.
    if last_year(columns) == last_year(dates) {
        for column in columns {
            *column = of_year(column.year).map_or(*column, |date| column.or(date));
        }
    }
}

/// An undated column between two balances holds the change from one to the other. One that
/// follows each dated column, as a rate may, belongs to that column.
fn date_by_neighbours(columns: &mut [Stated], paths: &[Vec<String>]) {
    let dated = Vec::from_iter((0..columns.len()).filter(|at| columns[*at].year.is_some()));
    for pair in dated.windows(2) {
        let (left, right) = (pair[0], pair[1]);
        let repeats = |step: &usize| {
            columns.get(right + step).is_some_and(|it| it.year.is_none())
                && paths[left + step] == paths[right + step]
        };
        if let Some(months) = columns[left].months_until(columns[right]) {
            let change = Stated { months: Some(months), ..columns[right] };
            columns[left + 1..right].fill(change);
            continue;
        }
        let steps = Vec::from_iter((1..right - left).take_while(repeats));
        for step in steps {
            (columns[left + step], columns[right + step]) = (columns[left], columns[right]);
        }
    }
}

/// Beside balances, a column such as a loan's rate describes the latest of them.
fn date_by_latest(columns: &mut [Stated], paths: &[Vec<String>]) {
    let mut dated = columns.iter().filter(|it| it.year.is_some());
    let Some(&latest) = dated.clone().max() else { return };
    if dated.all(|it| it.day.is_some() && it.months.is_none()) {
        let sums_up = |part: &String| {
            pattern!(r"(?i)\b(?:total|change|cumulative|difference|increase|decrease)\b")
                .is_match(part)
        };
        for (column, path) in columns.iter_mut().zip(paths) {
            if *column == Stated::default() && !path.iter().any(sums_up) {
                *column = latest;
            }
        }
    }
}

/// The rows between two dated balances are the changes that lead up to the second.
fn roll_forward(rows: &mut [RowDate]) {
    let is_anchor = |row: &RowDate| row.is_balance && row.label.year.is_some();
    let mut opening: Option<Stated> = None;
    for run in rows.split_inclusive_mut(is_anchor) {
        let closing = run.last().filter(|row| is_anchor(row)).map(|row| row.label);
        let between = match (opening, closing) {
            (Some(opening), Some(closing)) => opening
                .months_until(closing)
                .map(|months| Stated { months: Some(months), ..closing }),
            (opening, closing) => closing.or(opening),
        };
        let undated = run.iter_mut().filter(|row| row.label.year.is_none());
        for row in undated
            .filter(|row| row.section.year.is_none() || opening.is_some() && closing.is_some())
        {
            row.section = between.unwrap_or(row.section);
        }
        opening = closing;
    }
}
