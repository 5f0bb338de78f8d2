//! Studies: what each was, what it found, and how it was weighed.

use super::{ClaimId, SourceId, is_default};
use serde::{Deserialize, Serialize};

/// A question about an effect, in the asker's words. A part that was not given is empty.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pico {
    #[serde(skip_serializing_if = "is_default")]
    pub population: String,
    /// A treatment, a practice or an exposure.
    pub intervention: String,
    #[serde(skip_serializing_if = "is_default")]
    pub comparator: String,
    #[serde(skip_serializing_if = "is_default")]
    pub outcome: String,
    /// When the outcome is measured.
    #[serde(skip_serializing_if = "is_default")]
    pub time: String,
    /// What would make the answer yes. Unset if the question asks for the direction.
    #[serde(skip_serializing_if = "is_default")]
    pub hypothesis: Option<Hypothesis>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hypothesis {
    Raises,
    Lowers,
    /// It works, helps or is better, whichever way that moves the outcome.
    Benefits,
    Harms,
    /// It makes a difference either way.
    Affects,
    /// It makes none.
    Equals,
    /// It is safe, or as good.
    NoWorse,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Design {
    MetaAnalysis,
    SystematicReview,
    RandomisedTrial,
    /// A trial or experiment that does not say that it was randomised.
    Experiment,
    Cohort,
    CaseControl,
    CrossSectional,
    CaseReport,
    /// In animals or in the laboratory.
    Laboratory,
    Protocol,
    /// An editorial, a comment or a narrative review.
    Opinion,
}

impl Design {
    pub fn name(self) -> &'static str {
        match self {
            Self::MetaAnalysis => "meta-analysis",
            Self::SystematicReview => "systematic review",
            Self::RandomisedTrial => "randomised trial",
            Self::Experiment => "experiment",
            Self::Cohort => "cohort",
            Self::CaseControl => "case-control",
            Self::CrossSectional => "cross-sectional",
            Self::CaseReport => "case report",
            Self::Laboratory => "animal or laboratory",
            Self::Protocol => "protocol",
            Self::Opinion => "opinion",
        }
    }

    pub fn is_synthesis(self) -> bool {
        matches!(self, Self::MetaAnalysis | Self::SystematicReview)
    }
}

/// Of the outcome under the intervention, against the comparator.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    Higher,
    Lower,
    /// No significant difference.
    NoDifference,
}

impl Direction {
    pub fn name(self) -> &'static str {
        match self {
            Self::Higher => "higher",
            Self::Lower => "lower",
            Self::NoDifference => "no difference",
        }
    }

    /// With the arms swapped.
    pub fn flipped(self) -> Self {
        match self {
            Self::Higher => Self::Lower,
            Self::Lower => Self::Higher,
            Self::NoDifference => self,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EffectMeasure {
    RiskRatio,
    OddsRatio,
    HazardRatio,
    RateRatio,
    RiskDifference,
    MeanDifference,
    StandardisedMeanDifference,
}

impl EffectMeasure {
    pub fn is_ratio(self) -> bool {
        matches!(self, Self::RiskRatio | Self::OddsRatio | Self::HazardRatio | Self::RateRatio)
    }

    /// The value that means no effect.
    pub fn null(self) -> f64 {
        f64::from(self.is_ratio())
    }
}

/// An effect size, as its source prints it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct EffectSize {
    pub measure: EffectMeasure,
    pub value: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub interval: Option<Interval>,
    /// Of a difference, such as `mmHg`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unit: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
    /// In percent.
    pub level: f64,
}

/// One result of a study. Its texts are in the source's words, and empty if it gives none.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    /// The arm that stands for the intervention that was asked about.
    #[serde(default, skip_serializing_if = "is_default")]
    pub intervention: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub comparator: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub outcome: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub time: String,
    /// Unset if the source says only that the intervention did better or worse.
    #[serde(default, skip_serializing_if = "is_default")]
    pub direction: Option<Direction>,
    /// Whether a difference is to the intervention's credit, if that can be told.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_benefit: Option<bool>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub estimate: Option<EffectSize>,
    /// Whether the source's estimate is of the comparator against the intervention.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_reversed: bool,
    /// The rates or means of the intervention and of the comparator, such as `12%` and `19%`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by_arm: Option<[String; 2]>,
    /// Such as `p = 0.03` or `p < 0.001`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub p: Option<String>,
}

