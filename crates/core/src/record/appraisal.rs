//! What a language model read in a paper or for a grid's cell, as far as it passed code's checks.

use super::{Answer, Cited, Design, Effect, Exclusion, Reading, SourceId, Span, SubId, is_default};
use serde::{Deserialize, Serialize};

/// A model's reading of one paper for one subquestion. Where a field is unset, the local reader's
/// stands.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Appraisal {
    pub subquestion: SubId,
    pub source: SourceId,
    #[serde(default, skip_serializing_if = "is_default")]
    pub design: Option<Cited<Design, Span>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub participants: Option<Cited<u64, Span>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub studies: Option<Cited<u64, Span>>,
    /// At most one of this and `left_out` is set.
    #[serde(default, skip_serializing_if = "is_default")]
    pub result: Option<StudyResult>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub left_out: Option<Exclusion>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct StudyResult {
    pub effect: Effect,
    /// The sentences or rows that give it, the one with its figures first. Never empty.
    pub spans: Vec<Span>,
    /// Whether its population is only near to the one that was asked about.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_indirect: bool,
}

/// A model's reading of a grid's cell. With nothing set, the local reader's answer stands.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CellReading {
    pub subquestion: SubId,
    /// Without its claims, which are made of `quotes`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub answer: Option<Answer>,
    /// Each one's passage is the quote.
    #[serde(default, skip_serializing_if = "is_default")]
    pub quotes: Vec<Reading>,
    /// Whether the model found no answer where the local reader had an unsure one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_unstated: bool,
}

impl Appraisal {
    pub fn new(subquestion: SubId, source: SourceId) -> Self {
        let (design, participants, studies, result, left_out) = (None, None, None, None, None);
        Self { subquestion, source, design, participants, studies, result, left_out }
    }
}

impl CellReading {
    pub fn new(subquestion: SubId) -> Self {
        Self { subquestion, answer: None, quotes: Vec::new(), is_unstated: false }
    }
}
