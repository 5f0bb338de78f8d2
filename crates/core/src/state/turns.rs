//! Which records wait for whom, and whether a review can go on without them.

use super::State;
use crate::record::*;
use crate::workflow::Workflow;

/// In a collection of this size ranking takes long enough to notice, so the next batch is drawn
/// while the last few cards of this one are read.
const LARGE_POOL: usize = 1000;
const CARDS_AHEAD: usize = 4;

impl State {
    pub fn is_screened_by_people(&self) -> bool {
        self.setup.judge == "human" && self.workflow() == Workflow::Review
    }

    /// The records that a screener has yet to answer, next first.
    pub fn cards_for(&self, stage: Stage, screener: &str) -> Vec<&SourceId> {
        let is_due = |it: &&SourceId| {
            !self.has_answered(stage, it, screener) && self.adjudication(stage, it).is_none()
        };
        if stage == Stage::FullText {
            // A team that attaches nothing reads its papers elsewhere.
            let has_files = self.attachments.values().any(|it| it.full_text.is_some());
            let is_at_hand = |it: &&SourceId| {
                self.full_text(it).is_some()
                    || self.by_votes(stage, it).is_some()
                    || !has_files && self.why_not_retrieved(it).is_none()
            };
            return self.sought().into_iter().filter(is_due).filter(is_at_hand).collect();
        }
        let begun = self.unsettled().into_iter().filter(is_due);
        begun.chain(self.unanswered()).collect()
    }

    /// The drawn records that nobody has answered, as far as the budget has room for them.
    pub fn unanswered(&self) -> Vec<&SourceId> {
        let known = self.known();
        let drawn = self.found.iter().map(|it| &it.0).filter(|it| !self.was_read(it));
        drawn.filter(|it| self.is_a_work(it) && !known.contains(it)).take(self.room()).collect()
    }

    /// The records that await another screener or an adjudicator, in the order of reading.
    pub fn unsettled(&self) -> Vec<&SourceId> {
        let mut all = Vec::from_iter(self.ballots.unsettled.keys().filter(|it| self.is_a_work(it)));
        all.sort_by_cached_key(|it| self.places.get(*it));
        all
    }

    /// Whether more answers are needed before the next batch is drawn.
    pub fn awaits_answers(&self) -> bool {
        let waiting = self.unanswered().len();
        let last = self.searches.values().rev().find_map(|it| it.outcome.as_ref());
        let draws_ahead = self.setup.works() >= Some(LARGE_POOL)
            && self.unscreened().min(self.room()) > waiting
            && last.is_some_and(|it| !it.hits.is_empty());
        self.is_screened_by_people() && waiting > if draws_ahead { CARDS_AHEAD } else { 0 }
    }

    /// Whether a decision to stop has to wait: it stands only once every drawn record is settled.
    pub fn must_settle_before(&self, decision: &Decision) -> bool {
        self.is_screened_by_people()
            && decision.stop.is_some_and(|rule| !matches!(rule, Rule::HUMAN | Rule::BLOCKED))
            && !(self.unanswered().is_empty() && self.unsettled().is_empty())
    }

    fn room(&self) -> usize {
        self.policy.budget.sources.saturating_sub(self.read.len())
    }

    fn is_a_work(&self, source: &SourceId) -> bool {
        !self.merges.contains_key(source) && !self.excluded.contains_key(source)
    }
}
