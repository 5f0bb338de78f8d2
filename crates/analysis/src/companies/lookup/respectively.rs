//! A measure that an annual report gives only in a sentence, with an amount for each year.

use super::Basis;
use super::calendar::Time;
use super::candidate::{Candidate, Place, Reading, Source};
use super::target::Target;
use crate::companies::measures::{CUES, Unit, Words};
use inquest_common::pattern;
use inquest_document::structure::SectionRole;
use inquest_document::{Period, Span, amounts, dates, months, periods, words};

/// "Advertising costs were $5 million and $4 million in 2031 and 2030, respectively."
pub fn read(source: &Source, target: &Target, sentence: Span) -> Option<Vec<Candidate>> {
    let text = sentence.of(&source.document.text);
    let shape = pattern!(
        r"^(?:Our )?(.+?)(?:,? (?:which (?:are|is|were) )?(?:included|recorded) in [^0-9]+?)?,? (?:was|were|totall?ed) (.+?) (?:in|for|during) (.+), respectively\.$"
    );
    let parts = shape.captures(text)?;
    let fit = target.fit(&Words::of(&parts[1]))?;
    let is_plain = target.scope.is_none() && target.basis == Basis::Reported;
    let is_money = target.unit().is_none_or(|it| it == Unit::Money);
    let own = source.prepared.calendar.own.filter(|it| it.quarter.is_none())?;
    let (sums, years) = (amounts::find(&parts[2]), years(&parts[3], own)?);
    if !is_plain || !is_money || sums.len() != years.len() || !is_of_whole(source, sentence) {
        return None;
    }
    let start = sentence.start + parts.get(2)?.start();
    let candidate = |(sum, period): (amounts::Amount, Period)| {
        let reading = Reading {
            value: sum.value(),
            unit: sum.currency?.into(),
            scale: sum.scale?,
            time: Time::named(period, target.kind()),
            quote: sentence,
            cell: Span::new(start + sum.span.start, start + sum.span.end),
        };
        Some(source.candidate(target, &parts[1], reading, Place::Sentence, fit))
    };
    sums.into_iter().zip(years).map(candidate).collect()
}

/// `None` unless the words name whole years and nothing else.
fn years(text: &str, own: Period) -> Option<Vec<Period>> {
    let is_time = |word: &str| {
        word.starts_with(char::is_numeric)
            || months::is_name(word)
            || words::listed("the fiscal year years ended and", word)
    };
    words::spans(text).all(|it| is_time(it.of(text))).then_some(())?;
    let named = Vec::from_iter(periods::years(text).map(|it| it.0.year));
    // A year that ends in January may be named for the one before.
    let ahead = named.iter().max()?.saturating_sub(own.year);
    (ahead == 0 || ahead == 1 && dates::full_date(text).is_some()).then_some(())?;
    Some(named.into_iter().map(|year| Period { year: year - ahead, ..own }).collect())
}

/// The discussion words a segment's figures as it does the company's, so only the notes count.
fn is_of_whole(source: &Source, sentence: Span) -> bool {
    source.document.structure.section_at(sentence.start).is_some_and(|section| {
        let is_part = |it: Words| it.has_any(&CUES.segments) || it.has_any(&CUES.aside);
        section.role == SectionRole::Notes && !section.path.iter().any(|it| is_part(Words::of(it)))
    })
}
