//! Gives each figure of a sentence its period, and says whether it is a forecast.

use super::amounts::Amount;
use super::links;
use super::sentence::Sentence;
use super::time::{self, Time, When};
use inquest_common::pattern;
use inquest_core::record::{Change, Metric, Period, Quantity, Span};

/// `inherited` is the period of an earlier sentence on the same subject.
pub fn date(
    sentence: &Sentence,
    amounts: &[Amount],
    figures: &mut [Quantity],
    inherited: Option<Period>,
) {
    let document_date = sentence.context.document_date;
    let start = |at: usize| at.checked_sub(1).map_or(0, |it| amounts[it].span.end);
    let end = |at: usize| amounts.get(at + 1).map_or(sentence.lower.len(), |it| it.span.start);
    let within = |from: usize, to: usize| {
        sentence.times.iter().filter(move |it| from <= it.span.start && it.span.end <= to)
    };
    let is_base = |at: usize| links::is_base(sentence.between(start(at), amounts[at].span.start));
    // The time that follows an amount at once is its own.
    let own: Vec<Option<&Time>> = (0..amounts.len()).map(|at| {
        within(amounts[at].span.end, end(at)).find(|it| !it.is_base || is_base(at)).filter(|it| {
            let gap = sentence.between(amounts[at].span.end, it.span.start);
            gap.split_whitespace().count() <= 9
                && !pattern!(r"[,;]|\b(?:and|but|while|driven|due|compared|after|with|as|that|which)\b").is_match(gap)
        })
    }).collect();
    let says_annual = |lower: &str| {
        pattern!(r"\bannual (?:revenue|sales|net|operating|profit)").is_match(lower)
            && !lower.contains("run")
    };
    // "And" goes on with the year of the sentence before.
    let before = || sentence.context.paragraph().trim_end().rsplit(". ").next().unwrap_or_default();
    let is_annual = says_annual(&sentence.lower)
        || sentence.lower.starts_with("and ") && says_annual(&before().to_lowercase());
    let is_quarterly = pattern!(r"\bquarterly (?:revenue|sales|profit)").is_match(&sentence.lower);
    let is_free =
        |time: &&Time| !time.is_base && own.iter().flatten().all(|it| it.span != time.span);
    let listed = respectively(sentence, amounts);
    let mut main: Option<When> = None;
    let (mut halves, mut half) = (Vec::new(), None);
    for at in 0..amounts.len() {
        let before = &sentence.lower[..amounts[at].span.start];
        let forecast = time::looks_ahead(before)
            || pattern!(r"^ (?:is|are) (?:expected|forecast|projected)")
                .is_match(sentence.after(amounts[at].span.end));
        let led = within(start(at), amounts[at].span.start).rfind(is_free);
        // "Grew 12% to $4 billion in 2025" dates both.
        let shared =
            (at + 1..amounts.len()).find(|&it| !is_base(it) && own[it].is_some()).filter(|&it| {
                figures[it].measure == figures[at].measure
                    && figures[it].change.is_some() != figures[at].change.is_some()
                    && (main.is_none() || forecast && !figures[at.saturating_sub(1)].forecast)
            });
        let named = listed.get(at).copied().or(own[at]).or(led).or(shared.and_then(|it| own[it]));
        let when = named.map(|it| it.when);
        half = named.map_or(half.filter(|_| !is_base(at)), |it| half_year(sentence, it));
        halves.push(half.clone());
        let turned = at > 0 && forecast && !figures[at - 1].forecast;
        let usual = || sentence.context.period(forecast).or(inherited.filter(|_| !forecast));
        let current = match main.filter(|_| !turned) {
            Some(When::At(period)) => Some(period),
            Some(_) => None,
            None => usual(),
        };
        let figure = &mut figures[at];
        let is_last_year = own[at].is_some_and(|it| it.span.of(&sentence.lower) == "last year");
        figure.period = match when {
            Some(When::At(_))
                if is_base(at)
                    && is_last_year
                    && current.is_some_and(|it| it.quarter.is_some()) =>
            {
                current.map(Period::year_before)
            }
            // "A fast start to 2025, with quarterly revenue of" dates the year, and not the figure.
            Some(When::At(period)) if is_quarterly && period.quarter.is_none() => {
                document_date.reported.filter(|it| it.year == period.year && it.quarter.is_some())
            }
            Some(When::At(period)) => Some(period),
            Some(When::YearBefore) => current.map(Period::year_before),
            Some(When::QuarterBefore) => current.and_then(Period::quarter_before),
            Some(When::Unknown) => None,
            None if is_base(at) => None,
            // A quarter's report gives an annual figure only for the year that it closes.
            None if is_annual && current.is_some_and(|it| it.quarter.is_some()) => {
                current.filter(|it| it.quarter == Some(4)).map(Period::whole_year)
            }
            None => current,
        };
        if !is_base(at) && when.is_some() {
            main = when;
        }
        let year = figure.period.filter(|it| !it.fiscal).map(|it| it.year);
        let is_to_come = year.zip(document_date.year).is_some_and(|(year, now)| year > now);
        let is_over = year.zip(document_date.year).is_some_and(|(year, now)| year + 1 < now);
        let is_deadline = own[at]
            .is_some_and(|it| sentence.lower[..it.span.start].ends_with("by "))
            && document_date.year.is_none()
            && !pattern!(r"\b(?:had|was|were|grew|reached|rose)\b").is_match(before);
        figure.forecast = is_to_come || (forecast || is_deadline) && !is_base(at) && !is_over;
    }
    for at in 0..amounts.len() {
        if figures[at].change.is_some() {
            let reach = within(amounts[at].span.end, end(at))
                .chain(within(start(at), amounts[at].span.start));
            stretch(sentence, &reach.collect::<Vec<_>>(), at, figures);
        }
    }
    for (figure, half) in figures.iter_mut().zip(halves) {
        if figure.metric == Metric::Other {
            (figure.period, figure.forecast) = (None, false);
        } else if let Some(half) = half.filter(|_| figure.period.is_none()) {
            figure.measure += &format!(" in {half}");
        }
    }
}

