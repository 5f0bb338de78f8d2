//! Whether a sentence is about the period that a question asks about.

use crate::read::view::{Candidate, View};
use inquest_common::regex;
use inquest_core::record::{Form, Span};
use inquest_document::periods::{self, Period};

/// In a table's row, the cell for the period that is asked about.
pub fn asked_cell(view: &View, row: Span) -> Option<Span> {
    let asked = view.ask.period.filter(|_| !view.ask.since)?;
    let mut cells = view.passage.document.dated_cells(row.start);
    cells.find(|it| it.0.when() == asked.when()).map(|it| it.1)
}

/// A sentence is about the period that it names, or else about its document's.
pub fn fits(view: &View, candidate: &Candidate) -> bool {
    let (ask, text) = (view.ask, candidate.text);
    let asked = ask.period.filter(|_| !ask.since);
    if asked.is_none() && ask.form != Form::Trend {
        return true;
    }
    if asked_cell(view, candidate.span).is_some() {
        return true;
    }
    let annual = regex!(
        r"(?i)\b(annual\w*|full[ -](fiscal )?year|(this|the|our) fiscal year|for the year|this year|(past|last) (12|twelve) months)\b"
    );
    let names_quarter =
        regex!(r"(?i)\bquarter").is_match(text) || !periods::quarters(text).is_empty();
    // "Annual revenue was … And cloud revenue was …": the second is annual too.
    let document = &view.passage.document.text;
    let paragraph = document[..candidate.span.start].rsplit('\n').next().unwrap_or_default();
    let heading = view.passage.document.heading(candidate.span.start).unwrap_or_default();
    let is_of_year =
        |context: &str| annual.is_match(context) && !context.to_lowercase().contains("quarter");
    // A quarter is compared with a quarter, so "up from $8 billion in fiscal 2021" is of a year.
    let from_year =
        regex!(r"(?i)\b(compared (to|with)|from)\b[^;]{0,60}\bin fiscal (year )?[0-9]{4}")
            .is_match(text);
    let is_annual =
        !names_quarter && (from_year || [text, paragraph, heading].into_iter().any(is_of_year));
    let own = view
        .period
        .map(|period| Period { quarter: period.quarter.filter(|_| !is_annual), ..period });
    let Some(asked) = asked else {
        // A series of quarters has no place for a year's total.
        return own == view.period;
    };
    let named: Vec<Period> = periods::find(text).into_iter().map(|it| it.0).collect();
    let is_asked = |period: &Period| (period.year, period.quarter) == (asked.year, asked.quarter);
    let quarters = periods::quarters(text);
    let names_other_quarter =
        !quarters.is_empty() && quarters.iter().all(|it| Some(it.0) != asked.quarter);
    // "Up from $2 billion in 2022" names a period only to compare with it.
    let compares = regex!(r"(?i)\b(compared|from|than|versus|since)\b").is_match(text);
    match own {
        _ if named.iter().any(is_asked) => true,
        _ if !named.is_empty() && !compares || names_other_quarter => false,
        Some(own) => is_asked(&own),
        None => {
            named.is_empty()
                && asked.quarter.is_none()
                && view.passage.document.meta.title.contains(&asked.year.to_string())
        }
    }
}
