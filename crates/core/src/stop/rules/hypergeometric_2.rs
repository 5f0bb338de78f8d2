//! The second version of the hypergeometric test, kept for replay. It credited the ranking
//! whatever its scores said of the unread records.

use super::hypergeometric::{self, Odds};
use crate::stop::method::Method;

const NAME: &str = "hypergeometric/2";

pub const METHOD: Method = Method {
    name: NAME,
    check: |state, policy| hypergeometric::check(state, policy, Odds::assumed(state, policy)),
    recall: |state, policy| {
        hypergeometric::recall(state, policy, Odds::assumed(state, policy), NAME)
    },
    ..hypergeometric::METHOD
};
