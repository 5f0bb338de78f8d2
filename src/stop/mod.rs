//! Stop rules and recall estimates: state in, decision out. No I/O.
//!
//! Replay compares these results with recorded ones, so a rule's arithmetic must not
//! change under its name. New arithmetic gets a new version, and the old one stays.

mod curve;
mod replay;
mod rules;
mod urn;

pub use replay::Replay;

use crate::policy::Policy;
use crate::record::{Check, Decision, Measure, Rule};
use crate::state::State;

/// Whether a rule fires, and what it measured.
type Finding = (bool, Vec<Measure>);
type Method = fn(&State, &Policy) -> Finding;

/// In the order that decides when several fire.
const RULES: [(Rule, &str, Method); 6] = [
    (Rule::Human, "human/1", rules::human),
    (Rule::Blocked, "blocked/1", rules::blocked),
    (Rule::Coverage, "coverage/1", rules::coverage),
    (Rule::Duplicates, "duplicates/1", rules::duplicates),
    (Rule::Exhausted, "exhausted/1", rules::exhausted),
    (Rule::Budget, "budget/1", rules::budget),
];

pub fn decide(state: &State, policy: &Policy) -> Decision {
    let check = |(rule, name, method): (Rule, &str, Method)| {
        let (name, method) = match rule {
            Rule::Coverage if policy.review.screen => (urn::METHOD, urn::coverage as Method),
            _ => (name, method),
        };
        let (fired, measures) = method(state, policy);
        Check { rule, method: name.into(), fired, measures }
    };
    let checks = RULES.map(check).to_vec();
    let discoveries = state.discoveries();
    let works: Option<usize> = state.setup.providers.iter().map(|provider| provider.works).sum();
    Decision {
        round: state.round,
        stop: checks.iter().find(|check| check.fired).map(|check| check.rule),
        checks,
        read: discoveries.len(),
        relevant: discoveries.iter().filter(|&&relevant| relevant).count(),
        standing: state
            .subquestions()
            .map(|(sub, _)| (sub.id, state.standing(sub, policy)))
            .collect(),
        recall: match policy.review.screen {
            true => urn::recall(state, policy),
            false => curve::recall(
                &discoveries,
                works.map(|works| works.saturating_sub(discoveries.len())),
                &policy.stop.recall,
            ),
        },
    }
}
