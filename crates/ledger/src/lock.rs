//! One process drives a run. The operating system frees its lock if it dies.

use super::{Ledger, beside};
use inquest_common::error::{Error, Result};
use inquest_core::record::sha256;
use std::fs::{File, TryLockError};
use std::path::PathBuf;

pub struct RunLock {
    _file: File,
    path: PathBuf,
}

impl Ledger {
    fn lock_path(&self, run: &str) -> PathBuf {
        // Hashed, since a run id from a stranger's ledger must not choose a path.
        beside(&self.real, &format!("-{}.lock", &sha256(run)[..8]))
    }

    /// Whether any process, this one included, is driving a run.
    pub fn is_driven(&self, run: &str) -> bool {
        File::open(self.lock_path(run))
            .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    /// The right to drive a run, or `None` while another process has it.
    pub fn lock(&self, run: &str) -> Result<Option<RunLock>> {
        self.check_writable()?;
        let path = self.lock_path(run);
        loop {
            let file = inquest_common::private::file().open(&path);
            let file = file.map_err(|error| Error::file("create", &path, &error))?;
            match file.try_lock() {
                Ok(()) => {}
                // Another process may hold the lock briefly, to test it.
                Err(TryLockError::WouldBlock) if !self.is_driven(run) => continue,
                Err(TryLockError::WouldBlock) => return Ok(None),
                Err(TryLockError::Error(error)) => return Err(Error::file("lock", &path, &error)),
            }
            // The last holder may have removed the file between our opening and locking it.
            let ours = file.try_clone().and_then(same_file::Handle::from_file);
            let ours = ours.map_err(|error| Error::file("lock", &path, &error))?;
            if same_file::Handle::from_path(&path).is_ok_and(|current| current == ours) {
                return Ok(Some(RunLock { _file: file, path }));
            }
        }
    }
}

impl Drop for RunLock {
    fn drop(&mut self) {
        // A file left behind locks nothing.
        let _ = std::fs::remove_file(&self.path);
    }
}
