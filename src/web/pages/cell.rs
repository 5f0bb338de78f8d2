//! An open cell of a grid: its quotes in their source, and the form that checks it.

use crate::web::layout::alert;
use crate::web::view::View;
use inquest_common::error::{Error, Result};
use inquest_core::record::{CellValue, Claim};
use inquest_core::state::Cell;
use inquest_engine::cells::{MAX_NAME_CHARS, MAX_TEXT_CHARS};
use inquest_report::cells::{checked_line, label, status};
use inquest_report::html::{row, words};
use inquest_report::{around, confidence};
use maud::{Markup, html};

/// Bytes of the source that are shown on each side of a quote.
const CONTEXT: usize = 160;
const MAX_QUOTES: usize = 4;

/// Says what the last form did, as the page has moved on from its cell.
pub fn saved(view: &View, cell: &Cell, link: &str) -> Markup {
    let state = if cell.check.is_some() { status(cell) } else { "unchecked" };
    let column = cell.sub.topic.cell.as_ref().map_or("", |it| view.state.column_of(it));
    html! {
        a href=(link) data-cell data-key="b" title=(label(view.state, cell)) {
            kbd { "b" } " Back to “" (column) "”, now " (state)
        }
    }
}

pub struct Editing<'a> {
    /// Whether the run has yet to come to the cell.
    pub is_waiting: bool,
    pub refusal: Option<&'a Error>,
    /// The addresses that its form and its closing link go to.
    pub action: String,
    pub close: String,
}

pub fn editor(view: &View, cell: &Cell, editing: &Editing) -> Result<Markup> {
    let Editing { is_waiting, refusal, action, close } = editing;
    Ok(html! {
        section id="cell" tabindex="-1" aria-label=(label(view.state, cell)) {
            header {
                h2 { (label(view.state, cell)) }
                a href=(close) data-cell data-close { "Close" }
            }
            div.pair {
                div { @if *is_waiting { p { "This cell is still being worked out." } } @else { (evidence(view, cell)?) } }
                div {
                    @if let Some(error) = refusal { div id="refusal" { (alert(error)) } }
                    @if let Some(line) = checked_line(cell) { p.note { (line) } }
                    @if !is_waiting { (form(view, cell, action)) }
                }
            }
        }
    })
}

fn evidence(view: &View, cell: &Cell) -> Result<Markup> {
    let state = view.state;
    let (answer, attempt) = (cell.machine_answer(), state.attempt(cell.sub.id));
    let ids = answer.map(|it| &it.claims).or(attempt.map(|it| &it.closest));
    let claims = ids.into_iter().flatten().filter_map(|&id| state.claim(id));
    let claims = Vec::from_iter(claims.filter(|it| state.stands(it)));
    let (shown, rest) = claims.split_at(claims.len().min(MAX_QUOTES));
    let quotes = shown.iter().map(|it| quote(view, it)).collect::<Result<Vec<_>>>()?;
    let source = cell.sub.topic.cell.as_ref().and_then(|it| it.source.as_ref());
    Ok(html! {
        @if let Some(answer) = answer {
            p {
                "The machine's answer: " strong { (CellValue::of(answer).text) } " "
                span.muted { "confidence " (confidence(answer.confidence)) }
            }
            @if let Some(working) = &answer.working { p.muted { (working) } }
        } @else if let Some(attempt) = attempt {
            p {
                "The machine found no answer. " (attempt.missing.as_deref().unwrap_or_default())
                @if !quotes.is_empty() { " This came closest:" }
            }
        } @else {
            p { "The machine has not searched for this." }
        }
        @for quote in quotes { (quote) }
        @if !rest.is_empty() {
            p.muted { "More quotes:" @for it in rest { " " a.cite href=(view.quote_url(it.id)) { (it.id) } } }
        }
        @if let Some(source) = source {
            p.muted { a.peek href={ (view.source_url(source)) "?whole=1" } { "Read the whole source" } }
        }
    })
}

fn quote(view: &View, claim: &Claim) -> Result<Markup> {
    let text = view.ledger.text(&claim.text)?;
    let (before, after) = around(&text, claim.span, CONTEXT);
    let title = Some(view.source_title(&claim.source).to_string());
    let place = [title, claim.place.section_path(), claim.place.page_name()];
    Ok(html! {
        blockquote {
            @if let Some(table) = row(view.state, claim) {
                (table)
            } @else {
                p.text {
                    @if before.start > 0 { "…" }
                    (before.of(&text)) mark { (words(claim)) } (after.of(&text))
                    @if after.end < text.len() { "…" }
                }
            }
            p.muted {
                a.peek href=(view.quote_url(claim.id)) { (Vec::from_iter(place.into_iter().flatten()).join(" · ")) }
            }
        }
    })
}

fn form(view: &View, cell: &Cell, action: &str) -> Markup {
    let (request, state) = (view.request, view.state);
    // A refused form comes back as it was filled in.
    let typed = |name| request.get(name).filter(|_| request.is_post);
    let value = cell.value().map(|it| it.text).unwrap_or_default();
    let note = cell.check.map_or("", |it| &it.note);
    let latest = state.cell_checks.values().flatten().max_by_key(|it| &it.at);
    let name = request.get("as").or(latest.map(|it| it.by.as_str()));
    html! {
        form id={ "check-" (cell.sub.id) } method="post" action=(action) {
            input type="hidden" name="cell" value=(cell.sub.id);
            input type="hidden" name="seen" value=(cell.version());
            label {
                span { kbd { "e" } " Value" }
                input name="value" value=(typed("value").unwrap_or(&value)) maxlength=(MAX_TEXT_CHARS)
                    autocomplete="off";
            }
            div.fields {
                label {
                    span { kbd { "r" } " Note (optional)" }
                    input name="note" value=(typed("note").unwrap_or(note)) maxlength=(MAX_TEXT_CHARS)
                        autocomplete="off" data-key="r";
                }
                label {
                    span { "Your name" }
                    input name="as" value=[name] required maxlength=(MAX_NAME_CHARS);
                }
            }
            // Enter in a box presses the first button.
            div.inline {
                button name="verdict" value="correct" { kbd { "Enter" } " Save" }
                @if cell.check.is_none() {
                    button.primary name="verdict" value="confirm" data-key="c" {
                        kbd { "c" } @if value.is_empty() { " Confirm that it is empty" } @else { " Confirm" }
                    }
                }
                @if !value.is_empty() {
                    button name="verdict" value="clear" data-key="x" { kbd { "x" } " Clear" }
                }
                @if cell.check.is_some() {
                    button name="verdict" value="undo" data-key="u" { kbd { "u" } " Take back" }
                }
            }
        }
    }
}
