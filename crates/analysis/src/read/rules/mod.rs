//! Word rules for reading English sentences. Each goes when a model does its job better.

pub mod answers;
pub mod contrast;
pub mod cues;
pub mod glossary;
pub mod leads;
pub mod period;
pub mod polarity;
pub mod values;
