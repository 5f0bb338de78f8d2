//! A grid's page, which fills in as it runs. Its cells open in place, to be confirmed or
//! corrected. All that it shows follows from the address, so `table.js` only swaps it in.

mod additions;
mod address;
mod rows;
mod sheet;

use super::{cell, extract};
use crate::web::app::App;
use crate::web::layout::{alert, run_url};
use crate::web::reply::Reply;
use crate::web::view::View;
use address::{Sort, form_url, saved_url, url};
use axum::http::StatusCode;
use inquest_common::error::{Error, Result};
use inquest_common::text::{count, grouped};
use inquest_core::record::{Rule, SubId};
use inquest_core::state::{Cell, State};
use inquest_engine::cells::{self, Action, Edit};
use inquest_ledger::Ledger;
use inquest_report::cells::progress;
use maud::{Markup, html};
use rows::{Row, is_awaited, rows};
use sheet::Sheet;

/// A review's page starts its table; a grid's is the table. A refusal is shown beside its form.
pub fn answer(app: &App, view: &View) -> Result<Reply> {
    let is_grid = !view.is_review();
    let act = match view.request.get("add") {
        _ if !is_grid => extract::start,
        Some(_) => additions::add,
        None => save,
    };
    let refusal = match view.request.is_post.then(|| act(app, view)) {
        Some(Ok(next)) => return Ok(Reply::Redirect(next)),
        Some(Err(error)) => Some(error),
        None => None,
    };
    let page = if is_grid { page } else { extract::page };
    let code = if refusal.is_some() { StatusCode::CONFLICT } else { StatusCode::OK };
    Ok(Reply::Page(code, view.page("table", page(view, refusal.as_ref())?)))
}

/// The first unchecked cell after this one, from the top again if need be.
fn next_unchecked(
    state: &State,
    rows: &[Row],
    after: Option<SubId>,
    is_running: bool,
) -> Option<SubId> {
    let cells = Vec::from_iter(rows.iter().flat_map(|row| &row.cells));
    let start = cells.iter().position(|it| Some(it.sub.id) == after).map_or(0, |at| at + 1);
    let (before, rest) = cells.split_at(start);
    let is_due = |cell: &Cell| cell.check.is_none() && !(is_running && is_awaited(state, cell));
    rest.iter().chain(before).find(|it| is_due(it)).map(|it| it.sub.id)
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
        _ => {
            let rows = rows(&state, &[], Sort::of(view));
            next_unchecked(&state, &rows, Some(cell.sub.id), view.is_running())
        }
    };
    Ok(saved_url(view, next, cell.sub.id))
}

fn page(view: &View, refusal: Option<&Error>) -> Result<Markup> {
    let (state, request, is_running) = (view.state, view.request, view.is_running());
    let grid = &cells::require_grid(state)?.with(state.requests.iter().map(|it| &it.request));
    let rows = rows(state, &grid.rows, Sort::of(view));
    let all = || rows.iter().flat_map(|row| &row.cells);
    let named = |field| {
        let id = request.get(field)?.parse::<SubId>().ok()?;
        all().find(|it| it.sub.id == id)
    };
    let (open, saved) = (named("cell"), named("saved"));
    let open_id = open.map(|it| it.sub.id);
    let (of_addition, refusal) =
        if additions::is_sent(view, grid) { (refusal, None) } else { (None, refusal) };
    let editor = open.map(|it| {
        let is_waiting = is_running && is_awaited(state, it);
        let (action, close) = (form_url(view), url(view, None));
        cell::editor(view, it, &cell::Editing { is_waiting, refusal, action, close })
    });
    let editor = editor.transpose()?;
    let stop = open.or(saved).or(all().next()).map(|it| it.sub.id);
    let sheet = Sheet { view, grid, is_running, open: open_id, stop };
    let (cells, done) =
        (rows.len() * grid.columns.len(), all().filter(|it| !is_awaited(state, it)).count());
    let is_whole = view.has_report() && state.grid() == Some(grid);
    Ok(html! {
        section id="table" {
            div.title {
                h1 { (state.start.question) }
                @if is_whole {
                    a.button id="excel" href={ (view.url("download")) "?format=xlsx" } { "Download for Excel" }
                }
            }
            div id="table-notes" {
                @if let Some(error) = refusal.filter(|_| open.is_none()) { (alert(error)) }
                @if let Some(review) = &grid.review {
                    p.muted { a href=(run_url(review, "table")) { "The review that this came from" } }
                }
                @for notice in &state.notices { p.muted { (notice) } }
                @if view.progress.card.is_some() {
                    p.note { a href=(view.url("")) { "A source waits for your verdict" } }
                }
                @if !is_running { (unfinished(view, is_whole, cells - done)) }
            }
            div.tally id="tally" {
                p role="status" {
                    @if is_running && cells == 0 {
                        span.working { "Looking for the rows." }
                    } @else if is_running {
                        span.working { "Filling in the table: " (grouped(done)) " of " (count(cells, "cell")) "." }
                    } @else {
                        strong { (progress(state)) }
                    }
                    @if let Some(cell) = saved { " " (cell::saved(view, cell, &url(view, Some(cell.sub.id)))) }
                }
                @if let Some(next) = next_unchecked(state, &rows, open_id, is_running) {
                    a id="next-cell" href=(url(view, Some(next))) data-cell data-key="n" { kbd { "n" } " Next unchecked cell" }
                }
            }
            (sheet.table(&rows, editor.as_ref()))
            @if rows.is_empty() && is_whole { p { "The table has no rows: no source that was read fits its topic." } }
            (additions::forms(view, grid, open_id, of_addition))
            p.muted id="table-help" {
                "Choose a cell to see its quote, or a heading to sort. "
                span.keys { "The arrow keys move among them, " kbd { "Enter" } " chooses, and " kbd { "Esc" } " closes." }
                @if is_running { " " a href=(view.url("report")) { "See the progress, or stop" } }
            }
        }
    })
}

/// Why a table that nothing drives has cells that were not searched for, and the way on.
fn unfinished(view: &View, is_whole: bool, left: usize) -> Markup {
    let is_halted = matches!(view.state.stopped_by(), Some(Rule::HUMAN | Rule::BLOCKED));
    let is_out_of_budget = view.state.stopped_by() == Some(Rule::BUDGET);
    html! {
        @if !is_whole || left > 0 && is_halted {
            form.note method="post" action=(view.url("resume")) {
                "The table is unfinished. Nothing is lost. " button.primary { "Resume" }
            }
        } @else if left > 0 && is_out_of_budget {
            p.note {
                "The run reached one of its limits with " (count(left, "cell")) " left. "
                a href=(view.url("stop")) { "Raise the limit, and search on" }
            }
        }
    }
}
