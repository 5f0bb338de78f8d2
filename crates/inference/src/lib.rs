//! Runs models. It knows nothing of investigations.

pub mod encoders;
pub mod llm;
