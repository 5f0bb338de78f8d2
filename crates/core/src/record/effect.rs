//! Effects as text and as numbers, for reports, grids and pooling alike.

use super::{Effect, EffectMeasure, EffectSize, Interval};
use inquest_document::words;
use statrs::distribution::{ContinuousCDF, Normal};
use std::collections::BTreeSet;
use std::fmt;

/// A number with more decimals than this was computed, and is rounded.
const PRINTED_DECIMALS: usize = 4;

impl EffectMeasure {
    pub fn abbreviation(self) -> &'static str {
        match self {
            Self::RiskRatio => "RR",
            Self::OddsRatio => "OR",
            Self::HazardRatio => "HR",
            Self::RateRatio => "rate ratio",
            Self::RiskDifference => "RD",
            Self::MeanDifference => "MD",
            Self::StandardisedMeanDifference => "SMD",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::RiskRatio => "risk ratio",
            Self::OddsRatio => "odds ratio",
            Self::HazardRatio => "hazard ratio",
            Self::RateRatio => "rate ratio",
            Self::RiskDifference => "risk difference",
            Self::MeanDifference => "mean difference",
            Self::StandardisedMeanDifference => "standardised mean difference",
        }
    }

    /// On the scale on which its errors are symmetric: the logarithm of a ratio.
    pub fn scaled(self, value: f64) -> f64 {
        if self.is_ratio() { value.ln() } else { value }
    }

    pub fn unscaled(self, value: f64) -> f64 {
        if self.is_ratio() { value.exp() } else { value }
    }
}

impl Interval {
    /// How many standard errors each end is from the middle, at a level in percent.
    pub fn z(level: f64) -> f64 {
        Normal::standard().inverse_cdf(0.5 + level.clamp(0.0, 100.0) / 200.0)
    }
}

impl EffectSize {
    /// With the arms swapped. A ratio of zero has no inverse.
    pub fn inverted(&self) -> Option<Self> {
        let invert = |it: f64| if self.measure.is_ratio() { 1.0 / it } else { 0.0 - it };
        let interval =
            self.interval.map(|it| Interval { low: invert(it.high), high: invert(it.low), ..it });
        let value = invert(self.value);
        (value.is_finite() && interval.is_none_or(|it| it.high.is_finite())).then(|| Self {
            value,
            interval,
            ..self.clone()
        })
    }

    /// On the measure's own scale. `None` unless it has an interval that holds it.
    pub fn standard_error(&self) -> Option<f64> {
        let Interval { low, high, level } = self.interval?;
        let width = self.measure.scaled(high) - self.measure.scaled(low);
        let error = width / (2.0 * Interval::z(level));
        ((low..=high).contains(&self.value) && error.is_finite() && error > 0.0).then_some(error)
    }

    /// Such as `1.02 (0.95 to 1.10)`. A level other than 95% is named.
    pub fn figures(&self) -> String {
        let ends = self.interval.iter().flat_map(|it| [it.low, it.high]);
        let decimals = ends.chain([self.value]).map(|it| self.decimals(it)).max().unwrap_or(0);
        let unit = match self.unit.as_deref() {
            None | Some("") => String::new(),
            Some("%") => "%".into(),
            Some(unit) => format!(" {unit}"),
        };
        let interval = self.interval.map(|Interval { low, high, level }| {
            let level = if level == 95.0 { String::new() } else { format!("{level}% CI ") };
            format!(" ({level}{low:.decimals$} to {high:.decimals$})")
        });
        format!("{:.decimals$}{unit}{}", self.value, interval.unwrap_or_default())
    }

    /// A source's own decimals, or enough of a computed number's to tell it from no effect.
    fn decimals(&self, value: f64) -> usize {
        let own = value.to_string().split_once('.').map_or(0, |it| it.1.len());
        if own <= PRINTED_DECIMALS {
            return own.max(if self.measure.is_ratio() { 2 } else { 0 });
        }
        let least = value.abs().min((value - self.measure.null()).abs());
        (2..PRINTED_DECIMALS).find(|&it| least * 10f64.powi(it as i32) >= 0.5).unwrap_or(own.min(6))
    }
}

/// Such as `RR 1.02 (0.95 to 1.10)`.
impl fmt::Display for EffectSize {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.measure.abbreviation(), self.figures())
    }
}

impl Effect {
    /// The estimate of the intervention against the comparator, whichever way the source has it.
    pub fn oriented(&self) -> Option<EffectSize> {
        let estimate = self.estimate.as_ref()?;
        if self.is_reversed { estimate.inverted() } else { Some(estimate.clone()) }
    }

    /// Which way it went, in a word or two.
    pub fn result(&self) -> &'static str {
        match (self.direction, self.is_benefit) {
            (Some(direction), _) => direction.name(),
            (None, Some(true)) => "better",
            (None, Some(false)) => "worse",
            (None, None) => "differs",
        }
    }

    /// Its estimate, or else the arms' own figures, and p where there is no interval. Empty if the
    /// source gives no number.
    pub fn figures(&self) -> String {
        let size = match (&self.estimate, self.oriented()) {
            (Some(own), Some(size)) if self.is_reversed => {
                let own = EffectSize { interval: None, ..own.clone() };
                Some(format!("{size}, inverted from the source's {}", own.figures()))
            }
            (Some(own), Some(_)) => Some(own.to_string()),
            (Some(own), None) => Some(format!("{own} for the comparator")),
            (None, _) => self.by_arm.as_ref().map(|[own, other]| format!("{own} against {other}")),
        };
        let has_interval = self.estimate.as_ref().is_some_and(|it| it.interval.is_some());
        let p = self.p.clone().filter(|_| !has_interval);
        Vec::from_iter(size.into_iter().chain(p)).join(", ")
    }

    /// Whether both have estimates that can stand on one axis.
    pub fn has_scale_of(&self, other: &Self) -> bool {
        let both = self.estimate.as_ref().zip(other.estimate.as_ref());
        both.is_some_and(|(a, b)| a.measure == b.measure && a.unit == b.unit)
    }

    /// Whether both name one outcome.
    pub fn has_outcome_of(&self, other: &Self) -> bool {
        is_same_name(&self.outcome, &other.outcome)
    }
}

/// Whether one name's key words are all in the other, or most of all their words are shared.
/// An empty name is like no other.
pub fn is_same_name(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|text| {
        BTreeSet::from_iter(
            words::words(text).into_iter().filter(|it| !it.is_stop).map(|it| it.term),
        )
    });
    let shared = a.intersection(&b).count();
    shared > 0 && (shared == a.len().min(b.len()) || 2 * shared > a.union(&b).count())
}

/// Such as `lower: RR 0.55 (0.31 to 0.98)`.
impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.figures() {
            figures if figures.is_empty() => f.write_str(self.result()),
            figures => write!(f, "{}: {figures}", self.result()),
        }
    }
}
