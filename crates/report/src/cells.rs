//! The words for a grid's cell and a person's check of it, which every view shares.

use inquest_common::text::{count, grouped};
use inquest_core::record::*;
use inquest_core::state::{Cell, CellOutcome, State};
use std::borrow::Cow;

/// Stands in a cell that a person has found to be rightly empty.
pub const NO_VALUE: &str = "no value";

pub fn status(cell: &Cell) -> &'static str {
    match cell.machine {
        _ if cell.is_corrected() => "corrected",
        _ if cell.check.is_some() => "confirmed",
        CellOutcome::Answered(answer) if answer.is_sure() => "sure",
        CellOutcome::Answered(_) => "probably",
        CellOutcome::NotFound(_) => "not found",
        CellOutcome::NotSearched => "not searched",
    }
}

/// What a table has in the cell, apart from the mark of a check.
pub fn text(cell: &Cell) -> String {
    match (cell.value(), status(cell)) {
        (Some(value), "probably") => format!("probably {}", value.text),
        (Some(value), _) => value.text,
        (None, _) if cell.check.is_some() => NO_VALUE.into(),
        (None, status) => status.into(),
    }
}

/// Its row and its column.
pub fn label(state: &State, cell: &Cell) -> String {
    cell.sub.topic.cell.as_ref().map_or(String::new(), |it| place(state, it))
}

fn place(state: &State, cell: &GridCell) -> String {
    format!("{}, {}", cell.row, state.column_of(cell))
}

fn quoted(value: Option<&CellValue>) -> String {
    value.map_or(NO_VALUE.into(), |it| format!("“{}”", it.text))
}

fn note(check: &CellCheck) -> String {
    if check.note.is_empty() { String::new() } else { format!(" Note: {}", check.note) }
}

/// Who checked it, and what the machine had if that differs.
pub fn checked_line(cell: &Cell) -> Option<String> {
    let check = cell.check?;
    if !cell.is_corrected() {
        return Some(format!("Confirmed by {}.{}", check.by, note(check)));
    }
    let [person, machine] = [cell.value(), cell.machine_answer().map(CellValue::of)];
    let [person, machine] = [person, machine].map(|it| quoted(it.as_ref()));
    Some(format!(
        "Corrected by {} to {person}. The machine had {machine}.{}",
        check.by,
        note(check)
    ))
}

/// A line of the log.
pub fn describe(state: &State, check: &CellCheck) -> String {
    let (place, value) = (place(state, &check.cell), quoted(check.value.as_ref()));
    let did = match check.verdict {
        CellVerdict::Confirmed => format!("confirmed {value}"),
        CellVerdict::Corrected => format!("corrected it to {value}"),
        CellVerdict::TakenBack => "took the check back".into(),
    };
    format!("checked    {place}: {} {did}.{}", check.by, note(check))
}

/// How far the checking has come, as a sentence.
pub fn progress(state: &State) -> String {
    let cells = state.cells();
    let with = |wanted| cells.iter().filter(|it| status(it) == wanted).count();
    let (confirmed, corrected) = (with("confirmed"), with("corrected"));
    format!(
        "{} of {} unchecked; {} confirmed and {} corrected.",
        grouped(cells.len() - confirmed - corrected),
        count(cells.len(), "cell"),
        grouped(confirmed),
        grouped(corrected)
    )
}

/// A run's answer. A grid's sums up its cells, so it follows their corrections.
pub fn overall_answer(state: &State) -> Option<Cow<'_, Answer>> {
    let cells = state.cells();
    if !cells.iter().any(Cell::is_corrected) {
        return state.reported_answer(SubId::ROOT);
    }
    let (mut whole, mut lines) = (Answer { confidence: 1.0, ..Answer::default() }, Vec::new());
    for cell in &cells {
        let Some(CellValue { text, .. }) = cell.value() else { continue };
        let text = if cell.is_corrected() { format!("{text} (corrected)") } else { text };
        let (label, claims) = (label(state, cell), cell.cited().map(|it| it.claims.clone()));
        whole.confidence = whole.confidence.min(cell.cited().map_or(1.0, |it| it.confidence));
        whole.claims.extend(claims.iter().flatten());
        lines.push(format!("{label}: {text}"));
        whole.items.push(Item { label: Some(label), text, claims: claims.unwrap_or_default() });
    }
    whole.text = lines.join("\n");
    // No claim, no answer.
    (!whole.claims.is_empty()).then_some(Cow::Owned(whole))
}
