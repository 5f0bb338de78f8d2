//! A grid's cells, as its report, its JSON and its spreadsheets all give them.

use crate::json::answer_json;
use inquest_core::record::{Answer, AnswerKind, Claim, Subquestion};
use inquest_core::state::{CellOutcome, GridRow, State};
use serde_json::{Value, json};

/// The heading of the column that says which run made a spreadsheet.
pub const RUN_COLUMN: &str = "Inquest run";

pub fn json(state: &State) -> Value {
    let Some(grid) = state.grid() else { return Value::Null };
    let row = |row: &GridRow| {
        let each = |of: &dyn Fn(&Subquestion) -> Value| {
            Value::from_iter(row.cells.iter().map(|it| of(it)))
        };
        json!({
            "name": row.name,
            "source": row.source,
            "cells": each(&|cell| state.answer(cell.id).map_or(Value::Null, answer_json)),
            "status": each(&|cell| status(state.cell_outcome(cell)).into()),
            "subquestions": each(&|cell| json!(cell.id)),
        })
    };
    json!({ "columns": grid.columns, "rows": Value::from_iter(state.grid_rows().iter().map(row)) })
}

pub fn status(outcome: CellOutcome) -> &'static str {
    match outcome {
        CellOutcome::Answered(answer) if answer.is_sure() => "sure",
        CellOutcome::Answered(_) => "probably",
        CellOutcome::NotFound(_) => "not found",
        CellOutcome::NotSearched => "not searched",
    }
}

pub fn first_column(state: &State) -> &'static str {
    if state.grid().is_some_and(|grid| grid.rows.is_empty()) { "Source" } else { "Name" }
}

/// An answer on one line.
pub fn cell_text(answer: &Answer) -> String {
    Vec::from_iter(answer.text.lines().filter(|line| !line.trim().is_empty())).join("; ")
}

/// An amount's value and unit.
pub fn number(answer: &Answer) -> Option<(f64, &str)> {
    let value = answer.value.filter(|it| answer.kind == AnswerKind::Amount && it.is_finite())?;
    Some((value, answer.unit.as_deref().unwrap_or_default()))
}

pub fn claims<'a>(state: &'a State, answer: &'a Answer) -> impl Iterator<Item = &'a Claim> {
    answer.claims.iter().filter_map(|&id| state.claim(id))
}

pub fn source_name<'a>(state: &'a State, claim: &Claim) -> &'a str {
    state.sources.get(&claim.source).map_or("", |source| source.label())
}
