//! What a model's file declares.

use crate::runtime::{Checkpoint, Model};
use crate::traits::{Embedder, Entailer, Reranker, SpanReader, TextToText};
use inquest_common::failure::Failure;

pub struct Entry {
    pub checkpoint: Checkpoint,
    pub task: Task,
}

/// Makes a trait's implementation from the downloaded model.
pub type New<T> = fn(Model) -> Result<Box<T>, Failure>;

pub enum Task {
    Rerank(New<dyn Reranker>),
    Entail(New<dyn Entailer>),
    Embed(New<dyn Embedder>),
    ReadSpans(New<dyn SpanReader>),
    Reply(New<dyn TextToText>),
}
