//! Why the run stopped, and what a person makes of that.

mod choice;
mod rules;
mod settings;
mod what_if;

use crate::web::app::App;
use crate::web::reply::Reply;
use crate::web::view::View;
use crate::web::workflows::stop_options;
use axum::http::StatusCode;
use inquest_common::error::Result;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_report::html::drawings;
use inquest_report::{AnswerHistory, reviewed, unseen};
use maud::{Markup, html};
use settings::{Refusals, Settings};

pub fn page(view: &View) -> Markup {
    with_refusals(view, Refusals::default())
}

pub fn accept(app: &App, view: &View) -> Result<Reply> {
    Ok(reply(view, choice::accept(app, view)?, "stop"))
}

pub fn search_on(app: &App, view: &View) -> Result<Reply> {
    Ok(reply(view, choice::search_on(app, view)?, ""))
}

/// A refused form comes back as it was filled in.
fn reply(view: &View, refusals: Refusals, next: &str) -> Reply {
    if refusals.is_empty() {
        return Reply::Redirect(view.url(next));
    }
    Reply::Page(StatusCode::BAD_REQUEST, view.page("stop", with_refusals(view, refusals)))
}

fn with_refusals(view: &View, mut refusals: Refusals) -> Markup {
    let state = view.state;
    let Some(last) = state.decisions.last() else {
        return html! { p.muted { "No round has ended yet." } };
    };
    let headline = match state.stopped_by() {
        Some(_) => {
            format!(
                "It stopped after round {} because {}.",
                last.round,
                rules::because(state, last)
            )
        }
        None => format!("No rule had stopped it by round {}.", last.round),
    };
    let gaps =
        state.searched().filter(|(sub, _)| last.standing.get(&sub.id) == Some(&Standing::Gap));
    let gaps = Vec::from_iter(gaps.map(|(sub, _)| format!("“{}”", sub.topic.text))).join(", ");
    let settings = Settings::read(view, &mut refusals);
    let (mark, outcome) = what_if::outcome(view, &settings);
    html! {
        h1 { "Was it right to stop?" }
        p { strong { (headline) } @if !gaps.is_empty() { " Still open: " (gaps) } }
        @for review in &state.reviews { p.note { (reviewed(review)) } }
        (charts(state, mark))
        p.muted { (unseen(state, last)) }
        @if let Some(note) = stop_options(state).note { p.muted { (note) } }
        h2 { "With other settings" }
        form.card id="trial" action=(view.url("stop")) novalidate {
            (settings.fields(view, &refusals))
            p.try { button { "Try" } span.muted { "Nothing is searched." } }
            div aria-live="polite" { div id="result" { (outcome) } }
        }
        @if view.has_report() { (choice::forms(view, &settings, &refusals)) }
        h2 { "Each rule against its threshold" }
        (rules::table(state, last))
    }
}

fn charts(state: &State, mark: Option<(u32, &str)>) -> Markup {
    let history = AnswerHistory::of(state);
    html! {
        @if let Some(history) = &history {
            h2 { "Did more searching change the answer?" }
            p { (history.last_change()) }
        }
        div.charts id="curve" {
            @if let Some(history) = &history { (drawings::answers(history, mark)) }
            (drawings::narrow_curve(state, mark))
        }
        @if let Some(history) = &history {
            dl.rounds { @for (when, outcome) in history.stretches() { dt { (when) } dd { (outcome) } } }
        }
    }
}
