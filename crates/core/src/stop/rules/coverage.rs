//! Every subquestion has enough evidence, and no promising lead is left.

use crate::policy::Policy;
use crate::record::*;
use crate::state::State;
use crate::stop::method::*;

pub const METHOD: Method = Method {
    rule: Rule::COVERAGE,
    name: "coverage/2",
    applies: always,
    check,
    recall: no_estimate,
    because,
    labels: &[
        ("covered", "subquestions with enough"),
        ("leads", "promising searches waiting"),
        ("searches", "searches answered"),
        ("owing", "specialists owing searches"),
    ],
};

fn check(state: &State, policy: &Policy) -> Finding {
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

fn because(_: &State, _: &Check) -> String {
    "every subquestion had as many independent sources as the policy asks for, and no promising lead was left".into()
}
