//! Opens a ledger, and refuses any other file without touching it.

use super::schema::{APPLICATION_ID, FORMAT, create, mark};
use super::{Access, Ledger, beside, held, size_beside, wal};
use crate::error::{self, damaged};
use inquest_common::error::{Error, Result};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags, ffi};
use std::io::Read;
use std::path::Path;
use std::time::Duration;

const SMALLEST_PAGE: u64 = 512;
const NO_LOCKS: &str = if cfg!(windows) { "win32-none" } else { "unix-none" };
/// How long another program's transaction is waited for.
pub const PATIENCE: Duration = Duration::from_secs(30);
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
            Ok(0) => return Ok(size_beside(&held::real(path), "-wal") > Some(0)),
            Ok(_) => {}
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(false),
            Err(error) => return Err(Error::file("read the ledger", path, &error)),
        }
        let field = |at: usize| Some(i32::from_be_bytes(header.get(at..at + 4)?.try_into().ok()?));
        if !header.starts_with(b"SQLite format 3\0") || field(68) != Some(APPLICATION_ID) {
            return Err(Error::new(
                format!("{} is not an Inquest ledger, and was left as it is", path.display()),
                "Name a ledger, or a new file, with --ledger. If it was one, it is damaged: \
                 restore it from a copy.",
            ));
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
        let failed = |error| error::explain(path, "open", &error);
        // Absolute, so that SQLite takes neither `:memory:` nor `file:…` for anything but a name.
        let absolute =
            std::path::absolute(path).map_err(|error| Error::file("open", path, &error))?;
        held::unless_held(path, || create_privately(path));
        let real = held::hold(path);
        check_files(path, &real)?;
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE;
        let db = connection(&absolute, flags).map_err(failed)?;
        let mut ledger = Self { db, path: path.into(), access: Access::Reading, real };
        ledger.settle_access().map_err(failed)?;
        if mark(&ledger.db, "application_id").map_err(failed)? == 0 {
            create(&mut ledger.db).map_err(|error| error::explain(path, "create", &error))?;
        }
        check_format(path, mark(&ledger.db, "user_version").map_err(failed)?)?;
        Ok(ledger)
    }

    /// Even to read, SQLite keeps a `-wal` and a `-shm` beside the file. Where it cannot make
    /// them, or could not remove them again, this goes without.
    fn settle_access(&mut self) -> rusqlite::Result<()> {
        if self.db.is_readonly(rusqlite::MAIN_DB)? {
            self.access = Access::Refused(error::read_only(&self.path));
            if ["-wal", "-shm"].iter().any(|it| size_beside(&self.real, it).is_none()) {
                return self.read_alone();
            }
        }
        match mark(&self.db, "application_id") {
            Err(error) if lacks_side_files(&error) => {
                self.access = Access::Refused(error::explain(&self.path, "write", &error));
                self.read_alone()
            }
            read => read.map(drop),
        }
    }

    /// Reads without locks. No writer is at work, or the side files would be there.
    fn read_alone(&mut self) -> rusqlite::Result<()> {
        let mut uri = url::Url::from_file_path(&*self.real)
            .map_err(|()| rusqlite::Error::InvalidPath(self.path.clone()))?;
        // An immutable file's log is ignored, which would hide what a killed run had committed.
        let (key, value) = if self.has_log() { ("vfs", NO_LOCKS) } else { ("immutable", "1") };
        uri.query_pairs_mut().append_pair(key, value);
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
        self.db = connection(Path::new(uri.as_str()), flags)?;
        // This keeps the log's index in memory.
        self.db.pragma_update(None, "locking_mode", "EXCLUSIVE")
    }

    fn has_log(&self) -> bool {
        size_beside(&self.real, "-wal") > Some(0)
    }
}

/// The last to close a ledger moves its log into the file and removes the side files. A reader
/// does not know the file to be sound, so it may only clear away an empty log.
impl Drop for Ledger {
    fn drop(&mut self) {
        if matches!(self.access, Access::Writing) || !self.has_log() {
            let _ = self.db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false);
        }
    }
}

/// SQLite would let the umask choose who can read a new file. Its side files take after it.
/// A failure is left for SQLite to meet and report.
fn create_privately(path: &Path) {
    if !path.exists() {
        let _ = inquest_common::private::file().open(path);
    } else if path.metadata().is_ok_and(|it| it.is_file() && it.len() == 0) {
        inquest_common::private::restrict(&held::real(path));
    }
}

fn connection(name: &Path, flags: OpenFlags) -> rusqlite::Result<Connection> {
    let db = Connection::open_with_flags(name, flags)?;
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    db.busy_timeout(PATIENCE)?;
    db.set_prepared_statement_cache_capacity(32);
    Ok(db)
}

fn lacks_side_files(error: &rusqlite::Error) -> bool {
    use ffi::{SQLITE_IOERR_SHMMAP, SQLITE_IOERR_SHMOPEN, SQLITE_IOERR_SHMSIZE};
    error.sqlite_error().is_some_and(|error| match error.extended_code.get() {
        SQLITE_IOERR_SHMOPEN | SQLITE_IOERR_SHMSIZE | SQLITE_IOERR_SHMMAP => true,
        ffi::SQLITE_READONLY_ROLLBACK => false,
        _ => matches!(error.code, ErrorCode::ReadOnly | ErrorCode::CannotOpen),
    })
}

fn check_format(path: &Path, format: i32) -> Result<()> {
    match format {
        ..=0 => Err(damaged(path, "its header names no format")),
        1..=FORMAT => Ok(()),
        _ => Err(Error::new(
            format!("{} has format {format}; this Inquest reads up to {FORMAT}", path.display()),
            "Upgrade Inquest. The file was left as it is.",
        )),
    }
}

/// Finds corruption that SQLite would ignore, and make permanent at the next write.
fn check_files(path: &Path, real: &Path) -> Result<()> {
    // The log first: a ledger that is being created gets its pages before it gets a log.
    let (log, journal) = (size_beside(real, "-wal"), size_beside(real, "-journal"));
    let Some(size) = size_beside(real, "") else { return Ok(()) };
    if log > Some(0) {
        if size == 0 {
            return Err(damaged(path, "it is empty, but its write-ahead log is not"));
        }
        if wal::has_lost_commits(&beside(real, "-wal")) {
            let next = format!(
                "Restore it from a copy. Or move {}-wal away, which gives up the latest work, \
                 and run `inquest verify --all`.",
                path.display()
            );
            return Err(Error { next, ..damaged(path, "its write-ahead log is garbled") });
        }
    } else if journal.is_none() && size % SMALLEST_PAGE != 0 {
        return Err(damaged(path, "it ends in the middle of a page"));
    }
    Ok(())
}
