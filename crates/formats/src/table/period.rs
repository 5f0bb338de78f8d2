//! What headers, labels and captions say of a value's period.

use super::cell_text::without_marks;
use inquest_common::{pattern, regex};
use inquest_document::structure::ReportingPeriod;
use inquest_document::{amounts, dates, months, periods};

const DAYS_IN_MONTH: f64 = 30.44;

/// The parts of a period that one text gives. Several texts may each give some.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stated {
    pub year: Option<u16>,
    pub month: Option<u8>,
    pub day: Option<u8>,
    pub months: Option<u16>,
    pub quarter: Option<u8>,
    /// It names several years, as a column of changes does.
    pub is_several: bool,
}

impl Stated {
    pub fn read(text: &str) -> Self {
        let text = without_marks(text);
        let mut stated = Self { months: length(text), ..Self::default() };
        if let [(quarter, _)] = periods::quarters(text)[..] {
            (stated.quarter, stated.months) =
                (Some(quarter), stated.months.filter(|it| *it < 12).or(Some(3)));
        }
        if !text.contains(|c: char| c.is_ascii_digit()) {
            return stated;
        }
        if let [(month, day, _)] = days(text)[..] {
            (stated.month, stated.day) = (Some(month), Some(day));
        }
        let is_name = pattern!(
            r"(?i)\b(?:due|after|beyond|matur\w+|expir\w+)\b|[0-9] (?:\w+ )?(?:notes|plan|program|act)\b|="
        );
        if is_name.is_match(text) {
            return Self::default();
        }
        // A change belongs to the later of the years compared.
        let compared = pattern!(
            r"(?i)^(?:\D*\s)?(?:fy ?)?(?:['’]|20)([0-9]{2}) (?:vs?\.?|versus|compared (?:to|with)|over) (?:fy ?)?(?:['’]|20)([0-9]{2})\D*$"
        );
        if let Some(found) = compared.captures(text) {
            return Self {
                year: format!("20{}", Ord::max(&found[1], &found[2])).parse().ok(),
                ..stated
            };
        }
        let mut years = Vec::from_iter(periods::years(text).map(|it| it.0.year));
        years.dedup();
        let split_year =
            pattern!(r"\b[12][0-9]([0-9]{2})[/–-]([0-9]{2})(?:$|[^0-9/-])").captures(text);
        let is_split = split_year
            .is_some_and(|it| it[1].parse::<u8>().ok().map(|it| it + 1) == it[2].parse().ok());
        match years[..] {
            [year] if is_split => {
                (stated.year, stated.months) = (Some(year + 1), stated.months.or(Some(12)))
            }
            [year] => {
                stated.year = Some(year);
                if stated.month.is_none() && text.len() > 4 {
                    let date = Self::of_date(&dates::parse(text).unwrap_or_default());
                    (stated.month, stated.day) = (date.month, date.day);
                }
            }
            [] if regex!(r"^[0-9]{1,2}/[0-9]{1,2}/[0-9]{2}$").is_match(text) => {
                return Self::of_date(&dates::parse_cell(text).unwrap_or_default());
            }
            [] => {}
            _ => stated.is_several = true,
        }
        stated
    }

    /// As `read`, for a title or a sentence, which may name the day or year of something else.
    pub fn read_prose(text: &str) -> Self {
        let stated = Self::read(text);
        if is_period(text) {
            return stated;
        }
        let names_year = pattern!(
            r"(?i)(?:^|\b(?:in|for|during|of|fiscal|year|q[1-4]|quarter) |fy ?)(?:19|20)[0-9]{2}\b|[0-9]{4}\W*$|\bfy"
        );
        let has_day = stated.day.is_some()
            && dates_a_report(text)
            && (!stated.is_several || dates_in(text).len() != 1);
        match (has_day, stated.day) {
            (true, _) => stated,
            (false, None) if names_year.is_match(text) => stated,
            (false, _) => Self { year: None, month: None, day: None, ..stated },
        }
    }

    /// From `YYYY`, `YYYY-MM` or `YYYY-MM-DD`.
    pub fn of_date(date: &str) -> Self {
        let part = |at: usize| date.split('-').nth(at);
        let small = |at| part(at).and_then(|it| it.parse().ok());
        let year = part(0).and_then(|it| it.parse().ok());
        Self { year, month: small(1), day: small(2), ..Self::default() }
    }

