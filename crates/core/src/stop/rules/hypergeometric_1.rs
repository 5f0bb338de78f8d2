//! The first version of the hypergeometric test, kept for replay. It credited the ranking with
//! the policy's odds from the first record to the last.

use super::hypergeometric::{self, Odds};
use crate::stop::method::Method;

const NAME: &str = "hypergeometric/1";

pub const METHOD: Method = Method {
    name: NAME,
    check: |state, policy| hypergeometric::check(state, policy, Odds::of(policy.stop.recall.odds)),
    recall: |state, policy| {
        hypergeometric::recall(state, policy, Odds::of(policy.stop.recall.odds), NAME)
    },
    ..hypergeometric::METHOD
};
