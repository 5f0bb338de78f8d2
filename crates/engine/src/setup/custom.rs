//! The parts that a program using the library supplies itself.

use inquest_analysis::Judge;
use inquest_core::policy::Policy;
use inquest_search::Provider;
use std::sync::Arc;

/// What a custom judge's name starts with in a run's stored inputs.
pub const JUDGE_PREFIX: &str = "library:";

pub trait CustomProvider: Send + Sync {
    fn open(&self, policy: &Policy) -> Arc<dyn Provider>;
}

pub trait CustomJudge: Send + Sync {
    fn name(&self) -> &str;
    /// `reader` is the mind's own judge, which still picks the quotes.
    fn open(&self, reader: Arc<dyn Judge>) -> Arc<dyn Judge>;
}
