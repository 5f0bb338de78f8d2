//! Where a review stands in its finite pool of records.

use super::State;
use crate::record::*;
use crate::workflow::Workflow;
use std::collections::HashSet;

impl State {
    /// Whether this is a review that a program screens, and not a person or their labels.
    pub fn is_first_look(&self) -> bool {
        self.workflow() == Workflow::Review
            && !["human", "labels"].contains(&self.setup.judge.as_str())
    }

    /// The works that nobody has judged or set aside.
    pub fn unscreened(&self) -> usize {
        let works: usize = self.setup.providers.iter().filter_map(|it| it.works).sum();
        let set_aside: HashSet<_> = self.merges.keys().chain(self.excluded.keys()).collect();
        let skipped = set_aside.into_iter().filter(|source| !self.was_read(source)).count();
        works.saturating_sub(self.read.len() + skipped)
    }

    /// Whether a review has put a record forward for screening.
    pub fn is_drawn(&self, source: &SourceId) -> bool {
        self.ballots.drawn.contains_key(source)
    }

    /// The sources that were named in advance as belonging.
    pub fn known(&self) -> HashSet<&SourceId> {
        let searches = self.searches.values();
        let named = searches.filter(|search| search.query.proposal.purpose == Purpose::Known);
        let hits = named.flat_map(|search| &search.outcome).flat_map(|outcome| &outcome.hits);
        hits.map(|hit| self.canonical(&hit.source)).collect()
    }

    /// Whether each record drawn from the pool as it now is was relevant, in order. A known
    /// paper was not drawn, and says nothing of what is left.
    pub fn draws(&self) -> Vec<bool> {
        let mut draws = vec![Some(false); self.read.len()];
        self.discoveries.iter().for_each(|&at| draws[at] = Some(true));
        let known = self.known().into_iter().filter_map(|source| self.places.get(source));
        known.for_each(|&at| draws[at] = None);
        draws.into_iter().skip(self.read_of_earlier_pool).flatten().collect()
    }

    /// Every judgment in planned order, with those that wait for the end of this step.
    pub fn judgments_so_far(&self) -> impl DoubleEndedIterator<Item = &Judgment> {
        self.judgments.iter().chain(self.arrived_judgments.values().flatten())
    }
}
