//! Documents, quantities and periods, and the text processing that reads them. No I/O.

pub mod amounts;
pub mod copies;
pub mod dates;
pub mod display;
mod document;
pub mod firms;
pub mod freshness;
pub mod identifiers;
pub mod language;
pub mod lexicon;
pub mod months;
pub mod names;
pub mod origins;
pub mod passages;
pub mod periods;
mod quantity;
pub mod retractions;
pub mod sentences;
pub mod words;

pub use document::*;
pub use periods::Period;
pub use quantity::*;
