//! Folds a vote, so that it takes effect at once.
//!
//! A record is read once anyone has answered. It is relevant only when it is settled, but until
//! then the ranker and the stop count it as found if anyone has let it pass.

use super::{Phase, Resolution, State};
use crate::record::*;
use crate::workflow::Workflow;
use std::collections::{BTreeMap, HashMap, HashSet};

/// What the fold keeps beside the votes, so that a late card costs no more than an early one.
#[derive(Default)]
pub(super) struct Ballots {
    answers: BTreeMap<Stage, HashMap<String, Answers>>,
    /// How each record of a review was first drawn.
    pub drawn: HashMap<SourceId, Reading>,
    /// The records that have had a vote, and so need no other reading.
    pub voted: HashSet<SourceId>,
    /// For a record that only people have judged, its judgment, which follows their votes.
    judgments: HashMap<SourceId, usize>,
    /// The answered records that are not settled, and whether anyone has let each pass.
    pub unsettled: HashMap<SourceId, bool>,
    /// The records that were answered after someone asked to overrule them.
    pub outvoted: HashSet<SourceId>,
    /// Whether an answer has changed since the review stopped.
    pub is_reopened: bool,
}

/// One screener's standing answers.
#[derive(Default)]
struct Answers {
    order: Vec<SourceId>,
    all: HashSet<SourceId>,
    passed: HashSet<SourceId>,
}

impl State {
    /// The records that a screener has answered, in the order in which they first did.
    pub fn answered(&self, stage: Stage, screener: &str) -> &[SourceId] {
        self.answers_of(stage, screener).map_or(&[], |it| &it.order)
    }

    pub fn has_answered(&self, stage: Stage, source: &SourceId, screener: &str) -> bool {
        self.answers_of(stage, screener).is_some_and(|it| it.all.contains(source))
    }

    /// How many of a screener's answers are no exclusion.
    pub fn passed_by(&self, stage: Stage, screener: &str) -> usize {
        self.answers_of(stage, screener).map_or(0, |it| it.passed.len())
    }

    /// Whether the ranker and the stop count a record as relevant.
    pub fn counts_as_found(&self, source: &SourceId) -> bool {
        let is_let_pass = self.ballots.unsettled.get(source) == Some(&true);
        self.is_relevant(source) || is_let_pass && !self.excluded.contains_key(source)
    }

    /// Whether the stop has to be decided again, since an answer has changed.
    pub fn is_reopened(&self) -> bool {
        self.ballots.is_reopened
    }

    /// Whether a record was answered after the waiting request to overrule it was made.
    pub fn is_outvoted(&self, source: &SourceId) -> bool {
        self.ballots.outvoted.contains(source)
    }

    pub(super) fn is_decided_by_votes(&self, source: &SourceId) -> bool {
        self.ballots.judgments.contains_key(source)
    }

    fn answers_of(&self, stage: Stage, screener: &str) -> Option<&Answers> {
        self.ballots.answers.get(&stage)?.get(screener)
    }

    pub(super) fn take_vote(&mut self, vote: &Vote) {
        self.file(vote.clone());
        // In another copy of the ledger, it may have been answered as a record of its own.
        if self.duplicates.is_joined(&vote.source) {
            self.regroup(&[&vote.source], None);
        }
        if vote.stage == Stage::FullText {
            return;
        }
        let overrules = |it: &RequestEvent| matches!(&it.request, Request::Overrule(it) if it.source == vote.source);
        if self.requests.iter().any(overrules) {
            self.ballots.outvoted.insert(vote.source.clone());
        }
        self.ballots.voted.insert(vote.source.clone());
        self.recount(&vote.source);
        self.reopen();
    }

    /// In a review, an overruling is an adjudication, which a later answer replaces.
    pub(super) fn file_overruling(
        &mut self,
        Overruling { source, relevant, reason, .. }: &Overruling,
    ) {
        if self.workflow() != Workflow::Review {
            return;
        }
        self.file_as_vote(source, *relevant, reason, true);
        if self.ballots.voted.contains(source) {
            self.recount(source);
        }
        if self.is_screened_by_people() {
            self.reopen();
        }
    }

    /// Format 1 has a person's answers as judgments.
    pub(super) fn file_judgment(&mut self, at: usize) {
        let Judgment { reading, verdict, .. } = self.judgments[at].clone();
        let is_known =
            self.query(reading.query).is_some_and(|it| it.proposal.purpose == Purpose::Known);
        if self.workflow() == Workflow::Review && !is_known {
            self.ballots.judgments.insert(reading.source.clone(), at);
            self.file_as_vote(&reading.source, verdict.relevant, &verdict.reason, false);
        }
    }

    /// Called when the screeners have changed.
    pub(super) fn recount_all(&mut self) {
        self.ballots.answers.clear();
        let mut records = Vec::from_iter(self.votes.keys().cloned());
        records.sort_by_key(|(_, source)| self.places.get(source).copied());
        for (stage, source) in records {
            self.index(stage, &source);
            if stage == Stage::Abstract {
                self.recount(&source);
            }
        }
    }

    pub(super) fn reopen(&mut self) {
        if matches!(self.phase, Phase::Assemble | Phase::Done) {
            (self.phase, self.ballots.is_reopened) = (Phase::Decide, true);
        }
    }

