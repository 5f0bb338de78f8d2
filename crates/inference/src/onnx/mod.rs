//! Downloads and runs transformer models. Only `pair_classifier` knows what an output means.

mod checkpoint;
mod model;
mod pair_classifier;
mod score_cache;
mod session;

pub use checkpoint::{Checkpoint, Pin};
pub use model::{Model, Runtime};
pub use pair_classifier::PairClassifier;
pub use score_cache::ScoreCache;
