//! The folders whose files this process may search. Only `inquest mcp` sets any.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

static FOLDERS: OnceLock<Vec<PathBuf>> = OnceLock::new();

/// Takes canonical paths, and holds until the process ends.
pub fn confine_to(folders: Vec<PathBuf>) {
    FOLDERS.get_or_init(|| folders);
}

pub fn folders() -> &'static [PathBuf] {
    FOLDERS.get().map_or(&[], Vec::as_slice)
}

/// Takes a canonical path. Hidden files, such as `.env` and `.git/config`, often hold keys.
pub fn allows(path: &Path) -> bool {
    let is_visible = |rest: &Path| !rest.iter().any(|it| it.as_encoded_bytes().starts_with(b"."));
    let holds = |folder: &PathBuf| path.strip_prefix(folder).is_ok_and(is_visible);
    FOLDERS.get().is_none_or(|folders| folders.iter().any(holds))
}
