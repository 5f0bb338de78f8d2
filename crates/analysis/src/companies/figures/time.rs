//! The periods that a sentence names, outright or relative to its document's date.

use super::phrases::{span, tail};
use inquest_common::pattern;
use inquest_core::record::Span;
use inquest_document::months;
use inquest_document::periods::{self, Period};

/// The dates that "last year" and the like are resolved against.
#[derive(Debug, Clone, Copy, Default)]
pub struct DocumentDate {
    /// The period that it reports on.
    pub reported: Option<Period>,
    /// The year of publication.
    pub year: Option<u16>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum When {
    At(Period),
    YearBefore,
    QuarterBefore,
    /// A time that no period holds, such as a half year.
    Unknown,
}

#[derive(Debug, Clone, Copy)]
pub struct Time {
    pub when: When,
    pub span: Span,
    /// Whether it is what something is compared with, or where a stretch starts.
    pub is_base: bool,
}

/// Whether a sentence, in lower case and up to an amount, speaks of what is to come.
pub fn looks_ahead(before: &str) -> bool {
    let cues = pattern!(
        r"(?x)\b(?:(?:than|as)[\ -](?:we\ |analysts\ )?(?:had\ )?(?:expected|anticipated|forecast|projected)
          |(?:above|below|beat|beating|with|ahead\ of|exceeded|exceeding|missed|topped)\ (?:our\ |its\ |the\ )?(?:guidance|forecasts?|outlook)
          |was|were|grew|rose|fell|reached|totall?ed|stood
          |(expect(?:s|ed|ing)?|forecasts?|forecasted|projects?\ (?:that|the|a|revenue|sales)|projected|predict(?:s|ed)?|anticipat(?:es?|ed|ing)|will|would|should|could|guid(?:ance|ed|es|ing)|outlook
            |(?:set|poised|likely|plans?|aims?|estimated|on\ track|on\ course|slated)\ to\ (?:reach|grow|hit|rise|exceed|top|spend|expand|double|surpass|climb|fall|invest)|target(?:s|ing)|sees))\b"
    );
    cues.captures_iter(before).last().is_some_and(|it| it.get(1).is_some())
}

/// In order. `text` must have its amounts blanked, or "2000 staff" would be a year.
pub fn find(text: &str, document_date: DocumentDate) -> Vec<Time> {
    let lower = text.to_ascii_lowercase();
    let mut found: Vec<(When, Span)> = Vec::new();
    let mut add = |when: When, span: Span| {
        if found.iter().all(|(_, it)| it.end <= span.start || span.end <= it.start) {
            found.push((when, span));
        }
    };
    let partial = pattern!(
        r"(?x)\b(?:(?:(?:first|second|back)[\ -]half|h[12]|(?:first\ )?(?:six|nine)\ months)(?:\ of)?(?:\ the)?(?:\ fiscal)?(?:\ year)?(?:\ (?:fy)?[0-9]{2,4})?
          |year[\ -]to[\ -]date|to\ date|so\ far|(?:last|past|trailing|next)\ [a-z0-9]*\ *(?:months|years|quarters)|[a-z0-9]+\ years\ ago)\b"
    );
    partial.find_iter(&lower).for_each(|it| add(When::Unknown, span(it)));
    let fiscal = document_date.reported.is_some_and(|it| it.fiscal);
    let named = periods::find(text);
    for &(period, words) in &named {
        // The end of a fiscal year is a date, and its year may not be the one in the name.
        let date = pattern!(format!(r"\b{}\.? [0-9]{{1,2}}, $", months::pattern()));
        match date.find(&lower[..words.start]) {
            Some(day) if fiscal => add(When::Unknown, Span::new(day.start(), words.end)),
            Some(day) => add(When::At(period), Span::new(day.start(), words.end)),
            None => add(When::At(period), words),
        }
    }
    let relative = pattern!(
        r"(?x)\b(?:((?:same|corresponding|comparable)\ (?:quarter|period)\ (?:of\ |in\ )?(?:last\ year|a\ year\ (?:ago|earlier)|the\ (?:prior|previous)\ year)
            |(?:a|one)\ year\ (?:ago|earlier|before)|year[\ -](?:ago|earlier)(?:\ quarter|\ period)?|(?:prior|previous)[\ -](?:fiscal\ )?year(?:\ quarter|\ period)?|year\ before)
          |((?:prior|previous|preceding)\ quarter)|(?:last|this|next|coming|current|full|past)[\ -](?:full\ )?(?:fiscal\ )?(?:year|quarter)|for\ the\ (?:fiscal\ )?year|(?:for|in|during)\ the\ quarter)\b"
    );
    for words in relative.captures_iter(&lower) {
        let when = match (words.get(1), words.get(2)) {
            (Some(_), _) => When::YearBefore,
            (_, Some(_)) => When::QuarterBefore,
            _ => resolve(&words[0], &lower, document_date).map_or(When::Unknown, When::At),
        };
        let Some(all) = words.get(0) else { continue };
        // In "full year 2025" the year says it all.
        if !pattern!(r"^ (?:of |for )?(?:fiscal|fy|20[0-9]{2})").is_match(&lower[all.end()..]) {
            add(when, span(all));
        }
    }
    for (quarter, words) in periods::quarters(text) {
        let period = match (document_date.reported, &named[..]) {
            (Some(now), _) if now.quarter == Some(4) && quarter == 1 && looks_ahead(&lower) => {
                Some(now.next())
            }
            (Some(now), _) => Some(now),
            (None, [(only, _)]) => Some(*only),
            // A fourth quarter is reported in the year after.
            _ => document_date.year.map(|year| {
                Period::year(
                    year.saturating_sub((quarter == 4 && !looks_ahead(&lower)).into()),
                    false,
                )
            }),
        };
        let period = period.map(|it| Period { quarter: Some(quarter), ..it });
        add(period.map_or(When::Unknown, When::At), words);
    }
    found.sort_by_key(|it| it.1.start);
    let base = pattern!(
        r"\b(?:than|from|since|between|versus|vs\.?|against|over|on|compared (?:to|with)) (?:the |that of |its )?$"
    );
    let time = |(when, span): (When, Span)| {
        let is_base = !matches!(when, When::At(_) | When::Unknown)
            || base.is_match(tail(&lower[..span.start], 30))
                && !span.of(&lower).starts_with("past")
            || pattern!(r"^ ?[-–] ?20[0-9]{2}").is_match(&lower[span.end..]);
        Time { when, span, is_base }
    };
    found.into_iter().map(time).collect()
}

fn resolve(words: &str, sentence: &str, document_date: DocumentDate) -> Option<Period> {
    let is_closed =
        document_date.reported.is_some_and(|it| it.quarter.is_none_or(|quarter| quarter == 4));
    let is_past = words.starts_with("last") || words.starts_with("past") && !is_closed;
    let is_next = words.starts_with("next") || words.starts_with("coming");
    let now = document_date.reported;
    if words.ends_with("quarter") {
        let now = now.filter(|it| it.quarter.is_some())?;
        return if is_past {
            now.quarter_before()
        } else {
            Some(if is_next { now.next() } else { now })
        };
    }

    let year = match now.filter(|it| it.fiscal || !is_past && !words.starts_with("this")) {
        Some(now) => Period::year(now.year, now.fiscal),
        None if words.starts_with("f") => return None,
        None => Period::year(document_date.year?, false),
    };
    Some(match () {
        () if is_past => year.year_before(),
        () if is_next || is_closed && year.fiscal && looks_ahead(sentence) => year.next(),
        () => year,
    })
}
