//! A limit on rounds, searches, reading, time, tokens or dollars is reached.

use crate::policy::Policy;
use crate::record::*;
use crate::state::State;
use crate::stop::method::*;

pub const METHOD: Method = Method {
    rule: Rule::BUDGET,
    name: "budget/1",
    applies: always,
    check,
    recall: no_estimate,
    because,
    labels: &[
        ("rounds", "rounds used"),
        ("queries", "searches made"),
        ("sources", "sources read"),
        ("seconds", "seconds of work"),
        ("tokens", "tokens spent or set aside"),
        ("usd", "dollars spent or set aside"),
    ],
};

fn check(state: &State, policy: &Policy) -> Finding {
    let budget = &policy.budget;
    let mut measures = vec![
        count("rounds", state.round as usize, budget.rounds as usize),
        count("queries", state.usage.queries, budget.queries),
        count("sources", state.read.len(), budget.sources),
        at_least("seconds", state.seconds, budget.seconds),
    ];
    if policy.has_model() {
        // Counts what was spent, the call that did not fit, and the share kept for the report.
        let due = state.calls.spent() + state.calls.shortfall.unwrap_or_default();
        let limit = |name, due: f64, most: f64| {
            let value = due + most * policy.llm.report_share;
            Measure { met: value > most, ..at_least(name, value, most) }
        };
        measures.push(limit("tokens", due.tokens as f64, budget.tokens as f64));
        measures.extend(budget.dollars().map(|most| limit("usd", due.usd, most)));
    }
    (measures.iter().any(|measure| measure.met), measures)
}

fn because(_: &State, check: &Check) -> String {
    let met = check.measures.iter().filter(|measure| measure.met);
    let limits = Vec::from_iter(met.map(|it| format!("budget.{} = {}", it.name, it.threshold)));
    format!("it reached its budget ({})", limits.join(", "))
}
