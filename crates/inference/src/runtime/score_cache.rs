//! Remembers the models' scores between runs, under hashes of what was scored.

use crate::traits::Pair;
use inquest_common::failure::Failure;
use inquest_common::hash::hash_parts;
use rusqlite::{Connection, ErrorCode};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

const SCHEMA: &str = "PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS scores (pair TEXT PRIMARY KEY, logits TEXT) WITHOUT ROWID";
const MAX_RECENT: usize = 100_000;

/// A cache that fails is only a slower cache, so its errors are dropped.
pub struct ScoreCache {
    path: PathBuf,
    db: Mutex<Option<Connection>>,
    /// What this run has computed, as JSON, even where nothing is kept between runs.
    recent: Mutex<HashMap<String, String>>,
}

impl ScoreCache {
    pub fn open(enabled: bool) -> Self {
        let [path, ..] = inquest_common::folders::scores();
        Self::at(path, enabled)
    }

    fn at(path: PathBuf, enabled: bool) -> Self {
        let db = enabled.then(|| connect(&path)).flatten();
        let scores = Self { path, db: Mutex::new(db), recent: Mutex::default() };
        scores.with(|db| db.execute_batch(SCHEMA));
        scores
    }

    /// The result for each pair; `compute` is given the place of each that is not cached, once.
    /// `model` names the weights and how they are used.
    pub fn get_or_compute<T: Serialize + DeserializeOwned + Clone + Default>(
        &self,
        model: &str,
        pairs: &[Pair],
        compute: impl FnOnce(&[usize]) -> Result<Vec<T>, Failure>,
    ) -> Result<Vec<T>, Failure> {
        let key = |(first, second): &Pair| {
            hash_parts(&[model, first, second].map(str::as_bytes))[..32].to_string()
        };
        let keys: Vec<String> = pairs.iter().map(key).collect();
        let mut known: HashMap<_, T> =
            keys.iter().filter_map(|key| Some((key, self.get(key)?))).collect();
        let missing: BTreeMap<_, _> =
            keys.iter().zip(0..).filter(|(key, _)| !known.contains_key(key)).collect();
        if !missing.is_empty() {
            let results = compute(&missing.values().copied().collect::<Vec<_>>())?;
            let fresh: Vec<_> = missing.into_keys().zip(results).collect();
            self.put(&fresh);
            known.extend(fresh);
        }
        Ok(keys.iter().map(|key| known.get(key).cloned().unwrap_or_default()).collect())
    }

    fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        if let Some(json) = self.recent.lock().ok()?.get(key) {
            return serde_json::from_str(json).ok();
        }
        let select = "SELECT logits FROM scores WHERE pair = ?1";
        let row: String =
            self.with(|db| db.prepare_cached(select)?.query_row([key], |row| row.get(0)))?;
        let json = row.split_once(' ')?.1;
        serde_json::from_str(json).ok().filter(|_| row == with_checksum(key, json))
    }

    fn put<T: Serialize>(&self, fresh: &[(&String, T)]) {
        let as_json = |(key, result): &(&String, T)| {
            Some((key.to_string(), serde_json::to_string(result).ok()?))
        };
        let rows = Vec::from_iter(fresh.iter().filter_map(as_json));
        self.with(|db| {
            let tx = db.transaction()?;
            for (key, json) in &rows {
                tx.prepare_cached("INSERT OR REPLACE INTO scores VALUES (?1, ?2)")?
                    .execute([key, &with_checksum(key, json)])?;
            }
            tx.commit()
        });
        if let Ok(mut recent) = self.recent.lock() {
            if recent.len() > MAX_RECENT {
                recent.clear();
            }
            recent.extend(rows);
        }
    }

    /// A corrupted file is deleted and created again.
    fn with<T>(&self, work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>) -> Option<T> {
        let mut db = self.db.lock().ok()?;
        let done = work(db.as_mut()?);
        let code = done.as_ref().err().and_then(rusqlite::Error::sqlite_error_code);
        if matches!(code, Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase)) {
            *db = None;
            for extension in ["db-wal", "db-shm", "db"] {
                let _ = std::fs::remove_file(self.path.with_extension(extension));
            }
            *db = connect(&self.path).filter(|db| db.execute_batch(SCHEMA).is_ok());
        }
        done.ok()
    }
}

fn connect(path: &Path) -> Option<Connection> {
    inquest_common::private::folder(path.parent()?).ok()?;
    // Never a file that exists: closing it would drop the locks of this process's connections.
    let _ = inquest_common::private::file().create_new(true).open(path);
    Connection::open(path).ok()
}

/// SQLite would not notice a changed digit, which would change a judgment.
fn with_checksum(key: &str, json: &str) -> String {
    format!("{} {json}", &hash_parts(&[key, json].map(str::as_bytes))[..8])
}

#[cfg(test)]
mod tests {
    use super::ScoreCache;

    #[test]
    fn a_damaged_cache_gives_no_wrong_score_and_fills_again() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("scores.db");
        let keys = Vec::from_iter((0..400).map(|number| format!("{number:032}")));
        let all = Vec::from_iter(keys.iter().map(|key| (key, vec![1.125])));
        ScoreCache::at(path.clone(), true).put(&all);
        let sound = std::fs::read(&path).unwrap();
        let garbled = |at: usize| [&sound[..at], &[0xa5; 64], &sound[at + 64..]].concat();
        let mut altered = sound.clone();
        for at in (0..sound.len()).filter(|&at| sound[at..].starts_with(b"1.125")) {
            altered[at] = b'7';
        }
        for damaged in [garbled(0), garbled(8192), sound[..8192].into(), altered] {
            std::fs::write(&path, damaged).unwrap();
            let scores = ScoreCache::at(path.clone(), true);
            let found = Vec::from_iter(keys.iter().filter_map(|key| scores.get::<Vec<f64>>(key)));
            assert!(found.len() < keys.len() && found.iter().all(|logits| *logits == [1.125]));
            scores.put(&all);
            let reopened = ScoreCache::at(path.clone(), true);
            assert!(keys.iter().all(|key| reopened.get::<Vec<f64>>(key).is_some()));
        }
    }
}
