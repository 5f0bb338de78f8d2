//! A review's screened records as a workbook, with a sheet for each kind of decision.

use super::record_table::RecordTable;
use super::{Export, Render};
use crate::Content;
use crate::prisma::Disposition::{self, *};
use crate::workbook::{Value, fill, new_workbook, plain};
use inquest_core::export_metadata::ExportMetadata;
use inquest_core::state::State;
use rust_xlsxwriter::XlsxError;

pub const FORMAT: Export = Export {
    names: &["xlsx"],
    help: "A grid as a workbook; of a review, its screened records",
    extension: "xlsx",
    media_type: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    render: Render::Records(|state, export_metadata| {
        let bytes = workbook(state, export_metadata);
        Content::Binary(bytes.expect("text is cut to fit, and sheets are bounded"))
    }),
};

type Sheet = (&'static str, &'static [Disposition]);

const SHEETS: &[Sheet] = &[
    ("Included", &[Included]),
    ("Excluded", &[Excluded]),
    ("Undecided", &[Awaiting, Conflict, NotRetrieved]),
];
const FIRST_LOOK_SHEETS: &[Sheet] =
    &[("Picked", &[Included]), ("Passed over", &[Excluded, Awaiting, Conflict, NotRetrieved])];

fn workbook(state: &State, export_metadata: &ExportMetadata) -> Result<Vec<u8>, XlsxError> {
    let (mut book, table) = (new_workbook(state), RecordTable::of(state, export_metadata));
    let head = Vec::from_iter(table.head.iter().map(|(name, width)| (name.as_str(), *width)));
    // Not wrapped, or each row would be as tall as its abstract.
    let format = plain().set_quote_prefix();
    for (name, held) in if state.is_first_look() { FIRST_LOOK_SHEETS } else { SHEETS } {
        let rows = table.rows.iter().filter(|it| held.contains(&it.0)).map(|(_, row)| {
            row.iter().map(|it| (Value::Text(it.clone()), format.clone())).collect()
        });
        fill(book.add_worksheet().set_name(*name)?, &head, rows)?;
    }
    book.save_to_buffer()
}
