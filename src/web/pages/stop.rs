//! Why the run stopped, and what a person makes of that.

use super::what_if;
use crate::web::layout::alert;
use crate::web::view::View;
use crate::web::workflows::stop_options;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_report::html::{badge, drawings, table};
use inquest_report::{because, measure_cells, reviewed, unseen};
use maud::{Markup, html};

const ROUNDS_SHOWN: usize = 8;

pub fn page(view: &View) -> Markup {
    let state = view.state;
    let Some(last) = state.decisions.last() else {
        return html! { p.muted { "No round has ended yet." } };
    };
    let headline = match state.stopped_by() {
        Some(_) => {
            format!("It stopped after round {} because {}.", last.round, because(state, last))
        }
        None => format!("No rule had stopped it by round {}.", last.round),
    };
    let gaps =
        state.searched().filter(|(sub, _)| last.standing.get(&sub.id) == Some(&Standing::Gap));
    let gaps = Vec::from_iter(gaps.map(|(sub, _)| format!("“{}”", sub.topic.text))).join(", ");
    let (round, outcome) = what_if::outcome(view).unwrap_or_else(|error| (None, alert(&error)));
    html! {
        h1 { "Was it right to stop?" }
        p { strong { (headline) } @if !gaps.is_empty() { " Still open: " (gaps) } }
        @for review in &state.reviews { p.note { (reviewed(review)) } }
        div id="curve" { (drawings::curve(state, round)) }
        p.muted { (unseen(state, last)) }
        @if let Some(note) = stop_options(state).note { p.muted { (note) } }
        h2 { "With other settings" }
        div.card {
            (what_if::fields(view))
            div id="result" aria-live="polite" { (outcome) }
        }
        @if view.has_report() { (choice(view)) }
        h2 { "Each rule against its threshold" }
        (rules(state, last))
        p.muted {
            "A rule stops the run when all of its lines are met; for a budget or a failed model, "
            "any one. If several do, the highest is named."
        }
    }
}

fn choice(view: &View) -> Markup {
    html! {
        h2 { "Your decision" }
        p.muted { "Either is recorded in the ledger." }
        div.pair {
            form.card method="post" action=(view.url("accept")) {
                h3 { "Accept the stop" }
                label { span { "Note" } input name="note" required placeholder="why this is enough"; }
                button { "Accept" }
            }
            form.card id="search-on" method="post" action=(view.url("search-on")) {
                h3 { "Search on, with the settings above" }
                label { span { "A search to add" } input name="query"; }
                @if stop_options(view.state).can_add_subquestion {
                    label { span { "A subquestion to add" } input name="add"; }
                }
                label { span { "Note" } input name="note"; }
                button.primary { "Search on" }
            }
        }
    }
}

fn rules(state: &State, last: &Decision) -> Markup {
    let decisions = &state.decisions;
    let shown = &decisions[decisions.len().saturating_sub(ROUNDS_SHOWN)..];
    let rounds = shown.iter().map(|decision| format!("Round {}", decision.round));
    let head = ["Rule".into(), "Measure".into()]
        .into_iter()
        .chain(rounds)
        .chain(["Stops at".into(), String::new()]);
    let rows = html! {
        @for check in &last.checks {
            @for (line, measure) in inquest_core::stop::measures(state, check).enumerate() {
                @let [name, _, threshold] = measure_cells(measure);
                tr class=[(last.stop == Some(check.rule)).then_some("chosen")] {
                    td { strong { @if line == 0 { (name_of(check.rule)) } } }
                    td { (name) }
                    @for decision in shown {
                        @let then = decision.check(check.rule).and_then(|it| it.measure(&measure.name));
                        td { @if let Some([_, value, _]) = then.map(measure_cells) { (value) } }
                    }
                    td { (threshold) }
                    td { @if check.fired && measure.met { (badge("met")) } }
                }
            }
        }
    };
    table(head, rows)
}
