//! The readers of studies, on invented text.

mod effects;
mod statistics;
