//! Why the run stopped, and what a person makes of that.

use super::what_if;
use crate::web::layout::{View, alert, button, field, muted};
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_report::html::{Element, Html, badge, drawings, el, row, table};
use inquest_report::{because, measure_cells, reviewed, unseen};

const ROUNDS_SHOWN: usize = 8;

pub fn page(view: &View) -> Html {
    let state = view.state;
    let Some(last) = state.decisions.last() else { return muted("No round has ended yet.").into() };
    let headline = match state.stopped_by() {
        Some(_) => {
            format!("It stopped after round {} because {}.", last.round, because(state, last))
        }
        None => format!("No rule had stopped it by round {}.", last.round),
    };
    let gaps =
        state.searched().filter(|(sub, _)| last.standing.get(&sub.id) == Some(&Standing::Gap));
    let gaps = Vec::from_iter(gaps.map(|(sub, _)| format!("“{}”", sub.topic.text))).join(", ");
    let lead = if state.policy.review.screen { "" } else { "Relevant sources still unseen: " };
    let (round, outcome) = what_if::outcome(view).unwrap_or_else(|error| (None, alert(&error)));
    el("div")
        .with(el("h1").with("Was it right to stop?"))
        .with(el("p").with(el("strong").with(headline)).all((!gaps.is_empty()).then(|| format!(" Still open: {gaps}"))))
        .all(state.reviews.iter().map(|review| el("p").class("note").with(reviewed(review))))
        .with(el("div").attr("id", "curve").with(drawings::curve(state, round)))
        .with(muted(format!("{lead}{}.", unseen(state, last).trim_end_matches('.'))))
        .all(state.is_first_look().then(|| muted("The report gives the command with which to screen it yourself.")))
        .with(el("h2").with("With other settings"))
        .with(el("div").class("card").with(what_if::fields(view)).with(outcome.attr("id", "result").attr("aria-live", "polite")))
        .all(view.has_report().then(|| choice(view)))
        .with(el("h2").with("Each rule against its threshold"))
        .with(rules(state, last))
        .with(muted("A rule stops the run when all of its lines are met; for a budget or a failed model, any one. If several do, the highest is named."))
        .into()
}

fn choice(view: &View) -> Element {
    let input = |name| el("input").attr("name", name);
    let accept = view
        .form("accept")
        .class("card")
        .with(el("h3").with("Accept the stop"))
        .with(field(
            "Note",
            input("note").attr("required", "").attr("placeholder", "why this is enough"),
        ))
        .with(button("Accept"));
    let add =
        (!view.state.policy.review.screen).then(|| field("A subquestion to add", input("add")));
    let search_on = view
        .form("search-on")
        .class("card")
        .attr("id", "search-on")
        .with(el("h3").with("Search on, with the settings above"))
        .with(field("A search to add", input("query")))
        .all(add)
        .with(field("Note", input("note")))
        .with(button("Search on").class("primary"));
    el("div")
        .with(el("h2").with("Your decision"))
        .with(muted("Either is recorded in the ledger."))
        .with(el("div").class("pair").with(accept).with(search_on))
}

fn rules(state: &State, last: &Decision) -> Element {
    let decisions = &state.decisions;
    let shown = &decisions[decisions.len().saturating_sub(ROUNDS_SHOWN)..];
    let rounds = shown.iter().map(|decision| format!("Round {}", decision.round));
    let head = ["Rule".into(), "Measure".into()]
        .into_iter()
        .chain(rounds)
        .chain(["Stops at".into(), String::new()]);
    let mut rows = Vec::new();
    for check in &last.checks {
        for (line, measure) in inquest_core::stop::measures(state, check).enumerate() {
            let [label, _, threshold] = measure_cells(measure);
            let name =
                el("strong").with(if line == 0 { name_of(check.rule) } else { String::new() });
            let values = shown.iter().map(|decision| {
                let then = decision.check(check.rule).and_then(|it| it.measure(&measure.name));
                Html::from_iter(then.map(|it| measure_cells(it)[1].clone()))
            });
            let met = Html::from_iter((check.fired && measure.met).then(|| badge("met")));
            let cells = [name.into(), label.into()]
                .into_iter()
                .chain(values)
                .chain([threshold.into(), met]);
            rows.push(row(cells).attr_if(last.stop == Some(check.rule), "class", "chosen"));
        }
    }
    table(head, rows)
}
