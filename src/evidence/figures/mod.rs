//! Reads the quantities in a sentence.

use crate::record::{Document, Quantity, Span};

pub fn read(_document: &Document, _sentence: Span) -> Vec<Quantity> {
    Vec::new()
}

pub fn asked(_question: &str) -> Quantity {
    Quantity::default()
}
