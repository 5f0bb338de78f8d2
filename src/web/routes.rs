//! Which page or action an address names.

use super::app::App;
use super::pages::review;
use super::reply::{Reply, not_found};
use super::request::Request;
use super::view::View;
use super::{actions, assets, downloads, layout, pages};
use axum::http::StatusCode;
use inquest_common::error::Result;
use inquest_ledger::Ledger;

pub fn answer(app: &App, request: &Request) -> Reply {
    route(app, request)
        .unwrap_or_else(|error| Reply::Page(StatusCode::BAD_REQUEST, layout::error_page(&error)))
}

fn route(app: &App, request: &Request) -> Result<Reply> {
    let path = Vec::from_iter(request.path.split('/').filter(|part| !part.is_empty()));
    match (request.is_post, path.as_slice()) {
        (false, []) => Ok(Reply::Page(StatusCode::OK, pages::home::page(app, request)?)),
        (true, []) => Ok(pages::start::act(app, request)),
        (false, ["collections", id]) => Ok(pages::start::collection(app, id)),
        (false, [name]) => Ok(assets::find(name)),
        (true, ["runs"]) => Ok(pages::start::start(app, request)),
        (_, ["runs", run, "delete"]) => pages::run_list::delete(app, request, run),
        (_, ["runs", run, rest @ ..]) => of_run(app, request, run, rest),
        _ => Ok(not_found()),
    }
}

fn of_run(app: &App, request: &Request, run: &str, rest: &[&str]) -> Result<Reply> {
    let (run, ledger) = match (app.find(run), app.manager.monitor(run)) {
        (Ok(found), _) => found,
        (Err(_), Some(monitor)) => {
            let progress = monitor.snapshot();
            let form = progress.error.as_ref().and_then(|it| pages::start::failed(app, run, it));
            let page = form.unwrap_or_else(|| pages::live::starting(&progress));
            return Ok(Reply::Page(StatusCode::OK, page));
        }
        (Err(_), None) => {
            // A ledger that cannot be read is another matter than a run that is not in it.
            if Ledger::exists(&app.manager.ledger)? {
                Ledger::open(&app.manager.ledger)?.runs()?;
            }
            return Ok(Reply::Page(StatusCode::NOT_FOUND, layout::gone()));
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
        let (is_review, by_people) = (view.is_review(), view.state.is_screened_by_people());
        let (tab, content) = match (request.is_post, rest) {
            (true, ["duplicates"]) => return pages::duplicates::act(app, &view),
            (false, ["duplicates"]) => ("duplicates", pages::duplicates::page(&view)?),
            (true, ["full-text"]) => return pages::full_text::act(app, &view),
            (false, ["full-text"]) => ("full-text", pages::full_text::page(app, &view)),
            (true, ["screen"]) => return review::vote::answer(app, &view),
            (true, ["conflicts"]) => return review::vote::adjudicate(app, &view),
            (true, ["decide"]) => return review::vote::overrule(app, &view),
            (true, ["copies"]) => return review::copies::act(app, &view),
            (true, ["leave"]) => return review::vote::leave(app, &view),
            (_, ["table"]) => return pages::table::answer(app, &view),
            // A grid opens on its table, unless a source waits for a person's verdict.
            (false, []) if view.state.grid().is_some() && view.progress.card.is_none() => {
                return pages::table::answer(app, &view);
            }
            (true, ["ask"]) => return pages::report::ask(app, &view),
            (false, ["pdf", id]) => return pages::original::file(&view, id),
            (true, [action]) => return actions::on_run(app, &view, action),
            (false, ["changed"]) => {
                let is_same = request.get("since") == Some(&view.history.length.to_string());
                return Ok(Reply::Asset("text/plain", if is_same { "no" } else { "yes" }.into()));
            }
            (false, ["download"]) => return downloads::download(&view),
            (false, ["overview"]) if is_review => ("overview", view.cached(review::overview::page)),
            (false, []) if by_people => ("overview", view.cached(review::overview::page)),
            (false, ["screen"]) if is_review => ("screen", review::screen::page(app, &view)?),
            (false, ["conflicts"]) if is_review => ("conflicts", review::conflicts::page(&view)),
            (false, ["sources"]) if view.has_votes() => {
                ("sources", view.cached(review::records::page))
            }
            (false, [tab @ ("graph" | "stop" | "messages")])
                if review::standing::is_blind(view.state) =>
            {
                (*tab, review::standing::withheld(&view))
            }
            (false, ["report"]) if is_review => ("report", pages::report::page(&view)?),
            (false, [] | ["report"]) if view.has_report() => {
                (view.report_tab(), pages::report::page(&view)?)
            }
            (false, [] | ["report"]) => (view.report_tab(), pages::live::page(&view)?),
            (false, ["quotes", id]) => ("", pages::quote::of_claim(&view, id)?),
            (false, ["sources", id]) => ("sources", pages::quote::of_source(&view, id)?),
            (false, ["graph"]) => ("graph", pages::graph::page(&view)),
            (false, ["stop"]) => ("stop", pages::stop::page(&view)),
            (false, ["searches"]) => ("searches", pages::searches::page(&view)),
            (false, ["sources"]) => ("sources", view.cached(pages::sources::page)),
            (false, ["messages"]) => ("messages", pages::messages::page(&view)),
            (false, ["figures"]) => ("figures", pages::report::figures(&view)),
            _ => return Ok(not_found()),
        };
        Ok(Reply::Page(StatusCode::OK, view.page(tab, content)))
    })
}
