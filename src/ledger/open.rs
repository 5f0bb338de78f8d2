//! Opens a ledger, and refuses any other file without touching it.

use super::{Ledger, held, trouble};
use crate::error::{Error, Result};
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};
use std::io::Read;
use std::path::Path;
use std::time::{Duration, Instant};

const SCHEMA: &str = include_str!("../../schema.sql");
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"INQT");
const FORMAT: i32 = 1;
const PATIENCE: Duration = Duration::from_secs(30);
pub const START_ONE: &str = "Start one with `inquest run`, or name another ledger with --ledger.";

impl Ledger {
    /// Whether `path` holds a ledger; an error if it holds anything else.
    ///
    /// This reads the header as bytes, because SQLite may write to a database it opens.
    pub fn exists(path: &Path) -> Result<bool> {
        let mut header = Vec::new();
        let peek =
            || std::fs::File::open(path).and_then(|file| file.take(100).read_to_end(&mut header));
        let Some(read) = held::unless_held(path, peek) else { return Ok(true) };
        match read {
            Ok(0) => return Ok(false),
            Ok(_) => {}
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(false),
            Err(error) => return Err(Error::file("read the ledger", path, &error)),
        }
        let field = |at: usize| Some(i32::from_be_bytes(header.get(at..at + 4)?.try_into().ok()?));
        if !header.starts_with(b"SQLite format 3\0") || field(68) != Some(APPLICATION_ID) {
            let cause =
                format!("{} is not an Inquest ledger, and was left as it is", path.display());
            return Err(Error::new(cause, "Name a ledger, or a new file, with --ledger."));
        }
        check_format(path, field(60).unwrap_or_default())?;
        Ok(true)
    }

    pub fn open(path: &Path) -> Result<Self> {
        if !Self::exists(path)? {
            return Err(Error::new(format!("there is no ledger at {}", path.display()), START_ONE));
        }
        Self::connect(path)
    }

    pub fn open_or_create(path: &Path) -> Result<Self> {
        Self::exists(path)?;
        Self::connect(path)
    }

    fn connect(path: &Path) -> Result<Self> {
        // Absolute, so that SQLite takes neither `:memory:` nor `file:…` for anything but a name.
        let absolute =
            std::path::absolute(path).map_err(|error| Error::file("open", path, &error))?;
        let hold = held::hold(path);
        let (db, format) = prepare(&absolute).map_err(|error| trouble(path, "open", &error))?;
        check_format(path, format)?;
        Ok(Self { db, path: path.into(), _hold: hold })
    }
}

fn check_format(path: &Path, format: i32) -> Result<()> {
    if format > FORMAT {
        let cause =
            format!("{} has format {format}; this Inquest reads up to {FORMAT}", path.display());
        return Err(Error::new(cause, "Upgrade Inquest. The file was left as it is."));
    }
    Ok(())
}

fn prepare(path: &Path) -> rusqlite::Result<(Connection, i32)> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE;
    let mut db = Connection::open_with_flags(path, flags)?;
    db.busy_timeout(PATIENCE)?;
    db.set_prepared_statement_cache_capacity(32);
    db.pragma_update(None, "synchronous", "FULL")?;
    let format = |db: &Connection| db.pragma_query_value(None, "user_version", |row| row.get(0));
    if format(&db)? == 0 {
        // Before WAL is switched on, so that the marks are in the main file from the start.
        let tx = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        if format(&tx)? == 0 {
            tx.execute_batch(SCHEMA)?;
            tx.pragma_update(None, "application_id", APPLICATION_ID)?;
            tx.pragma_update(None, "user_version", FORMAT)?;
        }
        tx.commit()?;
    }
    if !db.is_readonly(rusqlite::MAIN_DB)? {
        use_wal(&db)?;
    }
    let format = format(&db)?;
    Ok((db, format))
}

/// SQLite does not wait out a busy database when it changes the journal mode.
fn use_wal(db: &Connection) -> rusqlite::Result<()> {
    let began = Instant::now();
    loop {
        match db.pragma_update(None, "journal_mode", "WAL") {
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
