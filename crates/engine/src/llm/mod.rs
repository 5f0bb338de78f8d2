//! The steps that ask a language model.

mod calls;
pub mod cells;
pub mod investigate;
pub mod lead;
mod material;
pub mod prose;
pub mod reread;
pub mod round;
mod sentences;
pub mod studies;
