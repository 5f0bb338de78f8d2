//! When things go wrong: kills, failing disks, rivals, closed pipes and damaged files.

mod changes;
mod crowds;
mod damaged_index;
mod damaged_ledger;
mod full_disk;
mod pipes;
mod read_only;
mod sweeps;

use crate::common::*;
use crate::corpora::*;
use crate::harness::*;

/// The commands that only read a ledger.
const READERS: [&[&str]; 9] = [
    &["runs"],
    &["log"],
    &["show", "c1"],
    &["why"],
    &["replay"],
    &["report"],
    &["export", "--format=ris"],
    &["verify"],
    &["check", "--mind=lexical", "draft.txt"],
];

/// The commands that add to a ledger.
const WRITERS: [&[&str]; 5] = [
    SMALL_RUN,
    &["resume"],
    &["update"],
    &["steer", "--add", "What does mulch cost?"],
    &["stop", "--reason", "seen enough"],
];

const SMALL_RUN: &[&str] = &["run", MULCH, "--corpus=corpus", "--mind=lexical", "--json"];

/// What `SMALL_RUN` and `READERS` need.
fn small() -> Scratch {
    Scratch::with(&trials(3))
}

/// With a finished run.
fn finished() -> Scratch {
    let scratch = small();
    let result = scratch.inquest(SMALL_RUN).exits(0).json();
    scratch.write("draft.txt", format!("{} [c1]", text(&result["claims"][0]["quote"])));
    scratch
}

/// With a finished run that is still in the write-ahead log, as a kill has left it.
fn finished_in_the_log() -> Scratch {
    let scratch = finished();
    // While another connection is reading, no checkpoint can pass it.
    let reader = scratch.db();
    reader.execute_batch("BEGIN; SELECT count(*) FROM events").unwrap();
    scratch.inquest(SMALL_RUN).exits(0);
    let files = scratch.ledger_files();
    drop(reader);
    scratch.put_ledger_files("inquest.db", &files);
    scratch
}

/// What each of `READERS` prints.
fn read_all(scratch: &Scratch) -> [String; 9] {
    READERS.map(|args| scratch.inquest(args).exits(0).out)
}
