//! A sheet's cells, and the rows that they make.

use super::number_format::{self, NumberFormat};
use crate::rows::{Detail, Row};
use calamine::{DataRef, Dimensions};

/// As many as Excel has.
pub const MAX_COLUMNS: usize = 1 << 14;

/// Rows and columns count from 0.
pub struct Cell {
    pub row: u32,
    pub column: u32,
    pub text: String,
    pub detail: Detail,
}

/// What a cell's formatting says about its meaning.
#[derive(Clone, Default)]
pub struct Style {
    pub number: NumberFormat,
    pub is_bold: bool,
    pub is_struck: bool,
    pub indent: u8,
}

/// The height and width of each merged cell, by its top left corner.
pub struct Merges(foldhash::HashMap<(u32, u32), (u32, u32)>);

impl Merges {
    pub fn new(ranges: Vec<Dimensions>) -> Self {
        let length = |from: u32, to: u32| to.saturating_sub(from).saturating_add(1);
        let size = |it: &Dimensions| (length(it.start.0, it.end.0), length(it.start.1, it.end.1));
        Self(ranges.iter().map(|range| (range.start, size(range))).collect())
    }
}

impl Style {
    pub fn cell(&self, (row, column): (u32, u32), value: &DataRef, merges: &Merges) -> Cell {
        let (text, plain) = match value {
            _ if self.is_struck => (String::new(), None),
            DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
                (text.trim().into(), None)
            }
            DataRef::SharedString(text) => (text.trim().into(), None),
            DataRef::Int(number) => self.number(*number as f64),
            DataRef::Float(number) => self.number(*number),
            DataRef::Bool(truth) => (truth.to_string(), None),
            DataRef::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => {
                (number_format::duration(time.as_f64()), None)
            }
            DataRef::DateTime(time) => {
                let (year, month, day, hour, minute, ..) = time.to_ymd_hms_milli();
                let date = format!("{year:04}-{month:02}-{day:02}");
                (self.number.date(&date, hour, minute), Some(date))
            }
            DataRef::Error(error) => (error.to_string(), None),
            DataRef::Empty => (String::new(), None),
        };
        let (height, width) = merges.0.get(&(row, column)).copied().unwrap_or_default();
        let detail = Detail { plain, is_bold: self.is_bold, indent: self.indent, width, height };
        Cell { row, column, text, detail }
    }

    fn number(&self, value: f64) -> (String, Option<String>) {
        let (shown, plain) = (self.number.show(value), number_format::plain(value));
        let plain = (plain != shown).then_some(plain);
        (shown, plain)
    }
}

/// Only the cells with something in them are kept, so that a far corner costs no memory.
pub fn rows(cells: impl Iterator<Item = Cell>) -> impl Iterator<Item = Row> {
    let mut cells = cells.filter(|cell| !cell.text.is_empty()).peekable();
    let mut next = 0;
    std::iter::from_fn(move || {
        let at = cells.peek()?.row;
        let number = at as usize + 1;
        let mut row = Row { number, follows_gap: at > next, ..Row::default() };
        next = next.max(at.saturating_add(1));
        while let Some(cell) = cells.next_if(|cell| cell.row == at) {
            let column = (cell.column as usize).min(MAX_COLUMNS);
            let width = row.cells.len().max(column + 1);
            row.cells.resize(width, String::new());
            row.details.resize(width, Detail::default());
            // The rows that a merged cell reaches into are not blank.
            next = next.max(at.saturating_add(cell.detail.height));
            (row.cells[column], row.details[column]) = (cell.text, cell.detail);
        }
        Some(row)
    })
}
