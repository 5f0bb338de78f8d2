//! The work that a run has left.

use super::{Branch, State};
use crate::policy::Policy;
use crate::record::*;
use std::collections::HashSet;

impl State {
    /// The results that a branch has yet to read, each work once.
    pub fn unread(&self, branch: &Branch) -> Vec<Reading> {
        let mut listed = HashSet::new();
        let readings = branch.unread.iter().map(|reading| {
            let source = self.canonical(&reading.source);
            // A passage's offsets mean nothing in the text of the record it was merged into.
            let merged = self.first_passage.get(source).filter(|_| *source != reading.source);
            Reading {
                source: source.clone(),
                passage: *merged.unwrap_or(&reading.passage),
                ..*reading
            }
        });
        let wanted = |reading: &Reading| {
            let key = self.reading_key(reading);
            // A link that gave no page, and came with no words of its own, has nothing to read.
            let is_stub = self
                .sources
                .get(&reading.source)
                .is_some_and(|it| it.meta.extent == Extent::Title && it.meta.title.is_empty());
            let is_void = self.excluded.contains_key(&reading.source)
                || self.ballots.voted.contains(&reading.source)
                || is_stub && self.fetches.contains_key(&reading.source);
            !is_void && !branch.judged.contains(&key) && listed.insert(key)
        };
        readings.filter(wanted).collect()
    }

    pub(super) fn reading_key(&self, reading: &Reading) -> (SourceId, Span, Option<String>) {
        let lead = self.lead(reading.query).map(|lead| lead.name.clone());
        (reading.source.clone(), reading.passage, lead)
    }

    /// Whether a page has come in during this step.
    pub fn was_fetched(&self, source: &SourceId) -> bool {
        self.arrived_fetches.contains_key(source)
    }

    pub fn was_read(&self, source: &SourceId) -> bool {
        self.places.contains_key(source)
    }

    /// The searches that wait in a branch's queue, oldest first. Those of a provider that was
    /// set aside are left out until the run is resumed, and those of a paused one until it is back.
    pub fn queued<'a>(&'a self, branch: &'a Branch) -> impl Iterator<Item = &'a Query> {
        let all = branch.queue.iter().filter_map(|&id| self.query(id));
        let working = all.filter(|query| !self.is_given_up(&query.provider, &self.policy));
        working.filter(|query| self.deferral(&query.provider).is_none())
    }

    /// How many promising searches and unread results keep a branch open.
    pub fn promising(&self, branch: &Branch) -> usize {
        let searches = self.queued(branch).filter(|query| query.proposal.purpose.is_promising());
        searches.count() + usize::from(!self.unread(branch).is_empty())
    }

    /// Whether a subquestion has enough evidence and nothing promising left.
    pub fn is_settled(&self, sub: &Subquestion, branch: &Branch, policy: &Policy) -> bool {
        self.standing(sub, policy) != Standing::Gap
            && !self.queued(branch).any(|query| query.proposal.purpose.is_promising())
            && self.unread(branch).is_empty()
    }

    /// Whether more work on a subquestion is both possible and called for.
    pub fn has_work(&self, sub: &Subquestion, branch: &Branch, policy: &Policy) -> bool {
        let possible = self.queued(branch).next().is_some() || !self.unread(branch).is_empty();
        possible && self.wants_work(sub, branch, policy)
    }

    /// Whether more work on a subquestion is called for.
    pub fn wants_work(&self, sub: &Subquestion, branch: &Branch, policy: &Policy) -> bool {
        self.usage.queries < policy.stop.coverage.min_searches
            || self.searches_owed(sub, policy) > 0
            || !self.is_settled(sub, branch, policy)
    }

    /// The next round's work: each open subquestion whose dependencies have reported, with its
    /// share of the searches.
    pub fn schedule(&self, policy: &Policy) -> Vec<(SubId, Vec<QueryId>)> {
        let open = self.searched().filter(|(sub, branch)| self.has_work(sub, branch, policy));
        let open = Vec::from_iter(open);
        let ids: HashSet<_> = open.iter().map(|(sub, _)| sub.id).collect();
        let is_ready = |id| !self.graph.dependencies(id).iter().any(|it| ids.contains(&it.id));
        let mut queues = Vec::new();
        for (sub, branch) in open.into_iter().filter(|(sub, _)| is_ready(sub.id)) {
            let mut queue = Vec::from_iter(self.queued(branch));
            queue.sort_by_key(|query| (!query.proposal.purpose.is_due(), query.id));
            queues.push((sub.id, queue, Vec::new()));
        }
        // Turn by turn, so that a tight budget is shared.
        let mut budget = policy.budget.queries.saturating_sub(self.usage.queries);
        let longest = queues.iter().map(|queue| queue.1.len()).max().unwrap_or(0);
        for turn in 0..longest.min(policy.search.per_round) {
            for (_, queue, reserved) in &mut queues {
                if let Some(query) = queue.get(turn).filter(|_| budget > 0) {
                    reserved.push(query.id);
                    budget -= 1;
                }
            }
        }
        queues.into_iter().map(|(id, _, reserved)| (id, reserved)).collect()
    }

    /// How many more searches the specialist on a subquestion must make.
    pub fn searches_owed(&self, sub: &Subquestion, policy: &Policy) -> usize {
        if self.specialist(&sub.topic).is_none() {
            return 0;
        }
        let own = self.searched().filter(|(other, _)| other.topic.member == sub.topic.member);
        let made = own.flat_map(|(_, branch)| self.searches_of(branch)).filter(|it| it.succeeded());
        // One wording that went to several providers is one search.
        let made: HashSet<_> = made.map(|search| &search.query.proposal.text).collect();
        policy.stop.coverage.specialist_searches.saturating_sub(made.len())
    }

    /// Whether a provider has failed so that no more work should go to it.
    pub fn is_given_up(&self, provider: &str, policy: &Policy) -> bool {
        self.health.get(provider).is_some_and(|health| {
            health.failures_in_a_row >= policy.stop.blocked.failures
                || health.last_failure.as_ref().is_some_and(|failure| failure.lasting)
        })
    }
}
