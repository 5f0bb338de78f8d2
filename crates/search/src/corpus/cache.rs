//! The indexes in the cache: where each is, what it is of, and when it is dropped.

use super::manifest::VERSION;
use inquest_common::private;
use inquest_core::record::hash_parts;
use std::fs::File;
use std::io::{BufRead, BufReader, ErrorKind, Result};
use std::path::{Path, PathBuf};
use std::time::Duration;

const LOCK: &str = "lock";
/// The folder of an index's own files.
pub(super) const DATA: &str = "data";
/// The paths that the user named, an empty one, and then the files. Each ends with a NUL.
const PATHS: &str = "paths";
const NAME_LENGTH: usize = 16;
/// An index of another format is kept this long, so two releases do not rebuild by turns.
const GRACE: Duration = Duration::from_secs(24 * 60 * 60);

/// When an index has outlived its files.
#[derive(Clone, Copy)]
pub enum Gone {
    /// A path that the user named is gone, or all the files are. Quick to tell.
    Corpus,
    AnyFile,
}

fn home() -> PathBuf {
    inquest_common::folders::cache().join("index")
}

pub(super) fn folder(roots: &[PathBuf]) -> PathBuf {
    let version = VERSION.to_be_bytes();
    let roots = roots.iter().map(|root| root.as_os_str().as_encoded_bytes());
    home().join(&hash_parts(&Vec::from_iter(roots.chain([&version[..]])))[..NAME_LENGTH])
}

/// The folder of each index. Anything else that is kept beside them is not Inquest's.
pub fn all() -> Vec<PathBuf> {
    let is_index = |entry: &std::fs::DirEntry| {
        let name = entry.file_name();
        name.len() == NAME_LENGTH
            && name.as_encoded_bytes().iter().all(u8::is_ascii_hexdigit)
            && entry.file_type().is_ok_and(|it| it.is_dir())
            && entry.path().join(LOCK).is_file()
    };
    let entries = std::fs::read_dir(home()).into_iter().flatten().flatten();
    let mut folders = Vec::from_iter(entries.filter(is_index).map(|entry| entry.path()));
    folders.sort();
    folders
}

/// Creates an index's folder if need be, and waits for the right to change it.
pub(super) fn lock(folder: &Path) -> Result<File> {
    loop {
        private::folder(folder)?;
        let lock = match private::file().open(folder.join(LOCK)) {
            Err(error) if error.kind() == ErrorKind::NotFound && !folder.exists() => continue,
            opened => opened?,
        };
        lock.lock()?;
        if is_current(&lock, folder)? {
            return Ok(lock);
        }
    }
}

/// The last holder of a lock may have removed the index, and the lock with it.
fn is_current(lock: &File, folder: &Path) -> Result<bool> {
    let held = same_file::Handle::from_file(lock.try_clone()?)?;
    Ok(same_file::Handle::from_path(folder.join(LOCK)).is_ok_and(|current| current == held))
}

/// Notes what an index is of. The caller holds its lock.
pub(super) fn describe(
    folder: &Path,
    roots: &[PathBuf],
    files: &[super::files::File],
) -> Result<()> {
    let files = files.iter().map(|file| file.path.as_path());
    let mut bytes = Vec::new();
    for path in roots.iter().map(PathBuf::as_path).chain([Path::new("")]).chain(files) {
        bytes.extend(path.as_os_str().as_encoded_bytes());
        bytes.push(0);
    }
    let path = folder.join(PATHS);
    if std::fs::read(&path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    private::write(&path, bytes).inspect_err(|_| forget(folder))
}

pub(super) fn forget(folder: &Path) {
    let _ = std::fs::remove_file(folder.join(PATHS));
}

fn paths(folder: &Path) -> impl Iterator<Item = PathBuf> {
    #[cfg(unix)]
    let decode = <std::ffi::OsString as std::os::unix::ffi::OsStringExt>::from_vec;
    #[cfg(not(unix))]
    let decode = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
    let file = File::open(folder.join(PATHS)).into_iter();
    let parts = file.flat_map(|file| BufReader::new(file).split(0).map_while(Result::ok));
    parts.map(decode).map(PathBuf::from)
}

/// The files and folders that the user named.
pub fn roots(folder: &Path) -> Vec<PathBuf> {
    paths(folder).take_while(|path| !path.as_os_str().is_empty()).collect()
}

fn is_superseded(own: &Path) -> bool {
    let written = own.join(PATHS).metadata().and_then(|it| it.modified());
    let is_old = written.is_ok_and(|it| it.elapsed().is_ok_and(|age| age > GRACE));
    is_old && folder(&roots(own)) != own
}

/// An index that does not say what it is of counts too: it is unfinished, or an earlier release's.
fn is_outlived(folder: &Path, gone: Gone) -> bool {
    let is_gone = |path: PathBuf| {
        let kind = path.metadata().err().map(|error| error.kind());
        matches!(kind, Some(ErrorKind::NotFound | ErrorKind::NotADirectory))
    };
    let mut paths = paths(folder);
    if is_superseded(folder)
        || paths.by_ref().take_while(|path| !path.as_os_str().is_empty()).any(is_gone)
    {
        return true;
    }
    let mut files = paths.peekable();
    match gone {
        Gone::Corpus => files.all(is_gone),
        Gone::AnyFile => files.peek().is_none() || files.any(is_gone),
    }
}

/// Fails with `WouldBlock` while the index is being built. A run that has it open reads on.
pub fn remove(folder: &Path) -> Result<()> {
    remove_if(folder, || true)
}

fn remove_if(folder: &Path, condition: impl FnOnce() -> bool) -> Result<()> {
    let lock = File::open(folder.join(LOCK))?;
    lock.try_lock()?;
    if !is_current(&lock, folder)? || !condition() {
        return Ok(());
    }
    // The lock goes last: it keeps builders out, and marks the folder as an index.
    forget(folder);
    let data = folder.join(DATA);
    if data.exists() {
        std::fs::remove_dir_all(data)?;
    }
    std::fs::remove_file(folder.join(LOCK))?;
    // A builder may have come since.
    let _ = std::fs::remove_dir(folder);
    Ok(())
}

/// Drops the indexes that have outlived their files, and makes the rest of the cache private.
/// What fails is tried again the next time.
pub fn tidy(gone: Gone) {
    inquest_common::folders::restrict();
    let indexes = all();
    if std::fs::read_dir(home()).is_ok_and(|entries| entries.count() == indexes.len()) {
        private::restrict(&home());
    }
    for folder in indexes {
        if private::restrict(&folder) {
            private::restrict_all(&folder);
        }
        if is_outlived(&folder, gone) {
            let _ = remove_if(&folder, || is_outlived(&folder, gone));
        }
    }
}
