//! The periods that a question about figures names, and the run of them that it means.

use super::tokens::{Kind, Token, has};
use super::vocabulary::Cue;
use crate::companies::lookup::When;
use inquest_common::regex;
use inquest_document::structure::ReportingPeriod;
use inquest_document::{Filing, Period, Span, dates, months, periods};

/// No question is answered over more periods than this.
const MAX_PERIODS: usize = 40;
const COUNTS: [&str; 12] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Time {
    At(When),
    /// A quarter or a year to date whose year is named apart from it.
    Part {
        quarter: u8,
        is_to_date: bool,
    },
    /// "the last five years", or with `is_length`, "five-year".
    Run {
        count: u16,
        of_quarters: bool,
        is_length: bool,
    },
    /// A day on which none of the company's quarters ends.
    Unknown,
}

pub fn count(word: &str) -> Option<u16> {
    let named = (1..).zip(COUNTS).find(|it| it.1.eq_ignore_ascii_case(word));
    named.map(|it| it.0).or_else(|| word.parse().ok())
}

/// Earlier ones are to be preferred where they overlap.
pub fn find(text: &str, filing: Option<&Filing>) -> Vec<(Span, Time)> {
    let whole = |it: &regex::Captures| {
        it.get(0).map_or(Span::default(), |it| Span::new(it.start(), it.end()))
    };
    let year =
        |digits: &str| digits.parse::<u16>().ok().map(|it| if it < 100 { it + 2000 } else { it });
    let mut found = Vec::new();
    let day = regex!(&format!(
        r"(?i)\b(?:(quarter|(?:three|six|nine|3|6|9) months) end(?:ed|ing) (?:on |in )?)?((?:[0-9]{{1,2}} )?(?:{})\.? (?:[0-9]{{1,2}},? )?[0-9]{{4}}|[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}})\b",
        months::pattern()
    ));
    for it in day.captures_iter(text) {
        let length = it.get(1).map(|it| it.as_str().split(' ').next().and_then(count).unwrap_or(3));
        found.push((whole(&it), of_day(&it[2], length, filing).map_or(Time::Unknown, Time::At)));
    }
    for it in regex!(r"(?i)\b(?:q([1-4])(?: ?['’]| ?)|([1-4])q ?['’]?(?:fy)?)((?:20)?[0-9]{2})\b")
        .captures_iter(text)
    {
        let quarter = it.get(1).or(it.get(2)).and_then(|it| it.as_str().parse().ok());
        let period = year(&it[3]).map(|year| Period { year, quarter, fiscal: true });
        found.extend(period.map(|period| (whole(&it), Time::At(When::In(period)))));
    }
    let run = regex!(
        r"(?i)\b((?:last|past|latest|recent|previous) )?(\w+)[ -](?:fiscal |financial |full )?(year|yr|quarter)s?\b"
    );
    for it in run.captures_iter(text) {
        let (of_quarters, is_length) = (it[3].eq_ignore_ascii_case("quarter"), it.get(1).is_none());
        let count = count(&it[2]).filter(|&it| it > 1 && usize::from(it) <= MAX_PERIODS);
        found.extend(count.map(|count| (whole(&it), Time::Run { count, of_quarters, is_length })));
    }
    let at = |year| Time::At(When::In(Period::year(year, true)));
    for (period, span) in periods::years(text) {
        found.push((span, at(period.year)));
        // "2022-24". The years of "2023-24" may be one fiscal year, so they are left unread.
        if let Some(it) = regex!(r"^[-–]([0-9]{2})\b").captures(&text[span.end..]) {
            let last = year(&it[1]).filter(|&it| it > period.year + 1);
            found.push((
                Span::new(span.end + it[0].len() - 2, span.end + it[0].len()),
                last.map_or(Time::Unknown, at),
            ));
        }
    }
    for it in regex!(r"\B['’]([0-9]{2})\b").captures_iter(text) {
        found.extend(year(&it[1]).map(|year| (whole(&it), at(year))));
    }
    for it in regex!(r"(?i)\b(?:(first half|h1|1h|(?:first )?(?:six|6) months)|((?:first )?(?:nine|9) months|9m)|second half|h2|2h|ytd|year.to.date)\b").captures_iter(text) {
        let quarter = it.get(1).map(|_| 2).or(it.get(2).map(|_| 3));
        found.push((whole(&it), quarter.map_or(Time::Unknown, |quarter| Time::Part { quarter, is_to_date: true })));
    }
    let quarters = periods::quarters(text).into_iter();
    found.extend(quarters.map(|(quarter, span)| (span, Time::Part { quarter, is_to_date: false })));
    found
}

