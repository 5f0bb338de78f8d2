//! Every sentence of a draft has been searched for and checked.

use crate::policy::Policy;
use crate::record::*;
use crate::state::State;
use crate::stop::method::*;

pub const METHOD: Method = Method {
    rule: Rule::EXHAUSTED,
    name: "draft/1",
    applies: |state, _| state.draft().is_some(),
    check,
    recall: no_estimate,
    because: |_, _| "no sentence was left to search for or to check".into(),
    labels: &[("sentences_left", "sentences left")],
};

fn check(state: &State, policy: &Policy) -> Finding {
    let left = state
        .searched()
        .filter(|(sub, branch)| state.has_work(sub, branch, policy) || state.awaits_answer(sub));
    all(vec![none_left("sentences_left", left.count())])
}
