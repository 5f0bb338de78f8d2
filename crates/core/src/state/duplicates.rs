//! Folds a person's decision on two records, so that it takes effect at once.
//!
//! A merged record keeps its votes. Those that count for its work are copied to the record that is
//! kept, and the copies go again if the merge is undone.

use super::{Phase, State};
use crate::record::*;
use std::collections::{BTreeMap, BTreeSet};

const STAGES: [Stage; 2] = [Stage::Abstract, Stage::FullText];
const BY_PERSON: &str = "a person found them to be one work";

#[derive(Default)]
pub struct Duplicates {
    pub list: Option<DuplicateList>,
    /// The latest on each pair.
    decisions: BTreeMap<[SourceId; 2], Deduplication>,
    /// The records that the import merged away, and a person brought back.
    pub restored: BTreeSet<SourceId>,
    /// The records that a person merged away, and when.
    joined: BTreeMap<SourceId, String>,
}

fn pair(a: &SourceId, b: &SourceId) -> [SourceId; 2] {
    [a.min(b).clone(), a.max(b).clone()]
}

impl Duplicates {
    pub fn decision(&self, a: &SourceId, b: &SourceId) -> Option<&Deduplication> {
        self.decisions.get(&pair(a, b))
    }

    /// Oldest first.
    pub fn decisions(&self) -> Vec<&Deduplication> {
        let mut all = Vec::from_iter(self.decisions.values());
        all.sort_by_key(|it| &it.at);
        all
    }

    pub fn is_decided(&self, source: &SourceId) -> bool {
        self.decisions.keys().any(|pair| pair.contains(source))
    }

    /// Whether a person has merged a record into another.
    pub fn is_joined(&self, source: &SourceId) -> bool {
        self.joined.contains_key(source)
    }
}

impl State {
    /// How many possible pairs nobody has settled.
    pub fn doubtful_pairs(&self) -> usize {
        let all = self.duplicates.list.iter().flat_map(|list| &list.possible);
        let is_open = |[a, b]: &&[SourceId; 2]| {
            self.duplicates.decision(a, b).is_none() && self.canonical(a) != self.canonical(b)
        };
        all.filter(is_open).count()
    }

    pub(super) fn take_deduplication(&mut self, decision: &Deduplication) {
        let Deduplication { kept, other, .. } = decision;
        if kept == other || [kept, other].iter().any(|it| !self.sources.contains_key(it)) {
            return;
        }
        let is_restored = decision.restores && self.duplicates.restored.insert(other.clone());
        if is_restored {
            if let Some(corpus) = self.setup.providers.first_mut() {
                corpus.works = corpus.works.map(|it| it.saturating_add(1));
                corpus.duplicates = corpus.duplicates.saturating_sub(1);
            }
            self.put_forward(other);
        }
        if self.duplicates.decision(kept, other).is_some_and(|it| it.at > decision.at) {
            return;
        }
        let was_one = self.canonical(kept) == self.canonical(other);
        self.duplicates.decisions.insert(pair(kept, other), decision.clone());
        if is_restored || was_one != decision.same {
            self.regroup(&[kept, other], (!decision.same).then_some(other));
            self.reopen();
        }
    }

    /// Joins the works of these records anew, by all the decisions that stand. `freed` leaves its
    /// work even if it was no person who merged it.
    pub(super) fn regroup(&mut self, sources: &[&SourceId], freed: Option<&SourceId>) {
        let records = sources.iter().flat_map(|it| self.records(self.canonical(it)));
        let members = BTreeSet::from_iter(records.map(|it| it.id.clone()));
        for id in &members {
            if self.duplicates.joined.remove(id).is_some() || freed == Some(id) {
                self.unmerge(id);
            }
            for stage in STAGES {
                if let Some(votes) = self.votes.get_mut(&(stage, id.clone())) {
                    votes.retain(|vote| vote.source == *id);
                }
            }
        }
        let is_inside =
            |it: &&Deduplication| members.contains(&it.kept) && members.contains(&it.other);
        let decisions =
            Vec::from_iter(self.duplicates.decisions().into_iter().filter(is_inside).cloned());
        for (at, decision) in decisions.iter().enumerate().filter(|it| it.1.same) {
            let works =
                |it: &Deduplication| pair(self.canonical(&it.kept), self.canonical(&it.other));
            // A chain of merges must not join two records that were since told apart.
            let is_undone =
                decisions[at..].iter().any(|it| !it.same && works(it) == works(decision));
            let [to, source] =
                [&decision.kept, &decision.other].map(|it| self.canonical(it).clone());
            if source != to && !is_undone {
                self.duplicates.joined.insert(source.clone(), decision.at.clone());
                self.merge(SourceLink { source, to, reason: BY_PERSON.into() });
            }
        }
        members.iter().for_each(|id| self.carry_votes(id));
        members.iter().for_each(|id| self.restate(id));
    }

