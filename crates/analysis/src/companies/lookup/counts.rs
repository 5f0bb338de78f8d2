//! How many employees, stores or the like a company says that it has.

use super::calendar::Time;
use super::candidate::{Candidate, Place, Reading, Source};
use super::target::{Fit, Target};
use crate::companies::measures::Words;
use inquest_common::pattern;
use inquest_document::amounts::{self, Amount, Notation};
use inquest_document::structure::ReportingPeriod;
use inquest_document::{Period, Span, dates, periods};

/// A report gives the whole count first, and then those of its parts.
pub fn read(source: &Source, target: &Target, sentences: &[Span]) -> Vec<Candidate> {
    let names = target.measure.iter().flat_map(|it| it.names()).chain([target.name.as_str()]);
    let names = Vec::from_iter(names.map(Words::of));
    let mut each = sentences.iter().map(|&it| in_sentence(source, target, &names, it));
    let mut first = each.find(|it| !it.is_empty()).unwrap_or_default();
    let largest = each.flatten().map(|it| it.figure.value).fold(0.0, f64::max);
    if first.iter().all(|it| it.figure.value * 1.5 < largest) {
        first.clear();
    }
    first
}

fn in_sentence(
    source: &Source,
    target: &Target,
    names: &[Words],
    sentence: Span,
) -> Vec<Candidate> {
    let text = sentence.of(&source.document.text);
    let is_count = |it: &Amount| {
        let is_year = periods::years(it.span.of(text)).next().is_some();
        it.currency.is_none() && it.unit.is_none() && it.notation == Notation::Digits && !is_year
    };
    let all = Vec::from_iter(amounts::find(text).into_iter().filter(is_count));
    let Some(at) = all.iter().position(|it| is_whole_count(source, names, text, it)) else {
        return Vec::new();
    };
    // "69,700 and 79,100 employees, respectively" follows the order of its years.
    let joins = |a: &Amount, b: &Amount| {
        pattern!("^,? (?:and )?$").is_match(&text[a.span.end..b.span.start])
    };
    let first = (1..=at).rev().find(|&it| !joins(&all[it - 1], &all[it])).unwrap_or(0);
    let first = if text.contains("respectively") { first } else { at };
    let years = Vec::from_iter(periods::years(text).map(|it| it.0));
    let calendar = &source.prepared.calendar;
    let Some(own) = calendar.latest() else { return Vec::new() };
    let day = dates::full_date(text).map(|end| ReportingPeriod { end, ..Default::default() });
    let dated =
        day.and_then(|it| calendar.time(&it, Some(crate::companies::measures::Kind::Balance)));
    let candidate = |(place, amount): (usize, &Amount)| {
        let time = match &dated {
            _ if at > first => {
                let before = years.first()?.year.checked_sub(years.get(place)?.year)?;
                let year = dated
                    .as_ref()
                    .map_or(years[0].year, |it| it.period.year)
                    .checked_sub(before)?;
                Time { period: Period { year, ..own }, months: None, end: None }
            }
            Some(time) => time.clone(),
            // A count on a day soon after the year's end is given as that year's.
            None if years.iter().all(|it| it.year < own.year) && !years.is_empty() => return None,
            None => Time { period: own, months: None, end: None },
        };
        let cell = Span::new(sentence.start + amount.span.start, sentence.start + amount.span.end);
        let (value, scale) = (amount.value(), amount.scale.unwrap_or(1.0));
        let reading =
            Reading { value, unit: target.name.clone(), scale, time, quote: sentence, cell };
        let mut found =
            source.candidate(target, &target.name, reading, Place::Sentence, Fit::EXACT);
        let bound = pattern!(r"(?i)\b(approximately|about|around|roughly|nearly|over|more than) $");
        found.figure.bound =
            bound.captures(&text[..all[first].span.start]).map(|it| it[1].to_lowercase());
        Some(found)
    };
    all[first..=at].iter().enumerate().filter_map(candidate).collect()
}

/// "We had 36,000 employees" or "our workforce was 172,000", with nothing that narrows it.
fn is_whole_count(source: &Source, names: &[Words], text: &str, amount: &Amount) -> bool {
    let (before, after) = (&text[..amount.span.start], &text[amount.span.end..]);
    let is_name = |words: &str| names.iter().any(|it| it.terms() == Words::of(words).terms());
    let is_own = pattern!(r"(?i)\b(?:we|our|the company)\b").is_match(before)
        || before.to_lowercase().contains(&source.company.to_lowercase());
    let holds =
        pattern!(r"(?i)\b(?:ha(?:d|s|ve)|employ(?:s|ed)?|operate[sd]?|total\w*|workforce)\b")
            .is_match(before);
    let is_part = pattern!(
        r"(?i)\b(?:of (?:which|whom|these|our)|includ\w+|segment|division|subsidiary|new|opened|closed|added|hired|by)\b[^,;]*$"
    );
    if !is_own || !holds || is_part.is_match(before) {
        return false;
    }
    let kinds = pattern!(
        r"(?i)^(?: (?:full[- ]time and part[- ]time|full- and part-time|full[- ]time|equivalent|total|regular|active))*"
    );
    let after = &after[kinds.find(after).map_or(0, |it| it.end())..];
    let ends = pattern!(r"[\p{L}-]+").find_iter(after).take(3).map(|it| it.end());
    let is_people =
        |words: &str| is_name("employees") && matches!(words.trim(), "people" | "persons");
    let noun = ends.filter(|&end| is_name(&after[..end]) || is_people(&after[..end])).last();
    let stated = pattern!(r"(?i)([\p{L}-]+) (?:was|is|of|totall?ed|stood at) (?:\p{L}+ ){0,2}$")
        .captures(before);
    let Some(end) = noun.or(stated.filter(|it| is_name(&it[1])).map(|_| 0)) else { return false };
    let rest = &after[end..];
    let narrows = pattern!(
        r"(?i)^ (?:in|at|outside|who|that|were|are|domestically|internationally|represented|covered|located|under)\b"
    );
    let widens = pattern!(
        r"(?i)^ located (?:throughout|across|around|worldwide)|^ (?:located )?(?:in|at) (?:(?:over|more than|approximately) )?(?:[0-9]|fiscal|total|the end|year|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
    );
    !narrows.is_match(rest) || widens.is_match(rest)
}
