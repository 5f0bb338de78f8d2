//! What the forms do.

use super::app::App;
use super::pages;
use super::reply::{Reply, not_found};
use super::view::View;
use inquest_common::error::{Error, Result};
use inquest_common::text::one_line;
use inquest_core::record::Request as Change;
use inquest_engine::requests::{self, Steering};

pub fn on_run(app: &App, view: &View, action: &str) -> Result<Reply> {
    let (request, state, run) = (view.request, view.state, &view.state.run);
    let note = request.get("note").map(one_line);
    let mut back = view.url("");
    match action {
        "stop" => {
            let request = requests::stop(state, &note.unwrap_or_default())?;
            app.manager.submit(run, vec![request])?;
        }
        "resume" => {
            // Another tab may have resumed it.
            if !view.is_running() {
                app.manager.resume(run, Vec::new())?;
            }
            if request.get("then") == Some("screen") {
                back = view.link("screen", &[]);
            }
        }
        "accept" => return pages::stop::accept(app, view),
        "search-on" => return pages::stop::search_on(app, view),
        "overrule" => back = overrule(app, view, note)?,
        _ => return Ok(not_found()),
    }
    Ok(Reply::Redirect(back))
}

/// The form names its verdict, so a page that is out of date cannot do the opposite of its label.
fn overrule(app: &App, view: &View, reason: Option<String>) -> Result<String> {
    let (request, state) = (view.request, view.state);
    let source = requests::find_source(state, request.get("source").unwrap_or_default())?;
    let Some(word @ ("relevant" | "irrelevant")) = request.get("verdict") else {
        return Err(Error::new("the form names no verdict", "Reload the page."));
    };
    let target = request.get("for").map(String::from);
    let steering =
        Steering { overrule: request.lines("source"), target, reason, ..Steering::default() };
    let changes = requests::steer(state, &steering)?;
    let is_opposite =
        |it: &Change| matches!(it, Change::Overrule(it) if it.relevant != (word == "relevant"));
    if changes.iter().any(is_opposite) {
        return Err(Error::new(
            format!("“{}” is {word} already", source.label()),
            "It was changed after this page was opened. Open the source again to see how.",
        ));
    }
    app.manager.submit(&state.run, changes)?;
    Ok(view.source_url(&source.id))
}
