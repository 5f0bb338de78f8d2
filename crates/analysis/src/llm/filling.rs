//! A model's cells in a market brief's tables. They fill what code left empty or could only
//! quote, and never take the place of a figure.

use super::exhibits::lean;
use crate::companies::market::CUES;
use inquest_core::record::*;
use inquest_core::state::State;
use serde_json::{Value, json};

const NOTE: &str = "The model worded the entries that are neither quotes nor bare figures, and each was checked against its quotes.";

fn has_figure(items: &[CellItem]) -> bool {
    items.iter().any(|it| it.value.is_some() && !it.is_written)
}

fn blanks<'a>(state: &'a State, title: &'a str) -> impl Iterator<Item = &'a String> {
    state.digest.blanks.iter().filter(move |it| it.table == title).flat_map(|it| &it.labels)
}

/// The tables that no evidence was found for.
fn absent(state: &State) -> impl Iterator<Item = &String> {
    blanks(state, "")
}

/// A part's tables as a writer is shown them: the quotes in each cell that it may word.
pub(super) fn forms(state: &State, part: SubId) -> Vec<Value> {
    let form = |table: &Table| {
        let mut open = Vec::new();
        for Row { name, cells } in &table.rows {
            for (items, column) in
                cells.iter().zip(&table.columns[1..]).filter(|it| !has_figure(it.0))
            {
                let claims = Vec::from_iter(items.iter().map(|it| it.claim));
                open.push(json!({ "row": name, "column": column, "claims": claims }));
            }
        }
        let lacks = Vec::from_iter(blanks(state, &table.title));
        let is_framework = table.rows.iter().all(|it| is_category(state, &it.name));
        let is_open = !open.is_empty() && (is_framework || table.layout == Layout::Columns);
        is_open.then(|| lean(json!({ "title": table.title, "cells": open, "lacks": lacks })))
    };
    state.tables.iter().filter(|it| it.subquestion == Some(part)).filter_map(form).collect()
}

fn same<'a>(mut names: impl Iterator<Item = &'a String>, given: &str) -> Option<String> {
    names.find(|it| it.eq_ignore_ascii_case(given)).cloned()
}

/// The title of the brief's own table, if this is one.
pub(super) fn title(state: &State, given: &str) -> Option<String> {
    state.market_scope()?;
    same(state.tables.iter().map(|it| &it.title).chain(absent(state)), given)
}

/// A row or a column of the brief's own table, or of a framework, if this is one.
pub(super) fn header(state: &State, title: &str, given: &str) -> Option<String> {
    state.market_scope()?;
    let tables = state.tables.iter().filter(|it| it.title == title);
    let own = tables.flat_map(|it| it.rows.iter().map(|row| &row.name).chain(&it.columns));
    let known = same(own.chain(CUES.cells.iter().map(|it| &it.name)), given);
    known.or_else(|| is_category(state, given).then(|| given.into()))
}

/// Whether a header is a heading of a framework, such as "Rivalry". It sorts statements, and no
/// source is expected to use the word.
pub(super) fn is_category(state: &State, header: &str) -> bool {
    state.market_scope().is_some() && CUES.is_category(header)
}

/// The brief's tables and what they lack, with the cells that the model wrote.
pub fn filled(state: &State, prose: &Prose) -> Tables {
    let (mut tables, mut digest) = (state.tables.clone(), state.digest.clone());
    for block in prose.blocks() {
        let TextBlock::Table(written) = block else { continue };
        match tables.iter_mut().find(|it| written.fills && it.title == written.title) {
            Some(table) => {
                written.cells.iter().for_each(|cell| fill(state, table, cell));
                let names = written.cells.iter().flat_map(|it| [&it.row, &it.column]);
                names.for_each(|name| digest.mark_found(&written.title, name));
            }
            None => digest.mark_found("", &written.title),
        }
    }
    Tables { tables, digest }
}

fn fill(state: &State, table: &mut Table, cell: &WrittenCell) {
    let width = table.columns.len() - 1;
    // A table of one column may be filled without naming it.
    let only = (width == 1 && (cell.column.is_empty() || table.columns[1].is_empty())).then_some(0);
    let column = only.or_else(|| table.columns[1..].iter().position(|it| *it == cell.column));
    let column = column.unwrap_or_else(|| {
        table.columns.push(cell.column.clone());
        table.rows.iter_mut().for_each(|row| row.cells.push(Vec::new()));
        width
    });
    let row = table.rows.iter().position(|it| it.name == cell.row).unwrap_or_else(|| {
        let cells = vec![Vec::new(); table.columns.len() - 1];
        table.rows.push(Row { name: cell.row.clone(), cells });
        table.rows.len() - 1
    });
    let items = &mut table.rows[row].cells[column];
    if has_figure(items) {
        return;
    }
    let is_against = |id| state.claim(id).is_some_and(|it| it.stance == Stance::Contradiction);
    items.retain(|it| it.is_written || is_against(it.claim));
    let item = |&claim| CellItem { claim, value: Some(cell.value.text.clone()), is_written: true };
    items.extend(cell.value.claims.iter().map(item));
    let note = table.note.get_or_insert_default();
    if !note.contains(NOTE) {
        *note = format!("{note} {NOTE}").trim().into();
    }
}
