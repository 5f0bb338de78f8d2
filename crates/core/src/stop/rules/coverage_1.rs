//! The first version of `coverage`, kept for replay. It also recorded the discovery curve's
//! limits on what is unseen, which seldom held.

use crate::policy::Policy;
use crate::record::Recall;
use crate::state::State;
use crate::stop::curve;
use crate::stop::method::*;

pub const METHOD: Method = Method { name: "coverage/1", recall, ..super::coverage::METHOD };

fn recall(state: &State, policy: &Policy) -> Option<Recall> {
    let unread = state.setup.works().map(|works| works.saturating_sub(state.read.len()));
    curve::recall(state.discoveries(), state.read.len(), unread, &policy.stop.recall)
}
