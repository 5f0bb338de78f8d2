//! Which recorded answers may be given.

use super::{Branch, State};
use crate::record::*;

/// How many of a branch's best judgments are kept at hand for reading answers from.
const SHORTLIST: usize = 48;

impl State {
    /// A subquestion's answer, if it is sure enough and every claim behind it still stands.
    pub fn answer(&self, id: SubId) -> Option<&Answer> {
        self.best_guess(id).filter(|it| it.confidence >= self.policy.answer.confidence)
    }

    /// The same, however unsure.
    pub fn best_guess(&self, id: SubId) -> Option<&Answer> {
        self.attempt(id)?.best.as_ref().filter(|best| self.upholds(best))
    }

    /// Whether every claim behind an answer still stands.
    pub fn upholds(&self, answer: &Answer) -> bool {
        let stands = |&id: &ClaimId| self.claim(id).is_some_and(|claim| self.stands(claim));
        !answer.claims.is_empty() && answer.claims.iter().all(stands)
    }

    pub fn attempt(&self, id: SubId) -> Option<&Attempt> {
        self.branches.get(&id)?.attempts.last()
    }

    /// A model's reading of a paper. A survey's readings serve the angles on its topic too.
    pub fn appraisal(&self, id: SubId, source: &SourceId) -> Option<&Appraisal> {
        let of = |id: SubId| self.branches.get(&id)?.appraisals.get(source);
        let sub = self.graph.get(id)?;
        let has_no_pico =
            |id: &SubId| self.graph.get(*id).is_some_and(|it| it.topic.pico().is_none());
        let survey = sub.part_of.filter(|it| has_no_pico(it) && has_no_pico(&id));
        of(id).or_else(|| of(survey?))
    }

    /// A model's latest answer, unless a source of it has since been ruled out. A verdict holds
    /// only until the model has read more.
    pub fn proposed_answer(&self, id: SubId) -> Option<&ProposedAnswer> {
        let mut inquiries = self.branches.get(&id)?.inquiries.iter().rev().enumerate();
        let (age, proposed) = inquiries.find_map(|(age, it)| Some((age, it.answer.as_deref()?)))?;
        let stands = proposed.cites.iter().all(|it| self.may_cite(id, &it.reading.source));
        (stands && (age == 0 || proposed.answer.kind != AnswerKind::Verdict)).then_some(proposed)
    }

    /// Whether a source is not retracted, a registration, or ruled out by a person.
    pub fn may_cite(&self, id: SubId, source: &SourceId) -> bool {
        let Some(branch) = self.branches.get(&id).filter(|it| !it.dropped) else { return false };
        branch.overruled.get(source).is_none_or(|it| it.relevant)
            && !self.excluded.contains_key(source)
            && !self.is_retracted(source)
            && !self.is_registration(id, source)
    }

    /// Whether the run looks for answers. Reviews and runs of format 1 only gather quotes.
    pub fn seeks_answers(&self) -> bool {
        self.graph.get(SubId::ROOT).is_some_and(|root| root.topic.question.is_some())
    }

    /// The independent origins behind an answer, apart from stale ones.
    pub fn origins_of(&self, answer: &Answer) -> usize {
        let claims = answer.claims.iter().filter_map(|&id| self.claim(id));
        self.tally(claims.filter(|claim| !self.stale.contains_key(&claim.source))).origins
    }

    /// A branch's best passages, best first. One source may have several.
    pub fn shortlist<'a>(&'a self, branch: &'a Branch) -> impl Iterator<Item = &'a Judgment> {
        branch.shortlist.iter().map(|&at| &self.judgments[at])
    }

    /// Called for the judgment that was just added.
    pub(super) fn shortlist_judgment(&mut self, at: usize) {
        let worth = |at: usize| {
            let verdict = &self.judgments[at].verdict;
            (verdict.relevant, verdict.score)
        };
        let list = &mut self.branches.entry(self.judgments[at].subquestion).or_default().shortlist;
        list.insert(list.partition_point(|&other| worth(other) >= worth(at)), at);
        list.truncate(SHORTLIST);
    }

    /// A sentence of a study takes no side of its own once the whole study has been read: not
    /// if the study was left out, and not against what it was read to find.
    fn supersede(&mut self, attempt: &Attempt) {
        let Some(branch) = self.branches.get(&attempt.subquestion) else { return };
        let best = attempt.best.as_ref();
        let synthesis = best.and_then(|it| it.synthesis.as_ref());
        let is_stray = |claim: &&Claim| {
            let mut left_out =
                synthesis.iter().flat_map(|it| &it.left_out).chain(&attempt.left_out);
            let study =
                synthesis.iter().flat_map(|it| &it.studies).find(|it| it.source == claim.source);
            let stance = study.and_then(|it| self.claim(*it.claims.first()?)).map(|it| it.stance);
            let is_direction = best.is_some_and(|it| it.kind == AnswerKind::Direction);
            claim.stance.is_direct()
                && !best.is_some_and(|it| it.claims.contains(&claim.id))
                && (is_direction
                    || left_out.any(|it| it.source == claim.source)
                    || stance.is_some_and(|it| it != claim.stance))
        };
        let own = branch.claims.iter().map(|&at| &self.claims[at]);
        let stray = Vec::from_iter(own.filter(is_stray).map(|it| it.id));
        self.branches.entry(attempt.subquestion).or_default().superseded.extend(stray);
        self.rerank_claims();
    }

    /// A source that an answer cites is relevant, whatever the judge first made of it.
    pub(super) fn take_attempt(&mut self, attempt: &Attempt) {
        let id = attempt.subquestion;
        self.branches.entry(id).or_default().attempts.push(attempt.clone());
        if attempt.has_weighed() {
            self.supersede(attempt);
        }
        let claims = self.answer(id).into_iter().flat_map(|answer| &answer.claims);
        let own = claims.filter_map(|&id| self.claim(id)).filter(|it| it.subquestion == id);
        let cited = own.map(|claim| claim.source.clone()).collect();
        let branch = self.branches.entry(id).or_default();
        let before = std::mem::replace(&mut branch.cited, cited);
        for source in &before ^ &branch.cited {
            self.reconsider(id, &source);
        }
    }
}
