//! Takes one run out of the ledger: as a ledger of its own, or as what its exports need.

use super::{Ledger, trouble};
use crate::error::{Error, Result};
use crate::record::{Event, Setup};
use crate::report::export::Particulars;
use rusqlite::types::Value;
use rusqlite::{OptionalExtension, params_from_iter};
use std::collections::BTreeSet;
use std::path::Path;

/// A longer text is a document, and no abstract.
const MAX_ABSTRACT_BYTES: i64 = 8 << 10;

impl Ledger {
    pub fn particulars(&self, run: &str) -> Result<Particulars> {
        let mut all = Particulars::default();
        let mut setups: Vec<Setup> = Vec::new();
        self.scan(run, 0, |entry| {
            all.head = entry.hash;
            match entry.event {
                Event::Start(start) => setups.push(start.setup),
                Event::Resume(resumption) => {
                    setups.push(resumption.setup);
                    all.resumptions.push((entry.at, resumption.changes));
                }
                Event::Outcome(outcome) => all.searched.extend([(outcome.query, entry.at)]),
                Event::Source(source) => {
                    let text = self.short_text(&source.text)?;
                    all.short_texts.extend(text.map(|text| (source.id.clone(), text)));
                    all.retrieved.entry(source.id).or_insert(entry.at);
                }
                _ => {}
            }
            Ok(())
        })?;
        for provider in setups.into_iter().flat_map(|setup| setup.providers) {
            all.providers.retain(|it| it.name != provider.name);
            all.providers.push(provider);
        }
        Ok(all)
    }

    fn short_text(&self, hash: &str) -> Result<Option<String>> {
        let sql = "SELECT text FROM texts WHERE sha256 = ?1 AND octet_length(text) <= ?2";
        let mut statement = self.db.prepare_cached(sql).map_err(self.unreadable())?;
        let text = statement.query_row((hash, MAX_ABSTRACT_BYTES), |row| row.get(0));
        text.optional().map_err(self.unreadable())
    }

    /// Writes a new ledger that holds only this run, and returns the hash of its last event.
    /// The file appears whole and verified or not at all, and never replaces another.
    pub fn extract(&self, run: &str, to: &Path) -> Result<String> {
        if to.symlink_metadata().is_ok() {
            let cause = format!("{} exists, and was left as it is", to.display());
            return Err(Error::new(cause, "Name a new file with -o."));
        }
        // One snapshot, although the run may be going on.
        let _snapshot = self.db.unchecked_transaction().map_err(self.unreadable())?;
        let audit = self.verify(run, None)?;
        if let Some(fault) = audit.faults.first() {
            let cause = format!("run {run} is damaged, and was not exported: {fault}");
            return Err(Error::new(cause, "Run `inquest verify` to see all that is damaged."));
        }
        let unwritable = |error: std::io::Error| Error::file("write", to, &error);
        let absolute = std::path::absolute(to).map_err(unwritable)?;
        // A folder, so that SQLite's side files go with it after a failure.
        let folder = tempfile::tempdir_in(absolute.parent().unwrap_or(&absolute));
        let folder = folder.map_err(unwritable)?;
        let draft = folder.path().join("run.db");
        let mut texts = BTreeSet::new();
        self.scan(run, 0, |entry| {
            texts.extend(entry.event.texts().into_iter().map(String::from));
            Ok(())
        })?;
        let copy = Self::open_or_create(&draft)?;
        self.copy_rows(run, &texts, copy).map_err(|error| trouble(to, "write", &error))?;
        let draft = tempfile::TempPath::try_from_path(draft).map_err(unwritable)?;
        draft.persist_noclobber(to).map_err(|failure| unwritable(failure.error))?;
        Ok(audit.head)
    }

    /// Rows go over as they are stored: an event written anew could differ from its hash.
    fn copy_rows(&self, run: &str, texts: &BTreeSet<String>, mut to: Self) -> rusqlite::Result<()> {
        let tx = to.db.transaction()?;
        let copy = |select: &str, key: &str, insert: &str| {
            let mut select = self.db.prepare_cached(select)?;
            let width = select.column_count();
            let mut rows = select.query([key])?;
            while let Some(row) = rows.next()? {
                let values: rusqlite::Result<Vec<Value>> =
                    (0..width).map(|at| row.get(at)).collect();
                tx.prepare_cached(insert)?.execute(params_from_iter(values?))?;
            }
            Ok::<_, rusqlite::Error>(())
        };
        for hash in texts {
            copy("SELECT * FROM texts WHERE sha256 = ?1", hash, "INSERT INTO texts VALUES (?, ?)")?;
        }
        let events = "SELECT * FROM events WHERE run = ?1 ORDER BY seq";
        copy(events, run, "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)")?;
        tx.commit()?;
        // Folds the write-ahead log into the one file, and fails if it cannot.
        to.db.pragma_update(None, "journal_mode", "DELETE")?;
        to.db.close().map_err(|(_, error)| error)
    }
}
