//! Checks a model's value for a cell against its quotes. The cell gets the source's words, and
//! an amount is read from the source by code, with its scale.

use super::OpenCell;
use crate::Passage;
use crate::citation_check::Support;
use crate::grid::StudyColumn;
use crate::llm::exhibits::sanitized;
use crate::llm::studies::paper::{self, Refusal};
use crate::llm::studies::profile;
use crate::question::statement;
use inquest_common::text::{grouped, one_line};
use inquest_core::record::*;
use inquest_document::{amounts, words};
use inquest_inference::Models;

const MAX_QUOTES: usize = 4;

/// A quote, and the passage whose source holds it.
type Located<'a> = (&'a Passage, Span);

/// Blocks.
pub fn check(
    models: Option<&Models>,
    cell: &OpenCell,
    value: &str,
    quotes: &[String],
) -> Result<(Answer, Vec<Reading>), Refusal> {
    let located = quotes.iter().take(MAX_QUOTES).map(|it| locate(cell, it));
    let mut located = located.collect::<Result<Vec<_>, _>>()?;
    let Some(&(passage, span)) = located.first() else {
        return Err(Refusal::new(value, "came with no quote"));
    };
    let (document, quote) = (&*passage.document, span.of(&passage.document.text));
    let lacks = || Refusal::new(quote, format!("does not give “{value}”"));
    let kind = cell.topic.question.as_ref().map(|it| it.kind);
    let answer = match (cell.column, kind) {
        (Some(StudyColumn::Design), _) => {
            let design = profile::design(document, value, quote)?.ok_or_else(lacks)?;
            in_words(AnswerKind::Span, design.value.name().into())
        }
        (Some(StudyColumn::Participants), _) => {
            let count = profile::count(document, value, quote)?.ok_or_else(lacks)?.value;
            participants(count, value, quote)
        }
        (None, Some(AnswerKind::Verdict)) => {
            let said = value.trim().trim_end_matches('.').to_lowercase();
            let support = paper::support(models, document, &[span], &statement(&cell.topic.ask));
            match (said.as_str(), support) {
                ("yes", Support::Supported) | ("no", Support::Contradicted(_)) => {}
                _ => return Err(lacks()),
            }
            in_words(AnswerKind::Verdict, said)
        }
        (None, Some(AnswerKind::Amount)) => {
            amount(cell, document, span, value).ok_or_else(lacks)?
        }
        _ => {
            let parts = value.split(';').filter(|it| !it.trim().is_empty());
            let parts = parts.map(|part| located.iter().find_map(|it| phrase(it, part)));
            let text = parts.collect::<Option<Vec<_>>>().ok_or_else(lacks)?.join("; ");
            in_words(AnswerKind::Span, sanitized(&text).ok_or_else(lacks)?)
        }
    };
    // A quote that gives no part of the value is no evidence for it.
    let is_used =
        |it: &Located| it.1 == span || value.split(';').any(|part| phrase(it, part).is_some());
    located.retain(is_used);
    let reading = |(it, passage): Located| Reading { passage, ..it.reading.clone() };
    Ok((answer, located.into_iter().map(reading).collect()))
}

fn locate<'a>(cell: &'a OpenCell, quote: &str) -> Result<Located<'a>, Refusal> {
    let find =
        |it: &'a Passage| Some((it, paper::locate(&it.document, it.reading.passage, quote).ok()?));
    let is_shown = |(it, span): &Located| it.reading.passage.contains(span.start);
    let found = Vec::from_iter(cell.passages.iter().filter_map(find));
    let best = found.iter().copied().find(is_shown).or(found.first().copied());
    best.ok_or_else(|| Refusal::new(quote, "is not in it"))
}

fn in_words(kind: AnswerKind, text: String) -> Answer {
    Answer { kind, text, ..Answer::default() }
}

