//! Finds a model's figure in a passage. Its scale, sign and unit are the source's.

use super::shared_evidence::Entry;
use crate::companies::formula::written;
use crate::llm::exhibits;
use inquest_common::regex;
use inquest_core::arithmetic::POINTS;
use inquest_core::record::*;
use inquest_document::amounts::{self, Amount};
use inquest_document::periods;

#[derive(Clone)]
pub struct Located {
    pub operand: Operand,
    /// The power of ten that it is printed in.
    pub scale: f64,
    /// What its source says that it is: the company, the row and the column.
    pub label: String,
    /// The year of its column.
    pub year: Option<u16>,
    pub cite: CitedQuote,
}

pub fn years(text: &str) -> Vec<u16> {
    periods::find(text).into_iter().chain(periods::years(text)).map(|it| it.0.year).collect()
}

/// The sentences and rows of an entry, those that the model quoted first.
pub fn sentences(entry: &Entry) -> Vec<Span> {
    let document = &entry.passage.document;
    let passage = entry.passage.reading.passage;
    let offers = entry.quotes.values().flatten();
    let quoted =
        offers.filter_map(|it| crate::citation_check::locate(&document.text, passage, &it.text));
    let quoted = Vec::from_iter(quoted);
    let mut all = document.sentences(passage);
    all.retain(|it| !crate::citation_check::is_planted(&document.text, *it));
    all.sort_by_key(|it| !quoted.iter().any(|own| own.start < it.end && it.start < own.end));
    all
}

pub fn cite(entry: &Entry, span: Span, value: Option<String>) -> CitedQuote {
    let quote = Quote { value, ..Quote::new(span, Stance::Support, 1.0) };
    CitedQuote { reading: entry.passage.reading.clone(), quote }
}

/// Where several cells hold it, one in a column for one of `years` is taken.
pub fn locate(entry: &Entry, words: &str, years: &[u16]) -> Option<Located> {
    let said = *amounts::find(words).first()?;
    let all = sentences(entry).into_iter().flat_map(|span| figures(entry, span));
    let mut found = Vec::from_iter(all.filter(|it| is_meant(&said, it)));
    found.sort_by_key(|it| it.year.is_some_and(|year| !years.contains(&year)));
    found.into_iter().next()
}

/// The model may leave the scale and the unit off, and may not change them.
fn is_meant(said: &Amount, found: &Located) -> bool {
    let is_near = |a: f64, b: f64| (a - b).abs() <= 1e-9 * a.abs();
    let size = found.operand.value.abs();
    let is_printed = said.scale.is_none() && is_near(said.number * found.scale, size);
    (is_printed || is_near(said.value().abs(), size))
        && (unit(said).is_empty() || unit(said) == found.operand.unit)
}

fn unit(amount: &Amount) -> &'static str {
    match amount.currency.or(amount.unit) {
        Some("point") => POINTS,
        unit => unit.unwrap_or_default(),
    }
}

fn figures(entry: &Entry, sentence: Span) -> Vec<Located> {
    let document = &entry.passage.document;
    let owner = match &document.meta.filing {
        Some(filing) => filing.company.clone(),
        None => exhibits::title(&document.meta),
    };
    let Some((table, row)) = document.structure.row_at(sentence.start) else {
        let period =
            Period::of(&document.meta).filter(|_| years(sentence.of(&document.text)).is_empty());
        let label = format!("{owner}{}", String::from_iter(period.map(|it| format!(", {it}"))));
        return in_prose(entry, sentence, sentence, &label);
    };
    let dated = Vec::from_iter(document.dated_cells(sentence.start));
    let mut all = Vec::new();
    for cell in &row.cells {
        let period = dated.iter().find(|it| it.1 == cell.span).map(|it| it.0);
        let headers =
            table.columns.get(cell.column).map(|it| it.path.join(" ")).unwrap_or_default();
        // With no header, the row may be of another year than the filing, as debts due are.
        let period = period.filter(|_| !headers.is_empty());
        let year = period.map(|it| it.year);
        // A company may name its year for another than the one that it ends in.
        let own = period.filter(|it| !years(&headers).contains(&it.year));
        let own = String::from_iter(own.map(|it| format!(" ({it})")));
        let name = row.path.join(": ");
        let label = match document.heading(sentence.start).filter(|_| headers.is_empty()) {
            Some(heading) => format!("{owner}: {heading}: {name}"),
            None => format!("{owner}: {name}, {headers}{own}").trim_matches([':', ',', ' ']).into(),
        };
        let Some(value) = &cell.value else {
            all.extend(in_prose(entry, sentence, cell.span, &label));
            continue;
        };
        let (scale, unit) = (value.scale.unwrap_or(1.0), value.unit.clone().unwrap_or_default());
        let text = written(value.amount(), &unit, scale, None);
        let cite = cite(entry, sentence, Some(cell.span.of(&document.text).into()));
        all.push(Located {
            operand: Operand { value: value.amount(), unit, text },
            scale,
            label,
            year,
            cite,
        });
    }
    all
}

fn in_prose(entry: &Entry, sentence: Span, within: Span, label: &str) -> Vec<Located> {
    let text = within.of(&entry.passage.document.text);
    let bound = regex!(
        r"(?i)\b(?:(?:more|less|fewer) than|at (?:least|most)|up to|over|under|about|around|approximately|roughly|nearly|almost) $"
    );
    let located = |amount: Amount| {
        let words = amount.span.of(text);
        let bound = bound.find(&text[..amount.span.start]).map_or("", |it| it.as_str());
        let sign = if amount.is_negative && !words.contains(['-', '−', '(']) { "-" } else { "" };
        let text = format!("{}{sign}{words}", bound.to_lowercase());
        Located {
            operand: Operand { value: amount.value(), unit: unit(&amount).into(), text },
            scale: amount.scale.unwrap_or(1.0),
            label: label.into(),
            year: None,
            cite: cite(entry, sentence, Some(words.into())),
        }
    };
    amounts::find(text).into_iter().map(located).collect()
}
