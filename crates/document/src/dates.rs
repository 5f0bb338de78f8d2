//! Reads dates as people write them, to `YYYY`, `YYYY-MM` or `YYYY-MM-DD`.

use crate::months;
use inquest_common::regex;
use jiff::civil::Date;
use std::borrow::Cow;
use std::sync::LazyLock;

const SPREADSHEET_DAYS_TO_1970: i64 = 25_569;
static MONTH: LazyLock<String> = LazyLock::new(|| format!(r"(?P<name>{})\b\.?", months::pattern()));
const YEAR: &str = r"(?P<year>1[5-9][0-9]{2}|20[0-9]{2})";
const DAY: &str = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th|\.)?";

/// The date in a field that is meant to hold one. `03/04/2024` gives only its year.
pub fn parse(text: &str) -> Option<String> {
    let partial = [
        regex!(&format!(r"(?i)\b{YEAR}[ /-]+{MONTH}(?:[ /-]+{DAY}\b)?", MONTH = *MONTH)),
        regex!(&format!(r"(?i)\b{MONTH}[ ,/-]+{YEAR}\b", MONTH = *MONTH)),
        regex!(&format!(r"^\s*{YEAR}(?P<month>[01][0-9])(?P<day>[0-3][0-9])\b")),
        regex!(&format!(r"\b{YEAR}[/.-](?P<month>[0-9]{{1,2}})\b")),
        regex!(&format!(r"^\s*(?P<month>[0-9]{{1,2}})[/.-]{YEAR}\b")),
        regex!(&format!(r"(?:^|[^0-9]){YEAR}(?:[^0-9]|$)")),
    ];
    full_date(text).or_else(|| day_and_month(text)).or_else(|| first_match(&partial, text))
}

/// The first unambiguous date with a day in running text.
pub fn full_date(text: &str) -> Option<String> {
    let patterns = [
        regex!(&format!(
            r"(?:^|[^0-9]){YEAR}[/.年-](?P<month>[0-9]{{1,2}})[/.月-](?P<day>[0-9]{{1,2}})(?:[^0-9]|$)"
        )),
        regex!(&format!(r"(?i)\b{MONTH} +{DAY},? +{YEAR}\b", MONTH = *MONTH)),
        regex!(&format!(r"(?i)\b{DAY}[ /-]+(?:of )?{MONTH}[ ,/-]+{YEAR}\b", MONTH = *MONTH)),
    ];
    first_match(&patterns, text)
}

/// The year, month and day of a few words that name a time in any century. A year before the
/// common era is negative.
pub fn historical(text: &str) -> Option<(i16, Option<u8>, Option<u8>)> {
    let numbers = Vec::from_iter(regex!(r"[0-9]+").find_iter(text).map(|it| it.as_str()));
    let month = text.split(|c: char| !c.is_alphabetic()).find_map(months::number);
    let is_early = regex!(r"\bB\.?C").is_match(text);
    let year = numbers.iter().find(|it| (3..=4).contains(&it.len()));
    let year: i16 = year.or(numbers.last().filter(|_| is_early))?.parse().ok()?;
    let day =
        numbers.iter().find(|it| it.len() < 3 && month.is_some()).and_then(|it| it.parse().ok());
    Some((if is_early { -year } else { year }, month, day))
}

/// As `parse`, for a table's cell, which may also hold a spreadsheet's count of days, a Unix
/// time, or a year of two digits.
pub fn parse_cell(text: &str) -> Option<String> {
    let text = text.trim();
    if text.len() == 10 && text.as_bytes()[4] == b'-' && text.parse::<Date>().is_ok() {
        return Some(text.into());
    }
    let count = regex!(r"^([0-9]{5}|[0-9]{9,10}|[0-9]{12,13})(?:[.,][0-9]+)?$").captures(text);
    if let Some(count) = count.and_then(|found| found[1].parse::<i64>().ok()) {
        let days = match count {
            ..100_000 => count - SPREADSHEET_DAYS_TO_1970,
            100_000_000_000.. => count / 86_400_000,
            _ => count / 86_400,
        };
        let epoch = Date::new(1970, 1, 1).ok()?;
        let date = epoch.checked_add(jiff::SignedDuration::from_hours(days * 24)).ok()?;
        return if date.year() < 2100 { Some(date.to_string()) } else { parse(text.get(..8)?) };
    }
    parse(&with_century(text))
}

