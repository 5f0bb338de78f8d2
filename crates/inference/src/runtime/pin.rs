//! Checks files against a known hash, and remembers which have passed.

use inquest_common::private;
use sha2::{Digest, Sha256};
use std::fs::File;
use std::io::Read;
use std::path::Path;

pub struct Pin<'a> {
    pub size: u64,
    pub sha256: &'a str,
}

impl Pin<'_> {
    pub fn matches(&self, path: &Path) -> bool {
        sha256(path).is_ok_and(|hash| hash == self.sha256)
    }

    /// As `matches`, but a file that has not changed since it matched is not read again.
    pub fn still_matches(&self, path: &Path) -> bool {
        let Some(stamp) = self.stamp(path) else { return false };
        let record = path.with_extension("checked");
        if std::fs::read_to_string(&record).is_ok_and(|recorded| recorded == stamp) {
            return true;
        }
        let matches = self.matches(path);
        if matches {
            // Without the record, the next run only takes longer.
            let _ = private::write(&record, stamp);
        }
        matches
    }

    /// Differs after any write to a file, even one that puts its modification time back.
    fn stamp(&self, path: &Path) -> Option<String> {
        let file = std::fs::metadata(path).ok()?;
        #[cfg(unix)]
        let identity = {
            use std::os::unix::fs::MetadataExt;
            (file.ino(), file.ctime(), file.ctime_nsec())
        };
        #[cfg(not(unix))]
        let identity = file.created().ok();
        Some(format!("{}\n{} {:?} {identity:?}\n", self.sha256, file.len(), file.modified().ok()))
    }
}

pub fn sha256(path: &Path) -> std::io::Result<String> {
    let (mut file, mut hasher, mut piece) = (File::open(path)?, Sha256::new(), vec![0; 1 << 18]);
    while let length @ 1.. = file.read(&mut piece)? {
        hasher.update(&piece[..length]);
    }
    Ok(hex::encode(hasher.finalize()))
}
