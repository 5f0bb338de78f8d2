//! Which filings a question about some companies needs, and which it has no use for.

use super::Mention;
use inquest_common::regex;
use inquest_document::{Filing, Period, amounts, periods};
use std::ops::RangeInclusive;

/// No more years than this are read of one company.
const MAX_YEARS: u16 = 12;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// Another company's, or a report on years that were not asked about.
    Never,
    /// If the search ranks it high.
    Maybe,
    Always,
}

/// One for each filing. `is_trend` asks for every year, unless the question names some.
pub fn needs(
    question: &str,
    mentions: &[Mention],
    filings: &[&Filing],
    is_trend: bool,
) -> Vec<Need> {
    let mut needs = vec![Need::Never; filings.len()];
    let asked = Vec::from_iter(periods::find(question).into_iter().map(|it| it.0));
    for mention in mentions {
        let own = Vec::from_iter((0..filings.len()).filter(|&at| mention.owns(filings[at])));
        // A call has no statements, and is found by its words.
        let dated = |at: usize| filings[at].period.filter(|_| filings[at].form != Filing::CALL);
        let held = Vec::from_iter(own.iter().filter_map(|&at| dated(at)));
        let years = years(question, &asked, &held, is_trend);
        let wanted = wanted(question, &asked, &held, years.as_ref());
        let is_near = |year: u16| years.as_ref().is_none_or(|it| it.contains(&year));
        for at in own {
            needs[at] = match dated(at) {
                Some(period) if wanted.contains(&period.when()) => Need::Always,
                Some(period) if filings[at].is_form() && !is_near(period.year) => Need::Never,
                _ => Need::Maybe,
            };
        }
    }
    needs
}

fn latest_year(held: &[Period]) -> Option<u16> {
    held.iter().filter(|it| it.quarter.is_none()).map(|it| it.year).max()
}

/// The years that a question covers, if it says.
fn years(
    question: &str,
    asked: &[Period],
    held: &[Period],
    is_trend: bool,
) -> Option<RangeInclusive<u16>> {
    let named = || asked.iter().map(|it| it.year);
    let count = amounts::find(question).into_iter().find_map(|it| {
        let words = &question[it.span.start..];
        let counts = regex!(r"(?i)^\w+[ -](?:fiscal |full )?(?:years?|yrs?)\b").is_match(words);
        (counts && (2.0..100.0).contains(&it.number)).then_some(it.number as u16)
    });
    let count = count.or(regex!(r"(?i)\bdecade\b").is_match(question).then_some(10));
    let is_open =
        regex!(r"(?i)\bsince\b|\bonwards?\b|\bto (?:date|now|today)\b").is_match(question);
    let latest = latest_year(held).filter(|_| is_open || asked.is_empty());
    let last = named().max().max(latest)?;
    let first = match (named().min(), count) {
        (Some(first), _) if first < last => first,
        (_, Some(count)) => last.saturating_sub(count),
        (Some(first), None) => first,
        (None, None) => is_trend.then_some(0)?,
    };
    Some(first.max(last.saturating_sub(MAX_YEARS))..=last)
}

/// The periods whose reports are needed.
fn wanted(
    question: &str,
    asked: &[Period],
    held: &[Period],
    years: Option<&RangeInclusive<u16>>,
) -> Vec<(u16, Option<u8>)> {
    let all = || held.iter().map(|it| it.when());
    let annual = || all().filter(|it| it.1.is_none());
    let by_date = |it: &(u16, Option<u8>)| (it.0, it.1.unwrap_or(5));
    let mut wanted = Vec::new();
    for Period { year, quarter, .. } in asked.iter().copied().filter(|it| it.quarter.is_some()) {
        wanted.extend([(year, quarter), (year + 1, quarter)]);
        // A fourth quarter is the year less nine months.
        if quarter == Some(4) {
            wanted.extend([(year, None), (year, Some(3))]);
        }
    }
    let has_quarter = all().any(|it| wanted.contains(&it));
    let is_yearly = !has_quarter || asked.iter().any(|it| it.quarter.is_none());
    match years.map(|it| (*it.start(), *it.end())) {
        Some((first, last)) if is_yearly => {
            // The next year's report may restate a figure.
            wanted.extend((first..=last + 1).map(|year| (year, None)));
            wanted.push((last, Some(4)));
            if !annual().any(|it| it.0 == last) {
                let later = annual().filter(|it| it.0 > last).min();
                wanted.extend(later.or_else(|| annual().max()));
                wanted.extend(all().filter(|it| it.0 == last).max_by_key(by_date));
            }
        }
        Some(_) => {}
        None => wanted.extend(annual().max().or_else(|| all().max_by_key(by_date))),
    }
    let quarters = periods::quarters(question);
    if asked.is_empty() && (!quarters.is_empty() || regex!(r"(?i)\bquarter").is_match(question)) {
        let fits = |own: u8| quarters.is_empty() || quarters.iter().any(|it| it.0 == own);
        wanted.extend(all().filter(|it| it.1.is_some_and(fits)).max());
    }
    wanted
}
