//! Strikes commands that change a stored run, such as a vote, a merge or a deletion.

use super::faults::{ENOSPC, Fault, Grain};
use super::*;
use serde_json::json;
use std::collections::HashSet;

const SECRET: &str = "quillfeather";

/// A command, and the ledger that it finds.
pub struct Change {
    pub scratch: Scratch,
    /// Its arguments, parted by spaces.
    pub command: String,
    pub typed: &'static str,
    /// Queries for the parts that it must change wholly or not at all.
    pub parts: &'static [&'static str],
    /// Further checks of what a fault leaves, given the command's output and the ledger.
    pub check: fn(&Ran, &Connection),
    /// What must be the same once the command has been given again, as if nothing had happened.
    pub outcome: fn(&Scratch) -> Value,
}

impl Scratch {
    /// A command whose arguments are parted by spaces, with these lines to read.
    fn typing(&self, command: &str, typed: &str) -> Command {
        std::fs::write(self.path("typed"), typed).unwrap();
        let mut command = self.command(&Vec::from_iter(command.split(' ')));
        command.stdin(std::fs::File::open(self.path("typed")).unwrap());
        command
    }

    pub fn give(&self, command: &str, typed: &str) -> Ran {
        self.typing(command, typed).output().unwrap().into()
    }
}

impl Change {
    pub fn new(scratch: Scratch, command: &str, outcome: fn(&Scratch) -> Value) -> Self {
        Self { scratch, command: command.into(), typed: "", parts: &[], check: |_, _| (), outcome }
    }

    /// Tries each fault at each position, and returns the number of tries.
    pub fn sweep(&self, faults: &[Fault], grain: Grain) -> usize {
        let Self { scratch, command, typed, .. } = self;
        let (start, before) = (scratch.ledger_files(), self.parts_of(&scratch.ledger_copy()));
        scratch.give(command, typed).exits(0);
        let (after, expected) = (self.parts_of(&scratch.ledger_copy()), (self.outcome)(scratch));
        assert!(before.iter().zip(&after).all(|(a, b)| a != b), "{before:?} became {after:?}");
        let (mut states, mut tries) = (HashSet::new(), 0);
        for &fault in faults {
            for at in 0.. {
                // Shown if a check fails.
                eprintln!("{fault:?} at {at}");
                scratch.put_ledger_files("inquest.db", &start);
                let (struck, position) = (scratch.typing(command, typed), (fault, grain, at));
                let Some(struck) = scratch.strike_command(struck, "inquest.db", position) else {
                    break;
                };
                tries += 1;
                let (ran, left) = (struck.ran, scratch.ledger_copy());
                for (at, part) in self.parts_of(&left).iter().enumerate() {
                    let may_be_undone = ran.code != Some(0) && *part == before[at];
                    assert!(may_be_undone || *part == after[at], "half done: {part:?}");
                }
                (self.check)(&ran, &left);
                assert_explained(&ran, fault);
                // Many positions leave the ledger in one state, which is recovered from once.
                let state =
                    (ran.code == Some(0), size(&left), scratch.path("inquest.db-wal").exists());
                if states.insert(state) {
                    scratch.inquest(&["verify", "--all"]).exits(0);
                    if ran.code != Some(0) {
                        scratch.give(command, typed);
                    }
                    assert_eq!((self.outcome)(scratch), expected);
                }
            }
        }
        println!("{command}: {tries} tries, {} states", states.len());
        tries
    }

    fn parts_of(&self, db: &Connection) -> Vec<Option<String>> {
        self.parts.iter().map(|sql| db.query_row(sql, [], |row| row.get(0)).unwrap()).collect()
    }
}

fn size(db: &Connection) -> [i64; 2] {
    let count = |table| db.query_row(&format!("SELECT count(*) FROM {table}"), [], |it| it.get(0));
    ["events", "sqlite_schema"].map(|table| count(table).unwrap())
}

fn assert_explained(ran: &Ran, fault: Fault) {
    if ran.code.is_some_and(|code| code != 0) {
        let (_, error) = ran.err.split_once("error: ").expect(&ran.err);
        assert_has(error, "inquest.db: ");
        let is_for_space = matches!(fault, Fault::Once(ENOSPC) | Fault::Lasting(ENOSPC));
        assert_has(error, if is_for_space { "full" } else { "I/O error" });
        assert_eq!(ran.code, Some(2));
    }
}

