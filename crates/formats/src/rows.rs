//! Rows of cells, from CSV or a workbook, and which of them is the header.

use super::fields::{Field, Vocabulary};
use inquest_common::regex;
use std::collections::BTreeSet;

/// A table's columns are told from this many rows under its header.
pub const SAMPLE_ROWS: usize = 60;
/// Titles and notes above the header may take this many.
pub const MAX_TITLE_ROWS: usize = 1000;
/// They usually take fewer than this, so a header further down must be plainly one.
pub const USUAL_TITLE_ROWS: usize = 30;
/// Keeps the top of a very wide sheet from filling memory.
const MAX_TOP_CELLS: usize = 1 << 20;
pub const BAD_QUOTE: &str =
    "a quote is not closed, or stands inside a value; close it or double it";

#[derive(Clone, Default)]
pub struct Row {
    pub number: usize,
    /// Trimmed.
    pub cells: Vec<String>,
    /// The cells are a guess, to be trusted only if they fit the header.
    pub bad_quotes: bool,
    /// Why there are no cells.
    pub fault: Option<String>,
    /// Whether a blank row stands right above it.
    pub follows_gap: bool,
    /// One for each cell in a workbook, and none in CSV.
    pub details: Vec<Detail>,
}

/// What a workbook knows of a cell beside its text.
#[derive(Clone, Default)]
pub struct Detail {
    /// A number or a date without its format.
    pub plain: Option<String>,
    pub is_bold: bool,
    pub indent: u8,
    /// How many columns and rows it covers. 0 counts as 1.
    pub width: u32,
    pub height: u32,
}

impl Row {
    pub fn has(&self, column: usize) -> bool {
        !self.cells[column].is_empty()
    }

    pub fn detail(&self, column: usize) -> &Detail {
        static NONE: Detail =
            Detail { plain: None, is_bold: false, indent: 0, width: 0, height: 0 };
        self.details.get(column).unwrap_or(&NONE)
    }

    /// Why the cells of a line of CSV cannot be matched with its header.
    pub fn misfit(&self, header: &Row) -> Option<String> {
        let (width, used) = (header.cells.len(), self.used());
        if self.bad_quotes && (used > width || self.cells.len() < header.used()) {
            return Some(BAD_QUOTE.into());
        }
        let too_wide = || {
            format!(
                "it has {used} values for {width} columns; put quotes around a value that holds the delimiter"
            )
        };
        self.fault.clone().or_else(|| (self.details.is_empty() && used > width).then(too_wide))
    }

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

/// `sheet` is the name of a workbook's sheet.
pub fn place(sheet: Option<&str>, row: &Row) -> String {
    match sheet {
        Some(sheet) => format!("sheet `{sheet}`, row {}", row.number),
        None => format!("line {}", row.number),
    }
}

/// The rows that are not blank, each knowing whether a blank one stood above it.
pub fn without_blanks(rows: impl Iterator<Item = Row>) -> impl Iterator<Item = Row> {
    let mut gap = false;
    rows.filter_map(move |mut row| {
        row.follows_gap |= std::mem::replace(&mut gap, row.is_blank());
        (!gap).then_some(row)
    })
}

/// The rows among which a header is looked for.
pub fn top(rows: &mut impl Iterator<Item = Row>) -> Vec<Row> {
    let (mut top, mut cells) = (Vec::new(), 0);
    while top.len() < MAX_TITLE_ROWS + SAMPLE_ROWS
        && (cells < MAX_TOP_CELLS || top.len() < SAMPLE_ROWS)
        && let Some(row) = rows.next()
    {
        cells += row.cells.len();
        top.push(row);
    }
    top
}

/// How many fields a row names, if a title or a text is among them.
pub fn named_fields(row: &Row, names: &Vocabulary) -> Option<usize> {
    let labels = row.filled().filter(|cell| cell.len() < 200);
    let fields: BTreeSet<_> = labels.filter_map(|cell| Some(names.get(cell)?.field)).collect();
    (fields.contains(&Field::Title) || fields.contains(&Field::Text)).then_some(fields.len())
}

/// Which row is the header, and how many fields it names if a title or a text is among them.
pub fn header(rows: &[Row], names: &Vocabulary) -> Option<(usize, usize)> {
    let known = |(at, row)| Some((at, named_fields(row, names)?));
    let top = || rows.iter().enumerate().take(MAX_TITLE_ROWS + 1);
    // Lines of one cell may be most of a file that opens with long notes.
    let widths = rows.iter().map(|row| row.filled().count());
    let notes = widths.clone().position(|width| width > 1).filter(|&at| at >= USUAL_TITLE_ROWS / 2);
    let mut widths: Vec<_> = widths.skip(notes.unwrap_or(0)).take(SAMPLE_ROWS).collect();
    widths.sort_unstable();
    let usual = *widths.get(widths.len() * 3 / 4)?;
    // The corner above a column of row labels is often empty.
    let is_full = |row: &Row| {
        row.filled().count() + usize::from(row.cells.first().is_some_and(String::is_empty)) >= usual
    };
    let first_full =
        top().find(|(_, row)| is_full(row) && row.filled().count() >= usual.min(2)).map(|it| it.0);
    // A table of records near the top is not given up for a fuller one further down.
    let is_far = |at, count| at >= USUAL_TITLE_ROWS || count < 2;
    let named = top()
        .filter_map(known)
        .min_by_key(|&(at, count)| (is_far(at, count), std::cmp::Reverse(count), at));
    // One familiar word further down is a value, not a header.
    let named = named.filter(|&(at, count)| count > 1 || first_full.is_none_or(|full| at <= full));
    named.or(first_full.map(|at| (at, 0)))
}

pub fn is_figure(value: &str) -> bool {
    regex!(r"^[^\p{L}]*[0-9][^\p{L}]*$").is_match(value)
}

/// A quantity, with any sign or short unit. Years, dates, times and quarters are labels.
pub fn is_amount(value: &str) -> bool {
    let with_unit = regex!(
        r"\A(?:[A-Z]{3} |[A-Z]{1,2}\p{Sc})?[^\p{L}]*[0-9][^\p{L}]*(?:[eE][+-]?[0-9]+| ?\p{L}{1,3}| (?:thousand|[mb]illion)|\^\w+)?\)?\z"
    );
    let is_label = regex!(
        r"\A(?:(?:19|20)[0-9]{2}(?:[^0-9.,%].*)?|[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{2,4}|[0-9]{1,2}/[0-9]{4}|[1-4][QH].*|[0-9]+(?:st|nd|rd|th)|[0-9]+ ?[-–] ?[0-9]+|[0-9]+\+|[^0-9]*['’]?000s?\)?)\z"
    );
    with_unit.is_match(value) && !is_label.is_match(value)
}