    /// With what it lacks taken from a text that stands further off.
    pub fn or(self, outer: Self) -> Self {
        let takes_date = self.month.is_none()
            && self.quarter.is_none()
            && (self.year.is_none() || outer.year.is_none() || self.year == outer.year);
        let dated = if takes_date { outer } else { self };
        Self {
            year: self.year.or(outer.year.filter(|_| !self.is_several)),
            month: dated.month,
            day: dated.day,
            months: self.months.or(outer.months),
            quarter: self.quarter.or(outer.quarter),
            is_several: self.is_several || self.year.is_none() && outer.is_several,
        }
    }

    pub fn on_the_day(self) -> Self {
        Self { months: None, ..self }
    }

    /// The end of the period before. A year of 52 weeks does not end on a fixed day, so the day is
    /// given only for the end of a month, or if it is among the `known` ones.
    pub fn opening(self, known: &[Self]) -> Self {
        let (Some(year), length) = (self.year, i32::from(self.months.unwrap_or(12))) else {
            return Self::default();
        };
        let Some(month) = self.month else {
            return Self { year: (length == 12).then(|| year - 1), ..Self::default() };
        };
        let is_before = |it: &&Self| {
            it.days_until(self)
                .is_some_and(|days| (days - f64::from(length) * DAYS_IN_MONTH).abs() < 10.0)
        };
        if let Some(before) = known.iter().find(is_before) {
            return before.on_the_day();
        }
        let count = i32::from(year) * 12 + i32::from(month) - 1 - length;
        let is_year_before = length == 12 && self.day == Some(31);
        let (year, month) = (u16::try_from(count / 12).ok(), u8::try_from(count % 12 + 1).ok());
        Self { year, month, day: self.day.filter(|_| is_year_before), ..Self::default() }
    }

    fn days_until(self, later: Self) -> Option<f64> {
        let count = |it: Self| {
            let months = f64::from(it.year?) * 12.0 + f64::from(it.month?);
            Some(months * DAYS_IN_MONTH + f64::from(it.day?))
        };
        Some(count(later)? - count(self)?)
    }

    /// Rounded. `None` unless both have a day and `later` is later.
    pub fn months_until(self, later: Self) -> Option<u16> {
        let days = self.days_until(later).filter(|days| *days > 0.0)?;
        Some((days / DAYS_IN_MONTH).round() as u16)
    }

    pub fn period(self) -> Option<ReportingPeriod> {
        let end = match (self.year?, self.month, self.day) {
            (year, Some(month), Some(day)) => format!("{year}-{month:02}-{day:02}"),
            (year, Some(month), None) => format!("{year}-{month:02}"),
            (year, None, _) => year.to_string(),
        };
        Some(ReportingPeriod { end, months: self.months, quarter: self.quarter })
    }
}

/// In months.
fn length(text: &str) -> Option<u16> {
    let counted = pattern!(
        r"(?i)\b([a-z]+(?:-[a-z]+)?|[0-9]{1,2})[ -](?:fiscal )?(months?|weeks?)(?: periods?)? (?:end(?:ed|ing)|to)\b"
    );
    if let Some(found) = counted.captures(text)
        && let Some(count) = amounts::parse(&found[1])
    {
        let is_weeks = found[2].starts_with(['w', 'W']);
        return Some(
            (count.number * if is_weeks { 7.0 / DAYS_IN_MONTH } else { 1.0 }).round() as u16
        );
    }
    let kinds = [
        (pattern!(r"(?i)\bquarters? end(?:ed|ing)\b|\b(?:three|3) months$"), 3),
        (pattern!(r"(?i)\b(?:first half|second half|half[ -]year|H[12])\b|\b(?:six|6) months$"), 6),
        (pattern!(r"(?i)\b(?:nine|9) months$"), 9),
        (
            pattern!(
                r"(?i)\byears? end(?:ed|ing)\b|\bfull[ -]year\b|^(?:fiscal\b|fy)|\b(?:twelve|12) months$"
            ),
            12,
        ),
    ];
    let is_term = pattern!(r"(?i)\b(?:than|within|over|next|under)\b").is_match(text)
        && !text.contains("nded");
    kinds.iter().find(|it| it.0.is_match(text)).map(|it| it.1).filter(|_| !is_term)
}

