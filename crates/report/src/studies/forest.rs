//! A forest plot before it has a format. Places run from 0 at the axis's left end to 1 at its right.

use crate::sources::marked_name;
use inquest_core::record::*;
use inquest_core::state::State;

/// An interval that reaches further than this many times the widest estimate is cut off.
const REACH: f64 = 4.0;
const MARGIN: f64 = 0.06;
/// The least room between two ticks.
const TICK_ROOM: f64 = 0.14;

pub struct Forest {
    pub caption: String,
    pub rows: Vec<ForestRow>,
    /// The place of no effect.
    pub null: f64,
    pub ticks: Vec<(f64, String)>,
}

pub struct ForestRow {
    pub label: String,
    /// The estimate as it is printed.
    pub text: String,
    pub at: f64,
    /// The ends of its interval. One that is outside 0 to 1 is cut off.
    pub ends: [f64; 2],
    /// The marker's side, as a share of the largest. The pooled mean has a diamond instead.
    pub size: Option<f64>,
}

impl Forest {
    /// Plots the studies that were pooled, or else the largest group of like effects.
    pub fn of(
        state: &State,
        studies: &[&Study],
        asked: Option<&Pico>,
        mean: Option<&Pooled>,
    ) -> Option<Self> {
        let is_drawable = |it: &EffectSize| it.standard_error().is_some();
        let sized =
            studies.iter().filter_map(|&it| Some((it, it.effect.oriented().filter(is_drawable)?)));
        let sized = Vec::from_iter(sized);
        // Results were matched to an outcome only if one was asked for.
        let has_outcome = asked.is_some_and(|it| !it.outcome.is_empty());
        let weight = |lead: &Study, it: &Study| match mean {
            Some(mean) => mean.weights.iter().find(|own| own.0 == it.source).map(|own| own.1),
            None => (lead.effect.has_scale_of(&it.effect)
                && (has_outcome || lead.effect.has_outcome_of(&it.effect)))
            .then_some(it.weight),
        };
        let group = |lead: &Study| {
            Vec::from_iter(
                sized.iter().filter_map(|(it, size)| Some((*it, size, weight(lead, it)?))),
            )
        };
        let group = sized.iter().rev().map(|it| group(it.0)).max_by_key(Vec::len)?;
        let [(_, first, _), _, ..] = group[..] else { return None };
        let measure = first.measure;
        let sizes = Vec::from_iter(group.iter().map(|it| it.1).chain(mean.map(|it| &it.estimate)));
        let (from, to) = extent(&sizes);
        let place = |value: f64| (measure.scaled(value) - from) / (to - from);
        let row = |label: &str, own: &EffectSize, size| ForestRow {
            label: label.into(),
            text: own.figures(),
            at: place(own.value),
            ends: own.interval.map_or([own.value; 2], |it| [it.low, it.high]).map(place),
            size,
        };
        let most = group.iter().map(|it| it.2).fold(f64::MIN_POSITIVE, f64::max);
        let rows = group.iter().map(|(it, own, weight)| {
            row(&marked_name(state, &it.source, &it.name), own, Some((weight / most).sqrt()))
        });
        let rows = rows.chain(mean.map(|it| row("Pooled", &it.estimate, None))).collect();
        let mut ticks: Vec<(f64, String)> = Vec::new();
        for value in tick_values(measure, to - from) {
            let at = place(value);
            if (0.0..=1.0).contains(&at) && ticks.iter().all(|it| (it.0 - at).abs() >= TICK_ROOM) {
                ticks.push((at, value.to_string()));
            }
        }
        let caption = format!(
            "Forest plot of the {}{}. Left of the line the outcome is lower with the intervention, and right of it higher. A square's area shows the study's weight in the {}.",
            measure.name(),
            if measure.is_ratio() { ", on a log scale" } else { "" },
            if mean.is_some() { "pooled mean, which is the diamond" } else { "verdict" },
        );
        Some(Self { caption, rows, null: place(measure.null()), ticks })
    }

    /// All that it shows, for those who cannot see it.
    pub fn description(&self) -> String {
        let rows = Vec::from_iter(self.rows.iter().map(|it| format!("{}: {}", it.label, it.text)));
        format!("{} {}.", self.caption, rows.join("; "))
    }
}

/// The axis's ends on the measure's own scale, with no effect between them.
fn extent(sizes: &[&EffectSize]) -> (f64, f64) {
    let ends = |it: &EffectSize| {
        it.interval.map_or([it.value; 2], |it| [it.low, it.high]).map(|end| it.measure.scaled(end))
    };
    let widest = sizes.iter().map(|it| it.measure.scaled(it.value).abs()).fold(0.0, f64::max);
    let mut widths = Vec::from_iter(sizes.iter().map(|it| ends(it)[1] - ends(it)[0]));
    widths.sort_by(f64::total_cmp);
    let limit = REACH * widest.max(widths[(widths.len() - 1) / 2]);
    let low = sizes.iter().map(|it| ends(it)[0]).fold(0.0, f64::min).max(-limit);
    let high = sizes.iter().map(|it| ends(it)[1]).fold(0.0, f64::max).min(limit);
    (low - MARGIN * (high - low), high + MARGIN * (high - low))
}

/// Round values, the most wanted first.
fn tick_values(measure: EffectMeasure, width: f64) -> Vec<f64> {
    if measure.is_ratio() {
        return vec![
            1.0, 0.5, 2.0, 0.1, 10.0, 0.2, 5.0, 0.01, 100.0, 0.001, 1000.0, 0.7, 1.5, 0.8, 1.2,
            0.9, 1.1, 0.95, 1.05,
        ];
    }
    let least = width * TICK_ROOM * 1.01;
    let power = least.log10().floor() as i32;
    let step = [1, 2, 5].into_iter().find(|&it| f64::from(it) * 10f64.powi(power) >= least);
    // Parsed, so that 0.3 does not print as 0.30000000000000004.
    let value = |times: i32| format!("{}e{power}", times * step.unwrap_or(10)).parse().ok();
    (0..8).flat_map(|times| [times, -times]).filter_map(value).collect()
}
