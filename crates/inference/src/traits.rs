//! One trait for each task that a model can do.

use inquest_common::failure::{Failure, ModelFault};
use serde_json::Value;

pub type Pair = (String, String);

pub trait Reranker: Send + Sync {
    /// A score for each (query, text), higher for a better match. Blocks.
    fn rerank(&self, pairs: &[Pair]) -> Result<Vec<f64>, Failure>;
}

pub trait Entailer: Send + Sync {
    /// A result for each (premise, hypothesis). Blocks.
    fn entail(&self, pairs: &[Pair]) -> Result<Vec<Entailment>, Failure>;
}

/// The probabilities that a premise entails a hypothesis, and that it contradicts it.
#[derive(Debug, Clone, Copy)]
pub struct Entailment {
    pub entails: f64,
    pub contradicts: f64,
}

/// A language model.
#[async_trait::async_trait]
pub trait Generator: Send + Sync {
    /// Every outcome is a completion, with a fault if it cannot be used as it is.
    async fn complete(&self, call: &Call) -> Completion;
    /// The tokens that a prompt and its reply may have together.
    async fn window(&self) -> usize;
    /// Dollars for these tokens, if the price is known or assumed.
    fn usd(&self, input: usize, output: usize) -> Option<f64>;
    /// Dollars for a million tokens in and out, if `usd` rests on an assumed price.
    fn assumed_price(&self) -> Option<(f64, f64)>;
}

#[derive(Clone)]
pub struct Call {
    /// The schema's name.
    pub task: &'static str,
    pub system: String,
    pub user: String,
    pub schema: Value,
    pub max_tokens: usize,
}

pub struct Completion {
    /// As the model gave it, so it may hold a think block.
    pub text: String,
    /// Input tokens, cached ones included, and output tokens.
    pub usage: Option<(usize, usize)>,
    pub fault: Option<ModelFault>,
}
