//! What the ranker's scores say of the unread records, by Platt scaling. Each score was given
//! before its record was judged, so the fit is to predictions and not to training data.

use crate::record::Purpose;
use crate::state::State;
use std::collections::HashSet;

/// Ridge penalties, which keep the fit finite when the scores part the records perfectly.
const INTERCEPT_PENALTY: f64 = 0.01;
const SLOPE_PENALTY: f64 = 0.5;
const NEWTON_STEPS: usize = 20;

/// The chance that a record with the lowest score of the latest batch is relevant. Every unread
/// record scored lower still.
pub fn chance_at_cutoff(state: &State) -> Option<f64> {
    let relevant = HashSet::<_>::from_iter(state.discoveries().iter().map(|&at| &state.read[at]));
    let batches = state.searches.values();
    let batches = batches.filter(|it| it.query.proposal.purpose == Purpose::Screening);
    let (mut judged, mut cutoff) = (Vec::new(), None);
    for outcome in batches.flat_map(|it| &it.outcome) {
        let hits = outcome.hits.iter().filter(|hit| state.was_read(&hit.source));
        cutoff = hits.clone().map(|hit| hit.score).reduce(f64::min).or(cutoff);
        judged.extend(hits.map(|hit| (hit.score, relevant.contains(&hit.source))));
    }
    let (intercept, slope) = logistic_regression(&judged);
    Some(sigmoid(intercept + slope * cutoff?))
}

fn sigmoid(x: f64) -> f64 {
    1.0 / (1.0 + (-x).exp())
}

/// The intercept and the slope.
fn logistic_regression(judged: &[(f64, bool)]) -> (f64, f64) {
    let (mut intercept, mut slope) = (0.0, 0.0);
    for _ in 0..NEWTON_STEPS {
        // The gradient, and the Hessian's three entries.
        let (mut g0, mut g1) = (-INTERCEPT_PENALTY * intercept, -SLOPE_PENALTY * slope);
        let (mut h00, mut h01, mut h11) = (INTERCEPT_PENALTY, 0.0, SLOPE_PENALTY);
        for &(score, relevant) in judged {
            let chance = sigmoid(intercept + slope * score);
            let (error, variance) = (f64::from(relevant) - chance, chance * (1.0 - chance));
            g0 += error;
            g1 += error * score;
            h00 += variance;
            h01 += variance * score;
            h11 += variance * score * score;
        }
        let determinant = h00 * h11 - h01 * h01;
        intercept += (h11 * g0 - h01 * g1) / determinant;
        slope += (h00 * g1 - h01 * g0) / determinant;
    }
    (intercept, slope)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fit_gives_back_the_rate_at_each_score() {
        let group = |score, relevant| (0..1000).map(move |at| (score, at < relevant));
        let (intercept, slope) =
            logistic_regression(&Vec::from_iter(group(0.0, 20).chain(group(2.0, 500))));
        assert!((sigmoid(intercept) - 0.02).abs() < 0.002);
        assert!((sigmoid(intercept + 2.0 * slope) - 0.5).abs() < 0.002);
    }
}
