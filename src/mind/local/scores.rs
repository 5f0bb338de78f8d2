//! Remembers the models' scores between runs, under hashes of what was scored.

use super::Pair;
use super::encoder::Encoder;
use crate::record::{Failure, hash_parts};
use rusqlite::Connection;
use std::collections::{BTreeMap, HashMap};
use std::sync::Mutex;

/// A cache that fails is only a slower cache, so its errors are dropped.
pub struct Scores(Option<Mutex<Connection>>);

impl Scores {
    pub fn open(enabled: bool) -> Self {
        let open = || {
            let db = Connection::open(crate::folders::cache().join("scores.db")).ok()?;
            let schema = "PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;
                CREATE TABLE IF NOT EXISTS scores (pair TEXT PRIMARY KEY, logits TEXT) WITHOUT ROWID";
            db.execute_batch(schema).ok()?;
            Some(Mutex::new(db))
        };
        Self(enabled.then(open).flatten())
    }

    /// The logits for each pair; the encoder runs once on each that is not remembered.
    pub fn through(&self, encoder: &Encoder, pairs: &[Pair]) -> Result<Vec<Vec<f64>>, Failure> {
        let key = |(first, second): &Pair| {
            hash_parts(&[&encoder.id, first, second].map(String::as_bytes))[..32].to_string()
        };
        let keys: Vec<String> = pairs.iter().map(key).collect();
        let mut known: HashMap<_, _> =
            keys.iter().filter_map(|key| Some((key, self.get(key)?))).collect();
        let missing: BTreeMap<_, _> =
            keys.iter().zip(pairs).filter(|(key, _)| !known.contains_key(key)).collect();
        let logits = encoder.logits(&missing.values().copied().collect::<Vec<_>>())?;
        let fresh: Vec<_> = missing.into_keys().zip(logits).collect();
        self.put(&fresh);
        known.extend(fresh);
        Ok(keys.iter().map(|key| known.get(key).cloned().unwrap_or_default()).collect())
    }

    fn get(&self, key: &str) -> Option<Vec<f64>> {
        let db = self.0.as_ref()?.lock().ok()?;
        let mut select = db.prepare_cached("SELECT logits FROM scores WHERE pair = ?1").ok()?;
        serde_json::from_str(&select.query_row([key], |row| row.get::<_, String>(0)).ok()?).ok()
    }

    fn put(&self, fresh: &[(&String, Vec<f64>)]) -> Option<()> {
        let mut db = self.0.as_ref()?.lock().ok()?;
        let tx = db.transaction().ok()?;
        for (key, logits) in fresh {
            let mut insert =
                tx.prepare_cached("INSERT OR REPLACE INTO scores VALUES (?1, ?2)").ok()?;
            insert.execute([*key, &serde_json::to_string(logits).ok()?]).ok()?;
        }
        tx.commit().ok()
    }
}
