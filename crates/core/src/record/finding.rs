//! Reading: what was assigned, how it was judged, and the claims that came of it.

use super::{ClaimId, Lead, Place, QueryId, SourceId, Span, SubId, WorkId, is_default};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The named measurements behind a score.
pub type Signals = BTreeMap<String, f64>;

/// A passage to read, and the search that found it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    pub source: SourceId,
    pub passage: Span,
    pub query: QueryId,
    /// Its place in that search's results, from 1.
    pub rank: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Assignment {
    pub work: WorkId,
    pub subquestion: SubId,
    pub readings: Vec<Reading>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Judgment {
    pub work: WorkId,
    pub round: u32,
    pub subquestion: SubId,
    #[serde(flatten)]
    pub reading: Reading,
    #[serde(flatten)]
    pub verdict: Verdict,
}

/// What a judge says of one passage.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub relevant: bool,
    /// How useful it is, from 0 to 1.
    pub score: f64,
    pub reason: String,
    pub judge: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub signals: Signals,
    /// Sentences offered as claims, best first. The coordinator admits or rejects each.
    #[serde(default, skip_serializing_if = "is_default")]
    pub quotes: Vec<Quote>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub leads: Vec<Lead>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Quote {
    pub span: Span,
    pub stance: Stance,
    pub score: f64,
    /// The sentence that holds the effect size behind a conclusion.
    #[serde(default, skip_serializing_if = "is_default")]
    pub figures: Option<Span>,
    /// The words of the sentence that give the amount asked for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub value: Option<String>,
    /// A sentence that was weighed and not offered; kept so that stance can be audited.
    #[serde(default, skip_serializing_if = "is_default")]
    pub passed_over: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub signals: Signals,
}

impl Quote {
    pub fn new(span: Span, stance: Stance, score: f64) -> Self {
        Self {
            span,
            stance,
            score,
            figures: None,
            value: None,
            passed_over: false,
            signals: Signals::new(),
        }
    }
}

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    schemars::JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Stance {
    Support,
    Contradiction,
    Nearby,
}

impl Stance {
    pub fn is_direct(self) -> bool {
        self != Self::Nearby
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Claim {
    pub id: ClaimId,
    pub round: u32,
    pub subquestion: SubId,
    pub source: SourceId,
    pub query: QueryId,
    /// SHA-256 of the source's text.
    pub text: String,
    #[serde(flatten)]
    pub span: Span,
    pub quote: String,
    pub stance: Stance,
    pub score: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub place: Place,
    /// The reporting period of its document, such as `FY2024 Q3`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub period: Option<String>,
    /// The words of the quote that give the amount asked for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub value: Option<String>,
    /// Abbreviations in the quote, as its source spells them out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub glossary: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub serves: Option<Serves>,
}

/// How a supporting claim serves another.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Serves {
    FiguresOf(ClaimId),
    /// It names the subject of that claim: the first hop to a second.
    LeadsTo(ClaimId),
}

/// A quote that was offered and did not become a claim.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Rejection {
    pub subquestion: SubId,
    pub source: SourceId,
    pub quote: String,
    pub reason: String,
}

/// A person's judgment, which replaces every earlier one of that source and subquestion.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Overruling {
    pub subquestion: SubId,
    pub source: SourceId,
    pub relevant: bool,
    pub reason: String,
}
