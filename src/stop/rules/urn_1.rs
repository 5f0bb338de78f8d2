//! The first version of the hypergeometric test, kept for replay. It credited the ranking with
//! the policy's odds from the first record to the last.

use super::urn;
use crate::stop::method::Method;

const NAME: &str = "hypergeometric/1";

pub const METHOD: Method = Method {
    name: NAME,
    check: |state, policy| {
        let odds = policy.stop.recall.odds;
        urn::check(state, policy, urn::Odds { test: odds, limit: odds })
    },
    recall: |state, policy| urn::recall(state, policy, policy.stop.recall.odds, NAME),
    ..urn::METHOD
};
