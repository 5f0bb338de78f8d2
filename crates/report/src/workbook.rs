//! Sheets of an Excel workbook, in which text stays text.

use crate::gist::clipped;
use crate::markdown::flat;
use inquest_core::state::State;
use rust_xlsxwriter::{
    DocProperties, ExcelDateTime, Format, FormatAlign, Workbook, Worksheet, XlsxError,
};

/// Within what a cell holds, even if every character takes two units.
const MAX_CHARS: usize = 16_000;
/// Only a forged ledger could go past a sheet's edges.
const MAX_COLUMNS: usize = 16_000;
const MAX_ROWS: usize = 1_000_000;

pub enum Value {
    Text(String),
    /// With its number format.
    Number(f64, String),
}

pub type Cell = (Value, Format);

pub fn new_workbook(state: &State) -> Workbook {
    let mut book = Workbook::new();
    // So that one run always gives the same bytes.
    if let Ok(day) = ExcelDateTime::parse_from_str(&state.start.today) {
        book.set_properties(&DocProperties::new().set_creation_datetime(&day));
    }
    book
}

pub fn plain() -> Format {
    Format::new().set_align(FormatAlign::Top)
}

/// The quote prefix keeps it from becoming a formula even when someone edits the cell.
pub fn text(text: &str) -> Cell {
    (Value::Text(text.into()), plain().set_text_wrap().set_quote_prefix())
}

pub fn fill(
    sheet: &mut Worksheet,
    head: &[(&str, u8)],
    rows: impl IntoIterator<Item = Vec<Cell>>,
) -> Result<(), XlsxError> {
    for (column, (_, width)) in (0..).zip(head).take(MAX_COLUMNS) {
        sheet.set_column_width(column, *width)?;
    }
    let head = head.iter().map(|it| text(it.0)).map(|(value, format)| (value, format.set_bold()));
    for (row, cells) in (0..).zip([head.collect()].into_iter().chain(rows)).take(MAX_ROWS) {
        for (column, (value, format)) in (0..).zip::<Vec<Cell>>(cells).take(MAX_COLUMNS) {
            match value {
                Value::Text(text) => {
                    let text = clipped(&flat(&text), MAX_CHARS);
                    sheet.write_string_with_format(row, column, text, &format)?
                }
                Value::Number(number, shown) => {
                    let format = format.set_num_format(shown);
                    sheet.write_number_with_format(row, column, number, &format)?
                }
            };
        }
    }
    sheet.set_freeze_panes(1, 1).map(drop)
}
