//! A grid as a table whose cells open in place, to be confirmed or corrected. All that it shows
//! follows from the address, so `table.js` only swaps it in.

use super::{cell, extract};
use crate::web::app::App;
use crate::web::layout::{alert, query, run_url};
use crate::web::reply::Reply;
use crate::web::view::View;
use axum::http::StatusCode;
use inquest_common::error::{Error, Result};
use inquest_core::record::SubId;
use inquest_core::state::{Cell, GridRow};
use inquest_engine::cells::{self, Action, Edit};
use inquest_ledger::Ledger;
use inquest_report::cells::{progress, status, text};
use inquest_report::html::badge;
use maud::{Markup, html};

const DOWNLOADS: [&str; 6] = ["xlsx", "csv", "docx", "html", "md", "json"];

/// A review's page starts its table; a grid's is the table. A refusal is shown beside its form.
pub fn answer(app: &App, view: &View) -> Result<Reply> {
    let is_grid = !view.is_review();
    let act = if is_grid { save } else { extract::start };
    let refusal = match view.request.is_post.then(|| act(app, view)) {
        Some(Ok(next)) => return Ok(Reply::Redirect(next)),
        Some(Err(error)) => Some(error),
        None => None,
    };
    let page = if is_grid { page } else { extract::page };
    let code = if refusal.is_some() { StatusCode::CONFLICT } else { StatusCode::OK };
    Ok(Reply::Page(code, view.page("table", page(view, refusal.as_ref())?)))
}

/// The page with a cell open. It carries the checker's name along.
fn url(view: &View, cell: Option<SubId>) -> String {
    let cell = cell.map(|it| it.to_string()).unwrap_or_default();
    let name = view.request.get("as").unwrap_or_default();
    view.url("table") + &query(&[("cell", &cell), ("as", name)])
}

/// The first unchecked cell after this one, from the top again if need be.
fn next_unchecked(cells: &[Cell], after: Option<SubId>) -> Option<SubId> {
    let start = cells.iter().position(|it| Some(it.sub.id) == after).map_or(0, |at| at + 1);
    let (before, rest) = cells.split_at(start);
    rest.iter().chain(before).find(|it| it.check.is_none()).map(|it| it.sub.id)
}

fn save(app: &App, view: &View) -> Result<String> {
    let field = |name| view.request.get(name).unwrap_or_default().to_string();
    let action = match view.request.get("verdict") {
        Some("confirm") => Action::Confirm,
        Some("correct") => Action::Correct(field("value")),
        Some("clear") => Action::Clear,
        Some("undo") => Action::TakeBack,
        _ => return Err(Error::new("that is no answer", "Use the page's buttons.")),
    };
    let (cell, _) = cells::find(view.state, &field("cell"))?;
    // Confirming would drop what was typed, with no word of it.
    let (typed, shown) = (field("value"), cell.value().map(|it| it.text).unwrap_or_default());
    if matches!(action, Action::Confirm)
        && !typed.is_empty()
        && typed != shown
        && field("seen") == cell.version()
    {
        let next = "Choose Save to keep what you typed, or empty the box to confirm.";
        return Err(Error::new("you typed another value than the machine's", next));
    }
    let cells = vec![(field("cell"), Some(field("seen")))];
    // The form shows the old note, which is no reason for taking its check back.
    let is_old =
        matches!(action, Action::TakeBack) && cell.check.is_some_and(|it| it.note == field("note"));
    let note = if is_old { String::new() } else { field("note") };
    let edit = Edit { cells, action, by: field("as"), note };
    let state = cells::edit(Ledger::open(&app.manager.ledger)?, &view.state.run, &edit)?;
    let next = match edit.action {
        Action::TakeBack => Some(cell.sub.id),
        _ => next_unchecked(&state.cells(), Some(cell.sub.id)),
    };
    Ok(format!("{}&saved={}", url(view, next), cell.sub.id))
}

fn page(view: &View, refusal: Option<&Error>) -> Result<Markup> {
    let (state, request) = (view.state, view.request);
    let grid = cells::require_grid(state)?;
    let all = state.cells();
    let named = |field| all.iter().find(|it| request.get(field) == Some(&it.sub.id.to_string()));
    let (open, saved) = (named("cell"), named("saved"));
    let open_id = open.map(|it| it.sub.id);
    let editor = open.map(|it| cell::editor(view, it, refusal, &url(view, None))).transpose()?;
    // The arrow keys move among the cells, so only one is a stop for Tab.
    let stop = open.or(saved).or(all.first()).map(|it| it.sub.id);
    let first = if grid.rows.is_empty() { "Source" } else { "Name" };
    Ok(html! {
        section id="table" {
            h1 { (state.start.question) }
            @if let Some(error) = refusal.filter(|_| open.is_none()) { (alert(error)) }
            @if let Some(review) = &grid.review {
                p.muted { a href=(run_url(review, "table")) { "The review that this came from" } }
            }
            @for notice in &state.notices { p.muted { (notice) } }
            @if !view.is_running() && !view.has_report() {
                p.note { "The table is unfinished. " a href=(view.url("")) { "Resume it" } }
            }
            div.tally {
                p role="status" {
                    @if view.is_running() { span.working { "Filling in the table. " } }
                    strong { (progress(state)) }
                    @if let Some(cell) = saved { " " (cell::saved(view, cell, &url(view, Some(cell.sub.id)))) }
                }
                @if let Some(next) = next_unchecked(&all, open_id) {
                    a href=(url(view, Some(next))) data-cell data-key="n" { kbd { "n" } " Next unchecked cell" }
                }
            }
            p.muted { "The arrow keys move among the cells, " kbd { "Enter" } " opens one, and " kbd { "Esc" } " closes it." }
            div.scroll {
                table.cells {
                    thead { tr { th scope="col" { (first) } @for column in &grid.columns { th scope="col" { (column) } } } }
                    tbody {
                        @for row in state.grid_rows() {
                            (self::row(view, &row, open_id, stop))
                            @if let Some(editor) = editor.as_ref().filter(|_| row.cells.iter().any(|it| Some(it.id) == open_id)) {
                                tr.opened { td colspan=(row.cells.len() + 1) { (editor) } }
                            }
                        }
                    }
                }
            }
            @if view.has_report() {
                nav.filters aria-label="Download" {
                    "Download:"
                    @for format in DOWNLOADS { a href={ (view.url("download")) "?format=" (format) } { (format) } }
                }
            }
        }
    })
}

fn row(view: &View, row: &GridRow, open: Option<SubId>, stop: Option<SubId>) -> Markup {
    html! {
        tr.values {
            th scope="row" {
                @if let Some(source) = row.source {
                    a.peek href=(view.source_url(source)) tabindex="-1" { (row.name) }
                    @if view.state.is_preprint(source) { " " (badge("preprint")) }
                    @if view.state.is_retracted(source) { " " (badge("retracted")) }
                } @else {
                    (row.name)
                }
            }
            @for cell in row.cells.iter().map(|it| view.state.cell(it)) {
                @let id = Some(cell.sub.id);
                td class=(status(&cell).replace(' ', "-")) {
                    a id=(cell.sub.id) href=(url(view, id)) data-cell aria-expanded=(id == open)
                        tabindex=(if id == stop { "0" } else { "-1" }) {
                        span { (text(&cell)) }
                        @if cell.check.is_some() { " " (badge(status(&cell))) }
                    }
                }
            }
        }
    }
}
