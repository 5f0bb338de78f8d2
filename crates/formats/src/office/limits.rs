//! Limits that the readers of styles share.

/// Styles inherit through this many others, which also ends a loop.
pub const MAX_STYLE_DEPTH: usize = 16;
