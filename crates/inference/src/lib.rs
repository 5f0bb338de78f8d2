//! Runs models. It knows nothing of investigations.
//!
//! Callers use one trait for each task. `local` lists the models that run in this process, on
//! the code in `runtime`, and `llm` has the clients of language model servers.

pub mod llm;
mod local;
mod models;
mod runtime;
mod traits;

pub use models::{Models, downloads, model_folders};
pub use traits::{
    Embedder, Entailer, Entailment, Extraction, Generator, Pair, Prompt, Reply, Reranker,
    ScoredSpan, SpanReader, TextToText,
};
