//! `inquest delete`

use crate::common::*;
use crate::corpora::*;

const SECRET: &str = "quillfeather";

fn ask(scratch: &Scratch, question: &str) -> String {
    text(&scratch.ask(question, &[]).exits(0).json()["run"]).into()
}

/// Three runs that share sources. Only the second, whose id is returned, has the secret.
fn three_runs() -> (Scratch, String) {
    let scratch = Scratch::with(&trials(3));
    ask(&scratch, MULCH);
    let long = format!("The {SECRET} plot was weighed again. ").repeat(400);
    scratch.write("corpus/memo.txt", format!("Mulch increased bean yield at {SECRET}. {long}"));
    let run = ask(&scratch, &format!("Does mulch increase bean yield at {SECRET}?"));
    std::fs::remove_file(scratch.path("corpus/memo.txt")).unwrap();
    ask(&scratch, MULCH);
    assert!(has_secret(&scratch));
    (scratch, run)
}

/// Another process reads the files, since closing one here would drop SQLite's locks.
fn has_secret(scratch: &Scratch) -> bool {
    let mut grep = std::process::Command::new("grep");
    grep.args(["-rqa", SECRET]).arg(scratch.path("")).status().unwrap().success()
}

fn runs(scratch: &Scratch) -> Vec<String> {
    let rows = scratch.inquest(&["runs", "--json"]).exits(0).json();
    list(&rows).iter().map(|row| text(&row["run"]).into()).collect()
}

fn report(scratch: &Scratch, run: &str) -> String {
    scratch.inquest(&["verify", run]).exits(0);
    scratch.inquest(&["replay", run]).exits(0);
    scratch.inquest(&["report", run]).exits(0).out
}

/// Deletes a run, and checks that the others and the schema are as they were.
fn delete(scratch: &Scratch, run: &str) -> String {
    let state = |runs: &[String]| {
        let schema = "SELECT sql FROM sqlite_schema WHERE sql NOT NULL ORDER BY name";
        let reports = Vec::from_iter(runs.iter().map(|it| report(scratch, it)));
        (reports, scratch.column::<String>(schema))
    };
    let others = Vec::from_iter(runs(scratch).into_iter().filter(|it| it != run));
    let before = state(&others);
    let said = scratch.inquest(&["delete", run, "--yes"]).exits(0).out;
    assert_eq!(runs(scratch), others);
    assert_eq!(state(&others), before);
    said
}

#[test]
fn no_file_keeps_a_word_of_the_run_even_while_the_ledger_is_open_elsewhere() {
    let (scratch, run) = three_runs();
    let other = scratch.db();
    other.execute_batch("SELECT count(*) FROM events").unwrap();
    assert_has(&delete(&scratch, &run), "Kept 3 texts that other runs use.");
    assert!(!has_secret(&scratch));
    for sql in ["DELETE FROM events", "DELETE FROM texts"] {
        assert_has(&other.execute(sql, []).unwrap_err().to_string(), "append-only");
    }
}

#[test]
fn a_damaged_run_can_be_deleted() {
    let (scratch, run) = three_runs();
    let damage = format!(
        "DROP TRIGGER events_no_update; UPDATE events SET kind = 'x' || kind WHERE run = '{run}'"
    );
    scratch.db().execute_batch(&damage).unwrap();
    delete(&scratch, &run);
    assert!(!has_secret(&scratch));
}

#[test]
fn it_refuses_without_a_terminal_without_a_run_and_while_a_reader_holds_the_old_pages() {
    let (scratch, run) = three_runs();
    assert_has(&scratch.inquest(&["delete", &run]).exits(2).err, "--yes");
    scratch.inquest(&["delete", "--yes"]).exits(2);
    scratch.inquest(&["delete", "", "--yes"]).exits(2);
    let reader = scratch.db();
    reader.execute_batch("BEGIN; SELECT count(*) FROM events").unwrap();
    assert_has(&scratch.inquest(&["delete", &run, "--yes"]).exits(2).err, "nothing was deleted");
    assert_eq!(runs(&scratch).len(), 3);
}

#[test]
fn it_refuses_a_run_that_is_being_driven() {
    use sha2::Digest;
    let (scratch, run) = three_runs();
    let name = format!("inquest.db-{}.lock", &hex::encode(sha2::Sha256::digest(&run))[..8]);
    let lock = std::fs::File::create(scratch.path(&name)).unwrap();
    lock.lock().unwrap();
    assert_has(&scratch.inquest(&["delete", &run, "--yes"]).exits(2).err, "inquest stop");
    assert_eq!(runs(&scratch).len(), 3);
}

#[test]
#[cfg(target_os = "linux")]
fn on_a_terminal_only_a_yes_deletes() {
    use std::io::Write;
    use std::os::fd::FromRawFd;
    use std::ptr::{null, null_mut};
    let (scratch, run) = three_runs();
    for (answer, status, left) in [("\n", 1, 3), ("no\n", 1, 3), ("y\n", 0, 2)] {
        let (mut ours, mut theirs) = (0, 0);
        // SAFETY: `openpty` returns two new descriptors, each of which gets one owner.
        let [mut keyboard, terminal] = unsafe {
            assert_eq!(libc::openpty(&mut ours, &mut theirs, null_mut(), null(), null()), 0);
            [ours, theirs].map(|it| std::fs::File::from_raw_fd(it))
        };
        keyboard.write_all(answer.as_bytes()).unwrap();
        let output = scratch.command(&["delete", &run]).stdin(terminal).output().unwrap();
        assert_has(&Ran::from(output).exits(status).err, SECRET);
        assert_eq!(runs(&scratch).len(), left);
    }
}

#[test]
fn an_update_outlives_the_run_that_it_follows() {
    let scratch = Scratch::with(&trials(3));
    let first = ask(&scratch, MULCH);
    scratch.inquest(&["update"]).exits(0);
    assert_has(&delete(&scratch, &first), "is an update of it");
    scratch.inquest(&["steer", "--add", "What does mulch cost?"]).exits(0);
    assert_has(&scratch.inquest(&["resume"]).exits(0).out, "no longer in the ledger");
    scratch.inquest(&["update"]).exits(0);
    scratch.assert_sound();
}

#[test]
fn each_ledger_of_format_1_can_be_emptied_and_used_again() {
    for name in ["search", "review", "web", "market"] {
        let scratch = Scratch::with(&trials(3));
        let path = format!("{}/fixtures/format-1/{name}.db", env!("CARGO_MANIFEST_DIR"));
        scratch.write("inquest.db", std::fs::read(path).unwrap());
        // The first write migrates the schema, so only the later ones must leave it as it is.
        scratch.inquest(&["delete", &runs(&scratch)[0], "--yes"]).exits(0);
        for run in runs(&scratch) {
            delete(&scratch, &run);
        }
        assert_eq!((scratch.count("events"), scratch.count("texts")), (0, 0), "{name}");
        ask(&scratch, MULCH);
        scratch.assert_sound();
    }
}
