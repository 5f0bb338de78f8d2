//! The forward passes of BERT, RoBERTa, DeBERTa v3 and T5: token ids in, numbers out.
//!
//! Weights and activations are rounded to 8 bits in groups of 128, and a few outlier dimensions not
//! at all. With one scale for a whole tensor, as in general runtimes, those would spoil the rest.
//! Work is shared out on the current rayon pool, and a result does not depend on how.

mod attention;
mod elementwise;
mod encoder;
mod kernel;
mod linear;
mod matrix;
mod relative_positions;
pub mod t5;
mod weights;

pub use encoder::{Config as EncoderConfig, Encoder};
pub use matrix::Matrix;
pub use weights::{Weights, quantize};

pub type Error = Box<dyn std::error::Error + Send + Sync>;
