//! Judges passages, and picks the sentences to quote.

pub mod amounts;
pub mod best_passage;
mod judge;
pub(crate) mod overlap;
mod quotes;
mod reader;
mod relevance;
pub(crate) mod rerank;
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
pub(crate) use rules::{answers, contrast, cues, polarity};
