//! The stop of a review: the hypergeometric test of Callaghan and Müller-Hansen (2020).
//!
//! Suppose that enough relevant records are unread for the target to be missed. The test
//! asks how likely the latest draws would then have been to hold so few relevant ones, and
//! takes the least such chance over the stretches that end at the last draw. Ranked reading
//! is modelled as Wallenius's biased urn, which at odds of 1 is the plain hypergeometric one.

use crate::policy::Policy;
use crate::record::*;
use crate::state::State;
use crate::stop::calibration;
use crate::stop::method::*;
use crate::workflow::Workflow;

const NAME: &str = "hypergeometric/3";

pub const METHOD: Method = Method {
    rule: Rule::COVERAGE,
    name: NAME,
    applies: |_, policy| policy.workflow() == Workflow::Review,
    check: |state, policy| check(state, policy, odds(state, policy)),
    recall: |state, policy| recall(state, policy, odds(state, policy), NAME),
    because,
    labels: &[
        ("recall_low", "recall is at least"),
        ("p_value", "p-value of a missed target"),
        ("unscreened", "records left unscreened"),
        ("asked_for", "added searches waiting"),
    ],
};

/// Stretches with more relevant records than this are not tried, which bounds the cost and
/// can only make the test more cautious.
const MAX_RELEVANT: usize = 60;

/// The ranking is no better than chance until it has this many relevant records to learn from,
/// nor for the last few, which a target above `RANKED_SHARE` has to find.
const MIN_EXAMPLES: usize = 5;
const RANKED_SHARE: f64 = 0.95;
/// The forecast of what is missing rates every unread record as high as the last one read, so it
/// may be this many times the number that would miss the target.
const FORECAST_SLACK: f64 = 2.0;

/// How much better than chance the ranking is taken to be, by the test and by the limit shown.
#[derive(Clone, Copy)]
pub struct Odds {
    test: f64,
    limit: f64,
    /// Whether the odds lift the limit only as far as the target.
    is_capped: bool,
}

impl Odds {
    pub fn of(odds: f64) -> Self {
        Self { test: odds, limit: odds, is_capped: false }
    }

    /// The policy's odds, where a ranking can be expected to have them.
    pub fn assumed(state: &State, policy: &Policy) -> Self {
        let settings = &policy.stop.recall;
        let is_credited =
            state.discoveries().len() >= MIN_EXAMPLES && settings.target <= RANKED_SHARE;
        let test = if is_credited { settings.odds } else { 1.0 };
        // A run of irrelevant records midway often ends, so a limit below the target assumes chance.
        let chance = RecallTest::of(state, test).chance_of_missing(settings.target);
        let limit = if chance <= 1.0 - settings.confidence { test } else { 1.0 };
        Self { limit, ..Self::of(test) }
    }

    /// The lower limit of recall.
    fn recall_low(self, state: &State, policy: &Policy) -> f64 {
        let settings = &policy.stop.recall;
        let (test, level) = (RecallTest::of(state, self.limit), 1.0 - settings.confidence);
        let mut missing = test.most_missing(level);
        if self.is_capped && self.limit > 1.0 {
            let allowed = test.too_many(settings.target).map_or(test.unread, |it| it - 1);
            missing = missing.max(allowed.min(RecallTest::of(state, 1.0).most_missing(level)));
        }
        test.recall(missing)
    }
}

/// The assumed odds, unless this review's own scores speak against them.
fn odds(state: &State, policy: &Policy) -> Odds {
    let too_many = RecallTest::of(state, 1.0).too_many(policy.stop.recall.target);
    let is_doubted = too_many.is_some_and(|too_many| {
        let forecast =
            calibration::chance_at_cutoff(state).map(|it| it * state.unscreened() as f64);
        forecast.is_none_or(|it| it > FORECAST_SLACK * too_many as f64)
    });
    if is_doubted {
        Odds::of(1.0)
    } else {
        Odds { is_capped: true, ..Odds::assumed(state, policy) }
    }
}

struct RecallTest {
    found: usize,
    unread: usize,
    /// For each k, the irrelevant records in the longest last stretch with k relevant ones.
    stretches: Vec<usize>,
    odds: f64,
}

impl RecallTest {
    fn new(draws: &[bool], found: usize, unread: usize, odds: f64) -> Self {
        let dry_spells = draws.rsplit(|&relevant| relevant).take(MAX_RELEVANT + 1);
        let stretches = dry_spells.scan(0, |total, spell| {
            *total += spell.len();
            Some(*total)
        });
        Self { found, unread, stretches: stretches.collect(), odds }
    }

    fn of(state: &State, odds: f64) -> Self {
        let found = state.discoveries().len();
        Self::new(&state.draws(), found, state.unscreened(), odds)
    }

    fn recall(&self, missing: usize) -> f64 {
        self.found as f64 / (self.found + missing).max(1) as f64
    }

    /// The p-value of "`missing` of the unread records are relevant", for one or more.
    fn chance(&self, missing: usize) -> f64 {
        self.chance_above(missing, 0.0)
    }

