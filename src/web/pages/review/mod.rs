//! The pages of a review that people screen.

pub mod card;
pub mod conflicts;
pub mod copies;
pub mod overview;
pub mod records;
pub mod screen;
pub mod standing;
pub mod vote;
