//! What each kind of run says, one file a kind. [`wording`] is the one place that tells them apart.

mod brief;
mod brief_summary;
pub mod draft;
mod first_look;
mod grid;
mod review;
mod screening;
pub mod search;
mod wording;

pub use wording::Wording;

use crate::gist;
use inquest_core::Workflow;
use inquest_core::record::{Decision, SubId, name_of};
use inquest_core::state::State;

pub fn wording(state: &State) -> &'static Wording {
    match state.workflow() {
        Workflow::Search => &search::WORDING,
        Workflow::Brief => &brief::WORDING,
        Workflow::Grid => &grid::WORDING,
        Workflow::Draft => &draft::WORDING,
        Workflow::Review if state.is_first_look() => &first_look::WORDING,
        Workflow::Review => &review::WORDING,
    }
}

/// One line of progress for a round that has just been decided.
pub fn round_line(state: &State, decision: &Decision) -> String {
    let next =
        decision.stop.map_or("going on".into(), |rule| format!("stopping ({})", name_of(rule)));
    let answer = gist::attempt_after(state, SubId::ROOT, decision.round)
        .and_then(|attempt| gist::given(state, attempt))
        .filter(|_| state.grid().is_none() && state.draft().is_none())
        .map(|answer| format!("; answer {}", gist::with_confidence(Some(answer))));
    let counts = (wording(state).progress)(state, decision);
    format!("Round {}: {counts}{}; {next}", decision.round, answer.unwrap_or_default())
}

/// What can be said of the relevant sources that were not found, in whole sentences.
pub fn unseen(state: &State, decision: &Decision) -> String {
    let Wording { unseen, unseen_prefix, .. } = wording(state);
    format!("{unseen_prefix}{}.", unseen(state, decision).trim_end_matches('.'))
}
