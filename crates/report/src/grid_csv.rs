//! A grid as CSV: its values first, and then each column's units, statuses and sources.

use crate::cells::status;
use crate::export::as_csv_text;
use crate::format::{Content, Render, ReportFormat};
use crate::grid::{RUN_COLUMN, claims, first_column, row_name, source_name};
use csv::{QuoteStyle, WriterBuilder};
use inquest_core::Workflow;
use inquest_core::record::CellValue;
use inquest_core::state::State;

pub const FORMAT: ReportFormat = ReportFormat {
    names: &["csv"],
    help: "A grid, a line for each row",
    extension: "csv",
    media_type: "text/csv; charset=utf-8",
    render: Render {
        only_for: Some(Workflow::Grid),
        write: |state, _, _| Content::Text(render(state)),
    },
};

fn render(state: &State) -> String {
    let columns = state.grid().map_or(&[][..], |grid| &grid.columns);
    let details =
        columns.iter().flat_map(|it| ["unit", "status", "source"].map(|of| format!("{it}: {of}")));
    let head = [first_column(state).into()].into_iter().chain(columns.iter().cloned());
    let head = head.chain(details).chain([RUN_COLUMN.into()]);
    let mut lines = vec![Vec::from_iter(head.map(|it: String| as_csv_text(&it)))];
    for row in state.grid_rows() {
        let (mut line, mut details) = (vec![as_csv_text(&row_name(state, &row))], Vec::new());
        for cell in row.cells.iter().map(|it| state.cell(it)) {
            let (value, unit) = match cell.value() {
                Some(CellValue { number: Some(number), unit, .. }) => (number.to_string(), unit),
                Some(CellValue { text, .. }) => (as_csv_text(&text), None),
                None => Default::default(),
            };
            let cited = claims(state, cell.cited()).into_iter();
            let mut sources = Vec::from_iter(cited.map(|it| source_name(state, it)));
            sources.sort_unstable();
            sources.dedup();
            line.push(value);
            let unit = unit.as_deref().unwrap_or_default();
            details.extend([unit, status(&cell), &sources.join(" | ")].map(as_csv_text));
        }
        line.extend(details);
        line.push(as_csv_text(&format!("run {}", state.short_id())));
        lines.push(line);
    }
    let bytes = write(&lines).expect("lines of one length can be written to memory");
    // Without the byte order mark, Excel does not take the file for UTF-8.
    format!("\u{feff}{}", String::from_utf8_lossy(&bytes))
}

fn write(lines: &[Vec<String>]) -> csv::Result<Vec<u8>> {
    let mut writer =
        WriterBuilder::new().quote_style(QuoteStyle::NonNumeric).from_writer(Vec::new());
    lines.iter().try_for_each(|line| writer.write_record(line))?;
    Ok(writer.into_inner().map_err(|error| error.into_error())?)
}
