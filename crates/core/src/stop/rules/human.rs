//! Someone has said stop.

use crate::policy::Policy;
use crate::record::*;
use crate::state::State;
use crate::stop::method::*;

pub const METHOD: Method = Method {
    rule: Rule::HUMAN,
    name: "human/1",
    applies: always,
    check,
    recall: no_estimate,
    because,
    labels: &[("asked", "someone asked to stop")],
};

fn check(state: &State, _: &Policy) -> Finding {
    all(vec![count("asked", usize::from(state.halt.is_some()), 1)])
}

fn because(state: &State, _: &Check) -> String {
    let stop = state.applied.iter().rfind(|it| matches!(it.request, Request::Stop { .. }));
    let who = stop.map_or(Requester::Person, |it| it.by).label();
    format!("{who} stopped it, saying: “{}”", state.halt.as_deref().unwrap_or_default())
}
