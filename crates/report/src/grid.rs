//! A grid's JSON, and what its report and its spreadsheets share.

use crate::cells::status;
use crate::json::answer_json;
use crate::sources::marked_name;
use inquest_core::record::{Answer, AnswerKind, CellValue, Claim};
use inquest_core::state::{Cell, GridRow, State};
use serde_json::{Value, json};

/// The heading of the column that says which run made a spreadsheet.
pub const RUN_COLUMN: &str = "Inquest run";

pub fn json(state: &State) -> Value {
    let Some(grid) = state.grid() else { return Value::Null };
    let row = |row: &GridRow| {
        let each = |of: fn(&Cell) -> Value| {
            Value::from_iter(row.cells.iter().map(|it| of(&state.cell(it))))
        };
        json!({
            "name": row.name,
            "source": row.source,
            "cells": each(value_json),
            "status": each(|cell| status(cell).into()),
            "checks": each(check_json),
            "subquestions": each(|cell| json!(cell.sub.id)),
        })
    };
    json!({
        "columns": grid.columns,
        "rows": Value::from_iter(state.grid_rows().iter().map(row)),
        "review": grid.review,
        "unchecked": state.cells().iter().filter(|it| it.check.is_none()).count(),
    })
}

/// A person's value has an answer's fields, but no claims and no confidence.
fn value_json(cell: &Cell) -> Value {
    let typed = |CellValue { text, number, unit }| {
        let kind = if number.is_some() { AnswerKind::Amount } else { AnswerKind::Span };
        let mut fields =
            answer_json(&Answer { kind, text, value: number, unit, ..Answer::default() });
        fields["confidence"] = Value::Null;
        fields
    };
    cell.cited().map(answer_json).or_else(|| cell.value().map(typed)).unwrap_or_default()
}

fn check_json(cell: &Cell) -> Value {
    let machine = cell.machine_answer().map(answer_json);
    cell.check.map_or(
        Value::Null,
        |check| json!({ "by": check.by, "note": check.note, "at": check.at, "machine": machine }),
    )
}

pub fn first_column(state: &State) -> &'static str {
    if state.grid().is_some_and(|grid| grid.rows.is_empty()) { "Source" } else { "Name" }
}

pub fn claims<'a>(state: &'a State, answer: Option<&Answer>) -> Vec<&'a Claim> {
    answer.iter().flat_map(|it| &it.claims).filter_map(|&id| state.claim(id)).collect()
}

pub fn row_name(state: &State, row: &GridRow) -> String {
    row.source.map_or(row.name.into(), |source| marked_name(state, source, row.name))
}

pub fn source_name(state: &State, claim: &Claim) -> String {
    let title = state.sources.get(&claim.source).map_or("", |source| source.label());
    marked_name(state, &claim.source, title)
}
