//! Whether a subquestion is covered, contested or a gap, by the origins on each side.

use super::{Branch, State};
use crate::policy::Policy;
use crate::record::*;
use std::collections::{BTreeSet, HashSet};

/// The independent origins on each side of a subquestion.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Tally {
    pub support: usize,
    pub contradiction: usize,
    /// Those on either side.
    pub origins: usize,
}

impl State {
    pub fn tally<'a>(&self, claims: impl IntoIterator<Item = &'a Claim>) -> Tally {
        let (mut support, mut contradiction) = (HashSet::new(), HashSet::new());
        for claim in claims.into_iter().filter(|claim| claim.serves.is_none()) {
            match claim.stance {
                Stance::Support => support.insert(self.origin_of(claim)),
                Stance::Contradiction => contradiction.insert(self.origin_of(claim)),
                Stance::Nearby => false,
            };
        }
        let origins = support.len() + contradiction.difference(&support).count();
        Tally { support: support.len(), contradiction: contradiction.len(), origins }
    }

    pub fn origins_needed(sub: &Subquestion, policy: &Policy) -> usize {
        match sub.topic.has_one_answer() {
            true => policy.stop.coverage.fact_origins,
            false => policy.stop.coverage.origins,
        }
    }

    /// A subquestion is answered by its own evidence, by all of its parts, or by a further hop.
    pub fn standing(&self, sub: &Subquestion, policy: &Policy) -> Standing {
        let Some(branch) = self.branches.get(&sub.id) else { return Standing::Gap };
        let needed = Self::origins_needed(sub, policy);
        let [support, against] = [Stance::Support, Stance::Contradiction]
            .map(|side| self.origins_on(branch, side, needed.max(2)));
        let origins = support.union(&against).count();
        let is_disputed = policy.figures.check
            && self.has_figure(sub.id, |it| it.verdict == Confirmation::Conflicting);
        if is_disputed || !support.is_empty() && !against.is_empty() && origins > 1 {
            return Standing::Contested;
        }
        let is_reported = || self.has_figure(sub.id, |it| it.company_reported);
        let is_covered = match (&sub.topic.question, self.answer(sub.id)) {
            (None, _) => branch.opposed && (origins >= needed || is_reported()),
            (Some(_), None) => false,
            (Some(_), Some(answer)) => {
                let is_settled = sub.topic.has_one_answer()
                    && answer.confidence >= policy.stop.answered.confidence;
                (branch.opposed || is_settled)
                    && (origins.max(self.origins_of(answer)) >= needed || is_reported())
            }
        };
        if is_covered {
            return Standing::Covered;
        }
        // Sides and hops are only steps towards a fact.
        if sub.topic.question.is_some()
            && sub.topic.form == Form::Fact
            && self.answer(sub.id).is_none()
        {
            return Standing::Gap;
        }
        let standings = |roles: &[Role]| -> Vec<Standing> {
            let parts = self
                .graph
                .parts(sub.id)
                .into_iter()
                .filter(|part| roles.contains(&part.topic.role));
            let live = parts
                .filter(|part| self.branches.get(&part.id).is_some_and(|branch| !branch.dropped));
            live.map(|part| self.standing(part, policy)).collect()
        };
        let parts = standings(&[Role::Part, Role::Side]);
        if !parts.is_empty() && !parts.contains(&Standing::Gap) {
            let contested = parts.contains(&Standing::Contested);
            return if contested { Standing::Contested } else { Standing::Covered };
        }
        standings(&[Role::Lead])
            .into_iter()
            .find(|&hop| hop != Standing::Gap)
            .unwrap_or(Standing::Gap)
    }

    fn is_fresh(&self, claim: &Claim) -> bool {
        self.stands(claim) && !self.stale.contains_key(&claim.source)
    }

    /// The origins of a branch's fresh findings on one side, counted no further than `most`.
    fn origins_on(&self, branch: &Branch, side: Stance, most: usize) -> BTreeSet<&SourceId> {
        let findings = branch.findings.get(&side).into_iter().flatten().map(|&at| &self.claims[at]);
        let mut origins = BTreeSet::new();
        for claim in findings.filter(|claim| self.is_fresh(claim)) {
            origins.insert(self.origin_of(claim));
            if origins.len() >= most {
                break;
            }
        }
        origins
    }

    /// Whether a material figure in a subquestion's fresh, direct claims passes a test.
    fn has_figure(&self, id: SubId, test: fn(&Verification) -> bool) -> bool {
        let checks = self.fact_check.checks.iter().filter(|check| check.material && test(check));
        let mut claims = checks.flat_map(|check| &check.claims).filter_map(|&id| self.claim(id));
        claims.any(|it| it.subquestion == id && it.stance.is_direct() && self.is_fresh(it))
    }
}