fn participants(count: u64, said: &str, quote: &str) -> Answer {
    let noun = said.split_whitespace().last().filter(|it| it.chars().all(char::is_alphabetic));
    let unit = noun.filter(|it| paper::has_phrase(quote, it) && profile::counts(it).is_empty());
    let text = grouped(count as usize) + &unit.map(|it| format!(" {it}")).unwrap_or_default();
    let is_sum = !profile::counts(quote).contains(&count);
    Answer {
        value: Some(count as f64),
        unit: unit.map(String::from),
        working: is_sum.then(|| "The sum of the groups in its quote.".into()),
        ..in_words(AnswerKind::Amount, text)
    }
}

/// The quote's own words for a value, widened so that no amount loses its scale or unit.
fn phrase((passage, span): &Located, value: &str) -> Option<String> {
    let quote = span.of(&passage.document.text);
    let sought = Vec::from_iter(words::spans(value).map(|it| words::fold(it.of(value))));
    let spans = Vec::from_iter(words::spans(quote));
    let is_it =
        |run: &&[Span]| run.iter().map(|it| words::fold(it.of(quote))).eq(sought.iter().cloned());
    let run = spans.windows(sought.len().max(1)).find(is_it)?;
    let found = Span::new(run.first()?.start, run.last()?.end);
    let touched = amounts::find(quote).into_iter().map(|it| it.span);
    let touched = touched.filter(|it| it.start < found.end && found.start < it.end);
    let all = touched.fold(found, |a, b| Span::new(a.start.min(b.start), a.end.max(b.end)));
    // A figure in a table has its scale elsewhere.
    let row = passage.document.structure.row_at(span.start).into_iter().flat_map(|it| &it.1.cells);
    let mut scaled = row.filter(|it| it.value.as_ref().is_some_and(|it| it.scale.is_some()));
    if scaled.any(|it| it.span.start < span.start + all.end && span.start + all.start < it.span.end)
    {
        return None;
    }
    let text = all.of(quote);
    let is_open = text.matches('(').count() > text.matches(')').count();
    Some(one_line(text) + if is_open && quote[all.end..].starts_with(')') { ")" } else { "" })
}

fn amount(cell: &OpenCell, document: &Document, span: Span, said: &str) -> Option<Answer> {
    let number = amounts::find(said).first()?.number;
    let Some((table, row)) = document.structure.row_at(span.start) else {
        let quote = span.of(&document.text);
        let found = amounts::find(quote).into_iter().find(|it| it.number == number)?;
        let sign =
            if found.is_negative && !found.span.of(quote).starts_with('(') { "−" } else { "" };
        let text = format!("{sign}{}", one_line(found.span.of(quote)));
        let unit = found.currency.or(found.unit).map(String::from);
        return Some(Answer {
            value: Some(found.value()),
            unit,
            ..in_words(AnswerKind::Amount, text)
        });
    };
    let (own, value) = row.cells.iter().find_map(|it| {
        Some((it, it.value.as_ref().filter(|value| value.number.abs() == number)?))
    })?;
    let years = |text: &str| {
        let runs = text.split(|c: char| !c.is_ascii_digit()).filter(|it| it.len() == 4);
        Vec::from_iter(runs.map(String::from))
    };
    let header = table.columns.get(own.column).map(|it| it.path.join(", ")).unwrap_or_default();
    let asked = years(cell.topic.question.as_ref()?.period.as_deref().unwrap_or_default());
    let given = years(&header);
    if !asked.is_empty() && !given.is_empty() && !asked.iter().any(|it| given.contains(it)) {
        return None;
    }
    let scales = [(1e3, " thousand"), (1e6, " million"), (1e9, " billion")];
    let scale = match value.scale {
        Some(scale) => scales.iter().find(|it| it.0 == scale)?.1,
        None => "",
    };
    let text = one_line(own.span.of(&document.text)) + scale;
    Some(Answer {
        value: Some(value.amount()),
        unit: value.unit.clone(),
        working: (!header.is_empty()).then(|| format!("From the column “{header}”.")),
        ..in_words(AnswerKind::Amount, text)
    })
}
