//! A review: the whole collection is screened, the likeliest records first.

mod features;
mod judge;
mod planner;
mod pool;
mod svm;
mod topics;

pub use judge::{LLM_READING, Screener};
pub use planner::Rounds;
pub use pool::{Lesson, Pool};
