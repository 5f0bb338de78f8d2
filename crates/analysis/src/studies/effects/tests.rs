//! Invented abstracts, read with no model.
