//! All that an answer may be made from.

use crate::Passage;
use crate::companies::names::{Mention, Names};
use crate::studies::record::{self, Field, Profile};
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
    /// A language model's checked reading of its source as a study.
    pub appraisal: Option<Appraisal>,
}

pub struct Part {
    pub topic: Topic,
    /// Its best answer, however unsure.
    pub best: Option<Answer>,
    pub missing: Option<String>,
    pub passages: Vec<Judged>,
}

impl Judged {
    /// Its source's design and size: as a model read them, or else as the local reader does.
    pub fn profile(&self) -> Profile {
        fn field<T: Copy>(cited: &Option<Cited<T, Span>>) -> Option<Field<T>> {
            let Cited { value, claim } = cited.as_ref()?;
            Some(Field { value: *value, sentence: *claim, confidence: Answer::SURE, working: None })
        }
        let local = record::profile(&self.passage.document);
        let Some(it) = &self.appraisal else { return local };
        Profile {
            design: field(&it.design).or(local.design),
            unit: local.unit.filter(|_| it.participants.is_none()),
            participants: field(&it.participants).or(local.participants),
            studies: field(&it.studies).or(local.studies),
        }
    }

    /// What a model read its source to find.
    pub fn result(&self) -> Option<&StudyResult> {
        self.appraisal.as_ref()?.result.as_ref()
    }

    /// Why a model left its source out.
    pub fn left_out(&self) -> Option<&Exclusion> {
        self.appraisal.as_ref()?.left_out.as_ref()
    }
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
