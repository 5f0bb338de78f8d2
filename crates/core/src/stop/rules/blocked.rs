//! No provider is left that works, or a language model's server fails.

use crate::policy::Policy;
use crate::record::*;
use crate::state::State;
use crate::stop::method::*;

pub const METHOD: Method = Method {
    rule: Rule::BLOCKED,
    name: "blocked/1",
    applies: always,
    check,
    recall: no_estimate,
    because,
    labels: &[
        ("failures", "failed searches in a row"),
        ("providers_down", "providers not working"),
        ("model_down", "the model's server failed"),
    ],
};

fn check(state: &State, policy: &Policy) -> Finding {
    let all = &state.setup.providers;
    // A registry gives no evidence, so it cannot stand in for the providers that do.
    let providers = Vec::from_iter(all.iter().filter(|it| !it.is_registry() || all.len() == 1));
    let healths = || providers.iter().map(|provider| state.health.get(&provider.name));
    // One that has only ever failed is not working, however few times it was asked.
    let down = providers.iter().zip(healths()).filter(|(provider, health)| {
        health.is_some_and(|health| health.successes == 0)
            || state.is_given_up(&provider.name, policy)
            || state.is_paused_too_long(&provider.name)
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

fn because(state: &State, check: &Check) -> String {
    if check.measure("model_down").is_some_and(|it| it.met) {
        let failure = state.calls.failure.as_deref().unwrap_or_default();
        return format!("the language model failed ({})", failure.trim_end_matches('.'));
    }
    let failures = state
        .health
        .iter()
        .filter_map(|(name, it)| Some(format!("{name}: {}", it.last_failure.as_ref()?)));
    let failures = Vec::from_iter(failures).join("; ");
    let failed = (!failures.is_empty()).then(|| format!("searches kept failing ({failures})"));
    Vec::from_iter(failed.into_iter().chain(state.overlong_pauses())).join(", and ")
}
