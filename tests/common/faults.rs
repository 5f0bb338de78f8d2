//! Kills the binary, or fails its writes, at one position after another. `faults.c` does the harm.

use super::*;
use std::collections::HashSet;
use std::os::unix::process::ExitStatusExt;
use std::sync::LazyLock;

pub const EIO: i32 = 5;
pub const ENOSPC: i32 = 28;
/// The ledger, and the files that hold a part of it after a crash.
const ENDINGS: [&str; 4] = ["", "-wal", "-shm", "-journal"];

static SHIM: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"));
    let draft = tempfile::NamedTempFile::new_in(folder).unwrap().into_temp_path();
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/common/faults.c");
    let built = Command::new("cc").args(["-shared", "-fPIC", source, "-o"]).arg(&draft).output();
    Ran::from(built.unwrap()).exits(0);
    draft.persist(folder.join("faults.so")).unwrap();
    folder.join("faults.so")
});

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Fault {
    Kill,
    Once(i32),
    Lasting(i32),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Grain {
    /// In the middle of each transaction or checkpoint, and at its sync.
    Commit,
    /// At every write, truncation and sync.
    Call,
}

/// A command that met a fault.
pub struct Struck {
    pub ran: Ran,
    /// The transactions that it had been told were on the disk.
    pub commits: usize,
}

impl Scratch {
    /// From here on, commands cannot override permissions, even if the tests run as root.
    pub fn give_up_privileges(&mut self) {
        self.set("LD_PRELOAD", &*SHIM);
    }

    /// Runs a command with a fault in the files whose names start with `files`. `None` if it
    /// succeeded before it came to that position.
    pub fn strike(
        &self,
        args: &[&str],
        files: &str,
        position: (Fault, Grain, usize),
    ) -> Option<Struck> {
        self.strike_command(self.command(args), files, position)
    }

    pub(super) fn strike_command(
        &self,
        mut command: Command,
        files: &str,
        (fault, grain, at): (Fault, Grain, usize),
    ) -> Option<Struck> {
        let log = self.path("faults.log");
        std::fs::write(&log, "").unwrap();
        let errno = match fault {
            Fault::Kill => 0,
            Fault::Once(errno) | Fault::Lasting(errno) => errno,
        };
        command.env("LD_PRELOAD", &*SHIM).env("FAULT_LOG", &log);
        command.env("FAULT_PATH", self.path("").canonicalize().unwrap().join(files));
        command.env("FAULT_AT", at.to_string()).env("FAULT_ERRNO", errno.to_string());
        command.envs((grain == Grain::Call).then_some(("FAULT_EVERY", "1")));
        command.envs(matches!(fault, Fault::Lasting(_)).then_some(("FAULT_LASTS", "1")));
        let output = command.output().unwrap();
        let log = std::fs::read_to_string(log).unwrap();
        if !log.contains('F') {
            Ran::from(output).exits(0);
            return None;
        }
        assert_eq!(output.status.signal(), (fault == Fault::Kill).then_some(9));
        Some(Struck { ran: output.into(), commits: log.matches('C').count() })
    }

    /// Leaves a run as a crash does, with its commits in the write-ahead log.
    pub fn kill(&self, args: &[&str]) {
        // Creating a ledger takes the first dozen positions or so.
        let at = if self.path("inquest.db").exists() { 8 } else { 22 };
        self.strike(args, "inquest.db", (Fault::Kill, Grain::Commit, at)).expect("it ended first");
        assert!(!self.commits().is_empty(), "the run had not begun");
    }

    pub fn ledger_files(&self) -> [Option<Vec<u8>>; 4] {
        ENDINGS.map(|ending| std::fs::read(self.path(&format!("inquest.db{ending}"))).ok())
    }

    pub fn put_ledger_files(&self, name: &str, files: &[Option<Vec<u8>>; 4]) {
        for (ending, bytes) in ENDINGS.iter().zip(files) {
            let path = self.path(&format!("{name}{ending}"));
            match bytes {
                Some(bytes) => std::fs::write(path, bytes).unwrap(),
                None if path.exists() => std::fs::remove_file(path).unwrap(),
                None => {}
            }
        }
    }

    /// A sound copy of the ledger. Reading that leaves recovery to the binary.
    pub(super) fn ledger_copy(&self) -> Connection {
        self.put_ledger_files("seen.db", &self.ledger_files());
        let db = Connection::open(self.path("seen.db")).unwrap();
        db.pragma_update(None, "synchronous", "OFF").unwrap();
        let check: String = db.query_row("PRAGMA integrity_check", [], |row| row.get(0)).unwrap();
        assert_eq!(check, "ok");
        db
    }

    /// The last hash of each transaction.
    fn commits(&self) -> Vec<String> {
        let db = self.ledger_copy();
        if !db.table_exists(None, "events").unwrap() {
            return Vec::new();
        }
        let sql = "SELECT hash, max(rowid) FROM events GROUP BY at ORDER BY 2";
        let mut ends = db.prepare(sql).unwrap();
        ends.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
    }
}

/// A run, and what must come of it whatever befalls it.
pub struct Sweep<'a> {
    scratch: &'a Scratch,
    run: &'a [&'a str],
    evidence: Value,
    is_brief: bool,
    /// The ledger before each try.
    start: [Option<Vec<u8>>; 4],
}

