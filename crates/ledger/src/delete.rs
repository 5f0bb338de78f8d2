//! Removes a run, and leaves none of its bytes in the ledger's files.

use super::{Ledger, RunLock};
use inquest_common::error::{Error, Result};
use inquest_core::record::Event;
use rusqlite::{Connection, TransactionBehavior};
use std::collections::HashSet;

/// What was removed.
pub struct Deleted {
    pub events: usize,
    pub texts: usize,
    /// Texts of the run that stay, because other runs use them.
    pub shared_texts: usize,
}

impl Ledger {
    /// Removes a run's events and the texts that no other run uses, in one transaction.
    pub fn delete(&mut self, run: &str, _lock: &RunLock) -> Result<Deleted> {
        self.begin_writing()?;
        // A reader holds up the log only if there is something in it, so this writes a page.
        let touched = self.db.pragma_query_value(None, "user_version", |row| row.get(0));
        let touched = touched.and_then(|it: i32| self.db.pragma_update(None, "user_version", it));
        if !touched.and_then(|()| self.empty_log()).map_err(self.unwritable())? {
            return Err(Error::new(
                format!(
                    "another program is reading {}, so nothing was deleted",
                    self.path.display()
                ),
                "Close that program, and give the command again.",
            ));
        }
        let deleted = delete_rows(&mut self.db, run).map_err(self.unwritable())?;
        self.erase().map(|()| deleted)
    }

    /// A run whose deletion was cut short after its rows had gone.
    pub fn unerased_run(&self) -> Option<String> {
        self.db.query_row("SELECT run FROM unerased_runs", [], |row| row.get(0)).ok()
    }

    pub fn finish_deleting(&mut self) -> Result<()> {
        self.begin_writing()?;
        self.erase()
    }

    /// Rewrites the files, since earlier writes left copies of the deleted rows in the unused
    /// parts of pages, and in the log.
    pub(super) fn erase(&self) -> Result<()> {
        let Some(run) = self.unerased_run() else { return Ok(()) };
        let cause = match self.db.execute_batch("VACUUM").and_then(|()| self.empty_log()) {
            Ok(true) => {
                let done = self.db.execute_batch("DROP TABLE IF EXISTS unerased_runs");
                return done.map_err(self.unwritable());
            }
            Ok(false) => "another program is reading it".into(),
            Err(error) => error.to_string(),
        };
        let path = self.path.display();
        Err(Error::new(
            format!("run {run:.8} is deleted, but its text is not yet erased from {path}: {cause}"),
            "Close other programs that use it, and give the command again. If the disk is full, \
             first free twice the ledger's size.",
        ))
    }
}

fn delete_rows(db: &mut Connection, run: &str) -> rusqlite::Result<Deleted> {
    db.pragma_update(None, "secure_delete", true)?;
    let tx = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let (own, others) = (texts_of(&tx, "run = ?1", run)?, texts_of(&tx, "run <> ?1", run)?);
    // The triggers are back before the commit, so no other connection finds them missing.
    let sql = "SELECT name, sql FROM sqlite_schema
               WHERE type = 'trigger' AND name IN ('events_no_delete', 'texts_no_delete')";
    let triggers: Vec<(String, String)> = tx
        .prepare(sql)?
        .query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?
        .collect::<Result<_, _>>()?;
    for (name, _) in &triggers {
        tx.execute(&format!("DROP TRIGGER {name}"), [])?;
    }
    let events = tx.execute("DELETE FROM events WHERE run = ?1", [run])?;
    let mut texts = 0;
    for hash in own.difference(&others) {
        texts += tx.prepare_cached("DELETE FROM texts WHERE sha256 = ?1")?.execute([hash])?;
    }
    for (_, definition) in &triggers {
        tx.execute(definition, [])?;
    }
    // It stays until `erase` has ended, so that a crash cannot leave the text for good.
    tx.execute("CREATE TABLE IF NOT EXISTS unerased_runs (run TEXT NOT NULL)", [])?;
    tx.execute("INSERT INTO unerased_runs VALUES (?1)", [run])?;
    tx.commit()?;
    Ok(Deleted { events, texts, shared_texts: own.intersection(&others).count() })
}

/// The hashes of the texts that some events name. In an event that is damaged, or from a
/// newer release, anything that looks like a hash counts.
fn texts_of(db: &Connection, condition: &str, run: &str) -> rusqlite::Result<HashSet<String>> {
    let sql =
        format!("SELECT CAST(kind AS BLOB), CAST(body AS BLOB) FROM events WHERE {condition}");
    let mut statement = db.prepare(&sql)?;
    let (mut rows, mut hashes) = (statement.query([run])?, HashSet::new());
    while let Some(row) = rows.next()? {
        let (kind, body): (Vec<u8>, Vec<u8>) = (row.get(0)?, row.get(1)?);
        let body = String::from_utf8_lossy(&body);
        match Event::parse(&String::from_utf8_lossy(&kind), &body) {
            Ok(event) => hashes.extend(event.texts().into_iter().map(String::from)),
            Err(_) => {
                let words = body.split(|c: char| !c.is_ascii_hexdigit());
                hashes.extend(words.filter(|word| word.len() == 64).map(String::from));
            }
        }
    }
    Ok(hashes)
}
