//! Checks a draft: finds its factual sentences, and what the sources say of each.

mod clauses;
mod figures;
mod judge;
mod lines;
mod marks;
mod reading;
mod sentences;
mod subject;
mod terms;
mod verdict;
mod vocabulary;

pub use clauses::searches;
pub use judge::{DraftJudge, is_draft};
pub use sentences::read;
pub use verdict::check;
