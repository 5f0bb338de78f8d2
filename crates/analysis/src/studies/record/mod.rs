//! What a paper says of its own study: its design, size, population, arms and outcomes.

use inquest_core::record::{Design, Document, Span};

/// A value, and the sentence that gives it.
#[derive(Debug, Clone, PartialEq)]
pub struct Field<T> {
    pub value: T,
    /// Unset if the value is from catalogue data, such as a publication type.
    pub sentence: Option<Span>,
}

/// What can be read with no model, and so for every record of a large collection.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Profile {
    pub design: Option<Field<Design>>,
    pub participants: Option<Field<u64>>,
    /// How many studies a synthesis holds.
    pub studies: Option<Field<u64>>,
}

pub fn profile(_document: &Document) -> Profile {
    Profile::default()
}
