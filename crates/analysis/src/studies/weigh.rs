//! The rule that weighs studies. Its numbers are the policy's `[studies]`.

use inquest_core::policy::Studies;
use inquest_core::record::{Design, Direction, Effect, Study};

/// A study of this many has a size of 1.
const USUAL_SIZE: f64 = 100.0;
/// Past these, size makes no further difference.
const SIZES: (f64, f64) = (10.0, 30_000.0);
/// A synthesis that gives no size is taken to hold this many studies of the usual size.
const USUAL_STUDIES: u64 = 4;
/// An interval is wide if the ends of a ratio differ by this factor.
const WIDE_RATIO: f64 = 4.0;
/// A null result whose interval reaches this ratio, or its inverse, leaves room for a large effect.
const LARGE_RATIO: f64 = 1.5;
/// A synthesis stands for other studies only if it fits the question this well.
const LEAST_FIT_TO_HOLD: f64 = 0.3;
/// All that a synthesis holds weigh at most this share of it.
const MOST_HELD: f64 = 0.5;

/// A study, and what is known of it beyond its row.
pub struct Entry<C> {
    pub study: Study<C>,
    pub year: Option<u16>,
    /// From 0 to 1: how well it matches the question, and how surely it was read.
    pub fit: f64,
    /// Whether it is only near to the population that was asked about.
    pub is_indirect: bool,
}

impl<C> Entry<C> {
    pub fn design(&self) -> Option<Design> {
        self.study.design.as_ref().map(|it| it.value)
    }

    pub fn participants(&self) -> Option<u64> {
        self.study.participants.as_ref().map(|it| it.value)
    }

    fn is_synthesis(&self) -> bool {
        self.design().is_some_and(Design::is_synthesis)
    }

    /// A paper that is known to be later, or larger, cannot be among a synthesis's studies.
    fn may_hold(&self, other: &Self) -> bool {
        let is_earlier = self.year.zip(other.year).map(|(own, other)| other < own);
        let is_larger = self.participants().zip(other.participants()).is_some_and(|(a, b)| b > a);
        !is_larger && is_earlier.unwrap_or(!other.is_synthesis())
    }
}

/// Gives each study its share of the weight, and sorts them, heaviest first.
///
/// A study's weight is design × size × precision × fit. The heaviest synthesis then takes most
/// of the weight of the studies that it may hold, so that none counts twice.
pub fn weigh<C>(entries: &mut [Entry<C>], settings: &Studies) {
    for entry in entries.iter_mut() {
        entry.study.weight = weight(entry, settings);
    }
    let sort = |all: &mut [Entry<C>]| all.sort_by(|a, b| b.study.weight.total_cmp(&a.study.weight));
    sort(entries);
    let is_holder =
        |it: &Entry<C>| it.is_synthesis() && !it.is_indirect && it.fit >= LEAST_FIT_TO_HOLD;
    if let Some(holder) = entries.iter().position(is_holder) {
        let Study { source, weight, studies, .. } = &entries[holder].study;
        let (source, limit) = (source.clone(), MOST_HELD * weight);
        let held =
            (0..entries.len()).filter(|&at| at != holder && entries[holder].may_hold(&entries[at]));
        let held =
            Vec::from_iter(held.take(studies.as_ref().map_or(usize::MAX, |it| it.value as usize)));
        let total: f64 = held.iter().map(|&at| entries[at].study.weight).sum();
        for at in held {
            entries[at].study.weight *= settings.held.min(limit / total.max(f64::EPSILON));
            entries[at].study.within = Some(source.clone());
        }
        sort(entries);
    }
    let total: f64 = entries.iter().map(|it| it.study.weight).sum();
    entries.iter_mut().for_each(|it| it.study.weight /= total.max(f64::EPSILON));
}

fn weight<C>(entry: &Entry<C>, settings: &Studies) -> f64 {
    let designs = &settings.design;
    let design = match entry.design() {
        Some(Design::MetaAnalysis) => designs.meta_analysis,
        Some(Design::SystematicReview) => designs.systematic_review,
        Some(Design::RandomisedTrial) => designs.randomised_trial,
        Some(Design::Experiment | Design::Laboratory) => designs.experiment,
        Some(Design::Cohort) => designs.cohort,
        Some(Design::CaseControl) => designs.case_control,
        Some(Design::CrossSectional) => designs.cross_sectional,
        Some(Design::CaseReport) => designs.case_report,
        Some(Design::Protocol | Design::Opinion) | None => designs.unknown,
    };
    let studies = entry.study.studies.as_ref().map(|it| it.value);
    let studies = studies.unwrap_or(if entry.is_synthesis() { USUAL_STUDIES } else { 1 });
    let count = entry.participants().map_or(USUAL_SIZE * studies as f64, |it| it as f64);
    let size = (count.clamp(SIZES.0, SIZES.1) / USUAL_SIZE).powf(settings.size_power);
    let effect = &entry.study.effect;
    // A null result with no interval may only have been too small to see the effect.
    let is_inconclusive = effect.direction == Some(Direction::NoDifference)
        && !entry.is_synthesis()
        && entry.participants().is_some_and(|it| (it as f64) < 2.0 * USUAL_SIZE)
        && effect.estimate.as_ref().is_none_or(|it| it.interval.is_none());
    let is_open = effect.direction == Some(Direction::NoDifference) && allows_much(effect);
    let precision =
        if is_inconclusive || is_open || is_imprecise(effect) { settings.imprecise } else { 1.0 };
    design * size * precision * entry.fit * if entry.is_indirect { settings.indirect } else { 1.0 }
}

fn allows_much(effect: &Effect) -> bool {
    let ratio = effect.estimate.as_ref().filter(|it| it.measure.is_ratio());
    ratio
        .and_then(|it| it.interval)
        .is_some_and(|it| it.high >= LARGE_RATIO || it.low * LARGE_RATIO <= 1.0)
}

/// Whether its interval is wide, or it has no figures at all.
pub fn is_imprecise(effect: &Effect) -> bool {
    is_wide(effect) || !has_figures(effect)
}

pub fn has_figures(effect: &Effect) -> bool {
    effect.estimate.is_some() || effect.p.is_some() || effect.by_arm.is_some()
}

pub fn is_wide(effect: &Effect) -> bool {
    let ratio = effect.estimate.as_ref().filter(|it| it.measure.is_ratio());
    ratio.and_then(|it| it.interval).is_some_and(|it| it.high > WIDE_RATIO * it.low)
}
