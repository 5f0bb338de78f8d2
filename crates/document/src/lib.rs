//! Documents, quantities and periods, and the text processing that reads them. No I/O.

pub mod abbreviations;
pub mod amounts;
pub mod authors;
pub mod copies;
pub mod dates;
pub mod display;
mod document;
pub mod english;
mod filing;
pub mod firms;
pub mod freshness;
pub mod identifiers;
pub mod language;
pub mod lexicon;
pub mod months;
pub mod names;
pub mod origins;
pub mod paper;
pub mod passages;
pub mod periods;
pub mod preprints;
mod quantity;
pub mod retractions;
pub mod sentences;
mod span;
pub mod structure;
pub mod trial;
pub mod words;

pub use document::*;
pub use filing::Filing;
pub use paper::PaperDetails;
pub use periods::Period;
pub use quantity::*;
pub use span::Span;
pub use structure::Structure;
