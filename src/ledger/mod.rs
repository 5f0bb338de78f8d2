//! The SQLite file: append, load and verify. It knows events, not what they mean.

mod extract;
mod held;
mod lock;
mod open;
mod verify;

pub use lock::RunLock;
pub use verify::Audit;

use crate::error::{Error, Result};
use crate::record::{Entry, Event, EventId, hash_parts, sha256};
use rusqlite::{Connection, ErrorCode, OptionalExtension, TransactionBehavior, params};
use std::path::{Path, PathBuf};

pub struct Ledger {
    db: Connection,
    path: PathBuf,
    /// After `db`, so that it is dropped after it.
    _hold: held::Hold,
}

/// Where an append landed.
pub struct Appended {
    /// The last event before it, which another process may have written.
    pub after: usize,
    pub hash: String,
}

impl Ledger {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Stores texts and events in one transaction.
    pub fn append(
        &mut self,
        run: &str,
        events: &[Event],
        texts: &[impl AsRef<str>],
    ) -> Result<Appended> {
        append(&mut self.db, run, events, texts)
            .map_err(|error| trouble(&self.path, "write", &error))
    }

    /// Hands each event after `after` to `visit`, in order.
    pub fn scan(
        &self,
        run: &str,
        after: usize,
        visit: impl FnMut(Entry) -> Result<()>,
    ) -> Result<()> {
        self.scan_between(run, after, u32::MAX as usize, visit)
    }

    fn scan_between(
        &self,
        run: &str,
        after: usize,
        last: usize,
        mut visit: impl FnMut(Entry) -> Result<()>,
    ) -> Result<()> {
        let sql = "SELECT seq, at, kind, body, hash FROM events
                   WHERE run = ?1 AND seq > ?2 AND seq <= ?3 ORDER BY seq";
        let mut statement = self.db.prepare_cached(sql).map_err(self.unreadable())?;
        let rows = statement.query_map(params![run, after as i64, last as i64], |row| {
            let event = Event::parse(row.get_ref(2)?.as_str()?, row.get_ref(3)?.as_str()?);
            Ok((EventId(row.get::<_, u32>(0)? as usize), row.get(1)?, event, row.get(4)?))
        });
        for row in rows.map_err(self.unreadable())? {
            let (id, at, event, hash) = row.map_err(self.unreadable())?;
            let event = event.map_err(|error| {
                let next = "Run `inquest verify`. If it passes, a newer Inquest wrote this run.";
                Error::new(format!("event {id} of run {run} cannot be read: {error}"), next)
            })?;
            visit(Entry { id, at, hash, event })?;
        }
        Ok(())
    }

    /// `kind` is `run`, `decision` or `report`, which have an index.
    pub fn last_of_kind(&self, run: &str, kind: &str) -> Result<Option<Entry>> {
        let sql = "SELECT max(seq) FROM events INDEXED BY milestones WHERE run = ?1 AND kind = ?2
                   AND (kind = 'run' OR kind = 'decision' OR kind = 'report')";
        let seq = self.db.query_row(sql, [run, kind], |row| row.get::<_, Option<u32>>(0));
        let mut found = None;
        if let Some(seq) = seq.map_err(self.unreadable())?.map(|seq| seq as usize) {
            self.scan_between(run, seq.saturating_sub(1), seq, |entry| {
                found = Some(entry);
                Ok(())
            })?;
        }
        Ok(found)
    }

    pub fn text(&self, hash: &str) -> Result<String> {
        self.find_text(hash)?.ok_or_else(|| {
            Error::new(
                format!("the ledger lacks the text {hash}"),
                "Run `inquest verify` to see what is damaged.",
            )
        })
    }

    fn find_text(&self, hash: &str) -> Result<Option<String>> {
        let sql = "SELECT CAST(text AS BLOB) FROM texts WHERE sha256 = ?1";
        let found = self.db.prepare_cached(sql).and_then(|mut statement| {
            statement.query_row([hash], |row| {
                Ok(String::from_utf8_lossy(row.get_ref(0)?.as_bytes()?).into())
            })
        });
        found.optional().map_err(self.unreadable())
    }

