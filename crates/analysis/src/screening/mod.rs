//! A review: the whole collection is screened, the likeliest records first.

mod criterion;
mod criterion_passages;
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

pub use criterion_passages::{CriterionPassage, criterion_passages};
pub use first_look::FirstLook;
pub(crate) use judge::{LLM_READING, Screener};
pub(crate) use planner::ScreeningPlanner;
pub use pool::{Pool, Ranking, TrainingSet};
