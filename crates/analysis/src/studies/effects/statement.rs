//! One clause or row that states a result, as signals for the models in `models/effects`.

use super::arms::Side;
use super::by_arm::ByArm;
use super::query::Query;
use super::timing::Time;
use super::tokens::Token;
use crate::studies::statistics::{Estimate, PValue};
use inquest_core::record::{EffectMeasure, Signals, Span};
use serde::Serialize;

#[derive(Debug, Clone, Default, Serialize)]
pub struct Statement {
    pub span: Span,
    /// For whether it is the result that was asked for.
    pub choice: Signals,
    /// For whether the arms differ.
    pub difference: Signals,
    /// For whether the intervention's outcome is the higher. Each changes sign with the arms.
    pub direction: Signals,
    /// How well it matches the outcome and time, from 0 to 1.
    pub fit: f64,
    #[serde(skip)]
    pub(super) details: Details,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Details {
    pub outcome: String,
    pub time: String,
    /// The sentence before, if the outcome is named only there.
    pub context: Option<Span>,
    pub valence: f64,
    /// It says only "better" or "worse", of an outcome whose good direction is not known.
    pub is_judgment: bool,
    /// Its figures are of the opposite outcome: of survival, where death was asked for.
    pub is_opposite: bool,
    pub estimate: Option<Estimate>,
    pub is_reversed: bool,
    /// It sets an arm against something, where "none was seen" or "well tolerated" does not.
    pub is_compared: bool,
    pub p: Option<PValue>,
    pub by_arm: Option<ByArm>,
}

pub(super) fn set(signals: &mut Signals, name: &str, value: impl Into<f64>) {
    let value = crate::read::weights::rounded(value.into());
    if value != 0.0 {
        signals.insert(name.into(), value);
    }
}

/// What is left of the fit of a result for another time, and for a far one.
const OTHER_TIME_FIT: f64 = 0.7;
const FAR_TIME_FIT: f64 = 0.4;
const CLASH_FIT: f64 = 0.4;

impl Statement {
    pub(super) fn has(&self, signal: &str) -> bool {
        self.choice.contains_key(signal)
    }

    pub(super) fn is_aside(&self) -> bool {
        ["within_arm", "of_all_arms", "subgroup"].iter().any(|it| self.has(it))
    }

    /// Whether it has a verdict, an estimate, or a rate for each arm.
    pub(super) fn is_stated(&self) -> bool {
        let has_rates = self.details.by_arm.as_ref().is_some_and(|it| it.values[0].is_rate);
        let is_supposed = self.has("hedged") && !self.has("in_conclusion");
        let is_worded = ["worded", "null", "significant"].iter().any(|it| self.has(it));
        self.has("tested") || self.has("estimate") || has_rates || is_worded && !is_supposed
    }

    /// Whether it says which way the arms differ, or that they do not.
    pub(super) fn has_verdict(&self) -> bool {
        let is_stated = ["tested", "worded"].iter().any(|it| self.choice.contains_key(*it));
        let is_directed = !self.direction.is_empty()
            || ["null", "p_large"].iter().any(|it| self.difference.contains_key(*it));
        is_stated && is_directed && !self.choice.contains_key("hedged")
    }

    pub(super) fn set_cover(&mut self, cover: f64, clashes: bool) {
        self.fit = if clashes { cover * CLASH_FIT } else { cover };
        set(&mut self.choice, "cover", cover);
        set(&mut self.choice, "whole_outcome", cover > 0.88);
        set(&mut self.choice, "clash", clashes);
    }

    pub(super) fn set_time(&mut self, query: &Query, times: &[Time], tokens: &[Token], text: &str) {
        let agreed = times.iter().find(|it| query.times.iter().any(|asked| asked.agrees_with(it)));
        let is_other = agreed.is_none() && !times.is_empty() && !query.times.is_empty();
        set(&mut self.choice, "same_time", agreed.is_some());
        set(&mut self.choice, "other_time", is_other);
        let is_far = |it: &Time| {
            query.times.iter().all(|asked| it.is_long_before(asked) || asked.is_long_before(it))
        };
        if is_other {
            self.fit *= if times.iter().all(is_far) { FAR_TIME_FIT } else { OTHER_TIME_FIT };
        }
        if let Some(time) = agreed.or(times.first()) {
            self.details.time = super::tokens::written(&tokens[time.at.clone()], text).into();
        }
    }

    /// The signals of the figures in `details`. `subject` is the arm that an estimate is of.
    pub(super) fn set_figures(&mut self, subject: Side, outcome: &[Token]) {
        let Self { choice, difference, direction, details, .. } = self;
        let flip = if details.is_opposite { -1.0 } else { 1.0 };
        let by_p = details.p.as_ref().and_then(|it| it.is_significant);
        let by_interval = details.estimate.as_ref().and_then(Estimate::is_significant);
        set(choice, "tested", by_p.or(by_interval).is_some());
        set(difference, "p_small", by_p == Some(true));
        set(difference, "p_large", by_p == Some(false));
        set(difference, "interval_clear", by_interval == Some(true));
        set(difference, "interval_null", by_interval == Some(false));
        details.is_reversed = subject == Side::Comparator;
        if let Some((estimate, measure)) =
            details.estimate.as_ref().and_then(|it| Some((it, it.measure?)))
        {
            // The hazard in "survival (HR 0.7)" is that of dying.
            let is_survival = outcome
                .iter()
                .any(|it| it.word.starts_with("surviv") || it.is_any(&["os", "pfs", "dfs", "rfs"]));
            let is_hazard = measure == EffectMeasure::HazardRatio;
            let flip = match is_hazard {
                true => {
                    if is_survival {
                        -1.0
                    } else {
                        1.0
                    }
                }
                false => flip,
            };
            let way = sign(estimate.value - measure.null());
            let sign = way * flip * if details.is_reversed { -1.0 } else { 1.0 };
            set(direction, if measure.is_ratio() { "ratio" } else { "difference" }, sign);
            set(choice, "estimate", true);
        }
        if let Some(by_arm) = &details.by_arm {
            let name = if by_arm.is_named { "named_values" } else { "ordered_values" };
            set(direction, name, sign(by_arm.gap()) * flip);
            set(choice, "values", true);
            if by_p.or(by_interval).is_none() {
                set(difference, "untested_gap", (4.0 * by_arm.gap().abs()).min(1.5) - 0.5);
            }
        }
    }
}

fn sign(value: f64) -> f64 {
    if value == 0.0 { 0.0 } else { value.signum() }
}
