//! Relevance labels from a qrels file. A label that was dropped would make recall look higher
//! than it is, so every line is used or the file is refused.

mod faults;
mod judge;
mod keys;
mod parse;
mod qrels;

pub use judge::{Labelled, names};
pub use parse::read_qrels;