/// Each month and day that a text names, with the byte at which they end.
fn days(text: &str) -> Vec<(u8, u8, usize)> {
    let pattern = pattern!(&format!(
        r"\b({0})\.? ?([0-9]{{1,2}})(?:st|nd|rd|th)?\b|\b([0-9]{{1,2}})(?:st|nd|rd|th)? ({0})\b",
        months::pattern()
    ));
    let day = |found: regex::Captures| {
        let month = months::number(found.get(1).or(found.get(4))?.as_str())?;
        let day = found.get(2).or(found.get(3))?.as_str().parse().ok()?;
        (1..=31).contains(&day).then_some((month, day, found.get(0)?.end()))
    };
    pattern.captures_iter(text).filter_map(day).collect()
}

/// Whether a text gives a day as the one that is reported on.
fn dates_a_report(text: &str) -> bool {
    pattern!(&format!(
        r"(?i)(?:^\(?|\b(?:as of|at|ended|ending|through),? )(?:[0-9]{{1,2}} )?{}\b",
        months::pattern()
    ))
    .is_match(text)
}

/// Each date that a sentence reports on. "December 31, 2031 and 2030" gives two.
pub fn dates_in(text: &str) -> Vec<Stated> {
    let mut dates = Vec::new();
    if !dates_a_report(text) {
        return dates;
    }
    for (month, day, end) in days(text) {
        let list = pattern!(r"^(?:,? ?(?:and )?(?:19|20)[0-9]{2}\b)+").find(&text[end..]);
        for (period, _) in periods::years(list.map_or("", |list| list.as_str())) {
            let (year, month, day) = (Some(period.year), Some(month), Some(day));
            let date = Stated { year, month, day, ..Stated::default() };
            if !dates.contains(&date) {
                dates.push(date);
            }
        }
    }
    dates
}

/// Whether a text names a period and nothing else.
pub fn is_period(text: &str) -> bool {
    let words = pattern!(&format!(
        r"(?i)^(?:(?:{}|as|of|at|for|the|and|fiscal|calendar|fy|years?|months?|weeks?|quarters?|periods?|end(?:ed|ing)|three|six|nine|twelve|first|second|third|fourth|full|half|unaudited|restated)\b|fy|[qh][1-4]|[0-9]|[ ,.:/()'’–-])+$",
        months::pattern()
    ));
    let text = without_marks(text);
    let has_date = pattern!(
        r"(?i)(?:^|[^0-9,.])(?:19|20)[0-9]{2}(?:$|[^0-9.,]|[.,](?:$| ))|fy ?'?[0-9]{2}|[0-9]/[0-9]+/[0-9]{2}"
    );
    text.len() <= 80
        && has_date.is_match(text)
        && words.is_match(text)
        && !text.starts_with(['(', '-'])
}

/// The words that lead up to a year, as in "Years ended December 31,".
pub fn lead_up(text: &str) -> Option<&str> {
    let words = pattern!(&format!(
        r"(?i)(?:(?:(?:fiscal )?years?|quarters?|[\w-]+ (?:months|weeks)) ended |as of |at |^)(?:{})\.? [0-9]{{1,2}},?$",
        months::pattern()
    ));
    words.find(text).map(|found| found.as_str())
}

/// Whether a row's label names a balance, as the first and last rows of a roll-forward do.
pub fn is_balance(label: &str) -> bool {
    let dated = pattern!(&format!(
        r"(?i)^(?:(?:\w+ )?balances?\b.*|(?:[^0-9]*(?:\bat|\bas of|\bon|[,—–-]) ?)?)(?:(?:{0})\.? [0-9]{{1,2}}|[0-9]{{1,2}} (?:{0}))(?:,? [0-9]{{4}})?(?: ?\([^()]*\))?[,:]?$",
        months::pattern()
    ));
    is_opening(label) || is_closing(label) || dated.is_match(without_marks(label))
}

pub fn is_opening(label: &str) -> bool {
    pattern!(r"(?i)\b(?:beginning|start) of (?:the )?(?:fiscal )?(?:year|period|quarter)|\b(?:beginning|opening) balances?\b|\bbalances?,? (?:at )?beginning\b").is_match(label)
}

fn is_closing(label: &str) -> bool {
    pattern!(r"(?i)\bend of (?:the )?(?:fiscal )?(?:year|period|quarter)|\b(?:ending|closing) balances?\b").is_match(label)
}
