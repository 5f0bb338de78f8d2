//! Figures, and what the fact check made of them.

use super::{ClaimId, Edits, Period, Quantity, SourceId, SubId, name_of};
use inquest_common::is_default;
use inquest_document::{Bound, display};
use serde::{Deserialize, Serialize};

/// One quantity in one claim.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub claim: ClaimId,
    #[serde(flatten)]
    pub quantity: Quantity,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct FactCheck {
    pub figures: Vec<Figure>,
    pub checks: Vec<Verification>,
    pub credits: Vec<Credit>,
    pub series: Vec<Series>,
    pub calculations: Vec<Calculation>,
}

/// A fact check as it is stored: its difference from the one before.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FactCheckDelta {
    figures: Edits<Figure>,
    checks: Edits<Verification>,
    credits: Edits<Credit>,
    series: Edits<Series>,
    calculations: Edits<Calculation>,
}

impl FactCheckDelta {
    pub fn between(old: &FactCheck, new: FactCheck) -> Self {
        Self {
            figures: Edits::between(&old.figures, new.figures),
            checks: Edits::between(&old.checks, new.checks),
            credits: Edits::between(&old.credits, new.credits),
            series: Edits::between(&old.series, new.series),
            calculations: Edits::between(&old.calculations, new.calculations),
        }
    }

    pub fn apply(&self, old: FactCheck) -> FactCheck {
        FactCheck {
            figures: self.figures.apply(old.figures),
            checks: self.checks.apply(old.checks),
            credits: self.credits.apply(old.credits),
            series: self.series.apply(old.series),
            calculations: self.calculations.apply(old.calculations),
        }
    }
}

/// Like figures that agree.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Verification {
    pub label: String,
    pub low: f64,
    pub high: f64,
    /// Set when every source gives only a limit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bound: Option<Bound>,
    pub unit: String,
    /// Stale sources count only where there are no others.
    pub origins: usize,
    pub stale: bool,
    pub verdict: Confirmation,
    pub company_reported: bool,
    pub forecast: bool,
    /// Whether the answer depends on it.
    pub material: bool,
    pub claims: Vec<ClaimId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Confirmation {
    Triangulated,
    Unconfirmed,
    Conflicting,
}

impl Verification {
    pub fn text(&self) -> String {
        display::bounded(self.bound, self.low, self.high, &self.unit)
    }

    /// Whether it is of this point, and in conflict with another.
    pub fn disputes(&self, point: &Point) -> bool {
        self.verdict == Confirmation::Conflicting
            && self.claims.contains(&point.claim)
            && (self.low..=self.high).contains(&point.value)
    }

    /// The verdict as a reader sees it: "company-reported, stale".
    pub fn verdict_label(&self) -> String {
        let label = self.verdict.label(self.company_reported);
        if self.stale { label + ", stale" } else { label }
    }
}

impl Confirmation {
    pub fn label(self, company_reported: bool) -> String {
        match self {
            Self::Unconfirmed if company_reported => "company-reported".into(),
            _ => name_of(self),
        }
    }
}

/// A claim that counts with another source's origin, since both credit one firm.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Credit {
    pub claim: ClaimId,
    pub to: SourceId,
    pub reason: String,
}

/// One measure over time, oldest first.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Series {
    pub subquestion: SubId,
    pub label: String,
    pub unit: String,
    pub points: Vec<Point>,
    /// The sum of each year whose four quarters are all there.
    pub years: Vec<Calculation>,
    /// From the first actual value to the last.
    pub change: Option<Calculation>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub period: Period,
    pub value: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bound: Option<Bound>,
    pub forecast: bool,
    pub claim: ClaimId,
    /// The words of the quote that say why.
    pub reason: Option<String>,
}

impl Point {
    pub fn text(&self, unit: &str) -> String {
        display::bounded(self.bound, self.value, self.value, unit)
    }
}

/// Arithmetic by code, on cited figures.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Calculation {
    pub label: String,
    pub formula: String,
    pub value: f64,
    pub unit: String,
    pub inputs: Vec<ClaimId>,
    /// Set when a source states a rate that its own end points do not give.
    pub flag: Option<String>,
}

/// A source too old to count toward coverage.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Stale {
    pub source: SourceId,
    pub reason: String,
}
