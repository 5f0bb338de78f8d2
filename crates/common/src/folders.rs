//! Where Inquest keeps files of its own.

use crate::private;
use std::path::PathBuf;

/// Indexes, models and scores: all can be deleted and made again.
pub fn cache() -> PathBuf {
    let chosen = std::env::var_os("INQUEST_CACHE").filter(|path| !path.is_empty());
    chosen.map_or_else(default_cache, PathBuf::from)
}

fn default_cache() -> PathBuf {
    dirs::cache_dir().map_or(".inquest-cache".into(), |dir| dir.join("inquest"))
}

/// The database of the models' scores, and its side files.
pub fn scores() -> [PathBuf; 3] {
    ["scores.db", "scores.db-wal", "scores.db-shm"].map(|name| cache().join(name))
}

/// Makes private what an earlier release left readable. A folder named by `INQUEST_CACHE` may
/// hold other things, and keeps its permissions.
pub fn restrict() {
    let own = [Some(default_cache()), dirs::data_local_dir().map(|_| data())];
    for path in own.into_iter().flatten().chain(scores()) {
        private::restrict(&path);
    }
    for folder in [data(), cache()].map(|it| it.join("trusted")) {
        let is_mark = |entry: std::fs::DirEntry| {
            let name = entry.file_name();
            name.as_encoded_bytes().get(..64).is_some_and(|it| it.iter().all(u8::is_ascii_hexdigit))
        };
        let is_ours = folder.read_dir().is_ok_and(|entries| entries.flatten().all(is_mark));
        if is_ours && private::restrict(&folder) {
            private::restrict_all(&folder);
        }
    }
}

/// What this user has agreed to, which should outlive the cache.
pub fn data() -> PathBuf {
    dirs::data_local_dir().map_or_else(cache, |dir| dir.join("inquest"))
}