    fn unmerge(&mut self, source: &SourceId) {
        if let Some(link) = self.merges.remove(source) {
            self.merged.entry(link.to).or_default().remove(source);
        }
    }

    /// Where someone answered both records, the answer that lets the work pass counts: the other
    /// may have been "exclude, a duplicate".
    fn carry_votes(&mut self, source: &SourceId) {
        let Some(at) = self.duplicates.joined.get(source).cloned() else { return };
        let work = self.canonical(source).clone();
        if self.is_drawn(source) {
            self.put_forward(&work);
        }
        let passes = |vote: &Vote| vote.verdict.is_some_and(Eligibility::passes);
        let beats =
            |vote: &Vote, own: Option<&Vote>| own.is_none_or(|it| passes(vote) && !passes(it));
        for stage in STAGES {
            let answers = self.screeners().into_iter().filter_map(|name| {
                self.vote_of(stage, source, name)
                    .filter(|it| beats(it, self.vote_of(stage, &work, name)))
            });
            let is_passing = self.by_votes(stage, &work).and_then(|it| it.verdict());
            let is_passing = is_passing.is_some_and(Eligibility::passes);
            let is_team = !self.policy.review.screeners.is_empty();
            let ruling = self.adjudication(stage, source).filter(|_| is_team && !is_passing);
            let ruling = ruling.filter(|it| beats(it, self.adjudication(stage, &work)));
            for vote in Vec::from_iter(answers.chain(ruling).cloned()) {
                let vote = Vote { at: vote.at.clone().max(at.clone()), ..vote };
                let votes = self.votes.entry((stage, work.clone())).or_default();
                votes.insert(votes.partition_point(|it| it.at <= vote.at), vote);
            }
        }
    }

    /// Brings what is read and relevant into line with whether a record is a work.
    fn restate(&mut self, source: &SourceId) {
        STAGES.into_iter().for_each(|stage| self.index(stage, source));
        let branch = self.branches.get(&SubId::ROOT);
        if self.duplicates.is_joined(source) {
            self.ballots.unsettled.remove(source);
            self.set_read(source, false);
        } else {
            if branch.is_some_and(|it| it.best.contains_key(source)) {
                self.set_read(source, true);
            }
            if !self.cast(Stage::Abstract, source).is_empty() {
                self.ballots.voted.insert(source.clone());
            }
            if self.ballots.voted.contains(source) {
                self.recount(source);
            }
        }
        self.reconsider(SubId::ROOT, source);
        self.rerank_claims_of(source);
    }

    /// Has a record screened next, though no ranking drew it.
    fn put_forward(&mut self, source: &SourceId) {
        if self.is_drawn(source) {
            return;
        }
        let is_batch = |it: &&Query| it.proposal.purpose == Purpose::Screening;
        let batch = self.searches.values().map(|it| &it.query).rfind(is_batch);
        let (query, passage) = (batch.map_or(QueryId(0), |it| it.id), Span::default());
        let reading = Reading { source: source.clone(), passage, query, rank: 1 };
        if self.first_passage.insert(source.clone(), passage).is_none() {
            self.found.push((source.clone(), passage));
        }
        self.ballots.drawn.insert(source.clone(), reading.clone());
        self.branches.entry(SubId::ROOT).or_default().unread.push(reading);
        // People answer between rounds, and labels only in one.
        let is_round_over = matches!(self.phase, Phase::Decide | Phase::Assemble | Phase::Done);
        if is_round_over && !self.is_screened_by_people() {
            self.phase = Phase::Command;
        }
    }
}
