//! A question of fact, a list or a why has a sure answer, so more searching would add nothing.

use crate::policy::Policy;
use crate::record::*;
use crate::state::State;
use crate::stop::method::*;

pub const METHOD: Method = Method {
    rule: Rule::ANSWERED,
    name: "answered/1",
    applies,
    check,
    recall: no_estimate,
    because: |_, _| "the question had a sure answer, and no promising lead was left".into(),
    labels: &[
        ("confidence", "confidence of the answer"),
        ("answer_origins", "independent sources behind it"),
        ("unsettled", "other subquestions unsettled"),
    ],
};

/// A policy that checks figures or has specialists asks for more than one answer.
fn applies(state: &State, policy: &Policy) -> bool {
    let has_one = state.graph.get(SubId::ROOT).is_some_and(|it| it.topic.has_one_answer());
    let asks_more = policy.figures.check || policy.stop.coverage.specialist_searches > 0;
    state.seeks_answers() && has_one && !asks_more
}

fn check(state: &State, policy: &Policy) -> Finding {
    let answer = state.answer(SubId::ROOT);
    // A question that a person added is still to be answered, whatever became of the first.
    let added = state.searched().map(|(sub, _)| sub).filter(|sub| {
        sub.id != SubId::ROOT && matches!(sub.topic.role, Role::Question | Role::Part)
    });
    let unsettled = added.filter(|sub| state.standing(sub, policy) == Standing::Gap);
    all(vec![
        at_least(
            "confidence",
            answer.map_or(0.0, |it| it.confidence),
            policy.stop.answered.confidence,
        ),
        count(
            "answer_origins",
            answer.map_or(0, |it| state.origins_of(it)),
            policy.stop.coverage.fact_origins,
        ),
        none_left("leads", state.searched().map(|(_, branch)| state.promising(branch)).sum()),
        none_left("unsettled", unsettled.count()),
    ])
}
