//! A sheet that holds tables rather than records, as one document.

mod grid;
mod layout;

use crate::builder::Builder;
use crate::records::{Records, excerpt};
use crate::rows::{self, Row};
use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_document::Meta;
use layout::{Block, Line};

/// Such a sheet is held in memory whole, to find where its tables lie.
const MAX_CELLS: usize = 5_000_000;

/// `sheet` is the name of a workbook's sheet.
pub fn read(rows: impl Iterator<Item = Row>, sheet: Option<&str>, records: &mut Records) {
    let rows = hold(rows, sheet, records);
    let mut builder = Builder::default();
    // A sheet's name often says what its tables leave out, such as the year.
    let is_default = regex!(r"(?i)\A(?:sheet|table|tabelle|feuil|hoja|foglio|blad|лист) ?\d*\z");
    if let Some(name) = sheet.filter(|name| !is_default.is_match(name) && !rows.is_empty()) {
        builder.heading(1, name);
    }
    let blocks = layout::blocks(&rows);
    let first_line = blocks.first().and_then(|block| block.above.first());
    let file = records.file();
    let key = sheet.map_or(file.into(), |sheet| format!("{file}#{}", one_line(sheet)));
    let title = first_line.map_or(key.clone(), |line| excerpt(&line.text()));
    for Block { above, mut table, below } in blocks {
        above.iter().for_each(|line| builder.paragraph(&line.text()));
        let header_rows = grid::header_rows(&table, sheet.is_none());
        if sheet.is_none() {
            let head = table[..header_rows].iter().map(|line| line.row);
            let header = head.max_by_key(|row| row.cells.len());
            table.retain(|line| {
                let misfit = header.and_then(|header| line.row.misfit(header));
                misfit.map(|it| records.skip(rows::place(None, line.row), &it)).is_none()
            });
        }
        if header_rows == 0 && grid::is_list(&table) {
            let pair = |line: &Line| {
                Vec::from_iter(line.cells().map(|it| it.1.trim_end_matches(':'))).join(": ")
            };
            table.iter().chain(&below).for_each(|line| builder.paragraph(&pair(line)));
        } else if table.len() > header_rows {
            builder.table(grid::grid(&table, header_rows, &below));
        } else {
            table.iter().chain(&below).for_each(|line| builder.paragraph(&line.text()));
        }
    }
    if let Some(document) = builder.finish(Meta { key, title, ..Meta::default() }) {
        records.document(document);
    }
}

fn hold(rows: impl Iterator<Item = Row>, sheet: Option<&str>, records: &mut Records) -> Vec<Row> {
    let (mut held, mut cells, mut bytes) = (Vec::new(), 0, 0);
    for row in rows {
        cells += row.cells.len();
        bytes += row.filled().map(|cell| cell.len() as u64).sum::<u64>();
        if cells > MAX_CELLS || bytes > crate::MAX_WHOLE_BYTES {
            let reason = format!(
                "the table was not read from here on, as it is larger than the limit of {MAX_CELLS} cells or {} MB; split it",
                crate::MAX_WHOLE_BYTES >> 20
            );
            records.skip(rows::place(sheet, &row), &reason);
            break;
        }
        match &row.fault {
            Some(fault) => records.skip(rows::place(sheet, &row), fault),
            None => held.push(row),
        }
    }
    held
}
