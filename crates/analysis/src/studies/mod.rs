//! Reads papers as a reviewer does: what kind of study each is, and what it found.

pub mod effects;
pub mod pool;
pub mod record;
pub mod reports;
pub mod statistics;
pub mod trials;
pub mod weigh;
