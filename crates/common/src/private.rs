//! Creates files and folders that only their owner can read, whatever the umask.
//!
//! On Windows they inherit their folder's access list, which in a user's profile is private.

use std::fs::{DirBuilder, File, OpenOptions};
use std::io::{Result, Write};
use std::path::Path;

/// Options for writing a file. One that exists keeps its permissions.
pub fn file() -> OpenOptions {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(false);
    options
}

pub fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    file().truncate(true).open(path)?.write_all(content.as_ref())
}

/// Creates a folder and its missing parents. One that exists keeps its permissions.
pub fn folder(path: &Path) -> Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

pub fn temporary_folder(parent: &Path) -> Result<tempfile::TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.tempdir_in(parent)
}

/// Takes away the access of everyone but the owner, and says whether they had any. Links are
/// not followed, and a file system without permissions is no error.
pub fn restrict(path: &Path) -> bool {
    #[cfg(unix)]
    if let Ok(metadata) = path.symlink_metadata() {
        use std::os::unix::fs::PermissionsExt;
        let mode = metadata.permissions().mode();
        if (metadata.is_file() || metadata.is_dir()) && mode & 0o077 != 0 {
            return std::fs::set_permissions(path, PermissionsExt::from_mode(mode & 0o700)).is_ok();
        }
    }
    false
}

/// Restricts a folder and all that is in it.
pub fn restrict_all(folder: &Path) {
    for entry in walkdir::WalkDir::new(folder).into_iter().flatten() {
        restrict(entry.path());
    }
}
