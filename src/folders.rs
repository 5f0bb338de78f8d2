//! Where Inquest keeps files of its own.

use std::path::PathBuf;

/// Indexes, models and scores: all can be deleted and made again.
pub fn cache() -> PathBuf {
    match std::env::var_os("INQUEST_CACHE").filter(|path| !path.is_empty()) {
        Some(path) => path.into(),
        None => dirs::cache_dir().map_or(".inquest-cache".into(), |dir| dir.join("inquest")),
    }
}

/// What this user has agreed to, which should outlive the cache.
pub fn data() -> PathBuf {
    dirs::data_local_dir().map_or_else(cache, |dir| dir.join("inquest"))
}
