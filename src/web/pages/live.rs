//! A run that has no report yet: its progress, or the record that waits for a verdict.

use crate::web::layout::{alert, frame};
use crate::web::view::View;
use inquest_common::card::Card;
use inquest_common::text::grouped;
use inquest_core::record::SubId;
use inquest_engine::ProgressSnapshot;
use inquest_report::html::drawings;
use inquest_report::{confidence, round_line};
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
                p { a href="/" { "All runs" } }
            } @else {
                h1 { "Getting ready" }
                (working(progress, "Opening the sources and models"))
                @for line in &progress.lines { p.muted { (line) } }
            }
        }
    };
    frame("Getting ready", html! {}, main)
}

pub fn page(view: &View) -> Markup {
    let state = view.state;
    if let Some((number, card)) = &view.progress.card {
        return screening(view, *number, card);
    }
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
            p.muted { "You can close this tab. The run goes on, and the ledger has every step." }
        } @else {
            form.note method="post" action=(view.url("resume")) {
                @if state.paused {
                    "Paused: " (view.history.pause) "."
                } @else {
                    "Nothing is driving this run."
                }
                " Nothing is lost. "
                button.primary { "Resume" }
            }
        }
        @if let Some((root, answer)) = state.graph.get(SubId::ROOT).zip(state.answer(SubId::ROOT)) {
            p {
                "The answer so far: " strong { (state.summary(root).conclusion.to_string()) }
                " (confidence " (confidence(answer.confidence)) ")"
                @for &claim in answer.claims.iter().take(LATEST) {
                    " " a.cite href=(view.quote_url(claim)) { (claim) }
                }
            }
        }
        div.numbers { @for (name, value) in numbers { div { strong { (grouped(value)) } (name) } } }
        @if let Some(last) = state.decisions.last() { p.muted { (round_line(state, last)) } }
        (drawings::graph(state, None))
        @if state.has_direct_evidence() { h2 { "The latest quotes" } }
        (view.quotes(latest))
        form.inline method="post" action=(view.url("stop")) {
            label {
                span { "Reason to stop now" }
                input name="note" required placeholder="enough for the meeting";
            }
            button { "Stop and report" }
        }
    }
}

fn screening(view: &View, number: usize, card: &Card) -> Markup {
    html! {
        h1 { (card.question) }
        @for criterion in &card.include { p.muted { "Include: " (criterion) } }
        @for criterion in &card.exclude { p.muted { "Exclude: " (criterion) } }
        p.muted role="status" {
            "Judged " (grouped(card.judged))
            @if let Some(pool) = card.pool { " of " (grouped(pool)) }
            ", included " (grouped(card.included))
            @if let Some((low, target)) = card.recall {
                (format!("; recall at least {}%, target {:.0}%", (low * 100.0).floor(), target * 100.0))
            }
        }
        @if let Some(included) = card.earlier {
            p.note {
                "You " @if included.passes() { "included" } @else { "excluded" } " this record. Answer again."
            }
        }
        form.inline.answers method="post" action=(view.url("answer")) data-swap {
            input type="hidden" name="card" value=(number);
            // Enter in the reason presses the first button, which must not give a verdict.
            button disabled hidden {}
            button.primary name="answer" value="include" data-key="y" { kbd { "y" } " Include" }
            button name="answer" value="exclude" data-key="n" { kbd { "n" } " Exclude" }
            button name="answer" value="undo" data-key="u" disabled[card.previous.is_none()] { kbd { "u" } " Undo" }
            button name="answer" value="leave" data-key="q" { kbd { "q" } " Leave for now" }
            input name="note" data-key="r" aria-label="Reason" placeholder="r: a reason, then Esc";
        }
        article.card {
            h2 { (card.title) }
            p.muted { "Record " (card.key) @if let Some(date) = &card.published { ", " (date) } }
            p.text { (card.text) }
        }
    }
}
