//! The stop rules, in the app's words.

use inquest_core::record::*;
use inquest_core::state::State;
use inquest_report::html::badge;
use inquest_report::{limited, measure_cells};
use maud::{Markup, html};

const ROUNDS_SHOWN: usize = 8;

/// Completes "It stopped because …".
pub fn because(state: &State, decision: &Decision) -> String {
    if decision.stop != Some(Rule::BUDGET) {
        return inquest_report::because(state, decision);
    }
    let limits = spent(decision).map(|it| format!("{} ({})", limited(&it.name), it.threshold));
    format!("it reached its limit on {}", Vec::from_iter(limits).join(" and "))
}

/// The limits that a decision found to be reached.
pub fn spent(decision: &Decision) -> impl Iterator<Item = &Measure> {
    decision.check(Rule::BUDGET).into_iter().flat_map(|it| &it.measures).filter(|it| it.met)
}

fn name(rule: Rule) -> &'static str {
    match rule {
        Rule::HUMAN => "Told to stop",
        Rule::BLOCKED => "Blocked",
        Rule::ANSWERED => "Answered",
        Rule::COVERAGE => "Enough found",
        Rule::DUPLICATES => "Nothing new",
        Rule::EXHAUSTED => "Nothing left to try",
        Rule::BUDGET => "Limit reached",
        Rule(other) => other,
    }
}

pub fn table(state: &State, last: &Decision) -> Markup {
    // A round is decided again when the run is resumed.
    let rounds = state.decisions.chunk_by(|a, b| a.round == b.round).filter_map(<[_]>::last);
    let mut shown = Vec::from_iter(rounds.rev().take(ROUNDS_SHOWN));
    shown.reverse();
    let rounds = shown.iter().map(|decision| format!("Round {}", decision.round));
    let head = ["Rule".into(), "Measure".into()]
        .into_iter()
        .chain(rounds)
        .chain(["Stops at".into(), String::new()]);
    let rows = html! {
        @for check in &last.checks {
            @for (line, measure) in inquest_core::stop::measures(state, check).enumerate() {
                @let [label, _, threshold] = measure_cells(measure);
                tr class=[(last.stop == Some(check.rule)).then_some("chosen")] {
                    th scope="row" { @if line == 0 { (name(check.rule)) } }
                    td { (label) }
                    @for decision in &shown {
                        @let then = decision.check(check.rule).and_then(|it| it.measure(&measure.name));
                        td { @if let Some([_, value, _]) = then.map(measure_cells) { (value) } }
                    }
                    td { (threshold) }
                    td { @if check.fired && measure.met { (badge("met")) } }
                }
            }
        }
    };
    html! {
        div.rules { (inquest_report::html::table(head, rows)) }
        p.muted {
            "A rule stops the run when all of its lines are met; for a limit or a failed model, "
            "any one. If several do, the highest is named."
        }
    }
}