fn with_century(text: &str) -> Cow<'_, str> {
    let short = regex!(r"^\s*([0-9]{1,2}[ /.-](?:[0-9]{1,2}|\p{L}{3,9})[ /.-])([0-9]{2})(\s.*)?$");
    short.replace(text, |found: &regex::Captures| {
        let century = if &found[2] < "50" { 20 } else { 19 };
        format!("{}{century}{}", &found[1], &found[2])
    })
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Order {
    DayFirst,
    MonthFirst,
}

/// A numeric date with its year last, read in this order.
pub fn in_order(text: &str, order: Order) -> Option<String> {
    let text = with_century(text);
    let found = regex!(&format!(r"\b([0-9]{{1,2}})([/.-]) ?([0-9]{{1,2}})[/.-] ?{YEAR}\b"))
        .captures(&text)?;
    let (a, b, year) =
        (found[1].parse().ok()?, found[3].parse().ok()?, found["year"].parse().ok()?);
    match order {
        Order::DayFirst => write(year, Some(b), Some(a)),
        // Those who write dots put the day first.
        Order::MonthFirst if &found[2] == "." && b <= 12 => None,
        Order::MonthFirst => write(year, Some(a), Some(b)),
    }
}

/// One order for `25/12/2024`, both for `03/04/2024`, and none where order does not matter.
pub fn orders(text: &str) -> Vec<Order> {
    let read = [Order::DayFirst, Order::MonthFirst].map(|order| (order, in_order(text, order)));
    let matters = read[0].1 != read[1].1;
    read.into_iter().filter(|it| matters && it.1.is_some()).map(|it| it.0).collect()
}

/// `25/12/2024`, `12/25/2024` and `3.4.2024` can each be read only one way.
fn day_and_month(text: &str) -> Option<String> {
    match (in_order(text, Order::DayFirst), in_order(text, Order::MonthFirst)) {
        (Some(a), Some(b)) if a != b => Some(a[..4].into()),
        (a, b) => a.or(b),
    }
}

fn first_match(patterns: &[&regex::Regex], text: &str) -> Option<String> {
    patterns.iter().find_map(|pattern| {
        let found = pattern.captures(text)?;
        let number = |name| found.name(name).and_then(|it| it.as_str().parse::<i8>().ok());
        let named = found.name("name").and_then(|name| months::number(name.as_str()));
        let month = number("month").or(named.map(u8::cast_signed));
        write(found["year"].parse().ok()?, month, number("day"))
    })
}

fn write(year: i16, month: Option<i8>, day: Option<i8>) -> Option<String> {
    let date = Date::new(year, month.unwrap_or(1), day.unwrap_or(1)).ok()?;
    let format = match (month, day) {
        (None, _) => "%Y",
        (_, None) => "%Y-%m",
        _ => "%F",
    };
    Some(date.strftime(format).to_string())
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn spellings_give_one_form_and_doubt_gives_less() {
        for text in [
            "2024-03-25T10:00:00Z",
            "25 March 2024",
            "Mar. 25th, 2024",
            "3/25/2024",
            "25.03.2024",
            "2024 Mar 25",
            "20240325",
        ] {
            assert_eq!(parse(text).as_deref(), Some("2024-03-25"), "{text}");
        }
        assert_eq!(parse("March 2024").as_deref(), Some("2024-03"));
        assert_eq!(parse("03/04/2024").as_deref(), Some("2024"));
        assert_eq!(parse("2024-02-31").as_deref(), Some("2024-02"));
        assert_eq!(parse("2024-Sept-5").as_deref(), Some("2024-09-05"));
        assert_eq!(parse("2024-Mar-").as_deref(), Some("2024-03"));
        assert_eq!(parse("2024--").as_deref(), Some("2024"));
        assert_eq!(parse("soon"), None);
    }
}
