//! The SQLite file: append, load, verify and delete. It knows events, not what they mean.

mod delete;
mod error;
mod export_metadata;
mod extract;
mod held;
mod lock;
mod open;
mod read;
mod schema;
mod verify;
mod wal;
mod write;

pub use lock::RunLock;
pub use verify::Audit;

use inquest_common::error::Error;
use inquest_core::record::hash_parts;
use rusqlite::Connection;
use std::path::{Path, PathBuf};

pub struct Ledger {
    db: Connection,
    /// As the user gave it.
    path: PathBuf,
    access: Access,
    /// The path with its links resolved. After `db`, so that it is dropped after it.
    real: held::Hold,
}

enum Access {
    /// Nothing has been written, and the file is left as it was found.
    Reading,
    /// The file was sound when writing began.
    Writing,
    /// Why it can only be read.
    Refused(Error),
}

impl Ledger {
    pub fn path(&self) -> &Path {
        &self.path
    }

    fn unreadable(&self) -> impl Fn(rusqlite::Error) -> Error {
        |error| error::explain(&self.path, "read", &error)
    }

    fn unwritable(&self) -> impl Fn(rusqlite::Error) -> Error {
        |error| error::explain(&self.path, "write", &error)
    }
}

/// A file that belongs to a ledger, such as its `-wal`.
fn beside(ledger: &Path, ending: &str) -> PathBuf {
    let mut name = ledger.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

/// The size of such a file, if it is there.
fn size_beside(ledger: &Path, ending: &str) -> Option<u64> {
    Some(beside(ledger, ending).metadata().ok()?.len())
}

/// An event's hash, from the one before it and its own columns.
fn link(previous: &str, [run, seq, at, kind, body]: [&[u8]; 5]) -> String {
    hash_parts(&[previous.as_bytes(), run, seq, at, kind, body])
}
