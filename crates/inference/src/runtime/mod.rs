//! Downloads and runs transformer models. Each kind of model has a file that knows what its
//! outputs mean.

mod checkpoint;
mod encoder_decoder;
mod mean_pooler;
mod model;
mod pair_classifier;
mod pin;
mod score_cache;
mod session;
mod span_extractor;

pub use checkpoint::Checkpoint;
pub use encoder_decoder::EncoderDecoder;
pub use mean_pooler::MeanPooler;
pub use model::{Model, Runtime};
pub use pair_classifier::PairClassifier;
pub use pin::Pin;
pub use score_cache::ScoreCache;
pub use span_extractor::SpanExtractor;