    /// The same if it is above `floor`, and else some value that is not.
    fn chance_above(&self, missing: usize, floor: f64) -> f64 {
        let Some(others) = self.unread.checked_sub(missing) else { return 0.0 };
        // After step k, `row[n]` is the chance that an urn with k more relevant and n more
        // irrelevant records than now gives up those n before it gives up k + 1 relevant.
        let mut row = vec![0.0; self.stretches.last().map_or(0, |&most| most) + 1];
        row[0] = 1.0;
        let mut least = 1.0_f64;
        for (relevant, &irrelevant) in self.stretches.iter().enumerate() {
            let weight = self.odds * (missing + relevant) as f64;
            for n in 1..row.len() {
                let hit = weight / (weight + (others + n) as f64);
                row[n] = hit * row[n] + (1.0 - hit) * row[n - 1];
            }
            least = least.min(row[irrelevant]);
            // A row falls along its length and rises from step to step, so none can go lower.
            if least <= floor || row.last().is_some_and(|&last| last >= least) {
                break;
            }
        }
        least
    }

    /// The fewest missing records that would put recall below `target`, if so many are unread.
    fn too_many(&self, target: f64) -> Option<usize> {
        (1..=self.unread).find(|&missing| self.recall(missing) < target)
    }

    /// The p-value of "recall is below `target`".
    fn chance_of_missing(&self, target: f64) -> f64 {
        self.too_many(target).map_or(0.0, |missing| self.chance(missing))
    }

    /// The most missing records that the test does not reject at this level.
    fn most_missing(&self, level: f64) -> usize {
        let (mut kept, mut rejected) = (0, self.unread + 1);
        while rejected - kept > 1 {
            let middle = kept.midpoint(rejected);
            if self.chance_above(middle, level) > level { kept = middle } else { rejected = middle }
        }
        kept
    }
}

/// The searches that a person added, and that still wait.
pub fn asked_for(state: &State) -> Measure {
    let queued = state.searched().flat_map(|(_, branch)| state.queued(branch));
    none_left("asked_for", queued.filter(|query| query.proposal.purpose == Purpose::Person).count())
}

pub fn check(state: &State, policy: &Policy, odds: Odds) -> Finding {
    let settings = &policy.stop.recall;
    let test = RecallTest::of(state, odds.test);
    let asked = asked_for(state);
    // No sample shows that nothing is left, and with nothing found there is no recall to test.
    if settings.target >= 1.0 || test.found == 0 {
        return all(vec![none_left("unscreened", test.unread), asked]);
    }
    let chance = test.chance_of_missing(settings.target);
    let level = 1.0 - settings.confidence;
    all(vec![
        at_least("recall_low", odds.recall_low(state, policy), settings.target),
        Measure {
            name: "p_value".into(),
            value: Some(chance),
            threshold: level,
            met: chance <= level,
        },
        asked,
    ])
}

pub fn recall(state: &State, policy: &Policy, odds: Odds, method: &str) -> Option<Recall> {
    let test = RecallTest::of(state, odds.limit);
    let confidence = policy.stop.recall.confidence;
    let assumes = match test.odds {
        1.0 => "the ranking is no worse than reading at random".into(),
        odds => format!(
            "the ranking makes a relevant record at least {odds} times as likely to be read next as an irrelevant one (assuming only that it is no worse than chance, recall is at least {}%)",
            (100.0 * Odds::of(1.0).recall_low(state, policy)).floor()
        ),
    };
    (test.found > 0).then(|| Recall {
        method: method.into(),
        estimate: test.recall(test.most_missing(0.5)),
        low: odds.recall_low(state, policy),
        // The ranking may be far better than assumed, so nothing bounds recall from above.
        high: 1.0,
        confidence,
        assumes,
    })
}

fn because(state: &State, _: &Check) -> String {
    match state.unscreened() {
        0 => "every record had been screened".into(),
        _ if state.is_first_look() => "the program was picking few further records".into(),
        _ => "the recall target was met, if the test's assumption about the ranking holds".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use statrs::distribution::{DiscreteCDF, Hypergeometric};

    fn draws() -> Vec<bool> {
        (0..300).map(|at| at < 20 || [45, 110, 290].contains(&at)).collect()
    }

    #[test]
    fn at_even_odds_it_is_the_hypergeometric_test_over_every_stretch() {
        let (draws, unread) = (draws(), 200);
        for missing in [1, 3, 12, 200] {
            let plain = |length: usize| {
                let hits = draws.iter().rev().take(length).filter(|&&it| it).count() as u64;
                let urn =
                    Hypergeometric::new(unread + length as u64, missing + hits, length as u64);
                urn.unwrap().cdf(hits)
            };
            let expected = (1..=draws.len()).map(plain).fold(1.0, f64::min);
            let chance = RecallTest::new(&draws, 23, unread as usize, 1.0).chance(missing as usize);
            assert!((chance - expected).abs() < 1e-9, "{missing}: {chance}, not {expected}");
        }
    }

    #[test]
    fn better_odds_leave_fewer_missing_and_no_draws_prove_nothing() {
        let missing =
            |draws: &[bool], odds| RecallTest::new(draws, 23, 200, odds).most_missing(0.05);
        assert!(missing(&draws(), 2.0) < missing(&draws(), 1.0));
        assert_eq!(missing(&[], 2.0), 200);
    }
}
