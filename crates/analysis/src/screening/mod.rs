//! A review: the whole collection is screened, the likeliest records first.

mod bearings;
mod criterion;
mod eligibility;
mod features;
mod feedback;
mod first_look;
mod judge;
mod planner;
mod pool;
mod svm;
mod topics;
mod vector;

pub use bearings::{Bearing, bearings};
pub use first_look::FirstLook;
pub(crate) use judge::{LLM_READING, Screener};
pub(crate) use planner::ScreeningPlanner;
pub use pool::{Pool, Ranking, TrainingSet};
