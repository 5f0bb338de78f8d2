//! How old a source is, and whether its age counts against it.

use super::periods::{self, Period};
use super::{amounts, origins, words};
use crate::Meta;
use inquest_common::regex;
use jiff::civil::Date;
use std::ops::RangeInclusive;

/// A paper that is cited this often is foundational.
const FOUNDATIONAL_CITATIONS: u64 = 500;

/// Whether a source is more than `months` old; `None` if it is undated. A year or a month
/// alone is taken at its last day.
pub fn is_older(meta: &Meta, today: Date, months: u32) -> Option<bool> {
    let published = meta.published.as_deref()?;
    let last_day = match published.len() {
        4 => format!("{published}-12-31").parse::<Date>().ok()?,
        7 => format!("{published}-01").parse::<Date>().ok()?.last_of_month(),
        _ => published.parse().ok()?,
    };
    Some(months_before(today, months).is_some_and(|limit| last_day < limit))
}

pub fn months_before(day: Date, months: u32) -> Option<Date> {
    day.checked_sub(jiff::Span::new().try_months(months).ok()?).ok()
}

/// Whether it is heavily cited, or one of `names` is its key, its site or words of its title.
pub fn is_foundational(meta: &Meta, names: &[String]) -> bool {
    let url = meta.url.as_deref().and_then(origins::address);
    let host = format!(".{}", url.as_ref().and_then(|url| url.host_str()).unwrap_or_default());
    let title = words::terms(&meta.title);
    let is_named = |name: &str| {
        let ids = [Some(&meta.key), meta.doi.as_ref(), meta.url.as_ref()];
        let site = regex!(r"^(https?://)?(www\.)?|/$").replace_all(name, "").to_lowercase();
        let phrase = words::terms(name);
        ids.into_iter().flatten().any(|id| id.eq_ignore_ascii_case(name))
            || site.contains('.') && host.ends_with(&format!(".{site}"))
            || !phrase.is_empty() && words::find_phrase(&title, &phrase).is_some()
    };
    meta.citations.is_some_and(|times| times >= FOUNDATIONAL_CITATIONS)
        || names.iter().any(|name| is_named(name.trim()))
}

/// The years that a question is about. None, if it is about the present.
pub struct Times(Vec<RangeInclusive<i32>>);

impl Times {
    pub fn new(question: &str, today: Date) -> Self {
        let now = i32::from(today.year());
        let mut spans = Vec::from_iter(counted_back(question, today).map(|first| first..=now));
        let mut previous: Option<(i32, usize)> = None;
        for (period, words) in periods::find(question) {
            let (year, before, after) =
                (i32::from(period.year), &question[..words.start], &question[words.end..]);
            let joins = |(_, end): &(i32, usize)| {
                let between = question.get(*end..words.start).unwrap_or_default();
                let link = regex!(r"(?i)^ *(-|–|to|through|until|till) *(the )?$");
                link.is_match(between)
                    || regex!(r"(?i)\bbetween\b[^.?]* and (the )?$").is_match(before)
            };
            let is_open = regex!(r"(?i)\b(since|after|starting)( \w+){0,3} $").is_match(before)
                || regex!(r"(?i)^ *(onwards?|(-|–|to|until) *(date|now|today|(the )?present))\b")
                    .is_match(after);
            spans.push(match previous.filter(joins) {
                Some((first, _)) => first..=year,
                None if is_open => year..=now,
                None if regex!(r"(?i)\b(before|prior to) $").is_match(before) => 0..=year,
                None if regex!(r"^['’]?s\b").is_match(after) && year % 10 == 0 => year..=year + 9,
                None => year..=year,
            });
            previous = Some((year, words.end));
        }
        Self(spans)
    }

    pub fn is_present(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether it is several years.
    pub fn is_span(&self) -> bool {
        self.0.iter().any(|span| span.start() < span.end())
    }

    pub fn include(&self, year: i32) -> bool {
        self.0.iter().any(|span| span.contains(&year))
    }

    /// Whether all of it was over before `year`.
    pub fn ends_before(&self, year: i16) -> bool {
        !self.is_present() && self.0.iter().all(|span| *span.end() < year.into())
    }

    /// Whether a source falls in these years or reports on them. A forecast made earlier does
    /// neither.
    pub fn hold(&self, meta: &Meta, quote: &str) -> bool {
        let published = meta.published.as_deref().and_then(|it| it.get(..4)?.parse::<i32>().ok());
        let Some(published) = published else { return false };
        let named = [&meta.title, quote].into_iter().flat_map(periods::find).map(|it| it.0);
        // A fiscal year may be named for the year in which it will end.
        let reported = named
            .chain(Period::of(meta))
            .filter(|period| i32::from(period.year) <= published + i32::from(period.fiscal));
        let mut years = Vec::from_iter(reported.map(|period| i32::from(period.year)));
        // A source that names no year may be about the year before it was published.
        years.extend(years.is_empty().then_some(published - 1));
        years.push(published);
        years.into_iter().any(|year| self.include(year))
    }
}

/// The first year of "the last ten years", "three years ago" or "the history of".
fn counted_back(question: &str, today: Date) -> Option<i32> {
    let always = regex!(
        r"(?i)\b(history of|['’]s history|historical(ly)?|over time|over the (years|decades)|evolution of|timeline of|since (its|their|the) (founding|inception|ipo|launch|start))\b"
    );
    if always.is_match(question) {
        return Some(0);
    }
    let back = regex!(
        r"(?i)\b(?:last|past|previous) (?:(\w+) )?(decade|year|quarter|month)(s)?\b|\b(\w+) (decade|year)s? ago\b"
    );
    let months = back.captures_iter(question).filter_map(|found| {
        let count = found.get(1).or(found.get(4)).map(|it| it.as_str().to_lowercase());
        let count = match count.as_deref() {
            None if found.get(3).is_some() => 5,
            None | Some("a") => 1,
            Some("few" | "several") => 5,
            Some(word) => amounts::parse(word).filter(|it| it.unit.is_none())?.value() as u16,
        };
        let unit = match found.get(2).or(found.get(5))?.as_str().to_lowercase().as_str() {
            "decade" => 120,
            "year" => 12,
            "quarter" => 3,
            _ => 1,
        };
        Some(u32::from(count) * unit)
    });
    // "Last quarter" and "the past year" are the present.
    let months = months.max().filter(|&months| months > 12)?;
    Some(months_before(today, months).map_or(0, |day| day.year().into()))
}

/// Whether a text is about earnings, launches or deals, which the news has first.
pub fn is_newsworthy(text: &str) -> bool {
    regex!(
        r"(?i)\b(earnings|financials|(quarterly|financial|annual) results|(latest|last) quarter|guidance|launch\w*|unveil\w*|deals?|acqui(re[ds]?|sitions?)|mergers?|takeovers?|buyouts?|m&a|ipo|funding|partnerships?)\b"
    )
    .is_match(text)
}
