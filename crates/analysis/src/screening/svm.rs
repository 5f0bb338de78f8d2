//! A linear SVM with squared hinge loss, fitted by coordinate descent on its dual.

use super::vector::Vector;

/// Small, so that no single outlier distorts the ranking.
const COST: f32 = 0.02;
const MAX_PASSES: usize = 30;
/// Only the order of scores matters, so a rough fit will do.
const TOLERANCE: f32 = 0.05;

pub struct Example<'a> {
    pub vector: &'a Vector,
    pub relevant: bool,
    pub weight: f32,
}

/// The weight of each feature. The intercept is left out, since it changes no order.
pub fn fit(examples: &[Example], width: usize) -> Vec<f32> {
    let (mut weights, mut intercept) = (vec![0.0; width], 0.0);
    let mut duals = vec![0.0_f32; examples.len()];
    let mut order: Vec<usize> = (0..examples.len()).collect();
    for pass in 0..MAX_PASSES {
        // Descent in a fixed order is many times slower.
        order.sort_by_cached_key(|&at| scramble(pass, at));
        let mut worst = 0.0_f32;
        for &at in &order {
            let Example { vector, relevant, weight } = examples[at];
            let (sign, slack) = (if relevant { 1.0 } else { -1.0 }, 0.5 / (COST * weight));
            let slope = sign * (vector.dot(&weights) + intercept) - 1.0 + slack * duals[at];
            if duals[at] == 0.0 && slope >= 0.0 {
                continue;
            }
            worst = worst.max(slope.abs());
            let step = (-slope / (vector.square + 1.0 + slack)).max(-duals[at]);
            duals[at] += step;
            vector.add_to(&mut weights, sign * step);
            intercept += sign * step;
        }
        if worst < TOLERANCE {
            break;
        }
    }
    weights
}

/// A hash that serves as a reproducible random number.
pub fn scramble(a: usize, b: usize) -> u64 {
    let stir = |x: u64| (x ^ x >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    stir(stir(stir(a as u64 + 1) ^ b as u64))
}
