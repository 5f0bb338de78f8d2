//! Starts the study table of a review, and lists those that it has.

use crate::web::app::App;
use crate::web::layout::{alert, query, run_url};
use crate::web::view::View;
use inquest_common::error::{Error, Result};
use inquest_common::text::count;
use inquest_engine::{STUDY_COLUMNS, extraction, extractions};
use maud::{Markup, html};

/// Returns the address of the new table.
pub fn start(app: &App, view: &View) -> Result<String> {
    let request = extraction(view.state, view.request.lines("columns"))?;
    Ok(table_url(view, &app.manager.start(request)?))
}

/// The screener who is looking goes on to check the cells.
fn table_url(view: &View, run: &str) -> String {
    run_url(run, "table") + &query(&[("as", view.screener().unwrap_or_default())])
}

pub fn page(view: &View, refusal: Option<&Error>) -> Result<Markup> {
    let tables = extractions(view.ledger, &view.state.run)?;
    let latest = tables.last().and_then(|(_, start)| start.inputs.grid.as_ref());
    let columns = latest.map_or(STUDY_COLUMNS.join("\n"), |it| it.columns.join("\n"));
    let unready = extraction(view.state, vec![STUDY_COLUMNS[0].into()]).err();
    Ok(html! {
        h1 { "The study table" }
        @if !tables.is_empty() {
            ul {
                @for (run, start) in tables.iter().rev() {
                    li {
                        a href=(table_url(view, run)) {
                            "Table " (format!("{run:.8}")) ", of " (start.today)
                        }
                        ": " (count(start.setup.works().unwrap_or_default(), "paper"))
                        @if let Some(grid) = &start.inputs.grid { "; " (grid.columns.join(", ")) }
                    }
                }
            }
        }
        @if let Some(error) = refusal { (alert(error)) }
        @if let Some(Error { cause, next }) = unready {
            p.muted { "There is nothing to extract, as " (cause) ". " (next) }
        } @else {
            form.card method="post" action=(view.link("table", &[])) {
                p {
                    "The review has included " (count(view.state.included().len(), "paper"))
                    ". Each gets a row, read from its full text if one is attached, and otherwise "
                    "from its record. You then confirm or correct each cell."
                    @if !tables.is_empty() { " A new table keeps your checks of the same columns and texts." }
                }
                label {
                    span { "Columns, one a line: a few words, or a question" }
                    textarea name="columns" rows="8" { (view.request.get("columns").unwrap_or(&columns)) }
                }
                button.primary { "Extract the study table" }
            }
        }
    })
}
