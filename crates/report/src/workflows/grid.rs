//! A grid: the table, with a citation in each cell, and what is known of the empty ones.

use super::search;
use super::wording::Wording;
use crate::blocks::{Block, Line, Page};
use crate::cells::{self, status};
use crate::composer::Composer;
use crate::grid::first_column;
use crate::phrases::verb;
use inquest_common::text::{count, grouped};
use inquest_core::record::{Decision, Subquestion};
use inquest_core::state::{Cell, CellOutcome, State};
use std::collections::BTreeSet;

/// A larger grid leaves its notes on single cells to the workbook and the JSON.
const MAX_NOTES: usize = 40;

pub const WORDING: Wording = Wording {
    title: |report| {
        report.blocks.push(Block::Title(Line::new().text(&report.state.start.question)));
    },
    body,
    progress,
    result,
    ..search::WORDING
};

fn body(report: &mut Composer) {
    let state = report.state;
    let (rows, columns) = (state.grid_rows(), state.grid().map_or(&[][..], |it| &it.columns));
    report.paragraph(Line::new().text(lead(state)));
    let (mut table, mut workings, mut gaps) = (Vec::new(), Vec::new(), Vec::new());
    let mut checks = Vec::new();
    for row in &rows {
        let mut name = Line::new().text(crate::grid::row_name(state, row));
        if let Some(source) = row.source {
            name = name.text(" ").with(report.cite(source));
        }
        let mut lines = vec![name];
        for (cell, column) in row.cells.iter().map(|it| state.cell(it)).zip(columns) {
            let note = |text: &str| {
                Line::new().strong(format!("{}, {column}:", row.name)).text(format!(" {text}"))
            };
            let is_news = cell.is_corrected() || cell.check.is_some_and(|it| !it.note.is_empty());
            checks.extend(cells::checked_line(&cell).filter(|_| is_news).as_deref().map(note));
            match cell.machine {
                _ if cell.is_corrected() => {}
                CellOutcome::Answered(answer) => {
                    workings.extend(answer.working.as_deref().map(note))
                }
                CellOutcome::NotFound(missing) => gaps.extend(missing.map(note)),
                CellOutcome::NotSearched => {}
            }
            lines.push(self::cell(report, &cell));
        }
        table.push(lines);
    }
    if !table.is_empty() {
        let head = [first_column(state).to_string()].into_iter().chain(columns.iter().cloned());
        report.blocks.push(Block::Table(head.collect(), table));
    }
    report.warnings_of_run();
    report.failures();
    notes(report, "Corrections and notes", checks);
    notes(report, "Not found", gaps);
    notes(report, "Working", workings);
    report.stop_line();
}

fn cell(report: &mut Composer, cell: &Cell) -> Line {
    let cites = cell.cited().map(|answer| report.cites_for(answer)).unwrap_or_default();
    let line = Line::new().text(cells::text(cell)).then(cites);
    if cell.check.is_some() { line.text(format!(" ({})", status(cell))) } else { line }
}

fn notes(report: &mut Composer, heading: &str, mut notes: Vec<Line>) {
    if notes.is_empty() {
        return;
    }
    report.heading(2, heading);
    let rest = notes.len().saturating_sub(MAX_NOTES);
    notes.truncate(MAX_NOTES);
    if rest > 0 {
        let command = format!("inquest report {} -o grid.xlsx", report.state.short_id());
        let line = Line::new().text(format!("For {} more: ", grouped(rest)));
        notes.push(line.command(command, Page::Table, "open the table's cells"));
    }
    report.bullets(notes);
}

fn lead(state: &State) -> String {
    let cells = state.cells();
    if cells.is_empty() {
        return "The grid has no rows: no source that was read is relevant.".into();
    }
    let number = |wanted| cells.iter().filter(|it| status(it) == wanted).count();
    let others = ["probably", "not found", "not searched"].into_iter().filter_map(|status| {
        let number = Some(number(status)).filter(|&it| it > 0)?;
        let (is, number) = (verb(number, "is", "are"), grouped(number));
        Some(format!(" {number} {is} marked “{status}”."))
    });
    let lead = format!("{}.{}", result(state), String::from_iter(others));
    let people = BTreeSet::from_iter(cells.iter().filter_map(|it| Some(it.check?.by.as_str())));
    if people.is_empty() {
        return lead;
    }
    format!("{lead} Checked by {}: {}", Vec::from_iter(people).join(", "), cells::progress(state))
}

fn result(state: &State) -> String {
    answered(state, |cell| state.cell(cell).value().is_some())
}

fn progress(state: &State, decision: &Decision) -> String {
    answered(state, |cell| {
        let attempt = crate::gist::attempt_after(state, cell.id, decision.round);
        attempt.and_then(|it| crate::gist::given(state, it)).is_some()
    })
}

fn answered(state: &State, is_answered: impl Fn(&Subquestion) -> bool) -> String {
    let cells = state.grid_cells();
    let answered = cells.iter().filter(|it| is_answered(it)).count();
    format!("{} of {} answered", grouped(answered), count(cells.len(), "cell"))
}
