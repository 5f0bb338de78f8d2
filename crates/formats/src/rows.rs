//! Rows of cells, from CSV or a workbook, and which of them is the header.

use super::fields::{Field, Vocabulary};
use inquest_common::regex;
use std::collections::BTreeSet;

/// A table's layout is told from this many rows.
pub const SAMPLE_ROWS: usize = 60;
/// Titles and notes above the header may take this many.
const MAX_TITLE_ROWS: usize = 30;
pub const BAD_QUOTE: &str =
    "a quote is not closed, or stands inside a value; close it or double it";

#[derive(Default)]
pub struct Row {
    pub number: usize,
    /// Trimmed.
    pub cells: Vec<String>,
    /// The cells are a guess, to be trusted only if they fit the header.
    pub bad_quotes: bool,
    /// Why there are no cells.
    pub fault: Option<String>,
}

impl Row {
    pub fn is_blank(&self) -> bool {
        self.fault.is_none() && self.used() == 0
    }

    /// The number of cells up to the last that has a value.
    pub fn used(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    pub fn filled(&self) -> impl Iterator<Item = &String> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    pub fn ends_in_figure(&self) -> bool {
        self.filled().last().is_some_and(|cell| is_figure(cell) && !cell.ends_with('.'))
    }

    pub fn is_labels(&self) -> bool {
        let is_label = |cell: &String| {
            cell.split_whitespace().count() <= 8
                && !(cell.contains(' ') && cell.ends_with(['.', '!', ';']))
        };
        self.filled().count() > 1
            && self.filled().all(is_label)
            && !self.cells[0].starts_with(['#', '<'])
    }
}

/// Which row is the header, and how many fields it names if a title or a text is among them.
pub fn header(rows: &[Row], names: &Vocabulary) -> Option<(usize, usize)> {
    let known = |(at, row): (usize, &Row)| {
        let fields: BTreeSet<_> =
            row.filled().filter_map(|cell| Some(names.get(cell)?.field)).collect();
        (fields.contains(&Field::Title) || fields.contains(&Field::Text))
            .then_some((at, fields.len()))
    };
    let top = || rows.iter().enumerate().take(MAX_TITLE_ROWS);
    let mut widths: Vec<_> = rows.iter().map(|row| row.filled().count()).collect();
    widths.sort_unstable();
    let usual = *widths.get(widths.len() * 3 / 4)?;
    // The corner above a column of row labels is often empty.
    let is_full = |row: &Row| {
        row.filled().count() + usize::from(row.cells.first().is_some_and(String::is_empty)) >= usual
    };
    let first_full =
        top().find(|(_, row)| is_full(row) && row.filled().count() >= usual.min(2)).map(|it| it.0);
    let named = top().filter_map(known).min_by_key(|&(at, count)| (std::cmp::Reverse(count), at));
    // One familiar word further down is a value, not a header.
    let named = named.filter(|&(at, count)| count > 1 || first_full.is_none_or(|full| at <= full));
    named.or(first_full.map(|at| (at, 0)))
}

pub fn is_figure(value: &str) -> bool {
    regex!(r"^[^\p{L}]*[0-9][^\p{L}]*$").is_match(value)
}
