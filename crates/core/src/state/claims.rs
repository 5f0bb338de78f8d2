//! Which claims stand, best first, and what the fact check says of them. The fold keeps
//! the order up to date, because every round asks for it several times.

use super::{Branch, State};
use crate::record::*;
use std::cmp::Ordering;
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
            let is_voted_out =
                self.is_decided_by_votes(&claim.source) && !self.accepts(branch, &claim.source);
            let overruled = overruled || is_voted_out || self.duplicates.is_joined(&claim.source);
            // The retraction may have come to light after the claim was made.
            let is_void = claim.stance.is_direct() && self.is_retracted(&claim.source);
            let is_void = is_void || branch.superseded.contains(&claim.id);
            !branch.dropped && !overruled && !is_void && !self.excluded.contains_key(&claim.source)
        };
        let served = claim.serves.map(|(Serves::FiguresOf(id) | Serves::LeadsTo(id))| id);
        counts(claim) && served.is_none_or(|id| self.claim(id).is_some_and(counts))
    }

    /// A branch's standing claims, best first. A quote that was admitted again with a
    /// direct stance replaces its earlier, nearby self.
    pub fn claims_of(&self, branch: &Branch) -> Vec<&Claim> {
        branch.ranked_claims.iter().map(|&at| &self.claims[at]).collect()
    }

    /// Every standing claim, best first.
    pub fn standing_claims(&self) -> Vec<&Claim> {
        let mut claims: Vec<_> =
            self.subquestions().flat_map(|(_, branch)| self.claims_of(branch)).collect();
        claims.sort_by(|a, b| self.claim_order(a, b));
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
        let credits = &self.fact_check.credits;
        // The fact check lists credits in the order of their claims.
        let at = credits.binary_search_by_key(&claim.id, |credit| credit.claim);
        self.origin(at.map_or(&claim.source, |at| &credits[at].to))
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

    /// Puts the claim that was just added in its place.
    pub(super) fn rank_new_claim(&mut self, at: usize) {
        let claim = &self.claims[at];
        self.quoted.insert(claim.source.clone());
        let branch = self.branches.get(&claim.subquestion).filter(|_| self.stands(claim));
        let Some(ranked) = branch.map(|it| &it.ranked_claims) else { return };
        let place = ranked.partition_point(|&it| self.claim_order(&self.claims[it], claim).is_le());
        let is_same_quote = |it: &Claim| it.span == claim.span && it.source == claim.source;
        let same = ranked.iter().position(|&it| is_same_quote(&self.claims[it]));
        if same.is_some_and(|same| same < place) {
            return;
        }
        let ranked = &mut self.branches.entry(claim.subquestion).or_default().ranked_claims;
        if let Some(worse) = same {
            ranked.remove(worse);
        }
        ranked.insert(place, at);
    }

    /// Called after whatever may withdraw a source's claims, restore them or change their rank.
    pub(super) fn rerank_claims_of(&mut self, source: &SourceId) {
        if self.quoted.contains(source) {
            self.rerank_claims();
        }
    }

    pub(super) fn rerank_claims(&mut self) {
        let rank = |branch: &Branch| {
            let mut ranked = branch.claims.clone();
            ranked.retain(|&at| self.stands(&self.claims[at]));
            ranked.sort_by(|&a, &b| self.claim_order(&self.claims[a], &self.claims[b]));
            let mut quotes = HashSet::new();
            ranked.retain(|&at| quotes.insert((&self.claims[at].source, self.claims[at].span)));
            ranked
        };
        let all = Vec::from_iter(self.branches.values().map(rank));
        for (branch, ranked) in self.branches.values_mut().zip(all) {
            branch.ranked_claims = ranked;
        }
    }

    fn claim_order(&self, a: &Claim, b: &Claim) -> Ordering {
        let class = |claim: &Claim| {
            (
                !claim.stance.is_direct(),
                claim.serves.is_some(),
                self.stale.contains_key(&claim.source),
            )
        };
        class(a).cmp(&class(b)).then(b.score.total_cmp(&a.score)).then(a.id.cmp(&b.id))
    }
}
