//! Answers an open question with the sources' own sentences.

use super::{Candidate, Cite, Evidence, Outcome};
use crate::read::weights::signals;
use inquest_core::record::{AnswerKind, Failure};
use inquest_inference::Models;

pub fn answer(_: Option<&Models>, evidence: &Evidence) -> Result<Outcome, Failure> {
    let best = evidence.direct_claims().next().map(|(claim, _)| {
        let signals = signals([("score", claim.score)]);
        Candidate::new(AnswerKind::Summary, &claim.quote, "quoted_summary", signals)
            .citing([Cite::Claim(claim.id)])
    });
    Ok(best.into())
}
