//! The votes of sources whose stance the judge has read already.

use super::weigh::Vote;
use crate::answer::{Cite, Evidence};
use crate::read::weights::signals;
use inquest_core::record::{Claim, Stance};
use inquest_inference::Models;
use std::collections::HashSet;

/// A claim's weight falls steeply as its score falls behind the best.
const STEEPNESS: i32 = 3;

/// The name of the confidence model that suits the judge, and a vote for each origin.
pub fn votes(models: Option<&Models>, evidence: &Evidence) -> (&'static str, Vec<Vote>) {
    let mut origins = HashSet::new();
    let claims = evidence.direct_claims().filter(|it| origins.insert(&it.1));
    let claims = Vec::from_iter(claims.map(|it| &it.0));
    let best = claims.iter().map(|it| it.score).fold(f64::EPSILON, f64::max);
    let vote = |claim: &&Claim| {
        let judged = evidence.passages.iter().find(|it| it.passage.reading.source == claim.source);
        let coverage = judged.and_then(|it| it.verdict.signals.get("coverage"));
        Vote {
            stance: claim.stance,
            weight: (claim.score / best).powi(STEEPNESS),
            cite: Cite::Claim(claim.id),
            signals: signals([
                ("score", claim.score),
                ("coverage", coverage.copied().unwrap_or(0.0)),
                ("no", f64::from(claim.stance == Stance::Contradiction)),
            ]),
        }
    };
    let policy = &evidence.policy;
    let may_entail = policy.plan.as_statement && !claims.is_empty();
    let is_entailed = may_entail && models.is_some_and(|it| it.entailer().is_ok());
    let is_ruled = !is_entailed && policy.llm.model.is_empty();
    (if is_ruled { "ruled_verdict" } else { "judged_verdict" }, claims.iter().map(vote).collect())
}
