//! Judges passages, and picks the sentences to quote.

pub mod amounts;
pub mod best_passage;
mod judge;
mod quotes;
mod reader;
mod relevance;
mod rerank;
pub mod roles;
mod rules;
mod sentence_score;
pub(crate) mod stance;
pub mod verdicts;
mod view;
pub(crate) mod weights;

pub use judge::{Batch, Judge, Judged, Passage};
pub(crate) use reader::Reader;
pub use rules::glossary;
pub(crate) use rules::{contrast, cues, polarity};
