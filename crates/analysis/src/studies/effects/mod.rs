//! What one paper found for one comparison and outcome.

use inquest_core::record::{Document, Effect, Exclusion, Failure, Pico, Signals, Span};
use inquest_inference::Models;

#[derive(Debug, Clone)]
pub struct FoundEffect {
    pub effect: Effect,
    /// The sentences or rows that give it, the deciding one first. Never empty.
    pub spans: Vec<Span>,
    /// How well its outcome, time and arms match those asked for, from 0 to 1.
    pub fit: f64,
    /// The fitted chance that this is what the paper found.
    pub confidence: f64,
    pub signals: Signals,
}

/// The paper's result for the question, or why it has none. Blocks.
pub fn read(
    _models: Option<&Models>,
    _document: &Document,
    _asked: &Pico,
) -> Result<Result<FoundEffect, Exclusion>, Failure> {
    Ok(Err(Exclusion::NoResult))
}
