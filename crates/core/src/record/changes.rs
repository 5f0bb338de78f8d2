//! What an update found.

use super::{ClaimId, Confirmation};
use serde::{Deserialize, Serialize};

/// The report that a run brings up to date.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Earlier {
    pub run: String,
    /// Names the report, since that run may be resumed later.
    pub seal: String,
}

/// How a run differs from the one that it updates, for the next report.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Changes {
    pub earlier_run: String,
    pub earlier_date: String,
    pub answers: Vec<AnswerChange>,
    pub figures: Vec<FigureChange>,
    /// Best first.
    pub new_evidence: Vec<Excerpt>,
    pub gone_stale: Vec<Excerpt>,
    pub lost: Vec<Lost>,
    /// Subquestions, by their text.
    pub gaps_closed: Vec<String>,
    pub gaps_opened: Vec<String>,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        let Self { earlier_run, earlier_date, .. } = self.clone();
        *self == Self { earlier_run, earlier_date, ..Self::default() }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AnswerChange {
    pub question: String,
    pub was: String,
    pub now: String,
}

impl AnswerChange {
    /// Stands for an answer that a run lacked.
    pub const NONE: &str = "no answer";
}

/// The same figure with other values or another verdict, or its next period.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FigureChange {
    pub was: Estimate,
    pub now: Estimate,
    pub newer_period: bool,
    /// This run's claims.
    pub claims: Vec<ClaimId>,
}

/// What one run had for a figure. The range of a conflict spans all of its sides.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub label: String,
    pub low: f64,
    pub high: f64,
    pub unit: String,
    pub verdict: Confirmation,
    pub company_reported: bool,
}

/// A quote that can be read without the run that it is from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Excerpt {
    /// Set if this run has it as a claim.
    pub claim: Option<ClaimId>,
    pub quote: String,
    pub title: String,
    pub published: Option<String>,
}

/// Evidence of the earlier run that this one lacks.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Lost {
    #[serde(flatten)]
    pub excerpt: Excerpt,
    pub reason: String,
}
