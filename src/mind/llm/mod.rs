//! The `llm` mind: a team of language models, none of which is trusted.

pub mod server;
