//! No new search is left to try.

use super::{blocked, coverage};
use crate::policy::Policy;
use crate::record::*;
use crate::state::State;
use crate::stop::method::*;

pub const METHOD: Method = Method {
    rule: Rule::EXHAUSTED,
    name: "exhausted/1",
    applies: always,
    check,
    recall: no_estimate,
    because,
    labels: &[("left", "searches left to try")],
};

fn because(state: &State, _: &Check) -> String {
    let but = state.deferred().next().map(|_| ", but for those that a service had paused");
    format!("no new search was left to try{}", but.unwrap_or_default())
}

fn check(state: &State, policy: &Policy) -> Finding {
    let open = state.searched().filter(|(sub, branch)| state.has_work(sub, branch, policy));
    // Results that wait to be read count as one search.
    let left = none_left("left", open.map(|(_, branch)| state.queued(branch).count().max(1)).sum());
    // A run that needs no more searches, or cannot make them, has not run out of them.
    let fires = |method: Method| (method.check)(state, policy).0;
    (left.met && !fires(coverage::METHOD) && !fires(blocked::METHOD), vec![left])
}
