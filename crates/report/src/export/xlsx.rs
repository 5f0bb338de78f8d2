//! A run as a workbook: its quotes, or a review's records with a sheet for each kind of decision.

use super::record_table::RecordTable;
use super::{Export, Render, evidence};
use crate::Content;
use crate::grid::RUN_COLUMN;
use crate::prisma::Disposition::{self, *};
use crate::workbook::{Value, fill, new_workbook, plain, text};
use inquest_core::Workflow;
use inquest_core::export_metadata::ExportMetadata;
use inquest_core::state::State;
use rust_xlsxwriter::XlsxError;

pub const FORMAT: Export = Export {
    names: &["xlsx"],
    help: "The quotes as a workbook; of a grid, the grid; of a review, its screened records",
    extension: "xlsx",
    media_type: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    render: Render::Workbook(|state, export_metadata| {
        let write = if state.workflow() == Workflow::Review { records } else { quotes };
        let bytes = write(state, export_metadata);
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

/// Columns of the evidence table, each with its heading and its width.
const QUOTE_COLUMNS: [(&str, &str, u8); 14] = [
    ("reference", "Reference", 11),
    ("quote", "Quote", 70),
    ("source", "Source", 36),
    ("place", "Place", 30),
    ("publisher", "Publisher", 20),
    ("date", "Date", 12),
    ("link", "Link", 30),
    ("subquestion", "Question", 40),
    ("stance", "Stance", 14),
    ("retracted", "Retracted", 11),
    ("preprint", "Preprint", 11),
    ("stale", "Out of date", 20),
    ("query", "Found by the search", 30),
    ("claim", "Claim", 8),
];

fn quotes(state: &State, export_metadata: &ExportMetadata) -> Result<Vec<u8>, XlsxError> {
    let mut book = new_workbook(state);
    let head = QUOTE_COLUMNS.iter().map(|it| (it.1, it.2)).chain([(RUN_COLUMN, 12)]);
    let places = QUOTE_COLUMNS.map(|it| evidence::COLUMNS.iter().position(|name| *name == it.0));
    let rows = evidence::rows(state, export_metadata).into_iter().map(|row| {
        let cells = places.map(|at| text(at.and_then(|at| row[at].as_deref()).unwrap_or_default()));
        cells.into_iter().chain([text(&state.short_id())]).collect()
    });
    fill(book.add_worksheet().set_name("Quotes")?, &Vec::from_iter(head), rows)?;
    book.save_to_buffer()
}

fn records(state: &State, export_metadata: &ExportMetadata) -> Result<Vec<u8>, XlsxError> {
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
