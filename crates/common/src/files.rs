//! How `core`, which does no I/O itself, is handed the files of policies and prompts.

use crate::error::Result;
use crate::{bounded, decode};
use std::path::{Path, PathBuf};

pub trait Files {
    fn exists(&self, path: &Path) -> bool;
    fn is_dir(&self, path: &Path) -> bool;
    fn absolute(&self, path: &Path) -> Option<PathBuf>;
    /// The file's text, with `\n` line ends.
    fn read(&self, path: &Path) -> Result<String>;
}

/// The real file system.
pub struct Disk;

impl Files for Disk {
    fn exists(&self, path: &Path) -> bool {
        path.exists()
    }

    fn is_dir(&self, path: &Path) -> bool {
        path.is_dir()
    }

    fn absolute(&self, path: &Path) -> Option<PathBuf> {
        std::path::absolute(path).ok()
    }

    fn read(&self, path: &Path) -> Result<String> {
        let bytes = bounded::read_file(path, bounded::MB, "a policy or a prompt")?;
        Ok(decode::text(&bytes).replace("\r\n", "\n").replace('\r', "\n"))
    }
}
