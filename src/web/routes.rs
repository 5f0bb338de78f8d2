//! Which page or action an address names.

use super::layout::{self, View};
use super::{App, actions, pages};
use axum::http::{StatusCode, Uri};
use inquest_common::error::{Error, Result};
use inquest_ledger::Ledger;
use inquest_report::html;

/// A request, with the fields of its query and its form.
pub struct Ask {
    pub is_post: bool,
    pub path: String,
    pub fields: Vec<(String, String)>,
}

pub enum Reply {
    Page(StatusCode, String),
    Asset(&'static str, String),
    Download(String, &'static str, String),
    Redirect(String),
}

impl Ask {
    pub fn new(is_post: bool, uri: &Uri, body: &[u8]) -> Self {
        let parts = [uri.query().unwrap_or_default().as_bytes(), body];
        let fields =
            parts.into_iter().flat_map(|part| url::form_urlencoded::parse(part).into_owned());
        Self { is_post, path: uri.path().into(), fields: fields.collect() }
    }

    /// A field that is not blank.
    pub fn get(&self, name: &str) -> Option<&str> {
        let field = self.fields.iter().find(|field| field.0 == name);
        field.map(|field| field.1.trim()).filter(|value| !value.is_empty())
    }

    pub fn lines(&self, name: &str) -> Vec<String> {
        let lines = self.get(name).unwrap_or_default().lines().map(str::trim);
        lines.filter(|line| !line.is_empty()).map(String::from).collect()
    }
}

pub fn answer(app: &App, ask: &Ask) -> Reply {
    route(app, ask)
        .unwrap_or_else(|error| Reply::Page(StatusCode::BAD_REQUEST, layout::trouble(&error)))
}

fn route(app: &App, ask: &Ask) -> Result<Reply> {
    let asset = |kind, text: &str| Ok(Reply::Asset(kind, text.into()));
    let path = Vec::from_iter(ask.path.split('/').filter(|part| !part.is_empty()));
    match (ask.is_post, path.as_slice()) {
        (false, []) => Ok(Reply::Page(StatusCode::OK, pages::home::page(app, ask, None)?)),
        (false, ["app.css"]) => asset("text/css", &[html::STYLE, include_str!("app.css")].concat()),
        (false, ["app.js"]) => asset("text/javascript", include_str!("app.js")),
        (false, ["icon.svg"]) => asset("image/svg+xml", include_str!("icon.svg")),
        (true, ["runs"]) => actions::start(app, ask),
        (_, ["runs", run, rest @ ..]) => of_run(app, ask, run, rest),
        _ => Ok(missing()),
    }
}

fn of_run(app: &App, ask: &Ask, run: &str, rest: &[&str]) -> Result<Reply> {
    let found = Ledger::open(&app.manager.ledger).and_then(|it| Ok((it.find_run(Some(run))?, it)));
    let (run, ledger) = match (found, app.manager.watch(run)) {
        (Ok(found), _) => found,
        (Err(_), Some(watch)) => {
            return Ok(Reply::Page(StatusCode::OK, pages::live::starting(&watch.glance())));
        }
        (Err(error), None) => {
            return Ok(Reply::Page(StatusCode::NOT_FOUND, layout::trouble(&error)));
        }
    };
    // Before the fold, so that a run that is seen to have ended is seen whole.
    let glance = app.manager.glance(&run);
    app.runs.with(&ledger, &run, |folded| {
        let view =
            View { ledger: &ledger, state: &folded.state, board: &folded.board, glance, ask };
        let (tab, content) = match (ask.is_post, rest) {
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
            _ => return Ok(missing()),
        };
        Ok(Reply::Page(StatusCode::OK, view.page(tab, content)))
    })
}

pub fn missing() -> Reply {
    let error = Error::new("there is no such page", "Go back to the list of runs.");
    Reply::Page(StatusCode::NOT_FOUND, layout::trouble(&error))
}
