//! Lists the files under a user's paths.

use inquest_common::error::{Error, Result};
use inquest_common::text::one_line;
use inquest_core::record::Unread;
use inquest_formats::OWN_OUTPUT;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;
use walkdir::{DirEntry, WalkDir};

pub struct Listing {
    pub roots: Vec<PathBuf>,
    pub files: Vec<File>,
    pub unread: Vec<Unread>,
}

pub struct File {
    pub path: PathBuf,
    /// As a user knows it: from the corpus folder on.
    pub name: String,
    /// Changes when the file does.
    pub stamp: String,
}

pub fn name(path: &Path) -> String {
    one_line(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}

/// The files that a run over `root` would read; none if it cannot be listed.
pub fn files_of(root: &Path) -> Vec<PathBuf> {
    let files = list(&[root.into()]).map(|listing| listing.files).unwrap_or_default();
    files.into_iter().map(|file| file.path).collect()
}

pub fn list(paths: &[PathBuf]) -> Result<Listing> {
    let resolve = |path: &PathBuf| {
        path.canonicalize().map_err(|error| Error::file("read the corpus", path, &error))
    };
    let mut roots = paths.iter().map(resolve).collect::<Result<Vec<_>>>()?;
    roots.sort();
    roots.dedup();
    let cache = inquest_common::folders::cache().canonicalize().ok();
    let (mut files, mut unread) = (Vec::new(), Vec::new());
    let (mut visited, mut names) = (HashSet::new(), HashSet::new());
    for root in &roots {
        let name_of = |path: &Path| match path.strip_prefix(root) {
            Ok(rest) if rest != Path::new("") => one_line(&rest.to_string_lossy()),
            _ => name(path),
        };
        let (mut forbidden, mut ledgers) = (Vec::new(), Vec::new());
        // Links are followed, but nothing is entered twice.
        let is_wanted = |entry: &DirEntry| {
            let real = entry.path().canonicalize().ok();
            let is_listed = entry.depth() == 0 || !is_ours_or_hidden(entry) && real != cache;
            if !is_listed && !is_hidden(entry) && is_ledger(entry) {
                ledgers.push(Unread { path: name_of(entry.path()), reason: OWN_OUTPUT.into() });
            }
            if is_listed
                && !inquest_common::sandbox::allows(real.as_deref().unwrap_or(Path::new("")))
            {
                let reason = "it leads outside the folders that may be read".into();
                forbidden.push(Unread { path: name_of(entry.path()), reason });
                return false;
            }
            is_listed && visited.insert(real)
        };
        for entry in WalkDir::new(root)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_wanted)
        {
            match entry.map(|entry| (std::fs::metadata(entry.path()), entry.into_path())) {
                Ok((Ok(metadata), _)) if metadata.is_dir() => {}
                Ok((Ok(metadata), path)) if metadata.is_file() => {
                    let short = Some(name_of(&path)).filter(|name| names.insert(name.clone()));
                    let name = short.unwrap_or_else(|| one_line(&path.to_string_lossy()));
                    files.push(File { path, name, stamp: stamp(&metadata) });
                }
                Ok((_, path)) => unread
                    .push(Unread { path: name_of(&path), reason: "not a regular file".into() }),
                Err(error) if error.loop_ancestor().is_some() => {}
                Err(error) => {
                    let reason = error.io_error().map_or(error.to_string(), ToString::to_string);
                    unread.push(Unread { path: name_of(error.path().unwrap_or(root)), reason });
                }
            }
        }
        unread.append(&mut forbidden);
        unread.append(&mut ledgers);
    }
    Ok(Listing { roots, files, unread })
}

fn is_ours_or_hidden(entry: &DirEntry) -> bool {
    is_hidden(entry) || is_ledger(entry) || is_beside_ledger(entry)
}

/// Word and Excel keep a `~$` file beside one that is open.
fn is_hidden(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    name.starts_with('.') || name.starts_with("~$")
}

fn is_ledger(entry: &DirEntry) -> bool {
    // A database is whole pages, so most files need not be opened to tell.
    entry.file_type().is_file()
        && entry.metadata().is_ok_and(|metadata| metadata.len() % 512 == 0)
        && inquest_ledger::Ledger::exists(entry.path()).unwrap_or(false)
}

fn is_beside_ledger(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let ledger =
        inquest_common::regex!(r"-(wal|shm|journal|[0-9a-f]{8}\.lock)$").replace(&name, "");
    entry.file_type().is_file()
        && ledger != name
        && inquest_ledger::Ledger::exists(&entry.path().with_file_name(&*ledger)).unwrap_or(false)
}

pub fn stamp(metadata: &std::fs::Metadata) -> String {
    let modified = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    // A copy or an unpacked archive can bring an old modification time with new content.
    #[cfg(unix)]
    let changed = {
        use std::os::unix::fs::MetadataExt;
        (metadata.ctime(), metadata.ctime_nsec())
    };
    #[cfg(not(unix))]
    let changed = metadata.created().ok();
    format!("{} {:?} {changed:?}", metadata.len(), modified.unwrap_or_default())
}
