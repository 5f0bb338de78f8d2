//! Takes one run out of the ledger, as a ledger of its own.

use super::{Ledger, schema};
use crate::error;
use inquest_common::error::{Error, Result};
use rusqlite::types::Value;
use rusqlite::{Connection, params_from_iter};
use std::collections::BTreeSet;
use std::path::Path;

impl Ledger {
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
        let folder =
            inquest_common::private::temporary_folder(absolute.parent().unwrap_or(&absolute));
        let folder = folder.map_err(unwritable)?;
        let draft = folder.path().join("run.db");
        inquest_common::private::write(&draft, "").map_err(unwritable)?;
        let mut texts = BTreeSet::new();
        self.scan(run, 0, |entry| {
            texts.extend(entry.event.texts().into_iter().map(String::from));
            Ok(())
        })?;
        self.copy_rows(run, &texts, &draft).map_err(|error| error::explain(to, "write", &error))?;
        let draft = tempfile::TempPath::try_from_path(draft).map_err(unwritable)?;
        draft.persist_noclobber(to).map_err(|failure| unwritable(failure.error))?;
        Ok(audit.head)
    }

    /// Rows are copied as stored: an event serialised again might not match its hash.
    fn copy_rows(&self, run: &str, texts: &BTreeSet<String>, to: &Path) -> rusqlite::Result<()> {
        let mut to = Connection::open(to)?;
        schema::create(&mut to)?;
        let tx = to.transaction()?;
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
        to.close().map_err(|(_, error)| error)
    }
}
