//! A grid's cell as it stands: the machine's answer, and what a person has made of it.

use super::{CellOutcome, State};
use crate::record::*;

#[derive(Clone, Copy)]
pub struct Cell<'a> {
    pub sub: &'a Subquestion,
    pub machine: CellOutcome<'a>,
    /// Unset if nobody has checked it, or the check was taken back.
    pub check: Option<&'a CellCheck>,
    /// How many times it has been checked, or a check taken back.
    edits: usize,
}

impl State {
    pub fn cell<'a>(&'a self, sub: &'a Subquestion) -> Cell<'a> {
        let checks = sub.topic.cell.as_ref().and_then(|it| self.cell_checks.get(it));
        let checks = checks.map_or(&[][..], Vec::as_slice);
        let check = checks.last().filter(|it| it.verdict != CellVerdict::TakenBack);
        Cell { sub, machine: self.cell_outcome(sub), check, edits: checks.len() }
    }

    /// Every cell of a grid, row by row.
    pub fn cells(&self) -> Vec<Cell<'_>> {
        self.grid_cells().into_iter().map(|sub| self.cell(sub)).collect()
    }

    /// The heading of a cell's column.
    pub fn column_of(&self, cell: &GridCell) -> &str {
        self.grid().and_then(|grid| grid.columns.get(cell.column)).map_or("", String::as_str)
    }
}

impl<'a> Cell<'a> {
    pub fn machine_answer(&self) -> Option<&'a Answer> {
        match self.machine {
            CellOutcome::Answered(answer) => Some(answer),
            _ => None,
        }
    }

    /// Whether a person's value differs from the machine's present one. A confirmed value
    /// does too, once the machine's has changed under it.
    pub fn is_corrected(&self) -> bool {
        self.check.is_some_and(|check| {
            check.value.as_ref().map(|it| it.text.clone())
                != self.machine_answer().map(|it| CellValue::of(it).text)
        })
    }

    /// The machine's answer, if the cell shows it. Only then may its quotes be cited.
    pub fn cited(&self) -> Option<&'a Answer> {
        self.machine_answer().filter(|_| !self.is_corrected())
    }

    pub fn value(&self) -> Option<CellValue> {
        match self.check.filter(|_| self.is_corrected()) {
            Some(check) => check.value.clone(),
            None => self.machine_answer().map(CellValue::of),
        }
    }

    /// Changes whenever the cell does, so that a form that shows an earlier one can be refused.
    pub fn version(&self) -> String {
        let answer = self.machine_answer().map(|it| it.text.as_str());
        format!("{}-{}", self.edits, &sha256(answer.unwrap_or_default())[..8])
    }
}