/// A row of an evidence table. `C` is how it cites: by claim, once it is recorded.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound(deserialize = "C: Deserialize<'de>"))]
pub struct Study<C = ClaimId> {
    pub source: SourceId,
    /// Such as `Arden 2021`.
    pub name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub design: Option<Cited<Design, C>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub participants: Option<Cited<u64, C>>,
    /// How many studies a synthesis holds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub studies: Option<Cited<u64, C>>,
    pub effect: Effect,
    /// The sentences or rows that give the effect, the deciding one first. Never empty.
    pub claims: Vec<C>,
    /// Its share of the weight of all that were counted.
    pub weight: f64,
    /// The synthesis that is taken to hold it, and so takes most of its weight.
    #[serde(default, skip_serializing_if = "is_default")]
    pub within: Option<SourceId>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Cited<T, C = ClaimId> {
    pub value: T,
    /// Unset if the value is from the record's catalogue data, such as its publication type.
    pub claim: Option<C>,
}

/// The studies behind an answer about an effect.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound(deserialize = "C: Deserialize<'de>"))]
pub struct Synthesis<C = ClaimId> {
    /// Heaviest first.
    pub studies: Vec<Study<C>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub left_out: Vec<LeftOut>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub doubts: Vec<Doubt>,
    /// Only if the user asked for pooling.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pooling: Option<Pooling>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LeftOut {
    pub source: SourceId,
    pub reason: Exclusion,
}

/// Why a paper on the subject was not counted.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Exclusion {
    OtherIntervention,
    OtherComparator,
    OtherOutcome,
    OtherPopulation,
    /// It is of animals or cells, and the question is not.
    Laboratory,
    /// A protocol, an opinion, or a record that gives only its aim.
    NoResult,
    SecondReportOf(SourceId),
    Retracted,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Doubt {
    FewStudies,
    Inconsistent,
    Imprecise,
    Indirect,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pooling {
    Pooled(Pooled),
    /// Why the studies cannot be pooled, as a sentence.
    Refused(String),
}

/// A random-effects mean.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Pooled {
    pub estimate: EffectSize,
    /// Each study's share of the weight.
    pub weights: Vec<(SourceId, f64)>,
    /// In percent.
    pub i_squared: f64,
    pub tau_squared: f64,
}

impl<C> Synthesis<C> {
    /// The same, citing in another way. A study whose effect cannot be cited is dropped.
    pub fn citing<D>(self, mut cite: impl FnMut(C) -> Option<D>) -> Synthesis<D> {
        let Self { studies, left_out, doubts, pooling } = self;
        let studies = studies.into_iter().filter_map(|it| it.citing(&mut cite)).collect();
        Synthesis { studies, left_out, doubts, pooling }
    }
}

impl<C> Study<C> {
    pub fn citing<D>(self, cite: &mut impl FnMut(C) -> Option<D>) -> Option<Study<D>> {
        let Self { source, name, design, participants, studies, effect, claims, weight, within } =
            self;
        let claims = claims.into_iter().map(&mut *cite).collect::<Option<_>>()?;
        let design = design.and_then(|it| it.citing(cite));
        let participants = participants.and_then(|it| it.citing(cite));
        let studies = studies.and_then(|it| it.citing(cite));
        Some(Study { source, name, design, participants, studies, effect, claims, weight, within })
    }
}

impl<T, C> Cited<T, C> {
    pub(super) fn citing<D>(self, cite: &mut impl FnMut(C) -> Option<D>) -> Option<Cited<T, D>> {
        let claim = match self.claim {
            Some(claim) => Some(cite(claim)?),
            None => None,
        };
        Some(Cited { value: self.value, claim })
    }
}
