//! What the evidence amounts to: which judgments and claims stand, and from how many origins.

use super::{Branch, State};
use crate::policy::Policy;
use crate::record::*;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

/// The independent origins on each side of a subquestion.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Tally {
    pub support: usize,
    pub contradiction: usize,
    /// Those on either side.
    pub origins: usize,
}

/// Ties always lead to the first of their group, so one hop is enough.
fn follow<'a>(ties: &'a BTreeMap<SourceId, Tie>, source: &'a SourceId) -> &'a SourceId {
    ties.get(source).map_or(source, |tie| &tie.to)
}

impl State {
    /// The record that stands for a work.
    pub fn canonical<'a>(&'a self, source: &'a SourceId) -> &'a SourceId {
        follow(&self.merges, source)
    }

    /// A source, and the records that were merged into it.
    pub fn records(&self, source: &SourceId) -> impl Iterator<Item = &Source> {
        let merged =
            self.merges.values().filter(move |tie| tie.to == *source).map(|tie| &tie.source);
        self.sources.get(source).into_iter().chain(merged.filter_map(|id| self.sources.get(id)))
    }

    /// One service's word is enough.
    pub fn is_retracted(&self, source: &SourceId) -> bool {
        self.records(source).any(|record| record.meta.retracted)
    }

    /// The key of each record that a source stands for.
    pub fn keys(&self, source: &SourceId) -> Vec<&str> {
        let metas = self.records(source).map(|record| &record.meta);
        let keys = metas.flat_map(|meta| {
            [&meta.key].into_iter().chain(meta.duplicates.iter().map(|it| &it.key))
        });
        let mut seen = HashSet::new();
        keys.map(String::as_str).filter(|key| seen.insert(*key)).collect()
    }

    /// The source that stands for a group that is not independent.
    pub fn origin<'a>(&'a self, source: &'a SourceId) -> &'a SourceId {
        follow(&self.origins, source)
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

    /// A branch's standing claims that are not stale.
    pub fn fresh_claims(&self, branch: &Branch) -> Vec<&Claim> {
        let mut claims = self.claims_of(branch);
        claims.retain(|claim| !self.stale.contains_key(&claim.source));
        claims
    }

    /// Whether a source counts as relevant to a branch, with people's corrections.
    pub fn accepts(&self, branch: &Branch, source: &SourceId) -> bool {
        let judged =
            || branch.best.get(source).is_some_and(|&at| self.judgments[at].verdict.relevant);
        !self.excluded.contains_key(source)
            && branch.overruled.get(source).map_or_else(judged, |it| it.relevant)
    }

    pub fn is_relevant(&self, source: &SourceId) -> bool {
        self.branches.values().any(|branch| !branch.dropped && self.accepts(branch, source))
    }

    /// For each source in reading order, whether it was relevant.
    pub fn discoveries(&self) -> Vec<bool> {
        self.read.iter().map(|source| self.is_relevant(source)).collect()
    }

    /// A branch's relevant sources with their best judgments, best first.
    pub fn accepted(&self, branch: &Branch) -> Vec<&Judgment> {
        let accepted = branch.best.iter().filter(|(source, _)| self.accepts(branch, source));
        let mut judgments: Vec<_> = accepted.map(|(_, &at)| &self.judgments[at]).collect();
        judgments.sort_by(|a, b| b.verdict.score.total_cmp(&a.verdict.score));
        judgments
    }

    /// Every judged source, most useful first.
    pub fn ranked_sources(&self) -> Vec<&SourceId> {
        let mut scores: HashMap<&SourceId, f64> = HashMap::new();
        for (_, branch) in self.subquestions() {
            for (source, &at) in &branch.best {
                let worth =
                    self.judgments[at].verdict.score + f64::from(self.accepts(branch, source));
                scores.entry(source).and_modify(|best| *best = best.max(worth)).or_insert(worth);
            }
        }
        let score = |source: &SourceId| scores.get(source).copied().unwrap_or(-1.0);
        let mut ranked: Vec<_> = self.read.iter().collect();
        ranked.sort_by(|a, b| score(b).total_cmp(&score(a)));
        ranked
    }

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

    pub fn tally<'a>(&self, claims: impl IntoIterator<Item = &'a Claim>) -> Tally {
        let (mut support, mut contradiction) = (BTreeSet::new(), BTreeSet::new());
        for claim in claims.into_iter().filter(|claim| claim.serves.is_none()) {
            match claim.stance {
                Stance::Support => support.insert(self.origin_of(claim)),
                Stance::Contradiction => contradiction.insert(self.origin_of(claim)),
                Stance::Nearby => false,
            };
        }
        let origins = support.union(&contradiction).count();
        Tally { support: support.len(), contradiction: contradiction.len(), origins }
    }

    pub fn origins_needed(sub: &Subquestion, policy: &Policy) -> usize {
        match sub.topic.form {
            Form::Fact => policy.stop.coverage.fact_origins,
            _ => policy.stop.coverage.origins,
        }
    }

    /// A subquestion is answered by its own evidence, by all of its parts, or by a further hop.
    pub fn standing(&self, sub: &Subquestion, policy: &Policy) -> Standing {
        let Some(branch) = self.branches.get(&sub.id) else { return Standing::Gap };
        let claims = self.fresh_claims(branch);
        let tally = self.tally(claims.iter().copied());
        let has = |test: fn(&Verification) -> bool| self.checks_of(&claims).any(test);
        let is_disputed = policy.figures.check && has(|it| it.verdict == Confirmation::Conflicting);
        if is_disputed || tally.support > 0 && tally.contradiction > 0 && tally.origins > 1 {
            return Standing::Contested;
        }
        let is_enough =
            tally.origins >= Self::origins_needed(sub, policy) || has(|it| it.company_reported);
        if is_enough && branch.opposed {
            return Standing::Covered;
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
