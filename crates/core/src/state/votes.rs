//! What the screeners' votes come to.

use super::State;
use crate::record::*;

#[derive(Debug, Clone, PartialEq)]
pub enum Resolution {
    /// Someone has still to answer.
    Awaiting,
    Conflict,
    Settled {
        verdict: Eligibility,
        reason: String,
    },
}

impl Resolution {
    pub fn verdict(&self) -> Option<Eligibility> {
        match self {
            Self::Settled { verdict, .. } => Some(*verdict),
            _ => None,
        }
    }

    fn settled(verdict: Eligibility, reason: &str) -> Self {
        let reason = if reason == NO_REASON { "" } else { reason };
        Self::Settled { verdict, reason: reason.into() }
    }
}

impl State {
    /// Where a record stands at a stage, whoever judged it: people, labels or a program.
    pub fn resolution(&self, stage: Stage, source: &SourceId) -> Resolution {
        if stage == Stage::FullText {
            return self.by_votes(stage, source).unwrap_or(Resolution::Awaiting);
        }
        if let Some(reason) = self.excluded.get(source) {
            return Resolution::settled(Eligibility::Exclude, reason);
        }
        let by_votes = self.by_votes(stage, source).filter(|it| *it != Resolution::Awaiting);
        by_votes.or_else(|| self.by_judge(source)).unwrap_or(Resolution::Awaiting)
    }

    /// A screener's answer, unless they have taken it back.
    pub fn vote_of(&self, stage: Stage, source: &SourceId, screener: &str) -> Option<&Vote> {
        let last = self.cast(stage, source).iter().rfind(|it| self.voter(it) == Some(screener));
        last.filter(|it| it.verdict.is_some())
    }

    /// The ruling that settles a record. It lapses when an answer that it ruled on is given anew.
    pub fn adjudication(&self, stage: Stage, source: &SourceId) -> Option<&Vote> {
        let votes = self.cast(stage, source);
        let (before, since) = votes.split_at(votes.iter().rposition(|it| it.adjudicates)?);
        let (ruling, after) = since.split_first()?;
        let is_anew = |vote: &Vote| {
            self.policy.review.screeners.is_empty()
                || before.iter().any(|it| self.voter(it) == self.voter(vote))
        };
        Some(ruling).filter(|it| it.verdict.is_some() && !after.iter().any(is_anew))
    }

    /// The records that wait for an adjudicator, in the order in which they were read.
    pub fn conflicts(&self, stage: Stage) -> Vec<&SourceId> {
        let mut records = match stage {
            Stage::Abstract => self.unsettled(),
            Stage::FullText => self.sought(),
        };
        records.retain(|it| self.resolution(stage, it) == Resolution::Conflict);
        records
    }

    /// The records that passed the first stage, in the order in which they were read.
    pub fn sought(&self) -> Vec<&SourceId> {
        let found = self.discoveries.iter().map(|&at| &self.read[at]);
        let passes = |it: &&SourceId| {
            self.resolution(Stage::Abstract, it).verdict().is_some_and(|it| it.passes())
        };
        found.filter(passes).collect()
    }

    /// The full-text stage begins with its first answer. To gather the files decides nothing.
    pub fn has_full_text_stage(&self) -> bool {
        !self.is_first_look() && self.sought().iter().any(|it| self.has_answer(Stage::FullText, it))
    }

    /// Whether anyone's answer or ruling on a record stands.
    pub fn has_answer(&self, stage: Stage, source: &SourceId) -> bool {
        self.by_votes(stage, source).is_some()
    }

    /// The records that are in the review after the last stage that was begun.
    pub fn included(&self) -> Vec<&SourceId> {
        let mut sought = self.sought();
        if self.has_full_text_stage() {
            let is_in = |it: &&SourceId| {
                self.resolution(Stage::FullText, it).verdict() == Some(Eligibility::Include)
            };
            sought.retain(is_in);
        }
        sought
    }

    /// Every vote on a record, oldest first.
    pub fn cast(&self, stage: Stage, source: &SourceId) -> &[Vote] {
        self.votes.get(&(stage, source.clone())).map_or(&[], Vec::as_slice)
    }

    /// The screener whose answer a vote is. What one person answered before the review named
    /// any is the first one's.
    pub(super) fn voter<'a>(&'a self, vote: &'a Vote) -> Option<&'a str> {
        match self.policy.review.screeners.first() {
            None => Some(""),
            Some(_) if vote.adjudicates => None,
            Some(first) if vote.screener.is_empty() => Some(first),
            Some(_) => Some(&vote.screener),
        }
    }

    /// The answers that stand, in the order of the screeners.
    pub(super) fn answers_on(&self, stage: Stage, source: &SourceId) -> Vec<&Vote> {
        self.screeners().iter().filter_map(|it| self.vote_of(stage, source, it)).collect()
    }

    /// The names to screen under: the empty one, if the review names nobody.
    pub fn screeners(&self) -> Vec<&str> {
        match self.policy.review.screeners.as_slice() {
            [] => vec![""],
            named => named.iter().map(String::as_str).collect(),
        }
    }

    /// `None` if no vote stands.
    pub(super) fn by_votes(&self, stage: Stage, source: &SourceId) -> Option<Resolution> {
        if let Some(ruling) = self.adjudication(stage, source) {
            return Some(Resolution::settled(ruling.verdict?, &ruling.reason));
        }
        let answers = self.answers_on(stage, source);
        let verdicts = Vec::from_iter(answers.iter().filter_map(|it| it.verdict));
        let (least, most) = (*verdicts.iter().min()?, *verdicts.iter().max()?);
        if answers.len() < self.policy.review.screeners.len() {
            return Some(Resolution::Awaiting);
        }
        let mut reasons = Vec::<&str>::new();
        for reason in answers.iter().map(|it| &it.reason).filter(|it| !it.is_empty()) {
            if !reasons.iter().any(|it| it.eq_ignore_ascii_case(reason)) {
                reasons.push(reason);
            }
        }
        reasons.sort_by_key(|it| it.to_lowercase());
        // A flow diagram gives each excluded full text one reason.
        let lacks_one_reason =
            stage == Stage::FullText && most == Eligibility::Exclude && reasons.len() > 1;
        Some(match stage.class(least) != stage.class(most) || lacks_one_reason {
            true => Resolution::Conflict,
            false => Resolution::settled(most, &reasons.join("; ")),
        })
    }

    /// What labels or a program said, or that the record was known to belong.
    fn by_judge(&self, source: &SourceId) -> Option<Resolution> {
        let branch =
            self.branches.get(&SubId::ROOT).filter(|_| !self.is_decided_by_votes(source))?;
        let judged = &self.judgments[*branch.best.get(source)?].verdict;
        let (is_relevant, reason) = match branch.overruled.get(source) {
            Some(it) => (it.relevant, &it.reason),
            None => (judged.relevant, &judged.reason),
        };
        Some(Resolution::settled(Eligibility::of(is_relevant), reason))
    }
}
