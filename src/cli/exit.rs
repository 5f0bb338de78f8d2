//! Exit statuses.

/// How a command ended, short of an error.
#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    Done = 0,
    /// No answer, or a check that failed.
    Negative = 1,
    Resumable = 3,
}
