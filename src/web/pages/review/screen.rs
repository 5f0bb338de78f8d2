//! Screening: who is at the keys, their next card, or why there is none.

use super::card;
use super::vote::{stage_key, stage_of, stage_title};
use crate::web::app::App;
use crate::web::layout::query;
use crate::web::view::View;
use inquest_common::error::Result;
use inquest_common::text::{count, grouped};
use inquest_core::record::{SourceId, Stage};
use inquest_core::state::{Phase, Resolution};
use inquest_engine::requests::find_source;
use maud::{Markup, html};

pub fn page(app: &App, view: &View) -> Result<Markup> {
    let (state, stage) = (view.state, stage_of(view.request)?);
    let Some(screener) = view.screener() else {
        return Ok(html! {
            h1 { "Who is screening?" }
            p.muted { (stage_title(stage)) ". You see no other answer for a record until all are in." }
            (starts(view, stage))
        });
    };
    let card = match view.request.get("record") {
        Some(given) => {
            let own = state.sources.get(&SourceId(given.into()));
            let record = own.map_or_else(|| find_source(state, given), Ok)?;
            Some(app.manager.card_for(&state.run, stage, screener, &record.id)?)
        }
        None => app.manager.next_card(&state.run, stage, screener)?,
    };
    match card {
        Some(card) => card::page(view, stage, screener, &card),
        None => Ok(no_card(view, stage, screener)),
    }
}

/// A way in for each screener.
pub fn starts(view: &View, stage: Stage) -> Markup {
    let state = view.state;
    let link = |name| view.url("screen") + &query(&[("as", name), ("stage", stage_key(stage))]);
    html! {
        @for name in state.screeners() {
            p {
                a.button href=(link(name)) {
                    @if !name.is_empty() { "Screen as " (name) }
                    @else if stage == Stage::FullText { "Screen the full texts" }
                    @else { "Screen the records" }
                }
                " " span.muted { (grouped(state.answered(stage, name).len())) " answered" }
            }
        }
    }
}

fn no_card(view: &View, stage: Stage, screener: &str) -> Markup {
    let (state, conflicts) = (view.state, view.state.conflicts(stage).len());
    let due = |name| (name, state.cards_for(stage, name).len());
    let others = state.screeners().into_iter().filter(|it| *it != screener).map(due);
    let others = Vec::from_iter(others.filter(|it| it.1 > 0));
    let goes_on = stage == Stage::Abstract && state.phase != Phase::Done;
    let is_missing = |it: &&SourceId| {
        state.full_text(it).is_none()
            && state.why_not_retrieved(it).is_none()
            && state.resolution(Stage::FullText, it) == Resolution::Awaiting
    };
    let missing = state.sought().into_iter().filter(is_missing).count();
    let waits = conflicts > 0 || !others.is_empty();
    html! {
        section data-live[goes_on && view.is_running()] {
            h1 { "No record is waiting for " @if screener.is_empty() { "you" } @else { (screener) } }
            @for (name, due) in &others { p { (name) " has " (count(*due, "record")) " to answer." } }
            @if conflicts > 0 {
                p { a href=(view.link("conflicts", &[])) { "Settle " (count(conflicts, "conflict")) } }
            }
            @if goes_on && !view.is_running() {
                form.note method="post" action=(view.url("resume")) data-swap {
                    input type="hidden" name="then" value="screen";
                    input type="hidden" name="as" value=(screener);
                    "The review is paused, and more records may be due. Every answer is saved. "
                    button.primary { "Resume" }
                }
            } @else if goes_on && waits {
                p.muted { "More records may come up once these are settled." }
            } @else if goes_on {
                p.working { "Ranking the records" }
            } @else if stage == Stage::Abstract {
                p {
                    "The screening of titles and abstracts has ended. "
                    a href=(view.link("stop", &[])) { "See why" } ", or "
                    a href=(view.link("full-text", &[])) { "go on to the full texts" } "."
                }
            } @else if state.sought().is_empty() {
                p { "No record has passed the screening of titles and abstracts yet." }
            } @else if missing > 0 {
                p {
                    "Full texts still missing: " (grouped(missing)) ". "
                    a href=(view.link("full-text", &[])) { "Attach them, or mark them as not retrievable" } "."
                }
            } @else if !waits {
                p {
                    "Every full text is settled. "
                    a href=(view.link("table", &[])) { "Go on to extraction" } "."
                }
            }
            div.buttons { (card::undo(view, stage, screener, state.answered(stage, screener).last())) }
            p { a href=(view.url("overview")) { "The review's overview" } }
        }
    }
}
