//! Checks files against a known hash, and remembers which have passed.

use inquest_common::private;
use sha2::{Digest, Sha256};
use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

pub struct Pin {
    pub size: u64,
    pub sha256: &'static str,
}

impl Pin {
    /// Whether the files, one after another, are the pinned bytes.
    pub fn matches(&self, parts: &[PathBuf]) -> bool {
        let (mut hasher, mut piece) = (Sha256::new(), vec![0; 1 << 18]);
        for path in parts {
            let Ok(mut file) = File::open(path) else { return false };
            while let Ok(length @ 1..) = file.read(&mut piece) {
                hasher.update(&piece[..length]);
            }
        }
        hex::encode(hasher.finalize()) == self.sha256
    }

    /// As `matches`, but files that have not changed since they matched are not read again.
    pub fn still_matches(&self, parts: &[PathBuf]) -> bool {
        let (Some(first), Some(stamp)) = (parts.first(), self.stamp(parts)) else { return false };
        let record = first.with_extension("checked");
        if std::fs::read_to_string(&record).is_ok_and(|recorded| recorded == stamp) {
            return true;
        }
        let matches = self.matches(parts);
        if matches {
            // Without the record, the next run only takes longer.
            let _ = private::write(&record, stamp);
        }
        matches
    }

    /// Differs after any write to a file, even one that puts its modification time back.
    fn stamp(&self, parts: &[PathBuf]) -> Option<String> {
        let mut stamp = format!("{}\n", self.sha256);
        for path in parts {
            let file = std::fs::metadata(path).ok()?;
            #[cfg(unix)]
            let identity = {
                use std::os::unix::fs::MetadataExt;
                (file.ino(), file.ctime(), file.ctime_nsec())
            };
            #[cfg(not(unix))]
            let identity = file.created().ok();
            stamp += &format!("{} {:?} {identity:?}\n", file.len(), file.modified().ok());
        }
        Some(stamp)
    }
}
