//! Reads dates as people write them, to `YYYY`, `YYYY-MM` or `YYYY-MM-DD`.

use super::regex;

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const MONTH: &str = r"(?P<name>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?";
const YEAR: &str = r"(?P<year>1[5-9][0-9]{2}|20[0-9]{2})";
const DAY: &str = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th|\.)?";

/// The date in a field that is meant to hold one. `03/04/2024` gives only its year.
pub fn parse(text: &str) -> Option<String> {
    let partial = [
        regex!(&format!(r"(?i)\b{YEAR}[ /-]+{MONTH}(?:[ /-]+{DAY}\b)?")),
        regex!(&format!(r"(?i)\b{MONTH}[ ,/-]+{YEAR}\b")),
        regex!(&format!(r"^\s*{YEAR}(?P<month>[01][0-9])(?P<day>[0-3][0-9])\b")),
        regex!(&format!(r"\b{YEAR}[/.-](?P<month>[0-9]{{1,2}})\b")),
        regex!(&format!(r"^\s*(?P<month>[0-9]{{1,2}})[/.-]{YEAR}\b")),
        regex!(&format!(r"(?:^|[^0-9]){YEAR}(?:[^0-9]|$)")),
    ];
    full_date(text).or_else(|| day_and_month(text)).or_else(|| first_match(&partial, text))
}

/// The first date with a day that running text spells out without doubt.
pub fn full_date(text: &str) -> Option<String> {
    let patterns = [
        regex!(&format!(
            r"(?:^|[^0-9]){YEAR}[/.年-](?P<month>[0-9]{{1,2}})[/.月-](?P<day>[0-9]{{1,2}})(?:[^0-9]|$)"
        )),
        regex!(&format!(r"(?i)\b{MONTH} +{DAY},? +{YEAR}\b")),
        regex!(&format!(r"(?i)\b{DAY}[ /-]+(?:of )?{MONTH}[ ,/-]+{YEAR}\b")),
    ];
    first_match(&patterns, text)
}

/// `25/12/2024`, `12/25/2024` and `3.4.2024` can each be read only one way.
fn day_and_month(text: &str) -> Option<String> {
    let found =
        regex!(&format!(r"\b([0-9]{{1,2}})([/.-])([0-9]{{1,2}})[/.-]{YEAR}\b")).captures(text)?;
    let (a, b, year): (i8, i8, _) =
        (found[1].parse().ok()?, found[3].parse().ok()?, found["year"].parse().ok()?);
    match () {
        () if b > 12 => write(year, Some(a), Some(b)),
        () if a > 12 || a == b || &found[2] == "." => write(year, Some(b), Some(a)),
        () => write(year, None, None),
    }
}

fn first_match(patterns: &[&regex::Regex], text: &str) -> Option<String> {
    patterns.iter().find_map(|pattern| {
        let found = pattern.captures(text)?;
        let number = |name| found.name(name).and_then(|it| it.as_str().parse::<i8>().ok());
        let named = found.name("name").map(|name| name.as_str().to_lowercase());
        let named =
            named.and_then(|name| (1..).zip(MONTHS).find(|(_, month)| name.starts_with(month)));
        write(found["year"].parse().ok()?, number("month").or(named.map(|it| it.0)), number("day"))
    })
}

fn write(year: i16, month: Option<i8>, day: Option<i8>) -> Option<String> {
    let date = jiff::civil::Date::new(year, month.unwrap_or(1), day.unwrap_or(1)).ok()?;
    let length = match (month, day) {
        (None, _) => 4,
        (_, None) => 7,
        _ => 10,
    };
    Some(date.to_string()[..length].into())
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
        assert_eq!(parse("soon"), None);
    }
}
