//! Which claims stand, best first, and what the fact check says of them.

use super::{Branch, State};
use crate::record::*;
use std::collections::HashSet;

impl State {
    pub fn claim(&self, id: ClaimId) -> Option<&Claim> {
        self.claims.get(id.0.checked_sub(1)?).filter(|claim| claim.id == id)
    }

    /// Whether a claim still counts: an overruled judgment withdraws those that rest on it.
    pub fn stands(&self, claim: &Claim) -> bool {
        let counts = |claim: &Claim| {
            let Some(branch) = self.branches.get(&claim.subquestion) else { return false };
            let overruled = branch.overruled.get(&claim.source).is_some_and(|it| !it.relevant);
            // The retraction may have come to light after the claim was made.
            let is_void = claim.stance.is_direct() && self.is_retracted(&claim.source);
            !branch.dropped && !overruled && !is_void && !self.excluded.contains_key(&claim.source)
        };
        let served = claim.serves.map(|(Serves::FiguresOf(id) | Serves::LeadsTo(id))| id);
        counts(claim) && served.is_none_or(|id| self.claim(id).is_some_and(counts))
    }

    /// A branch's standing claims, best first. A quote that was admitted again with a
    /// direct stance replaces its earlier, nearby self.
    pub fn claims_of(&self, branch: &Branch) -> Vec<&Claim> {
        let all = branch.claims.iter().map(|&at| &self.claims[at]);
        let mut claims: Vec<_> = all.filter(|claim| self.stands(claim)).collect();
        self.sort_claims(&mut claims);
        let mut quoted = HashSet::new();
        claims.retain(|claim| quoted.insert((&claim.source, claim.span)));
        claims
    }

    /// Every standing claim, best first.
    pub fn standing_claims(&self) -> Vec<&Claim> {
        let mut claims: Vec<_> =
            self.subquestions().flat_map(|(_, branch)| self.claims_of(branch)).collect();
        self.sort_claims(&mut claims);
        claims
    }

    pub fn has_direct_evidence(&self) -> bool {
        self.claims.iter().any(|claim| claim.stance.is_direct() && self.stands(claim))
    }

    /// A branch's standing claims that are not stale.
    pub fn fresh_claims(&self, branch: &Branch) -> Vec<&Claim> {
        let mut claims = self.claims_of(branch);
        claims.retain(|claim| !self.stale.contains_key(&claim.source));
        claims
    }

    /// A claim whose figure is credited to a firm counts with the others that credit it.
    pub fn origin_of<'a>(&'a self, claim: &'a Claim) -> &'a SourceId {
        let credit = self.fact_check.credits.iter().find(|credit| credit.claim == claim.id);
        self.origin(credit.map_or(&claim.source, |credit| &credit.to))
    }

    /// The verdicts on the material figures in these claims.
    pub fn checks_of<'a>(&'a self, claims: &[&Claim]) -> impl Iterator<Item = &'a Verification> {
        let direct = claims.iter().filter(|claim| claim.stance.is_direct());
        let ids: HashSet<_> = direct.map(|claim| claim.id).collect();
        let checks = self.fact_check.checks.iter();
        checks.filter(move |check| check.material && check.claims.iter().any(|id| ids.contains(id)))
    }

    /// A subquestion's series, the one that answers it first.
    pub fn series_of(&self, id: SubId) -> impl Iterator<Item = &Series> {
        self.fact_check.series.iter().filter(move |series| series.subquestion == id)
    }

    fn sort_claims(&self, claims: &mut [&Claim]) {
        let class = |claim: &Claim| {
            (
                !claim.stance.is_direct(),
                claim.serves.is_some(),
                self.stale.contains_key(&claim.source),
            )
        };
        claims.sort_by(|a, b| {
            class(a).cmp(&class(b)).then(b.score.total_cmp(&a.score)).then(a.id.cmp(&b.id))
        });
    }
}
