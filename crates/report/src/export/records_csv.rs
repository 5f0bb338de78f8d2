//! A review's screened records as CSV.

use super::evidence::cell;
use super::record_table::RecordTable;
use super::{Export, Render};
use crate::Content;
use csv::{QuoteStyle, WriterBuilder};

pub const FORMAT: Export = Export {
    names: &["records"],
    help: "A review's screened records with their decisions, reasons and answers, in CSV",
    extension: "csv",
    media_type: "text/csv; charset=utf-8",
    render: Render::Records(|state, export_metadata| {
        let bytes = write(&RecordTable::of(state, export_metadata))
            .expect("rows of one length can be written to memory");
        // Without the byte order mark, Excel does not take the file for UTF-8.
        Content::Text(format!("\u{feff}{}", String::from_utf8_lossy(&bytes)))
    }),
};

/// Quotes every cell, so that no spreadsheet splits one at a semicolon or a space.
fn write(table: &RecordTable) -> csv::Result<Vec<u8>> {
    let mut writer = WriterBuilder::new().quote_style(QuoteStyle::Always).from_writer(Vec::new());
    writer.write_record(table.head.iter().map(|it| cell(&it.0)))?;
    for (_, row) in &table.rows {
        writer.write_record(row.iter().map(|it| cell(it)))?;
    }
    Ok(writer.into_inner().map_err(|error| error.into_error())?)
}
