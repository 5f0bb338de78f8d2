//! Says what SQLite's errors mean, and what to do about each.

use inquest_common::error::Error;
use rusqlite::ErrorCode;
use std::fmt::Display;
use std::path::Path;

const NEEDS_WRITING: &str =
    "The file and its folder must exist and be writable. Or name another ledger with --ledger.";

/// `verb` completes "cannot …", as in "read" or "write".
pub fn explain(path: &Path, verb: &str, error: &rusqlite::Error) -> Error {
    use ErrorCode::*;
    let next = match error.sqlite_error_code() {
        Some(DiskFull) => "Nothing committed is lost. Free some disk space.",
        // An exceeded quota gives this code too, as does a disk that fills during a sync.
        Some(SystemIoFailure) => {
            "Nothing committed is lost. Check that the disk is neither full nor failing."
        }
        Some(ReadOnly | CannotOpen | PermissionDenied) => NEEDS_WRITING,
        Some(DatabaseBusy | DatabaseLocked | FileLockingProtocolFailed) => {
            "Another program holds it in a transaction. Close that program."
        }
        Some(OutOfMemory) => "Nothing committed is lost. Close other programs.",
        Some(ConstraintViolation | TooBig) => "Nothing committed is lost. Please report this.",
        _ => return damaged(path, error),
    };
    Error::new(format!("cannot {verb} the ledger {}: {error}", path.display()), next)
}

pub fn read_only(path: &Path) -> Error {
    let cause = format!("cannot write the ledger {}: it is read-only", path.display());
    Error::new(cause, NEEDS_WRITING)
}

pub fn damaged(path: &Path, how: impl Display) -> Error {
    Error::new(
        format!("the ledger {} is damaged, and was left as it is: {how}", path.display()),
        "Restore it from a copy, or name another with --ledger. \
         `inquest export --format ledger` may still save single runs.",
    )
}