/// What each run's report says, and whether the run has ended.
pub fn reports(scratch: &Scratch) -> Value {
    let runs = scratch.inquest(&["runs", "--json"]).exits(0).json();
    let report = |row: &Value| {
        let report = scratch.inquest(&["report", text(&row["run"]), "--format=json"]).json();
        let mut grid = report["grid"].clone();
        for row in grid["rows"].as_array_mut().into_iter().flatten() {
            // They hold the time.
            row["checks"].take();
        }
        json!([row["status"], report["flow"], report["claims"], report["answer"], grid])
    };
    list(&runs).iter().map(report).collect()
}

/// Invented trials, of which `copy` is merged into `kelp`. Ana has included the three, and Ben
/// has not begun.
pub fn review() -> Scratch {
    let scratch = Scratch::new();
    let trial = |id, herb, size| {
        let title = format!("{herb} tea for cramp in rowers: an invented randomised trial");
        let text = format!("We randomised {size} adults to tea or placebo. Cramp was rarer.");
        json!({ "id": id, "title": title, "text": text, "author": "Arden, P", "year": 2020 })
    };
    let trials =
        [("kelp", "Kelp", 120), ("copy", "Kelp", 120), ("moss", "Moss", 48), ("reed", "Reed", 9)];
    let lines = trials.map(|(id, herb, size)| format!("{}\n", trial(id, herb, size)));
    std::fs::write(scratch.path("trials.jsonl"), lines.concat()).unwrap();
    let run = "run cramp --corpus=trials.jsonl --mind=lexical --policy=review --judge=human \
        --set=review.screeners=ana --set=review.screeners=ben";
    scratch.give(run, "").exits(3);
    scratch.give("review screen --as=ana", "y\ny\ny\n").exits(3);
    scratch
}

/// The other copy has undone a merge, and has answers, a full text and checked cells.
pub fn merge() -> Change {
    let scratch = review();
    scratch.give("review screen --as=ben", "y\ny\ny\n").exits(0);
    scratch.give("review extract --ask=participants", "").exits(0);
    scratch.put_ledger_files("other.db", &scratch.ledger_files());
    std::fs::write(scratch.path("moss.md"), "# Moss tea\n\nAll 48 invented rowers slept.").unwrap();
    for (command, typed, status) in [
        ("cells q2 q3 --correct=118 --as=ben", "", 0),
        ("review attach moss.md --to=moss", "", 0),
        ("review duplicates separate copy", "", 0),
        ("review screen --as=ana", "n\n", 3),
        ("review screen --as=ben", "n\n", 0),
    ] {
        scratch.give(&format!("{command} --ledger=other.db"), typed).exits(status);
    }
    let parts = &[
        "SELECT group_concat(kind) FROM events WHERE kind IN ('vote', 'attachment', 'deduplication')",
        "SELECT group_concat(body) FROM events WHERE kind = 'cell_check'",
    ];
    Change { parts, ..Change::new(scratch, "review merge other.db", reports) }
}

/// Of two runs that share a source, only the one that is deleted has the secret.
pub fn deletion() -> Change {
    let scratch = Scratch::new();
    std::fs::write(scratch.path("a.txt"), "Mulch increased bean yield.").unwrap();
    let memo = format!("Mulch increased bean yield at {SECRET}. ").repeat(200);
    std::fs::write(scratch.path("b.txt"), memo).unwrap();
    let run = ["run", "Does mulch increase bean yield?", "--mind=lexical", "--corpus=a.txt"];
    let first =
        scratch.inquest(&[&run[..], &["--corpus=b.txt", "--json"]].concat()).exits(0).json();
    scratch.inquest(&run).exits(0);
    assert!(has_secret(&scratch));
    let parts = &["SELECT count(*) || ' ' || (SELECT count(*) FROM texts) FROM events"];
    let outcome = |scratch: &Scratch| {
        assert!(!has_secret(scratch), "the ledger's files keep the run's text");
        let schema: Vec<String> = scratch.column("SELECT name FROM sqlite_schema ORDER BY name");
        json!([schema, reports(scratch)])
    };
    let command = format!("delete {} --yes", text(&first["run"]));
    Change { parts, ..Change::new(scratch, &command, outcome) }
}

pub fn has_secret(scratch: &Scratch) -> bool {
    scratch.ledger_files().iter().flatten().any(|it| String::from_utf8_lossy(it).contains(SECRET))
}
