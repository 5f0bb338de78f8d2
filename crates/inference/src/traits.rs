//! One trait for each task that a model can do.

use inquest_common::failure::{Failure, ModelFault};
use inquest_document::Span;
use serde::{Deserialize, Serialize};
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

/// Finds the words of a text that answer a question.
pub trait SpanReader: Send + Sync {
    /// A result for each (question, text). A text past the model's window is cut. Blocks.
    fn extract(&self, pairs: &[Pair]) -> Result<Vec<Extraction>, Failure>;
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Extraction {
    /// A few that do not overlap, best first.
    pub spans: Vec<ScoredSpan>,
    /// The score of "the text does not say", on the spans' scale.
    pub no_answer: f64,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct ScoredSpan {
    /// Bytes of the text.
    pub span: Span,
    /// The sum of its start and end logits.
    pub score: f64,
}

/// A small encoder-decoder that follows an instruction with a few words.
pub trait TextToText: Send + Sync {
    /// A reply for each prompt. A prompt past the model's window is cut at its end. Accents are
    /// dropped from prompts and options, so a reply has none. Blocks.
    fn reply(&self, prompts: &[Prompt]) -> Result<Vec<Reply>, Failure>;
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Prompt {
    pub text: String,
    /// Replies to score.
    pub options: Vec<String>,
    /// The most tokens to generate. With 0, only the options are scored.
    pub max_tokens: usize,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Reply {
    /// By greedy decoding.
    pub text: String,
    /// The log-probability of `text` as a whole reply.
    pub score: f64,
    /// The same for each option. If every option is one token, such as "yes" and "no", it is the
    /// log-probability that the reply begins so, which takes one step and not two.
    pub options: Vec<f64>,
}

/// Turns texts into unit vectors that lie close when their meanings do.
pub trait Embedder: Send + Sync {
    /// Blocks.
    fn embed_queries(&self, texts: &[String]) -> Result<Vec<Vec<f32>>, Failure>;
    /// Blocks.
    fn embed_passages(&self, texts: &[String]) -> Result<Vec<Vec<f32>>, Failure>;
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
