//! A filing's facts as a document: a table with a row for each measure, and a tag for each cell.

use super::facts::{self, Filer, Report};
use crate::Found;
use inquest_common::text::one_line;
use inquest_core::measures::Measures;
use inquest_document::structure::{Cell, CellValue, Column, Fact, ReportingPeriod, Row, Table};
use inquest_document::{Document, Filing, Meta, Span, Structure, firms, words};
use std::sync::Arc;
use url::Url;

/// Its passage is the row of the measure at `wanted`.
pub fn of(
    measures: &Measures,
    filer: &Filer,
    report: &Report,
    wanted: usize,
    archive: &Url,
    score: f64,
) -> Option<Found> {
    let (mut text, mut table, mut tags, mut passage) =
        (String::new(), Table::default(), Vec::new(), None);
    for facts in report.facts.chunk_by(|a, b| a.measure == b.measure) {
        let label = words::capital(&one_line(&measures.all().get(facts[0].measure)?.name));
        text += if text.is_empty() { "" } else { "\n\n" };
        let (start, mut cells) = (text.len(), Vec::new());
        text += &label;
        for fact in facts {
            let (column, (printed, scale)) = (Column { path: vec![header(fact)] }, amount(fact));
            text.extend([
                if cells.is_empty() { " — " } else { "; " },
                &column.path[0],
                ": ",
                &printed,
            ]);
            if !table.columns.contains(&column) {
                table.columns.push(column.clone());
            }
            let span = Span::new(text.len() - printed.len(), text.len());
            let period =
                ReportingPeriod { end: fact.end.to_string(), months: fact.months, quarter: None };
            let factor = 10f64.powi(scale);
            let value = CellValue {
                number: fact.value / factor,
                scale: (scale > 0).then_some(factor),
                unit: fact.unit.split('/').next().map(String::from),
                period: Some(period.clone()),
            };
            let column = table.columns.iter().position(|it| *it == column)?;
            cells.push(Cell { span, column, value: Some(value) });
            let (concept, unit) = (fact.concept.clone(), fact.unit.clone());
            tags.push(Fact {
                span,
                concept,
                value: fact.value,
                scale,
                unit,
                period,
                dimensions: Vec::new(),
            });
        }
        text.push('.');
        let span = Span::new(start, text.len());
        passage = passage.or((facts[0].measure == wanted).then_some(span));
        table.rows.push(Row { span, path: vec![label], cells });
    }
    table.span = Span::new(0, text.len());
    let structure =
        Arc::new(Structure { tables: vec![table], facts: tags, ..Structure::default() });
    let document =
        Document { meta: meta(filer, report, archive), text, structure, marks: Vec::new() };
    Some(Found { document: Arc::new(document), passage: passage?, score })
}

fn meta(filer: &Filer, report: &Report, archive: &Url) -> Meta {
    let (cik, name) = (filer.cik, one_line(&filer.name));
    let filing = Filing {
        company: firms::firm(&name),
        ticker: None,
        form: one_line(&report.form),
        period: Some(report.period),
        period_end: Some(report.end.to_string()),
    };
    let accession = report.accession.replace(|c: char| !c.is_ascii_alphanumeric(), "");
    Meta {
        key: format!("CIK{cik:010}/{accession}"),
        title: format!("{} (XBRL data)", filing.title()),
        published: Some(report.filed.to_string()),
        publisher: Some(name).filter(|it| !it.is_empty()),
        url: Some(format!("{}/{cik}/{accession}/", archive.as_str().trim_end_matches('/'))),
        filing: Some(filing),
        ..Meta::default()
    }
}

fn header(fact: &facts::Fact) -> String {
    let facts::Fact { period, end, .. } = fact;
    match fact.months {
        None => format!("{period}, at {end}"),
        Some(3 | 12) => format!("{period}, ended {end}"),
        Some(months) => format!("{period}, {months} months ended {end}"),
    }
}

/// Exactly as filed: in millions only if that loses nothing. Also gives the power of ten.
fn amount(fact: &facts::Fact) -> (String, i32) {
    let (size, sign) = (fact.value.abs(), if fact.value < 0.0 { "-" } else { "" });
    let (size, scale, word) =
        if size >= 1e6 && size % 1e6 == 0.0 { (size / 1e6, 6, " million") } else { (size, 0, "") };
    let mut digits = size.to_string();
    let whole = digits.find('.').unwrap_or(digits.len());
    for at in (1..whole).rev().filter(|at| (whole - at) % 3 == 0) {
        digits.insert(at, ',');
    }
    let printed = match fact.unit.split('/').next().unwrap_or_default() {
        "USD" => format!("{sign}${digits}{word}"),
        "shares" => format!("{sign}{digits}{word}"),
        currency => format!("{sign}{currency} {digits}{word}"),
    };
    (printed, scale)
}
