//! The stop of a review that a program screens. A program misses records that belong, so no
//! test of its own picks could bound recall. It stops when it no longer picks any.

use crate::policy::Policy;
use crate::record::*;
use crate::state::State;
use crate::stop::method::*;

pub const METHOD: Method = Method {
    rule: Rule::COVERAGE,
    name: "first-look/1",
    applies: |state, _| state.is_first_look(),
    check,
    recall: no_estimate,
    because,
    labels: &[("passed_over", "passed over in a row"), ("not_read", "records not yet read")],
};

const PASSED_OVER: usize = 100;

fn check(state: &State, policy: &Policy) -> Finding {
    let unread = state.unscreened();
    let measure = if unread == 0 || policy.stop.recall.target >= 1.0 {
        none_left("not_read", unread)
    } else {
        let in_a_row = state.draws().into_iter().rev().take_while(|picked| !picked).count();
        count("passed_over", in_a_row, PASSED_OVER)
    };
    all(vec![measure, super::hypergeometric::asked_for(state)])
}

fn because(state: &State, _: &Check) -> String {
    match state.unscreened() {
        0 => "the program had read every record".into(),
        _ => format!("the program had picked none of the last {PASSED_OVER} records that it read"),
    }
}
