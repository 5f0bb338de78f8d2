//! A review's steps, each with its counts and the way to its page.

use super::copies;
use super::screen::starts;
use super::vote::STAGES;
use crate::web::view::View;
use inquest_common::text::{count, grouped};
use inquest_core::record::{Eligibility, SourceId, Stage};
use inquest_core::state::{Phase, Resolution, State};
use inquest_report::because;
use maud::{Markup, html};

const FILES_SHOWN: usize = 12;

pub fn page(view: &View) -> Markup {
    let state = view.state;
    let step = |title: &str, path: &str, body: Markup| {
        html! {
            li.card {
                h2 { @if path.is_empty() { (title) } @else { a href=(view.link(path, &[])) { (title) } } }
                (body)
            }
        }
    };
    let providers = &state.setup.providers;
    let merged = providers.iter().map(|it| it.duplicates).sum::<usize>() + state.merges.len();
    let is_ending =
        state.halt.is_some() || !state.requests.is_empty() || state.stopped_by().is_some();
    let is_changing = view.is_running() && (state.found.is_empty() || state.paused || is_ending);
    html! {
        h1 data-live[is_changing] { (state.start.question) }
        @for notice in &state.notices { p.note { (notice) } }
        ol.steps {
            (step("Import", "", imports(state)))
            (step("Duplicates", "duplicates", html! { p { (count(merged, "duplicate")) " merged." @if state.doubtful_pairs() > 0 { " " (count(state.doubtful_pairs(), "possible pair")) " to look at." } } }))
            (step("Screen titles and abstracts", "screen", abstracts(view)))
            @if view.is_team() { (step("Conflicts", "conflicts", conflicts(state))) }
            @if !state.is_first_look() {
                (step("Full texts", "full-text", full_texts(view)))
                (step("Extraction", "table", html! {
                    p { (count(state.included().len(), "record")) " included so far, for the study table." }
                }))
            }
            (step("Report and downloads", "report", html! {
                p { "The PRISMA diagram, the methods paragraph, and the records with their reasons." }
            }))
        }
        @if state.is_screened_by_people() { (copies::forms(view)) }
        @if state.phase != Phase::Done && state.halt.is_none() {
            details {
                summary { "End the screening of titles and abstracts now" }
                form.inline method="post" action=(view.url("stop")) data-swap="top" {
                    label { span { "Why, for the report" } input name="note" required; }
                    button { "Stop and report" }
                }
            }
        }
    }
}

fn imports(state: &State) -> Markup {
    let providers = &state.setup.providers;
    let records = providers.iter().map(|it| it.works.unwrap_or(0) + it.duplicates).sum();
    html! {
        p { (count(records, "record")) "." }
        @for import in providers.iter().flat_map(|it| &it.imports).take(FILES_SHOWN) {
            p.muted {
                (import.file) @if !import.database.is_empty() { " (" (import.database) ")" }
                ": " (grouped(import.records))
            }
        }
        @let files = providers.iter().map(|it| it.imports.len()).sum::<usize>();
        @if files > FILES_SHOWN { p.muted { "And " (count(files - FILES_SHOWN, "other file")) "." } }
        @let unread = providers.iter().map(|it| it.unread.len()).sum::<usize>();
        @if unread > 0 {
            p { strong { "Not read: " (grouped(unread)) " of the files or lines." } " The report lists them." }
        }
    }
}

/// Only settled verdicts are counted, so this tells no screener another's answer.
fn tally<'a>(view: &View, stage: Stage, records: impl Iterator<Item = &'a SourceId>) -> String {
    let state = view.state;
    let all = Vec::from_iter(records.map(|it| state.resolution(stage, it)));
    let settled = |verdict| all.iter().filter(|it| it.verdict() == Some(verdict)).count();
    let open = |kind| all.iter().filter(|it| **it == kind).count();
    let [kept, dropped] = if state.is_first_look() {
        [true, false].map(|it| view.relevance(it))
    } else {
        ["included", "excluded"]
    };
    let mut parts = vec![
        (settled(Eligibility::Include), kept),
        (settled(Eligibility::Maybe), "maybe"),
        (settled(Eligibility::Exclude), dropped),
        (open(Resolution::Conflict), "in conflict"),
        (open(Resolution::Awaiting), "awaiting an answer"),
    ];
    parts.retain(|it| it.0 > 0);
    let parts = Vec::from_iter(parts.iter().map(|it| format!("{} {}", grouped(it.0), it.1)));
    if parts.is_empty() { String::new() } else { format!(": {}", parts.join(", ")) }
}

fn abstracts(view: &View) -> Markup {
    let state = view.state;
    let read = Vec::from_iter(state.read.iter().filter(|it| state.canonical(it) == *it));
    html! {
        p {
            (grouped(read.len())) " of " (grouped(read.len() + state.unscreened()))
            @if state.is_first_look() { " read by a program" } @else { " screened" }
            (tally(view, Stage::Abstract, read.iter().copied())) "."
        }
        @if let Some(last) = state.stopped_by().and(state.decisions.last()) {
            p { "It stopped because " (because(state, last)) ". " a href=(view.url("stop")) { "Review the stop" } }
        } @else if state.is_screened_by_people() {
            (starts(view, Stage::Abstract))
        }
    }
}

fn conflicts(state: &State) -> Markup {
    let open = STAGES.iter().map(|&stage| state.conflicts(stage).len()).sum();
    html! {
        p { (count(open, "conflict")) " to settle." }
        @for pair in state.agreement(Stage::Abstract) {
            @if let Some(kappa) = pair.kappa {
                p.muted { (pair.screeners.0) " and " (pair.screeners.1) (format!(": kappa {kappa:.2} on abstracts")) }
            }
        }
    }
}

fn full_texts(view: &View) -> Markup {
    let (state, sought) = (view.state, view.state.sought());
    let attached = sought.iter().filter(|it| state.full_text(it).is_some()).count();
    let at_hand = Vec::from_iter(sought.iter().filter(|it| state.why_not_retrieved(it).is_none()));
    let lost = sought.len() - at_hand.len();
    html! {
        p {
            (grouped(sought.len())) " sought, " (grouped(attached)) " attached"
            @if lost > 0 { ", " (grouped(lost)) " not retrievable" } "."
        }
        @if !at_hand.is_empty() {
            p { (grouped(at_hand.len())) " to assess" (tally(view, Stage::FullText, at_hand.iter().map(|it| **it))) "." }
            (starts(view, Stage::FullText))
        }
    }
}
