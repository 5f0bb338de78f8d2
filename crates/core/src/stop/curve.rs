//! How much is unseen, from the way discoveries slow down. Its limits seldom held, so it is
//! never shown, and serves only to replay the decisions of `coverage/1`.
//!
//! After `n` sources, relevant ones arrive at the rate `a / (1 + n/s)²`. Its tail is heavy
//! on purpose: an exponential curve promises far too much. The bounds come from the
//! profile likelihood of the number unseen.

use crate::policy;
use crate::record::Recall;
use statrs::distribution::{ContinuousCDF, Normal};

const METHOD: &str = "heavy-tailed-curve/1";
const ASSUMES: &str =
    "further searches would keep finding relevant sources at the slowing rate seen so far";
/// The scale `s` is tried from a thousandth to a hundred times the number read.
const SCALES: usize = 120;
/// Recall is tried in steps of one part in this many.
const STEPS: usize = 200;

/// Discoveries within this fraction of each other are taken together, which keeps a decision
/// cheap in a long run. Up to twice this many sources, each stands alone.
const CLOSE: usize = 100;

/// Each group's middle, and how many discoveries it holds.
fn groups(mut found_at: &[usize]) -> Vec<(f64, f64)> {
    let mut groups = Vec::new();
    while let Some(&first) = found_at.first() {
        let end = first + (first / CLOSE).max(1);
        let (group, rest) = found_at.split_at(found_at.partition_point(|&at| at < end));
        groups.push(((first + group[group.len() - 1] + 1) as f64 / 2.0, group.len() as f64));
        found_at = rest;
    }
    groups
}

/// `found_at` are the places of the relevant sources among those `read`, in order. `unread` is
/// the rest of a finite collection: no more than that can be unseen.
pub fn recall(
    found_at: &[usize],
    read: usize,
    unread: Option<usize>,
    settings: &policy::Recall,
) -> Option<Recall> {
    if found_at.len() < settings.min_relevant {
        return None;
    }
    let (found, read, groups) = (found_at.len() as f64, read as f64, groups(found_at));
    let scales: Vec<(f64, f64)> = (0..=SCALES)
        .map(|step| read * 10_f64.powf(5.0 * step as f64 / SCALES as f64 - 3.0))
        .map(|s| (s, groups.iter().map(|(n, many)| -2.0 * many * (n / s).ln_1p()).sum()))
        .collect();
    let likelihood = |recall: f64| {
        let unseen = found * (1.0 - recall) / recall;
        let with_scale = |&(s, shape): &(f64, f64)| {
            let total = unseen * (1.0 + read / s);
            found * (total / s).ln() + shape - (total - unseen)
        };
        scales.iter().map(with_scale).fold(f64::NEG_INFINITY, f64::max)
    };
    let profile: Vec<_> =
        (1..STEPS).map(|step| step as f64 / STEPS as f64).map(|r| (r, likelihood(r))).collect();
    let &(estimate, best) = profile.iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
    let allowed = Normal::standard().inverse_cdf(settings.confidence).powi(2) / 2.0;
    let plausible: Vec<f64> =
        profile.iter().filter(|it| best - it.1 <= allowed).map(|it| it.0).collect();
    let least = unread.map_or(0.0, |unread| found / (found + unread as f64));
    Some(Recall {
        method: METHOD.into(),
        estimate: estimate.max(least),
        low: plausible.first()?.max(least),
        high: plausible.last()?.max(least),
        confidence: settings.confidence,
        assumes: ASSUMES.into(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn estimate(discoveries: impl Iterator<Item = bool>) -> Option<Recall> {
        let policy = crate::policy::Policy::built_in("default").unwrap();
        let discoveries = Vec::from_iter(discoveries);
        let found_at = Vec::from_iter((0..discoveries.len()).filter(|&at| discoveries[at]));
        recall(&found_at, discoveries.len(), None, &policy.stop.recall)
    }

    #[test]
    fn few_discoveries_give_no_estimate() {
        assert_eq!(estimate((0..100).map(|n| n < 9)), None);
    }

    #[test]
    fn many_discoveries_fall_into_few_groups_that_keep_their_number_and_their_mean() {
        let found_at = Vec::from_iter((0..1_000_000).step_by(3));
        let groups = groups(&found_at);
        assert!(groups.len() < 1000, "{}", groups.len());
        assert_eq!(groups[..2], [(0.5, 1.0), (3.5, 1.0)]);
        assert_eq!(groups.iter().map(|it| it.1).sum::<f64>(), found_at.len() as f64);
        let total: f64 = found_at.iter().map(|&at| at as f64 + 0.5).sum();
        assert_eq!(groups.iter().map(|(at, many)| at * many).sum::<f64>(), total);
    }

    #[test]
    fn a_long_dry_tail_means_high_recall_and_a_steady_rate_low() {
        let dry = estimate((0..400).map(|n| n < 20)).unwrap();
        assert!(dry.low > 0.9 && dry.low <= dry.estimate && dry.estimate <= dry.high, "{dry:?}");
        let steady = estimate((0..100).map(|n| n % 3 == 0)).unwrap();
        assert!(steady.estimate < 0.2, "{steady:?}");
    }
}
