//! Answers a question of fact.

use super::{Candidate, Cite, Evidence, Outcome};
use crate::read::weights::signals;
use inquest_core::record::{AnswerKind, Failure};
use inquest_inference::Models;

pub fn answer(_: Option<&Models>, evidence: &Evidence) -> Result<Outcome, Failure> {
    let best = evidence.direct_claims().next().map(|(claim, _)| {
        let text = claim.value.as_ref().unwrap_or(&claim.quote);
        Candidate::new(AnswerKind::Span, text, "quoted_fact", signals([("score", claim.score)]))
            .citing([Cite::Claim(claim.id)])
    });
    Ok(best.into())
}
