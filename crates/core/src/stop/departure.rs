//! The point from which a record cannot tell what other settings would have found.

use crate::record::{Claim, QueryId, SourceId};
use crate::state::State;
use std::collections::HashSet;

pub struct Departure {
    /// The first round that would have gone otherwise.
    pub round: u32,
    pub cause: Cause,
    /// How many claims the rounds before it had.
    pub(super) claims: usize,
    /// Set if the run would have ended in that round, and the record shows how far it would have got.
    pub(super) reach: Option<Reach>,
}

/// A limit is named by its key.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cause {
    /// The trial's limit falls inside the round.
    Tighter(&'static str),
    /// The record's limit held the round back, and the trial's would not have.
    Looser(&'static str),
    /// Other searches would have been made.
    Searches,
    /// A rule is met, but the stop would have waited for screeners or for a paused service.
    Waits,
}

/// All that a run could have read: these sources, and the results of these searches.
pub(super) struct Reach {
    pub sources: HashSet<SourceId>,
    pub made: Vec<QueryId>,
}

impl Departure {
    /// The run's claims from this round on, best first: those from sources that would not have
    /// been read, and those of which the record cannot tell.
    pub fn claims_at_stake<'a>(&self, state: &'a State) -> (Vec<&'a Claim>, Vec<&'a Claim>) {
        let had: HashSet<_> = state.claims.iter().take(self.claims).map(|it| it.id).collect();
        let reach = self.reach.as_ref().and_then(|it| it.works(state));
        let later = state.standing_claims().into_iter().filter(|it| !had.contains(&it.id));
        later.partition(|claim| {
            reach.as_ref().is_some_and(|it| !it.contains(state.canonical(&claim.source)))
        })
    }
}

impl Reach {
    /// `None` if the record lacks one of the searches.
    fn works<'a>(&'a self, state: &'a State) -> Option<HashSet<&'a SourceId>> {
        let mut sources = Vec::from_iter(&self.sources);
        for id in &self.made {
            sources
                .extend(state.searches.get(id)?.outcome.as_ref()?.hits.iter().map(|it| &it.source));
        }
        Some(sources.into_iter().map(|it| state.canonical(it)).collect())
    }
}
