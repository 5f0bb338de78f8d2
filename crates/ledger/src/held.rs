//! Knows which ledgers this process has open.
//!
//! Closing any handle to a file drops all of a process's POSIX locks on it, SQLite's too.
//! Another program would then think itself the last user, and delete the write-ahead log.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};

static HELD: Mutex<Vec<Weak<PathBuf>>> = Mutex::new(Vec::new());

/// The ledger counts as open while this lives.
pub type Hold = Arc<PathBuf>;

/// The canonical path, even before the file exists.
pub fn real(path: &Path) -> PathBuf {
    let in_folder = || {
        Some(std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    path.canonicalize().ok().or_else(in_folder).unwrap_or(path.into())
}

pub fn hold(path: &Path) -> Hold {
    let (hold, mut held) =
        (Arc::new(real(path)), HELD.lock().unwrap_or_else(PoisonError::into_inner));
    held.retain(|other| other.strong_count() > 0);
    held.push(Arc::downgrade(&hold));
    hold
}

/// Lets `peek` open the file, unless it is held. No other thread can open it meanwhile.
pub fn unless_held<T>(path: &Path, peek: impl FnOnce() -> T) -> Option<T> {
    let (path, held) = (real(path), HELD.lock().unwrap_or_else(PoisonError::into_inner));
    held.iter().filter_map(Weak::upgrade).all(|other| *other != path).then(peek)
}
