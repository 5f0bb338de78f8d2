//! The providers that have asked for a pause, and the searches that wait for them.

use super::State;
use crate::record::*;

/// A provider's latest pause. It is kept until the provider has answered a search after it.
#[derive(Debug, Clone)]
pub struct Deferred {
    pub deferral: Deferral,
    pub is_over: bool,
    /// How many pauses it has asked for since it last answered.
    pub in_a_row: u64,
}

impl State {
    /// The pause that a provider is in.
    pub fn deferral(&self, provider: &str) -> Option<&Deferral> {
        self.deferrals.get(provider).filter(|it| !it.is_over).map(|it| &it.deferral)
    }

    /// The searches left unmade at providers that asked for a pause, oldest first in each branch.
    pub fn deferred(&self) -> impl Iterator<Item = &Query> {
        let queued = self.searched().flat_map(|(_, branch)| &branch.queue);
        let unmade =
            queued.filter_map(|id| self.searches.get(id).filter(|it| it.outcome.is_none()));
        unmade.map(|it| &it.query).filter(|query| self.deferrals.contains_key(&query.provider))
    }

    /// Whether a provider's pause lasts longer than the run may.
    pub fn is_paused_too_long(&self, provider: &str) -> bool {
        self.deferral(provider).is_some_and(|it| it.outlasts_budget)
    }

    /// Such as `openalex asked for a pause of …`, for each of those.
    pub fn overlong_pauses(&self) -> impl Iterator<Item = String> {
        let pauses = self.deferrals.iter().filter(|(name, _)| self.is_paused_too_long(name));
        pauses.map(|(name, it)| format!("{name} {}", it.deferral))
    }

    pub(super) fn defer(&mut self, deferral: &Deferral) {
        let earlier = self.deferrals.get(&deferral.provider);
        let in_a_row = earlier.map_or(1, |it| it.in_a_row + u64::from(it.is_over));
        let deferred = Deferred { deferral: deferral.clone(), is_over: false, in_a_row };
        self.deferrals.insert(deferral.provider.clone(), deferred);
    }

    pub(super) fn end_deferral(&mut self, provider: &str) {
        self.deferrals.get_mut(provider).into_iter().for_each(|it| it.is_over = true);
    }

    pub(super) fn note_answer(&mut self, query: QueryId) {
        let Some(search) = self.searches.get(&query).filter(|it| it.succeeded()) else { return };
        let provider = &search.query.provider;
        match self.deferrals.get_mut(provider) {
            // A search that was in flight when the pause began does not end it.
            Some(deferred) if !deferred.is_over => deferred.in_a_row = 1,
            _ => drop(self.deferrals.remove(provider)),
        }
    }
}
