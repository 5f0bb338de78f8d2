//! Where a record stands, as far as the person who is looking may know.

use super::vote::{STAGES, Target, VERDICTS, stage_key, stage_title};
use crate::web::view::View;
use inquest_core::record::{Eligibility, SourceId, Stage, Vote, name_of};
use inquest_core::state::{Resolution, State};
use inquest_report::html::badge;
use maud::{Markup, html};

pub fn word(resolution: &Resolution) -> String {
    match resolution {
        Resolution::Awaiting => "awaiting".into(),
        Resolution::Conflict => "conflict".into(),
        Resolution::Settled { verdict, .. } => name_of(verdict),
    }
}

/// Whether a record has come as far as this stage.
pub fn has_reached(state: &State, stage: Stage, record: &SourceId) -> bool {
    let first = || state.resolution(Stage::Abstract, record).verdict();
    stage == Stage::Abstract || first().is_some_and(Eligibility::passes)
}

/// Whether any record has one screener's answer and waits for another's.
pub fn is_blind(state: &State) -> bool {
    let awaits = |it: &&SourceId| state.resolution(Stage::Abstract, it) == Resolution::Awaiting;
    state.unsettled().iter().any(awaits)
}

/// In place of a page whose counts move with each answer.
pub fn withheld(view: &View) -> Markup {
    html! {
        h1 { "Hidden while screening is blind" }
        p {
            "This page would tell one screener how another has answered. It opens once each has "
            "answered the same records. " a href=(view.link("screen", &[])) { "Go on screening" } "."
        }
    }
}

pub fn summary(view: &View, stage: Stage, record: &SourceId) -> Markup {
    let resolution = view.state.resolution(stage, record);
    html! {
        (badge(&word(&resolution)))
        @if let Resolution::Settled { reason, .. } = &resolution && !view.is_team() { " " (reason) }
        @if view.is_team() { (answers(view, stage, record)) }
    }
}

/// Until every screener has answered, each sees only their own answer.
pub fn answers(view: &View, stage: Stage, record: &SourceId) -> Markup {
    let (state, names) = (view.state, view.state.screeners());
    let is_complete = names.iter().all(|it| state.has_answered(stage, record, it));
    let shown = |vote: &Vote| {
        html! { @if let Some(verdict) = vote.verdict { (badge(&name_of(verdict))) } " " (vote.explanation()) }
    };
    html! {
        @for name in names {
            p.muted {
                (name) ": "
                @match state.vote_of(stage, record, name) {
                    Some(vote) if is_complete || view.screener() == Some(name) => (shown(vote)),
                    Some(_) => "answered",
                    None => "no answer",
                }
            }
        }
        @if let Some(ruling) = state.adjudication(stage, record) {
            p.muted {
                "Ruling" @if !ruling.screener.is_empty() { " by " (ruling.screener) } ": " (shown(ruling))
            }
        }
    }
}

/// For an open source: each stage's answers, and the form that changes them.
pub fn details(view: &View, record: &SourceId) -> Markup {
    let state = view.state;
    let stages = STAGES.into_iter().filter(|it| has_reached(state, *it, record));
    html! {
        @for stage in stages {
            @let resolution = state.resolution(stage, record);
            @let card = view.link("screen", &[("stage", stage_key(stage)), ("record", &record.0)]);
            div.card {
                h3 { (stage_title(stage)) }
                div { (summary(view, stage, record)) }
                @if resolution != Resolution::Awaiting { (overrule(view, stage, record, resolution.verdict())) }
                p.muted { a href=(card) { "Open its card" } }
            }
        }
    }
}

fn overrule(view: &View, stage: Stage, record: &SourceId, seen: Option<Eligibility>) -> Markup {
    let screener = view.screener().unwrap_or_default();
    let mut others = Vec::from_iter(VERDICTS.into_iter().filter(|it| Some(*it) != seen));
    // Enter presses the first button, which is the opposite of what stands.
    if seen.is_some_and(Eligibility::passes) {
        others.reverse();
    }
    html! {
        form.inline method="post" action=(view.url("decide")) data-panel {
            (Target { record, stage, screener, seen }.fields())
            @if seen.is_none() { button disabled hidden {} }
            input name="reason" data-key="o" aria-label="Why" placeholder="Why";
            @for verdict in others.iter().map(name_of) {
                button name="verdict" value=(verdict) { "Overrule: " (verdict) }
            }
        }
    }
}
