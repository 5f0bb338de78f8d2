//! What a model's file declares.

use crate::onnx::{Checkpoint, Model};
use crate::traits::{Entailer, Reranker};
use inquest_common::failure::Failure;

pub struct Entry {
    pub checkpoint: Checkpoint,
    pub task: Task,
}

/// A trait, and how to make its implementation from the downloaded model.
pub enum Task {
    Rerank(fn(Model) -> Result<Box<dyn Reranker>, Failure>),
    Entail(fn(Model) -> Result<Box<dyn Entailer>, Failure>),
}
