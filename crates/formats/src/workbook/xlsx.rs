//! Excel workbooks since 2007, cell by cell.

use super::cells::{Merges, Style, rows};
use super::errors::{damaged, skip_sheet};
use super::{NumberFormat, rich_text};
use crate::records::{Records, gather};
use crate::{Outcome, Reading, sheet};
use calamine::{Reader, SheetType, Xlsx, XlsxError};
use std::io::Cursor;

pub fn read(bytes: &[u8], reading: &mut Reading) -> Outcome {
    let rewritten = rich_text::flatten(bytes).map_err(damaged)?;
    let bytes = rewritten.as_deref().unwrap_or(bytes);
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let sheets = workbook.sheets_metadata().iter().filter(|it| it.typ == SheetType::WorkSheet);
    let names = Vec::from_iter(sheets.map(|sheet| sheet.name.clone()));
    let mut styles = Vec::new();
    gather(reading, |records| {
        for name in names {
            if let Err(error) = read_sheet(&mut workbook, &name, &mut styles, records) {
                skip_sheet(&name, error, records);
            }
        }
    });
    Ok(())
}

/// `styles` are the workbook's, which calamine gives out only with a sheet.
fn read_sheet(
    workbook: &mut Xlsx<Cursor<&[u8]>>,
    name: &str,
    styles: &mut Vec<Style>,
    records: &mut Records,
) -> Result<(), XlsxError> {
    // Merges are listed after the cells, so a sheet that is cut short still has cells to read.
    let (merges, mut outcome) = match workbook.merge_cells_by_sheet_name(name) {
        Ok(ranges) => (Merges::new(ranges), Ok(())),
        Err(error) => (Merges::new(Vec::new()), Err(error)),
    };
    let mut reader = workbook.worksheet_cells_reader(name)?;
    if styles.is_empty() {
        styles.extend(reader.styles().iter().map(style));
    }
    let general = Style::default();
    let cells = std::iter::from_fn(|| {
        let (cell, id) =
            reader.next_cell_with_style_id().map_err(|it| outcome = Err(it)).ok()??;
        Some(styles.get(id).unwrap_or(&general).cell(
            cell.get_position(),
            cell.get_value(),
            &merges,
        ))
    });
    sheet::read(rows(cells.fuse()), Some(name), records);
    outcome
}

fn style(style: &calamine::Style) -> Style {
    let number = style.number_format.as_ref().map(|format| match format.format_id {
        Some(id) if format.format_code == "General" => NumberFormat::built_in(id),
        _ => NumberFormat::new(&format.format_code),
    });
    Style {
        number: number.unwrap_or_default(),
        is_bold: style.font.as_ref().is_some_and(|font| font.is_bold()),
        is_struck: style.font.as_ref().is_some_and(|font| font.has_strikethrough()),
        indent: style.alignment.as_ref().and_then(|it| it.indent).unwrap_or_default(),
    }
}
