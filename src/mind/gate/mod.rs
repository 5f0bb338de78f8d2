//! The checks between a model's words and the record.
