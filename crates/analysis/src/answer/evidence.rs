//! All that an answer may be made from.

use crate::Passage;
use crate::companies::names::{Mention, Names};
use inquest_core::policy::Policy;
use inquest_core::record::*;

pub struct Evidence {
    pub topic: Topic,
    pub question: Question,
    pub policy: Policy,
    /// The best passages that were read, best first. None is of a source that is retracted,
    /// or that a person ruled out.
    pub passages: Vec<Judged>,
    /// The subquestion's standing claims, best first, each with its origin.
    pub claims: Vec<(Claim, SourceId)>,
    /// Its parts, sides and further hops, which have been answered first.
    pub parts: Vec<Part>,
    /// For a further hop, the passage that named its subject.
    pub raised_in: Option<Judged>,
    /// How many works there are to search, if the run has only a collection.
    pub works: Option<usize>,
}

#[derive(Clone)]
pub struct Judged {
    pub passage: Passage,
    pub verdict: Verdict,
    /// Sources that are not independent share one.
    pub origin: SourceId,
    pub is_stale: bool,
}

pub struct Part {
    pub topic: Topic,
    /// Its best answer, however unsure.
    pub best: Option<Answer>,
    pub missing: Option<String>,
    pub passages: Vec<Judged>,
}

impl Evidence {
    /// The companies that the subquestion names, as its passages' filings know them.
    pub fn companies(&self) -> Vec<Mention> {
        let filings =
            self.passages.iter().filter_map(|it| it.passage.document.meta.filing.as_ref());
        Names::new(&self.policy).find(&self.topic.ask, filings)
    }

    /// The claims that bear directly on the subquestion, and serve no other.
    pub fn direct_claims(&self) -> impl Iterator<Item = &(Claim, SourceId)> {
        self.claims.iter().filter(|(claim, _)| claim.stance.is_direct() && claim.serves.is_none())
    }
}
