//! Which page or action an address names.

use super::app::App;
use super::reply::{Reply, not_found};
use super::request::Request;
use super::view::View;
use super::{actions, layout, pages};
use axum::http::StatusCode;
use inquest_common::error::Result;
use inquest_ledger::Ledger;
use inquest_report::html;

pub fn answer(app: &App, request: &Request) -> Reply {
    route(app, request)
        .unwrap_or_else(|error| Reply::Page(StatusCode::BAD_REQUEST, layout::error_page(&error)))
}

fn route(app: &App, request: &Request) -> Result<Reply> {
    let asset = |kind, text: &str| Ok(Reply::Asset(kind, text.into()));
    let path = Vec::from_iter(request.path.split('/').filter(|part| !part.is_empty()));
    match (request.is_post, path.as_slice()) {
        (false, []) => Ok(Reply::Page(StatusCode::OK, pages::home::page(app, request, None)?)),
        (false, ["app.css"]) => asset("text/css", &[html::STYLE, include_str!("app.css")].concat()),
        (false, ["app.js"]) => asset("text/javascript", include_str!("app.js")),
        (false, ["icon.svg"]) => asset("image/svg+xml", include_str!("icon.svg")),
        (true, ["runs"]) => actions::start(app, request),
        (_, ["runs", run, rest @ ..]) => of_run(app, request, run, rest),
        _ => Ok(not_found()),
    }
}

fn of_run(app: &App, request: &Request, run: &str, rest: &[&str]) -> Result<Reply> {
    let found = Ledger::open(&app.manager.ledger).and_then(|it| Ok((it.find_run(Some(run))?, it)));
    let (run, ledger) = match (found, app.manager.monitor(run)) {
        (Ok(found), _) => found,
        (Err(_), Some(monitor)) => {
            return Ok(Reply::Page(StatusCode::OK, pages::live::starting(&monitor.snapshot())));
        }
        (Err(error), None) => {
            return Ok(Reply::Page(StatusCode::NOT_FOUND, layout::error_page(&error)));
        }
    };
    // Before the fold, so that a run that is seen to have ended is seen whole.
    let progress = app.manager.snapshot(&run);
    app.runs.with(&ledger, &run, |folded| {
        let view = View {
            ledger: &ledger,
            state: &folded.state,
            history: &folded.history,
            progress,
            request,
        };
        let (tab, content) = match (request.is_post, rest) {
            (true, ["full-text"]) => return pages::full_text::act(app, &view),
            (false, ["full-text"]) => ("full-text", pages::full_text::page(&view)),
            (true, [action]) => return actions::on_run(app, &view, action),
            (false, ["download"]) => return pages::report::download(&view),
            (false, []) if view.has_report() => ("", pages::report::page(&view)?),
            (false, []) => ("", pages::live::page(&view)),
            (false, ["quotes", id]) => ("", pages::quote::of_claim(&view, id)?),
            (false, ["sources", id]) => ("sources", pages::quote::of_source(&view, id)?),
            (false, ["graph"]) => ("graph", pages::graph::page(&view)),
            (false, ["stop"]) => ("stop", pages::stop::page(&view)),
            (false, ["searches"]) => ("searches", pages::searches::page(&view)),
            (false, ["sources"]) => ("sources", pages::sources::page(&view)),
            (false, ["messages"]) => ("messages", pages::messages::page(&view)),
            (false, ["figures"]) => ("figures", pages::report::figures(&view)),
            _ => return Ok(not_found()),
        };
        Ok(Reply::Page(StatusCode::OK, view.page(tab, content)))
    })
}
