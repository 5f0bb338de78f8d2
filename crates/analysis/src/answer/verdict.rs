//! Answers yes, no or mixed.

use super::{Candidate, Cite, Evidence, Outcome};
use crate::read::weights::signals;
use inquest_core::record::{AnswerKind, Failure, Stance};
use inquest_inference::Models;

pub fn answer(_: Option<&Models>, evidence: &Evidence) -> Result<Outcome, Failure> {
    let first = |stance| evidence.direct_claims().map(|it| &it.0).find(|it| it.stance == stance);
    let (text, claims) = match (first(Stance::Support), first(Stance::Contradiction)) {
        (Some(yes), Some(no)) => ("mixed", vec![yes, no]),
        (Some(yes), None) => ("yes", vec![yes]),
        (None, Some(no)) => ("no", vec![no]),
        (None, None) => return Ok(Outcome::default()),
    };
    let signals = signals([("score", claims[0].score)]);
    let best = Candidate::new(AnswerKind::Verdict, text, "quoted_verdict", signals);
    Ok(Some(best.citing(claims.iter().map(|claim| Cite::Claim(claim.id)))).into())
}