    /// The ids of all runs, oldest first.
    pub fn runs(&self) -> Result<Vec<String>> {
        // Hops from run to run in the index, so the cost does not grow with their events.
        let sql = "WITH RECURSIVE ids(run) AS (
                     SELECT min(run) FROM events
                     UNION ALL
                     SELECT (SELECT min(run) FROM events WHERE run > ids.run) FROM ids WHERE run IS NOT NULL)
                   SELECT run FROM ids WHERE run IS NOT NULL
                   ORDER BY (SELECT rowid FROM events WHERE run = ids.run ORDER BY seq LIMIT 1)";
        let ids =
            self.db.prepare(sql).and_then(|mut all| all.query_map([], |row| row.get(0))?.collect());
        ids.map_err(self.unreadable())
    }

    /// The run whose id starts with `prefix`, or the latest.
    pub fn find_run(&self, prefix: Option<&str>) -> Result<String> {
        let mut runs = self.runs()?;
        let ledger = self.path.display();
        let Some(prefix) = prefix else {
            return runs
                .pop()
                .ok_or_else(|| Error::new(format!("{ledger} holds no runs"), open::START_ONE));
        };
        runs.retain(|run| run.starts_with(prefix));
        match runs.as_slice() {
            [run] => Ok(run.clone()),
            [] => Err(Error::new(
                format!("{ledger} has no run `{prefix}`"),
                "`inquest runs` lists them.",
            )),
            _ => Err(Error::new(
                format!("`{prefix}` fits several runs: {}", runs.join(", ")),
                "Give more of the id.",
            )),
        }
    }

    /// Moves the write-ahead log into the main file, so that a copy of that file is whole.
    pub fn checkpoint(&self) -> Result<()> {
        let done = self.db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()));
        done.map_err(|error| trouble(&self.path, "write", &error))
    }

    fn unreadable(&self) -> impl Fn(rusqlite::Error) -> Error {
        |error| trouble(&self.path, "read", &error)
    }
}

fn append(
    db: &mut Connection,
    run: &str,
    events: &[Event],
    texts: &[impl AsRef<str>],
) -> rusqlite::Result<Appended> {
    let tx = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for text in texts.iter().map(AsRef::as_ref) {
        let sql = "INSERT INTO texts SELECT ?1, ?2 WHERE NOT EXISTS (SELECT 1 FROM texts WHERE sha256 = ?1)";
        tx.prepare_cached(sql)?.execute([&sha256(text), text])?;
    }
    // Read inside the transaction: another process may have appended a request.
    let head = "SELECT seq, hash FROM events WHERE run = ?1 ORDER BY seq DESC LIMIT 1";
    let head = tx.prepare_cached(head)?.query_row([run], |row| Ok((row.get(0)?, row.get(1)?)));
    let (after, mut hash): (u32, String) = head.optional()?.unwrap_or_default();
    let at = format!("{:.6}", jiff::Timestamp::now());
    for (seq, event) in (i64::from(after) + 1..).zip(events) {
        let body =
            event.body().map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))?;
        hash = link(&hash, [run, &seq.to_string(), &at, event.kind(), &body].map(str::as_bytes));
        let sql = "INSERT INTO events VALUES (?1, ?2, ?3, ?4, ?5, ?6)";
        tx.prepare_cached(sql)?.execute(params![run, seq, at, event.kind(), body, hash])?;
    }
    tx.commit()?;
    Ok(Appended { after: after as usize, hash })
}

/// An event's hash, from the one before it and its own columns.
fn link(previous: &str, [run, seq, at, kind, body]: [&[u8]; 5]) -> String {
    hash_parts(&[previous.as_bytes(), run, seq, at, kind, body])
}

fn trouble(path: &Path, verb: &str, error: &rusqlite::Error) -> Error {
    let next = match error.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => "Free some disk space. Nothing committed is lost.",
        Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => {
            "Check that the file and its folder exist and are writable, or name another with --ledger."
        }
        Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => {
            "Another program holds it in a transaction. Close that and try again."
        }
        _ => {
            "The file may be damaged, and was left as it is. Run `inquest verify`, or restore a copy."
        }
    };
    Error::new(format!("cannot {verb} the ledger {}: {error}", path.display()), next)
}
