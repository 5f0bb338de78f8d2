//! Latent semantic analysis: the main directions along which records differ. They let a few
//! judgments speak for records that say the same in other words.

use super::svm::scramble;
use super::vector::Vector;
use rayon::prelude::*;

const ITERATIONS: usize = 6;

/// Each topic's weight for each feature, the strongest topic first.
pub struct Topics(Vec<Vec<f32>>);

impl Topics {
    /// By orthogonal iteration, from a fixed start.
    pub fn new(vectors: &[Vector], width: usize, count: usize) -> Self {
        let sign = |topic, at| if scramble(topic, at) >> 63 == 0 { 1.0 } else { -1.0 };
        let start = |topic| (0..width).map(|at| sign(topic, at)).collect();
        let mut topics: Vec<Vec<f32>> = (0..=count).map(start).collect();
        for _ in 0..ITERATIONS {
            topics.par_iter_mut().for_each(|topic| {
                let mut next = vec![0.0; width];
                vectors.iter().for_each(|vector| vector.add_to(&mut next, vector.dot(topic)));
                *topic = next;
            });
            topics = orthonormal(topics);
        }
        // The first direction is what all records have in common.
        Self(topics.into_iter().skip(1).collect())
    }

    pub fn of(&self, vector: &Vector) -> impl Iterator<Item = f32> {
        self.0.iter().map(|topic| vector.dot(topic))
    }
}

/// Drops a direction that the earlier ones already span, as in a very small collection.
fn orthonormal(directions: Vec<Vec<f32>>) -> Vec<Vec<f32>> {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    let mut basis: Vec<Vec<f32>> = Vec::new();
    for mut direction in directions {
        let before = dot(&direction, &direction).sqrt();
        for earlier in &basis {
            let shared = dot(&direction, earlier);
            direction.iter_mut().zip(earlier).for_each(|(own, other)| *own -= shared * other);
        }
        let length = dot(&direction, &direction).sqrt();
        if length > 1e-4 * before {
            basis.push(direction.into_iter().map(|it| it / length).collect());
        }
    }
    basis
}
