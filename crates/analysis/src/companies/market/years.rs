//! The years that a request for a brief asks about.

use inquest_common::regex;
use inquest_document::{amounts, periods};
use std::ops::RangeInclusive;

const MAX_YEARS: u16 = 30;

/// "The last five years" end with `latest`.
pub fn years_asked(request: &str, latest: u16) -> Option<RangeInclusive<u16>> {
    let last = regex!(
        r"(?i)\b(?:last|past|previous|latest|recent) (?:(\w+) (?:fiscal |financial |full )?years|(decade))\b|\b(\w+)-year (?:view|history|record|trends?)\b"
    );
    let count = last.captures(request).and_then(|it| match it.get(1).or(it.get(3)) {
        Some(word) => Some(amounts::parse(&word.as_str().to_lowercase())?.value() as u16),
        None => Some(10),
    });
    if let Some(count) = count {
        return Some(latest.saturating_sub(count.clamp(1, MAX_YEARS) - 1)..=latest);
    }
    // A later year is a forecast's.
    let named = Vec::from_iter(periods::years(request).filter(|it| it.0.year <= latest));
    let (first, span) = named.iter().min_by_key(|it| it.0.year)?;
    let is_open = regex!(r"(?i)\b(?:since|from) $").is_match(&request[..span.start]);
    let end = named.iter().map(|it| it.0.year).max().filter(|_| named.len() > 1 || !is_open);
    Some(first.year.max(latest.saturating_sub(MAX_YEARS))..=end.unwrap_or(latest))
}
