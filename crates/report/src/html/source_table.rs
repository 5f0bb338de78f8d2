//! A quoted row among the other rows of its source's table, with the cells that were meant marked.

use crate::quotes::{Highlight, scale};
use inquest_core::record::{AnswerKind, Claim};
use inquest_core::state::State;
use inquest_document::structure::{Cell, Row};
use maud::{Markup, html};
use std::collections::BTreeSet;

/// A longer table is cut to this many rows around the quoted one.
const MAX_ROWS: usize = 40;

/// `text` is the source's. `None` unless the claim is in a table's row.
pub fn source_table(state: &State, claim: &Claim, text: &str) -> Option<Markup> {
    let (table, quoted) = state.sources.get(&claim.source)?.structure.row_at(claim.span.start)?;
    let at = table.rows.iter().position(|row| row.span == quoted.span)?;
    let end = table.rows.len().min((at + MAX_ROWS / 2).max(MAX_ROWS));
    let rows = &table.rows[end.saturating_sub(MAX_ROWS)..end];
    let columns = BTreeSet::from_iter(rows.iter().flat_map(|row| &row.cells).map(|it| it.column));
    if quoted.cells.is_empty() {
        return None;
    }
    let marked = marked_columns(state, claim, quoted, text);
    let has_labels = rows.iter().any(|row| !row.path.is_empty());
    // The table's own scale may not hold for every row, as with earnings per share.
    let meant = quoted.cells.iter().filter(|it| marked.is_empty() || marked.contains(&it.column));
    let scales = BTreeSet::from_iter(meant.filter_map(|it| scale(it, it.span.of(text))));
    let scales = Vec::from_iter(scales).join(", ");
    let row = |row: &Row| {
        let is_quoted = row.span == quoted.span;
        html! {
            tr.quoted[is_quoted] {
                @if has_labels {
                    th scope="row" {
                        @if let Some((label, above)) = row.path.split_last() {
                            @if !above.is_empty() { small { (above.join(": ")) } }
                            @if is_quoted && marked.is_empty() { mark { (label) } } @else { (label) }
                        }
                    }
                }
                @for column in &columns {
                    @let cell = row.cells.iter().find(|it| it.column == *column);
                    @let words = cell.map_or("", |it| it.span.of(text));
                    td.number[cell.is_some_and(|it| it.value.is_some())] {
                        @if is_quoted && marked.contains(column) { mark { (words) } } @else { (words) }
                    }
                }
            }
        }
    };
    Some(html! {
        @if let Some(caption) = &table.caption { p.muted { (caption) } }
        div.source-table tabindex="0" role="group" aria-label="The table in its source" {
            table {
                thead {
                    tr {
                        @if has_labels { th scope="col" { (table.stub.join(" ")) } }
                        @for &column in &columns {
                            th scope="col" { @if let Some(it) = table.columns.get(column) { (it.path.join(" ")) } }
                        }
                    }
                }
                tbody { @for it in rows { (row(it)) } }
            }
        }
        @if !scales.is_empty() { p.muted { "Marked: " (scales) "." } }
        @if rows.len() < table.rows.len() {
            p.muted { (rows.len()) " of the table's " (table.rows.len()) " rows." }
        }
    })
}

/// One row may give several values, such as both ends of a change.
fn marked_columns(state: &State, claim: &Claim, row: &Row, text: &str) -> BTreeSet<usize> {
    let cells: Vec<(&Cell, &str)> = row.cells.iter().map(|it| (it, it.span.of(text))).collect();
    let columns = |highlight: Highlight| {
        let marks = highlight.cells(&cells).into_iter().zip(&cells);
        Vec::from_iter(marks.filter(|it| it.0).map(|it| it.1.0.column))
    };
    let answers = state.subquestions().filter_map(|(sub, _)| state.answer(sub.id));
    let mut marked = BTreeSet::new();
    for answer in answers.filter(|it| it.claims.contains(&claim.id)) {
        let items = Vec::from_iter(answer.items.iter().filter(|it| it.claims.contains(&claim.id)));
        for item in &items {
            marked.extend(columns(Highlight::of(claim, Some(&item.text), None)));
        }
        if items.is_empty() && matches!(answer.kind, AnswerKind::Span | AnswerKind::Amount) {
            marked.extend(columns(Highlight::of(claim, Some(&answer.text), answer.value)));
        }
    }
    if marked.is_empty() {
        marked.extend(columns(Highlight::of(claim, None, None)));
    }
    marked
}
