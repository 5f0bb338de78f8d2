//! The collections that the app remembers, in an owner-only folder beside the ledger.
//!
//! Each is a folder named by its id. That holds one folder of uploads, or a file with a typed path.

use super::upload_names;
use inquest_common::error::{Error, Result};
use inquest_common::private;
use inquest_common::text::grouped;
use inquest_core::record::sha256;
use inquest_search::corpus::cache;
use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use walkdir::{DirEntry, WalkDir};

pub const MAX_FILE_MB: usize = 200;
pub const MAX_COLLECTION_MB: usize = 2000;
pub const MAX_FILES: usize = 5000;
pub const MB: usize = 1 << 20;
/// The folder of files that were dropped one by one, and that of a draft.
pub const LOOSE: &str = "added files";
pub const DRAFT: &str = ".draft";
const TYPED: &str = "path";
const ID_LENGTH: usize = 16;

pub struct Collection {
    pub id: String,
    pub root: PathBuf,
    pub is_uploaded: bool,
}

impl Collection {
    pub fn is_draft(&self) -> bool {
        self.is_uploaded && self.root.ends_with(DRAFT)
    }

    pub fn files(&self) -> impl Iterator<Item = DirEntry> + use<> {
        files(&self.root)
    }

    pub fn name(&self) -> String {
        if self.is_draft() || self.is_uploaded && self.root.ends_with(LOOSE) {
            let mut files = self.files();
            if let Some(first) = files.next() {
                let first = first.file_name().to_string_lossy();
                return match files.count() {
                    0 => first.into(),
                    others => format!("{first} and {} more", grouped(others)),
                };
            }
        }
        self.root.file_name().unwrap_or(self.root.as_os_str()).to_string_lossy().into()
    }
}

fn files(root: &Path) -> impl Iterator<Item = DirEntry> + use<> {
    WalkDir::new(root)
        .sort_by_file_name()
        .into_iter()
        .flatten()
        .filter(|it| it.file_type().is_file())
}

pub struct Collections {
    home: PathBuf,
    /// The files and bytes of each collection that has been uploaded to. Held while one changes.
    sizes: Mutex<HashMap<String, (usize, usize)>>,
}

impl Collections {
    /// The folder is hidden, so that a run over the ledger's own folder does not read it.
    pub fn beside(ledger: &Path) -> Self {
        let name = ledger.file_name().unwrap_or_default().to_string_lossy();
        Self { home: ledger.with_file_name(format!(".{name}-files")), sizes: Mutex::default() }
    }

    fn folder(&self, id: &str) -> Option<PathBuf> {
        let is_id = id.len() == ID_LENGTH && id.bytes().all(|it| it.is_ascii_hexdigit());
        Some(self.home.join(id)).filter(|it| is_id && !it.is_symlink())
    }

    pub fn find(&self, id: &str) -> Option<Collection> {
        let folder = self.folder(id)?;
        let mut entries = folder.read_dir().ok()?.flatten();
        let uploads = entries.find(|it| it.file_type().is_ok_and(|it| it.is_dir()));
        let typed = || std::fs::read_to_string(folder.join(TYPED)).ok().map(PathBuf::from);
        let is_uploaded = uploads.is_some();
        let root = uploads.map(|it| it.path()).or_else(typed)?;
        Some(Collection { id: id.into(), root, is_uploaded })
    }

    /// The newest first.
    pub fn all(&self) -> Vec<Collection> {
        let mut entries = Vec::from_iter(self.home.read_dir().into_iter().flatten().flatten());
        entries.sort_by_cached_key(|it| it.metadata().and_then(|it| it.modified()).ok());
        entries.iter().rev().filter_map(|it| self.find(it.file_name().to_str()?)).collect()
    }

    /// If it cannot be noted, the path merely has to be typed again.
    pub fn remember(&self, path: &Path) {
        let Ok(path) = path.canonicalize() else { return };
        let Some(text) = path.to_str() else { return };
        let folder = self.home.join(&sha256(text)[..ID_LENGTH]);
        let _ = private::folder(&folder).and_then(|()| private::write(&folder.join(TYPED), text));
    }

    /// Removes its uploads and their index. Files that were named by a path are left alone.
    pub fn forget(&self, collection: &Collection) -> Result<()> {
        let mut sizes = self.sizes.lock().unwrap_or_else(PoisonError::into_inner);
        sizes.remove(&collection.id);
        let folder = self.home.join(&collection.id);
        std::fs::remove_dir_all(&folder).map_err(|error| Error::file("remove", &folder, &error))?;
        cache::tidy(cache::Gone::Corpus);
        Ok(())
    }

    /// Stores a file as `name`, which may have folders in it. A new collection is called `title`.
    pub fn add(&self, id: &str, title: &str, name: &str, bytes: &[u8]) -> Result<()> {
        let folder =
            self.folder(id).filter(|_| upload_names::are_safe(title, name)).ok_or_else(|| {
                Error::new("its name cannot be used for a file", "Rename it, and add it again.")
            })?;
        let mut sizes = self.sizes.lock().unwrap_or_else(PoisonError::into_inner);
        let root = match self.find(id) {
            Some(found) if found.is_uploaded => found.root,
            Some(_) => {
                return Err(Error::new("that collection takes no uploads", "Reload the page."));
            }
            None => folder.join(title),
        };
        let (count, size) = sizes.entry(id.into()).or_insert_with(|| {
            let sizes = files(&root).map(|it| it.metadata().map_or(0, |it| it.len() as usize));
            sizes.fold((0, 0), |(count, sum), size| (count + 1, sum + size))
        });
        if *count >= MAX_FILES || *size + bytes.len() > MAX_COLLECTION_MB * MB {
            let [files, size] = [MAX_FILES, MAX_COLLECTION_MB].map(grouped);
            return Err(Error::new(
                format!("a collection holds at most {files} files and {size} MB"),
                "Type the folder's path instead, which has no limit.",
            ));
        }
        let path = root.join(name);
        if store(&folder, &path, bytes).map_err(|error| Error::file("store", &path, &error))? {
            (*count, *size) = (*count + 1, *size + bytes.len());
        }
        Ok(())
    }
}

/// Writes a file whole or not at all, and says whether it was new. Another file of the same name
/// is kept, and this one is numbered.
fn store(scratch: &Path, path: &Path, bytes: &[u8]) -> std::io::Result<bool> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let ending = String::from_iter(path.extension().map(|it| format!(".{}", it.display())));
    let (mut free, mut number) = (path.to_path_buf(), 1);
    while free.symlink_metadata().is_ok() {
        if std::fs::read(&free).is_ok_and(|it| it == bytes) {
            return Ok(false);
        }
        number += 1;
        free = path.with_file_name(format!("{stem} ({number}){ending}"));
    }
    private::folder(path.parent().unwrap_or(scratch))?;
    let mut file = tempfile::NamedTempFile::new_in(scratch)?;
    file.write_all(bytes)?;
    file.persist_noclobber(free)?;
    Ok(true)
}
