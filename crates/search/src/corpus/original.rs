//! Finds the file that a stored source was read from, if it still says the same.

use super::cache::{self, DATA};
use super::files;
use super::manifest::Manifest;
use inquest_core::record::{Source, sha256};
use inquest_formats::{Contents, Options};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

/// The hashes of the texts in each file that had to be read again, by its path and stamp.
static READ_AGAIN: Mutex<BTreeMap<(PathBuf, String), Vec<String>>> = Mutex::new(BTreeMap::new());

pub enum Original {
    Unchanged(PathBuf),
    Changed,
    Missing,
}

/// The source's name is only compared with those under `paths`, and never opened as a path.
/// `fingerprint` is that of the collection when the source was read, if it is known.
pub fn original(paths: &[PathBuf], fingerprint: Option<&str>, source: &Source) -> Original {
    let present = Vec::from_iter(paths.iter().filter(|path| path.exists()).cloned());
    let Ok(listing) = files::list(&present) else { return Original::Missing };
    let file = listing.files.into_iter().find(|it| Some(&it.name) == source.meta.file.as_ref());
    let Some(file) = file else { return Original::Missing };
    let is_as_indexed =
        Manifest::load(&cache::folder(&listing.roots).join(DATA)).is_some_and(|it| {
            Some(it.fingerprint().as_str()) == fingerprint
                && it.files.get(&file.name).is_some_and(|indexed| indexed.stamp == file.stamp)
        });
    if is_as_indexed || texts(&file).contains(&source.text) {
        Original::Unchanged(file.path)
    } else {
        Original::Changed
    }
}

fn texts(file: &files::File) -> Vec<String> {
    let mut known = READ_AGAIN.lock().unwrap_or_else(PoisonError::into_inner);
    let read = || {
        let mut contents = Contents::default();
        let outcome =
            inquest_formats::file(&file.path, &file.name, &Options::default(), &mut contents);
        let hashes = contents.documents.iter().map(|it| sha256(&it.text));
        outcome.map(|()| hashes.collect()).unwrap_or_default()
    };
    known.entry((file.path.clone(), file.stamp.clone())).or_insert_with(read).clone()
}
