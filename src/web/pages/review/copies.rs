//! Screening on another computer: a copy of the review goes out, and its answers come back.

use crate::web::app::App;
use crate::web::reply::{Reply, not_found};
use crate::web::view::View;
use axum::http::StatusCode;
use inquest_common::error::{Error, Result};
use inquest_common::text::count;
use maud::{Markup, html};
use std::path::Path;

pub fn forms(view: &View) -> Markup {
    let form = |action: &str, label: &str, button: &str| {
        html! {
            form.inline method="post" action=(view.url("copies")) data-swap="top" {
                label { span { (label) } input name="path" required placeholder="copy.db"; }
                button name="do" value=(action) { (button) }
            }
        }
    };
    html! {
        details {
            summary { "Work on another computer" }
            p.muted { "A copy holds this review and its records. Screen in it there, then merge it here." }
            (form("save", "Where to save a copy", "Save a copy"))
            (form("merge", "A copy that has come back", "Merge its answers"))
        }
    }
}

pub fn act(app: &App, view: &View) -> Result<Reply> {
    let no_path = || Error::new("no file is named", "Give its path on this computer.");
    let path = Path::new(view.request.get("path").ok_or_else(no_path)?.trim_matches('"'));
    let outcome = match view.request.get("do") {
        Some("save") => save(view, path)?,
        Some("merge") => merge(app, view, path)?,
        _ => return Ok(not_found()),
    };
    let content =
        html! { (outcome) p { a.button href=(view.url("overview")) { "Back to the overview" } } };
    Ok(Reply::Page(StatusCode::OK, view.page("overview", content)))
}

fn save(view: &View, path: &Path) -> Result<Markup> {
    if path.symlink_metadata().is_ok() {
        let cause = format!("{} exists, and may hold someone's answers", path.display());
        return Err(Error::new(cause, "Choose another name."));
    }
    view.ledger.extract(&view.state.run, path)?;
    Ok(html! {
        h1 { "The copy is saved" }
        p { "Give " (std::path::absolute(path).unwrap_or(path.into()).display()) " to the other screener." }
    })
}

fn merge(app: &App, view: &View, path: &Path) -> Result<Markup> {
    let (state, next) = (view.state, "Name a copy that was saved from this review.");
    let merged = inquest_engine::merge(&app.manager.ledger, &state.run, path).map_err(|error| {
        if error.next.contains('`') { Error::new(error.cause, next) } else { error }
    })?;
    if !merged.answers.is_empty() && state.is_screened_by_people() && state.halt.is_none() {
        // The answers are in whatever comes of this, and the screening page offers to resume.
        let _ = app.manager.resume(&state.run, Vec::new());
    }
    Ok(html! {
        h1 { "The copy is merged" }
        ul {
            @if merged.answers.is_empty() { li { "It has no answer that this review lacks." } }
            @for (name, &answers) in &merged.answers {
                li { (count(answers, "answer")) @if !name.is_empty() { " by " (name) } }
            }
            @for other in merged.others() { li { (other) } }
            @for note in &merged.notes { li { (note) } }
        }
    })
}
