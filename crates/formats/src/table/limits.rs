//! Limits on what is repeated across a table.

/// A merged value is repeated under at most this many headers.
pub const MAX_SPAN: usize = 64;

pub const MAX_LABEL_BYTES: usize = 200;

/// A label is repeated on every row, so a long one is cut.
pub fn short(label: &str) -> &str {
    &label[..label.floor_char_boundary(MAX_LABEL_BYTES)]
}