/// The year, quarter or year to date that ends on a day, or in a month.
fn of_day(day: &str, length: Option<u16>, filing: Option<&Filing>) -> Option<When> {
    let mut end = dates::parse(day)?;
    if end.len() == "2000-01".len() {
        end += "-28";
    }
    let ending = |months| {
        filing?.fiscal_period(&ReportingPeriod {
            end: end.clone(),
            months: Some(months),
            quarter: None,
        })
    };
    match length {
        None => ending(12).or_else(|| ending(3)).map(When::In),
        Some(3) => ending(3).map(When::In),
        Some(_) => ending(3).map(When::ToDate),
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Times {
    /// In the order of the question, each once.
    pub named: Vec<When>,
    /// Whether those between the named ones are meant too.
    pub is_range: bool,
    /// Whether it runs on to the latest.
    pub is_open: bool,
    pub count: Option<u16>,
    /// Whether `count` is the length of a change, which has one period more.
    pub is_length: bool,
    pub of_quarters: bool,
    pub is_sequential: bool,
}

impl Times {
    /// `Err` has the words of a time that cannot be placed.
    pub fn of<'a>(tokens: &[Token<'a>]) -> Result<Self, &'a str> {
        let mut times = Self {
            is_open: has(tokens, Cue::Since),
            is_sequential: has(tokens, Cue::Sequential),
            of_quarters: has(tokens, Cue::LatestQuarter),
            ..Self::default()
        };
        let (mut years, mut parts) = (Vec::new(), Vec::new());
        for (at, token) in tokens.iter().enumerate() {
            match token.kind {
                Kind::Time(Time::At(when)) => years.push((at, when)),
                Kind::Time(Time::Part { quarter, is_to_date }) => {
                    parts.push((at, quarter, is_to_date))
                }
                Kind::Time(Time::Run { count, of_quarters, is_length }) => {
                    (times.count, times.of_quarters, times.is_length) =
                        (Some(count), of_quarters, is_length);
                }
                Kind::Time(Time::Unknown) => return Err(token.text),
                _ => {}
            }
        }
        let joins = |it: &Token| {
            it.is_any(&[Cue::And, Cue::Or, Cue::To, Cue::Than])
                || matches!(it.kind, Kind::Sign(_) | Kind::Comma)
        };
        let mut placed = years.clone();
        for (at, quarter, is_to_date) in parts {
            let distance = |other: usize| {
                (tokens[at.min(other)..at.max(other)].iter().any(joins), at.abs_diff(other))
            };
            let &(own, when) =
                years.iter().min_by_key(|it| distance(it.0)).ok_or(tokens[at].text)?;
            let period = Period { quarter: Some(quarter), ..period(when).ok_or(tokens[at].text)? };
            placed.retain(|it| it.0 != own);
            placed.push((at, if is_to_date { When::ToDate(period) } else { When::In(period) }));
        }
        placed.sort_by_key(|it| it.0);
        if let [(first, _), (last, _)] = placed[..] {
            let spans = |it: &Token| it.is(Cue::To) || matches!(it.kind, Kind::Sign(_));
            let opens = tokens[..first].iter().rev().take(4).any(|it| it.says("between"));
            times.is_range = opens || tokens[first..last].iter().any(spans);
        }
        for (_, when) in placed {
            if !times.named.contains(&when) {
                times.named.push(when);
            }
        }
        Ok(times)
    }

    /// Whether it is of more than one period.
    pub fn are_several(&self) -> bool {
        self.named.len() > 1 || self.is_open || self.count.is_some()
    }

    /// The named ones, oldest first.
    pub fn sorted(&self) -> Vec<When> {
        let mut named = self.named.clone();
        named.sort_by_key(|&it| period(it).map(|it| (it.year, it.quarter.unwrap_or(4))));
        named
    }

    /// The last that is meant, which only the sources may know.
    pub fn last(&self) -> When {
        let is_quarterly = self.of_quarters
            || self.named.iter().any(|&it| period(it).is_some_and(|it| it.quarter.is_some()));
        match self.sorted().last().filter(|_| !self.is_open || self.named.len() > 1) {
            Some(&last) => last,
            None if is_quarterly => When::LatestQuarter,
            None => When::LatestYear,
        }
    }

    /// All that are meant, oldest first. A change has at least two.
    pub fn up_to(&self, last: When, is_change: bool) -> Vec<When> {
        let named = self.sorted();
        let is_alike = |it: &When| {
            period(*it).map(|it| it.quarter.is_some())
                == period(last).map(|it| it.quarter.is_some())
        };
        let back =
            |by_quarter| std::iter::successors(Some(last), move |&it| before(it, by_quarter));
        let mut all = match (named.first(), self.count) {
            (Some(&first), _) if (self.is_range || self.is_open) && is_alike(&first) => {
                let order = |it: When| period(it).map(Period::when);
                Vec::from_iter(
                    back(true).take_while(|&it| order(it) >= order(first)).take(MAX_PERIODS * 4),
                )
            }
            _ if named.len() > 1 => return named,
            (_, Some(count)) => back(self.of_quarters)
                .take(usize::from(count) + usize::from(is_change && self.is_length))
                .collect(),
            _ => back(self.is_sequential).take(1 + usize::from(is_change)).collect(),
        };
        all.reverse();
        all
    }

    /// "FY2022 to FY2024", "the last 5 years"
    pub fn text(&self) -> Option<String> {
        let names = self.sorted().into_iter().filter_map(|when| {
            Some(format!(
                "{}{}",
                period(when)?,
                if matches!(when, When::ToDate(_)) { " to date" } else { "" }
            ))
        });
        let names = Vec::from_iter(names).join(if self.is_range { " to " } else { ", " });
        let unit = if self.of_quarters { "quarters" } else { "years" };
        match (self.count, self.named.len()) {
            (Some(count), 0) => Some(format!("the last {count} {unit}")),
            (Some(count), 1) => Some(format!("{count} {unit} to {names}")),
            (_, 0) => None,
            _ => Some(if self.is_open { format!("since {names}") } else { names }),
        }
    }
}

pub fn period(when: When) -> Option<Period> {
    match when {
        When::In(period) | When::ToDate(period) => Some(period),
        When::LatestYear | When::LatestQuarter => None,
    }
}

/// The same a year before, or the quarter before a quarter.
pub fn before(when: When, by_quarter: bool) -> Option<When> {
    match when {
        When::In(period) if period.year > 1900 => Some(When::In(
            period.quarter_before().filter(|_| by_quarter).unwrap_or(period.year_before()),
        )),
        When::ToDate(period) if period.year > 1900 => Some(When::ToDate(period.year_before())),
        _ => None,
    }
}
