//! A run that has no report yet: its progress, or the record that waits for a verdict.

use super::graph::round_summary;
use super::review::card;
use crate::web::layout::{alert, frame};
use crate::web::view::View;
use inquest_common::error::Result;
use inquest_common::text::grouped;
use inquest_core::record::{Stage, SubId};
use inquest_engine::ProgressSnapshot;
use inquest_report::confidence;
use inquest_report::html::drawings;
use maud::{Markup, html};

const LATEST: usize = 5;

fn working(progress: &ProgressSnapshot, otherwise: &str) -> Markup {
    let line = if progress.working.is_empty() { otherwise } else { &progress.working };
    html! { p.working role="status" { (line) } }
}

/// Before the run is in the ledger.
pub fn starting(progress: &ProgressSnapshot) -> String {
    let main = html! {
        main id="main" data-live[progress.error.is_none()] {
            @if let Some(error) = &progress.error {
                (alert(error))
                p { a href="/" { "Back to your runs" } }
            } @else {
                h1 { "Getting ready" }
                (working(progress, "Opening the sources and models"))
                @for line in &progress.lines { p.muted { (line) } }
            }
        }
    };
    frame("Getting ready", html! {}, main)
}

pub fn page(view: &View) -> Result<Markup> {
    match &view.progress.card {
        Some((_, shown)) => card::page(view, Stage::Abstract, "", shown),
        None => Ok(progress(view)),
    }
}

fn progress(view: &View) -> Markup {
    let state = view.state;
    let numbers = [
        ("round", state.round as usize),
        ("searches", state.usage.queries),
        ("sources read", state.read.len()),
        ("quotes", state.claims.len()),
    ];
    let latest = state.claims.iter().rev().filter(|it| it.stance.is_direct()).take(LATEST);
    html! {
        h1 { (state.start.question) }
        @if view.is_running() {
            (working(&view.progress, "Working"))
            p.muted { "You can close this tab. The run goes on, and every step is saved." }
        } @else {
            form.note method="post" action=(view.url("resume")) {
                @if state.paused {
                    "Paused: " (view.history.pause) "."
                } @else {
                    "This run was interrupted before it finished."
                }
                " Nothing is lost. "
                button.primary { "Resume" }
            }
        }
        form.inline method="post" action=(view.url("stop")) {
            label {
                span { "Reason to stop now" }
                input name="note" required placeholder="enough for the meeting";
            }
            button { "Stop and report" }
        }
        @if let Some((root, answer)) = state.graph.get(SubId::ROOT).zip(state.answer(SubId::ROOT)) {
            p {
                "The answer so far: " strong { (state.summary(root).conclusion.to_string()) }
                " (confidence " (confidence(answer.confidence)) ")"
                @for &claim in answer.claims.iter().take(LATEST) {
                    " " a.cite href=(view.quote_url(claim)) { "[quote]" }
                }
            }
        }
        div.numbers { @for (name, value) in numbers { div { strong { (grouped(value)) } (name) } } }
        @if let Some(last) = state.decisions.last() { p.muted { (round_summary(last)) } }
        (drawings::graph(state, None))
        @if state.has_direct_evidence() { h2 { "The latest quotes" } }
        (view.quotes(latest))
    }
}