/// No period holds a half year, so it goes into the measure, in one spelling: "h1 2026".
fn half_year(sentence: &Sentence, time: &Time) -> Option<String> {
    let words = time.span.of(&sentence.lower);
    let found = pattern!(r"^(?:(first[ -]half|h1)|(?:second|back)[ -]half|h2)").captures(words)?;
    let is_first = found.get(1).is_some();
    let stated = inquest_document::periods::find(words).first().map(|it| it.0);
    // A call on the last quarter may mean either the year that closed or the next.
    let current =
        sentence.context.document_date.reported.filter(|it| it.quarter.is_some_and(|it| it < 4));
    let year = stated.or(current).map(|it| format!(" {}", it.whole_year()));
    Some(format!("h{}{}", if is_first { 1 } else { 2 }, year.unwrap_or_default().to_lowercase()))
}

/// The times of "5%, 6% and 7% in 2021, 2022 and 2023, respectively", one for each amount.
fn respectively<'a>(sentence: &'a Sentence, amounts: &[Amount]) -> Vec<&'a Time> {
    let is_list = sentence.lower.contains("respectively") && sentence.times.len() == amounts.len();
    sentence.times.iter().filter(|_| is_list).collect()
}

/// Sets the ends of a change over several years, from the times near it or the levels beside it.
fn stretch(sentence: &Sentence, times: &[&Time], at: usize, figures: &mut [Quantity]) {
    let period = |time: &Time| match time.when {
        When::At(period) => Some(period),
        _ => None,
    };
    let figure = &figures[at];
    let is_cagr = figure.change == Some(Change::Cagr);
    let pair = times.windows(2).find(|it| {
        spans_years(Span::new(it[0].span.end, it[1].span.start).of(&sentence.lower))
            && (it[0].is_base || is_cagr)
    });
    let levels = figures
        .iter()
        .filter(|it| it.change.is_none() && it.measure == figure.measure)
        .filter_map(|it| it.period);
    let base = times.iter().find(|it| it.is_base).and_then(|it| period(it));
    let (since, until) = match pair {
        Some(pair) => (period(pair[0]), period(pair[1])),
        None if is_cagr => {
            let until = levels.clone().chain(figure.period).max();
            (base.or(levels.min()), until)
        }
        None => (base, figure.period),
    };
    let forecast = figures.iter().any(|it| it.forecast && it.period == until);
    let now = sentence.context.document_date.year;
    let figure = &mut figures[at];
    let years = if is_cagr { 0 } else { 1 };
    figure.since = since.filter(|since| until.is_none_or(|until| since.year + years < until.year));
    figure.period = until;
    figure.forecast |=
        forecast || until.zip(now).is_some_and(|(until, now)| !until.fiscal && until.year > now);
}

fn spans_years(gap: &str) -> bool {
    matches!(gap.trim(), "to" | "and" | "through" | "until" | "-" | "–")
}
