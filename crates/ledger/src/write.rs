//! Appends events, and only to a file that is sound.

use super::open::PATIENCE;
use super::{Access, Ledger, link};
use crate::error;
use inquest_common::error::{Error, Result};
use inquest_core::record::{Event, sha256};
use rusqlite::{Connection, ErrorCode, OptionalExtension, TransactionBehavior, params};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// While a checkpoint waits for a reader, no other run can write.
const CHECKPOINT_PATIENCE: Duration = Duration::from_secs(2);
/// Three indexes are keyed by hashes, so each commit touches pages all over them.
const CACHE_KIB: i32 = 16 * 1024;
/// A longer log lets one checkpoint serve many commits that touch the same pages.
const CHECKPOINT_PAGES: i32 = 16 * 1024;

/// The ledgers whose pages this process has checked. That reads the whole file, which a
/// program that starts many runs should not do for each.
static CHECKED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Where an append landed.
pub struct Appended {
    /// The last event before it, which another process may have written.
    pub after: usize,
    pub hash: String,
}

impl Ledger {
    /// Stores texts and events in one transaction.
    pub fn append(
        &mut self,
        run: &str,
        events: &[Event],
        texts: &[impl AsRef<str>],
    ) -> Result<Appended> {
        self.begin_writing_once()?;
        let appended = append(&mut self.db, run, None, events, texts).map_err(self.unwritable())?;
        appended.ok_or_else(|| deleted(run))
    }

    /// The same, only if event `last` is still the run's last. `None` if it is not.
    pub fn append_after(
        &mut self,
        run: &str,
        last: usize,
        events: &[Event],
        texts: &[impl AsRef<str>],
    ) -> Result<Option<Appended>> {
        self.begin_writing_once()?;
        let appended = append(&mut self.db, run, Some(last), events, texts);
        let appended = appended.map_err(self.unwritable())?.filter(|it| it.after >= last);
        Ok(Some(appended.ok_or_else(|| deleted(run))?).filter(|it| it.after == last))
    }

    fn begin_writing_once(&mut self) -> Result<()> {
        if matches!(self.access, Access::Writing) { Ok(()) } else { self.begin_writing() }
    }

    /// Moves the write-ahead log into the main file, so that a copy of that file is whole.
    /// If another program is in the way, the next writer to close the ledger does it.
    pub fn checkpoint(&self) -> Result<()> {
        self.empty_log().map(drop).map_err(self.unwritable())
    }

    /// False if another program still needs the log.
    pub(super) fn empty_log(&self) -> rusqlite::Result<bool> {
        self.db.busy_timeout(CHECKPOINT_PATIENCE)?;
        let sql = "PRAGMA wal_checkpoint(TRUNCATE)";
        let is_busy = self.db.query_row(sql, [], |row| row.get::<_, bool>(0));
        self.db.busy_timeout(PATIENCE).and(is_busy).map(|is_busy| !is_busy)
    }

    pub fn check_writable(&self) -> Result<()> {
        match &self.access {
            Access::Refused(reason) => Err(reason.clone()),
            _ => Ok(()),
        }
    }

    pub(super) fn begin_writing(&mut self) -> Result<()> {
        self.check_writable()?;
        let checked = || CHECKED.lock().unwrap_or_else(PoisonError::into_inner);
        if !checked().contains(&*self.real) {
            self.check_pages()?;
            checked().insert(self.real.to_path_buf());
        }
        self.db.pragma_update(None, "synchronous", "FULL").map_err(self.unwritable())?;
        self.db.pragma_update(None, "cache_size", -CACHE_KIB).map_err(self.unwritable())?;
        let pages = self.db.pragma_update(None, "wal_autocheckpoint", CHECKPOINT_PAGES);
        pages.map_err(self.unwritable())?;
        use_wal(&self.db).map_err(self.unwritable())?;
        self.migrate()?;
        self.access = Access::Writing;
        // If this fails too, the next writer tries again.
        let _ = self.erase();
        Ok(())
    }

    /// Checks the structure of the whole file, whichever runs its pages belong to.
    pub fn check_pages(&self) -> Result<()> {
        let found = self.db.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0));
        match found.map_err(self.unreadable())?.lines().last().unwrap_or_default() {
            "ok" => Ok(()),
            fault => Err(error::damaged(&self.path, fault)),
        }
    }
}

/// SQLite does not wait out a busy database when it changes the journal mode.
fn use_wal(db: &Connection) -> rusqlite::Result<()> {
    let began = Instant::now();
    loop {
        // Stepped to its end, since the change is committed only after its row is given.
        match db.pragma(None, "journal_mode", "WAL", |_| Ok(())) {
            Err(error)
                if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy)
                    && began.elapsed() < PATIENCE =>
            {
                std::thread::sleep(Duration::from_millis(10));
            }
            done => return done,
        }
    }
}

fn deleted(run: &str) -> Error {
    Error::new(format!("run {run} has been deleted"), "`inquest runs` lists the others.")
}

/// `None` if the events go on with a run that is not there. Nothing is written if `last` is
/// given, and is not the run's last event.
fn append(
    db: &mut Connection,
    run: &str,
    last: Option<usize>,
    events: &[Event],
    texts: &[impl AsRef<str>],
) -> rusqlite::Result<Option<Appended>> {
    let tx = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for text in texts.iter().map(AsRef::as_ref) {
        let sql = "INSERT INTO texts SELECT ?1, ?2 WHERE NOT EXISTS (SELECT 1 FROM texts WHERE sha256 = ?1)";
        tx.prepare_cached(sql)?.execute([&sha256(text), text])?;
    }
    // Read inside the transaction: another process may have appended a request.
    let head = "SELECT seq, hash FROM events WHERE run = ?1 ORDER BY seq DESC LIMIT 1";
    let head = tx.prepare_cached(head)?.query_row([run], |row| Ok((row.get(0)?, row.get(1)?)));
    let (after, mut hash): (u32, String) = head.optional()?.unwrap_or_default();
    if after == 0 && !matches!(events.first(), Some(Event::Start(_))) {
        return Ok(None);
    }
    if last.is_some_and(|last| last != after as usize) {
        return Ok(Some(Appended { after: after as usize, hash }));
    }
    let at = format!("{:.6}", jiff::Timestamp::now());
    for (seq, event) in (i64::from(after) + 1..).zip(events) {
        let body =
            event.body().map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))?;
        hash = link(&hash, [run, &seq.to_string(), &at, event.kind(), &body].map(str::as_bytes));
        let sql = "INSERT INTO events VALUES (?1, ?2, ?3, ?4, ?5, ?6)";
        tx.prepare_cached(sql)?.execute(params![run, seq, at, event.kind(), body, hash])?;
    }
    tx.commit()?;
    Ok(Some(Appended { after: after as usize, hash }))
}
