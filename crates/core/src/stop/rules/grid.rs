//! Every cell of a grid has been searched for and read, and no more rows are being sought.

use crate::policy::Policy;
use crate::record::*;
use crate::state::State;
use crate::stop::method::*;

pub const METHOD: Method = Method {
    rule: Rule::EXHAUSTED,
    name: "grid/1",
    applies: |state, _| state.grid().is_some(),
    check,
    recall: no_estimate,
    because: |_, _| "no cell was left to search for or to read".into(),
    labels: &[("cells_left", "cells left"), ("seeking_rows", "searches for more rows")],
};

fn check(state: &State, policy: &Policy) -> Finding {
    let has_work = |sub: &Subquestion| {
        let branch = state.branches.get(&sub.id).filter(|branch| !branch.dropped);
        branch.is_some_and(|branch| state.has_work(sub, branch, policy))
    };
    let left = state.grid_cells().into_iter().filter(|it| has_work(it) || state.awaits_answer(it));
    let is_seeking = state.graph.get(SubId::ROOT).is_some_and(has_work);
    all(vec![
        none_left("cells_left", left.count()),
        none_left("seeking_rows", usize::from(is_seeking)),
    ])
}
