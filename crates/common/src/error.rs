//! The error that reaches a user: what went wrong, and what to do next.

use std::io::ErrorKind;
use std::path::Path;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, thiserror::Error)]
#[error("{cause}")]
pub struct Error {
    pub cause: String,
    pub next: String,
}

impl Error {
    pub fn new(cause: impl Into<String>, next: impl Into<String>) -> Self {
        Self { cause: cause.into(), next: next.into() }
    }

    /// `verb` completes "cannot …", as in "read" or "write".
    pub fn file(verb: &str, path: &Path, error: &std::io::Error) -> Self {
        let next = match error.kind() {
            ErrorKind::NotFound => "Check the spelling of the path.",
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => "Check its permissions.",
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
                "Free some disk space and try again."
            }
            _ => "Check the path and try again.",
        };
        Self::new(format!("cannot {verb} {}: {error}", path.display()), next)
    }
}