impl<'a> Sweep<'a> {
    /// `run` must print JSON.
    pub fn new(scratch: &'a Scratch, run: &'a [&'a str]) -> Self {
        let evidence = evidence(scratch, scratch.inquest(run));
        Self { scratch, run, evidence, is_brief: false, start: Default::default() }
    }

    /// The unbroken run's answer.
    pub fn answer(&self) -> &Value {
        &self.evidence["answer"]
    }

    /// Strikes the resumption of the run, after a kill.
    pub fn after_a_kill(mut self) -> Self {
        self.scratch.put_ledger_files("inquest.db", &self.start);
        self.scratch.kill(self.run);
        self.start = self.scratch.ledger_files();
        self
    }

    /// Resumes from each state of the ledger once, although many positions leave it so.
    pub fn briefly(self) -> Self {
        Self { is_brief: true, ..self }
    }

    /// Tries each position until none is left, and returns their number.
    pub fn each(&self, fault: Fault, grain: Grain) -> usize {
        let positions = self.positions(fault, grain).count();
        println!("{fault:?} at each {grain:?}: {positions} positions");
        positions
    }

    /// Tries a position at each step, and tells whether the run was then brought to its end.
    pub fn positions(&self, fault: Fault, grain: Grain) -> impl Iterator<Item = bool> {
        let mut states = HashSet::new();
        (0..).map_while(move |at| {
            let (ran, kept) = self.strike((fault, grain, at))?;
            let state = (kept.len(), self.scratch.ledger_files().map(|file| file.is_some()));
            let ended = match ran.code {
                // SQLite gets over some faults, such as one in clearing up.
                Some(0) => ran,
                _ if self.is_brief && !states.insert(state) => return Some(false),
                _ => self.scratch.inquest(self.way_on(&kept)),
            };
            assert_eq!(evidence(self.scratch, ended), self.evidence);
            assert!(self.scratch.commits().starts_with(&kept));
            Some(true)
        })
    }

    fn way_on(&self, commits: &[String]) -> &[&str] {
        if commits.is_empty() { self.run } else { &["resume", "--json"] }
    }

    /// Checks what a fault leaves, and returns the commits among that.
    fn strike(&self, position: (Fault, Grain, usize)) -> Option<(Ran, Vec<String>)> {
        let scratch = self.scratch;
        // Shown if a check fails.
        eprintln!("{position:?}");
        scratch.put_ledger_files("inquest.db", &self.start);
        let before = scratch.commits();
        let Struck { ran, commits } =
            scratch.strike(self.way_on(&before), "inquest.db", position)?;
        let kept = scratch.commits();
        // A commit whose sync failed may have reached the disk all the same.
        let told = before.len() + commits;
        assert!(kept.starts_with(&before) && (told..=told + 1).contains(&kept.len()));
        if !kept.is_empty() {
            scratch.inquest(&["verify"]).exits(0);
        }
        if ran.code.is_some_and(|code| code != 0) {
            assert_explained(&ran, position.0, commits);
        }
        Some((ran, kept))
    }
}

fn assert_explained(ran: &Ran, fault: Fault, commits: usize) {
    let (_, error) = ran.err.split_once("error: cannot ").expect(&ran.err);
    assert_has(error, "the ledger inquest.db: ");
    assert_has(error, "Nothing committed is lost.");
    let is_for_space = matches!(fault, Fault::Once(ENOSPC) | Fault::Lasting(ENOSPC));
    assert_has(error, if is_for_space { "full" } else { "I/O error" });
    if commits > 0 {
        assert_has(error, "inquest resume ");
    }
    assert_eq!((ran.code, &*ran.out), (Some(2), ""));
}

/// A result without what tells of the run's own course, and a count of the work that it took.
fn evidence(scratch: &Scratch, ran: Ran) -> Value {
    let mut result = ran.exits(0).json();
    for field in ["run", "seal", "report", "usage"] {
        result[field].take();
    }
    let work = "SELECT count(*) FROM events
        WHERE kind IN ('outcome', 'judgment', 'model_call', 'cell', 'answer') GROUP BY kind";
    result["work"] = scratch.column::<i64>(work).into();
    result
}
