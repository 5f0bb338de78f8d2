//! The steps that ask a language model.

mod calls;
pub mod lead;
pub mod prose;
pub mod reread;
pub mod round;
mod sentences;