    fn file_as_vote(&mut self, source: &SourceId, relevant: bool, reason: &str, adjudicates: bool) {
        let stage = Stage::Abstract;
        self.file(Vote {
            source: source.clone(),
            stage,
            screener: String::new(),
            verdict: Some(Eligibility::of(relevant)),
            reason: if reason == NO_REASON { String::new() } else { reason.into() },
            note: String::new(),
            adjudicates,
            at: self.cast(stage, source).last().map(|it| it.at.clone()).unwrap_or_default(),
        });
    }

    /// A vote from another copy of the ledger may be older than those here.
    fn file(&mut self, vote: Vote) {
        let (stage, source) = (vote.stage, vote.source.clone());
        let votes = self.votes.entry((stage, source.clone())).or_default();
        votes.insert(votes.partition_point(|it| it.at <= vote.at), vote);
        self.index(stage, &source);
    }

    pub(super) fn index(&mut self, stage: Stage, source: &SourceId) {
        let is_work = !self.duplicates.is_joined(source);
        let verdict =
            |name| self.vote_of(stage, source, name).and_then(|it| it.verdict).filter(|_| is_work);
        let standing =
            Vec::from_iter(self.screeners().into_iter().map(|it| (it.to_owned(), verdict(it))));
        for (name, verdict) in standing {
            let own = self.ballots.answers.entry(stage).or_default().entry(name).or_default();
            match verdict {
                Some(_) if own.all.insert(source.clone()) => own.order.push(source.clone()),
                None if own.all.remove(source) => own.order.retain(|it| it != source),
                _ => {}
            }
            match verdict.is_some_and(Eligibility::passes) {
                true => own.passed.insert(source.clone()),
                false => own.passed.remove(source),
            };
        }
    }

    /// Brings what is read, relevant and quoted into line with a record's votes.
    pub(super) fn recount(&mut self, source: &SourceId) {
        let drawn = self.ballots.drawn.get(source).filter(|_| !self.duplicates.is_joined(source));
        let Some(reading) = drawn.cloned() else { return };
        let resolution = self.by_votes(Stage::Abstract, source);
        let settled = match &resolution {
            Some(Resolution::Settled { verdict, reason }) => {
                Some((verdict.passes(), if reason.is_empty() { NO_REASON } else { reason }))
            }
            _ => None,
        };
        let answers = self.answers_on(Stage::Abstract, source);
        let is_let_pass = answers.iter().any(|it| it.verdict.is_some_and(Eligibility::passes));
        let has_votes_only = self.is_decided_by_votes(source);
        let branch = self.branches.entry(SubId::ROOT).or_default();
        let is_judged = !has_votes_only && branch.best.contains_key(source);
        branch.overruled.remove(source);
        if !is_judged {
            self.rewrite_judgment(reading, settled);
            self.set_read(source, resolution.is_some());
        } else if let Some((relevant, reason)) = settled {
            let (subquestion, source, reason) = (SubId::ROOT, source.clone(), reason.into());
            branch
                .overruled
                .insert(source.clone(), Overruling { subquestion, source, relevant, reason });
        }
        let is_open =
            resolution == Some(Resolution::Conflict) || resolution.is_some() && !is_judged;
        match is_open && settled.is_none() {
            true => self.ballots.unsettled.insert(source.clone(), is_let_pass),
            false => self.ballots.unsettled.remove(source),
        };
        self.reconsider(SubId::ROOT, source);
        self.rerank_claims_of(source);
    }

    /// A record that is not settled has no best judgment, so nothing shows which way it leans.
    fn rewrite_judgment(&mut self, reading: Reading, settled: Option<(bool, &str)>) {
        let (source, subquestion) = (reading.source.clone(), SubId::ROOT);
        let branch = self.branches.entry(subquestion).or_default();
        let replaced = branch.best.remove(&source);
        if branch.accepted.remove(&source) {
            branch.ranked_judgments.retain(|&at| Some(at) != replaced);
        }
        if settled.is_none() && replaced.is_none() {
            return;
        }
        let (relevant, reason) = settled.unwrap_or((false, "not settled: an answer has changed"));
        let (score, reason, judge) = (f64::from(relevant), reason.into(), "human".into());
        let verdict = Verdict { relevant, score, reason, judge, ..Verdict::default() };
        let at = *self.ballots.judgments.entry(source.clone()).or_insert(self.judgments.len());
        let (work, round) = (WorkId(self.works), self.round);
        match self.judgments.get_mut(at) {
            Some(judgment) => judgment.verdict = verdict,
            None => self.judgments.push(Judgment { work, round, subquestion, reading, verdict }),
        }
        if settled.is_some() {
            branch.best.insert(source, at);
        }
    }

    pub(super) fn set_read(&mut self, source: &SourceId, is_read: bool) {
        if is_read && !self.was_read(source) {
            self.places.insert(source.clone(), self.read.len());
            self.read.push(source.clone());
        } else if !is_read && let Some(place) = self.places.remove(source) {
            self.read.remove(place);
            self.discoveries.retain(|&at| at != place);
            let marks = self.places.values_mut().chain(&mut self.discoveries);
            let marks = marks.chain([&mut self.read_of_earlier_pool]);
            marks.filter(|at| **at > place).for_each(|at| *at -= 1);
        }
    }
}
