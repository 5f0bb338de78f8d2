//! A review: the whole collection is screened, the likeliest records first.

mod features;
mod judge;
mod planner;
mod pool;
mod svm;
mod topics;
mod vector;

pub(crate) use judge::{LLM_READING, Screener};
pub(crate) use planner::ScreeningPlanner;
pub use pool::{Pool, Ranking, TrainingSet};
