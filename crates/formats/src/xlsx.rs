//! Excel workbooks: every sheet, cell by cell, so that a far corner costs no memory.

use super::records::gather;
use super::rows::Row;
use super::{Format, Outcome, Reading, archive, sheet};
use calamine::{DataRef, Reader, SheetType, Xlsx};

pub(super) const FORMATS: &[Format] =
    &[Format::Zip { fits: |zip| archive::has(zip, "xl/workbook.xml"), read }];

/// As many as Excel has.
const MAX_COLUMNS: usize = 1 << 14;

fn read(bytes: &[u8], reading: &mut Reading) -> Outcome {
    let damaged = |error| format!("the workbook is damaged ({error}); save it again, or as CSV");
    let mut workbook = Xlsx::new(std::io::Cursor::new(bytes)).map_err(damaged)?;
    let sheets =
        workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let names: Vec<_> = sheets.map(|sheet| sheet.name.clone()).collect();
    gather(reading, |records| {
        for name in names {
            let mut failure = None;
            match workbook.worksheet_cells_reader(&name) {
                Ok(mut reader) => {
                    let cells = std::iter::from_fn(|| {
                        let cell =
                            reader.next_cell().map_err(|error| failure = Some(error)).ok()??;
                        Some((cell.get_position(), text(cell.get_value())))
                    });
                    sheet::read(rows(cells.fuse()), Some(&name), records);
                }
                Err(error) => failure = Some(error),
            }
            if let Some(error) = failure {
                records.skip(format_args!("sheet `{name}`"), &damaged(error));
            }
        }
    });
    Ok(())
}

fn rows(cells: impl Iterator<Item = ((u32, u32), String)>) -> impl Iterator<Item = Row> {
    let mut cells = cells.filter(|cell| !cell.1.is_empty()).peekable();
    std::iter::from_fn(move || {
        let number = cells.peek()?.0.0;
        let mut row = Row { number: number as usize + 1, ..Row::default() };
        while let Some(((_, column), value)) = cells.next_if(|cell| cell.0.0 == number) {
            let column = (column as usize).min(MAX_COLUMNS);
            row.cells.resize(row.cells.len().max(column + 1), String::new());
            row.cells[column] = value;
        }
        Some(row)
    })
}

fn text(value: &DataRef) -> String {
    match value {
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.trim().into()
        }
        DataRef::SharedString(text) => text.trim().into(),
        DataRef::Int(number) => number.to_string(),
        // Excel shows 15 digits, which hides the error of binary fractions.
        DataRef::Float(number) => format!("{number:.14e}").parse().unwrap_or(*number).to_string(),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => {
            let minutes = (time.as_f64() * 1440.0).round() as i64;
            format!("{}:{:02}", minutes / 60, minutes % 60)
        }
        DataRef::DateTime(time) => {
            let (year, month, day, ..) = time.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02}")
        }
        DataRef::Error(error) => error.to_string(),
        DataRef::Empty => String::new(),
    }
}
