//! The six rules.

use super::Finding;
use crate::policy::Policy;
use crate::record::{Measure, Query, Standing};
use crate::state::State;

pub fn at_least(name: &str, value: f64, threshold: f64) -> Measure {
    Measure { name: name.into(), value: Some(value), threshold, met: value >= threshold }
}

fn count(name: &str, value: usize, threshold: usize) -> Measure {
    at_least(name, value as f64, threshold as f64)
}

pub fn none_left(name: &str, value: usize) -> Measure {
    Measure { name: name.into(), value: Some(value as f64), threshold: 0.0, met: value == 0 }
}

pub fn all(measures: Vec<Measure>) -> Finding {
    (measures.iter().all(|measure| measure.met), measures)
}

fn any(measures: Vec<Measure>) -> Finding {
    (measures.iter().any(|measure| measure.met), measures)
}

pub fn human(state: &State, _: &Policy) -> Finding {
    all(vec![count("asked", usize::from(state.halt.is_some()), 1)])
}

/// Fires when no provider is left that works, or a language model's server fails.
pub fn blocked(state: &State, policy: &Policy) -> Finding {
    let providers = &state.setup.providers;
    let healths = || providers.iter().map(|provider| state.health.get(&provider.name));
    // One that has only ever failed is not working, however few times it was asked.
    let down = providers.iter().zip(healths()).filter(|(provider, health)| {
        health.is_some_and(|health| health.successes == 0)
            || state.is_given_up(&provider.name, policy)
    });
    let down = count("providers_down", down.count(), providers.len().max(1));
    let streak = healths().map(|health| health.map_or(0, |it| it.failures_in_a_row)).max();
    let model = count("model_down", usize::from(state.calls.failure.is_some()), 1);
    let is_blocked = down.met || model.met;
    let mut measures =
        vec![count("failures", streak.unwrap_or(0), policy.stop.blocked.failures), down];
    measures.extend(policy.has_model().then_some(model));
    (is_blocked, measures)
}

pub fn coverage(state: &State, policy: &Policy) -> Finding {
    let enough = state.searched().filter(|(sub, _)| state.standing(sub, policy) != Standing::Gap);
    let owing = state.searched().filter(|(sub, _)| state.searches_owed(sub, policy) > 0);
    let mut measures = vec![
        count("covered", enough.count(), state.searched().count().max(1)),
        none_left("leads", state.searched().map(|(_, branch)| state.promising(branch)).sum()),
        count(
            "searches",
            state.usage.queries - state.usage.failed,
            policy.stop.coverage.min_searches,
        ),
    ];
    measures.extend(
        (policy.stop.coverage.specialist_searches > 0).then(|| none_left("owing", owing.count())),
    );
    all(measures)
}

pub fn duplicates(state: &State, policy: &Policy) -> Finding {
    let settings = &policy.stop.duplicates;
    let share = |round: u32| {
        let overlap = state.overlap.get(&round).filter(|overlap| overlap.results > 0)?;
        Some(overlap.seen as f64 / overlap.results as f64)
    };
    let is_repetitive = |round: &u32| share(*round).is_some_and(|share| share >= settings.share);
    let is_due = |query: &&Query| {
        let owes = |sub| state.searches_owed(sub, policy) > 0;
        query.proposal.purpose.is_promising()
            || state.graph.get(query.subquestion).is_some_and(owes)
    };
    let queued = state.searched().flat_map(|(_, branch)| state.queued(branch));
    all(vec![
        Measure {
            name: "seen".into(),
            value: share(state.round),
            threshold: settings.share,
            met: is_repetitive(&state.round),
        },
        count("streak", (1..=state.round).rev().take_while(is_repetitive).count(), settings.rounds),
        none_left("due", queued.filter(is_due).count()),
    ])
}

pub fn exhausted(state: &State, policy: &Policy) -> Finding {
    let open = state.searched().filter(|(sub, branch)| state.has_work(sub, branch, policy));
    // Results that wait to be read count as one search.
    let left = none_left("left", open.map(|(_, branch)| state.queued(branch).count().max(1)).sum());
    // A run that needs no more searches, or cannot make them, has not run out of them.
    (left.met && !coverage(state, policy).0 && !blocked(state, policy).0, vec![left])
}

pub fn budget(state: &State, policy: &Policy) -> Finding {
    let budget = &policy.budget;
    let mut measures = vec![
        count("rounds", state.round as usize, budget.rounds as usize),
        count("queries", state.usage.queries, budget.queries),
        count("sources", state.read.len(), budget.sources),
        at_least("seconds", state.seconds, budget.seconds),
    ];
    if policy.has_model() {
        // What is spoken for: the spent, the call that did not fit, and the report's share.
        let due = state.calls.spent() + state.calls.shortfall.unwrap_or_default();
        let limit = |name, due: f64, most: f64| {
            let value = due + most * policy.llm.report_share;
            Measure { met: value > most, ..at_least(name, value, most) }
        };
        measures.push(limit("tokens", due.tokens as f64, budget.tokens as f64));
        measures.extend(budget.dollars().map(|most| limit("usd", due.usd, most)));
    }
    any(measures)
}
