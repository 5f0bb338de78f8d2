//! A fault at every write to the ledger, and kills of larger runs. `tests/cli/faults` has the rest.

use crate::common::changes;
use crate::common::faults::{EIO, ENOSPC, Fault, Grain, Sweep};
use crate::common::*;

const SHORE: &str = "Does shore power reduce air pollution?";
const MARKET: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/frost-sensors");

fn lexical<'a>(question: &'a str, corpus: &'a str, setting: &'a str) -> [&'a str; 7] {
    ["run", question, "--corpus", corpus, "--mind=lexical", "--json", setting]
}

fn at_every_write(fault: Fault) {
    let scratch = Scratch::new();
    std::fs::write(scratch.path("note.txt"), "Shore power reduced air pollution.").unwrap();
    let run = lexical(SHORE, "note.txt", "--set=budget.rounds=1");
    assert!(Sweep::new(&scratch, &run).briefly().each(fault, Grain::Call) > 100);
}

#[test]
#[ignore = "starts the binary hundreds of times"]
fn each_write_fails_once() {
    at_every_write(Fault::Once(EIO));
}

#[test]
#[ignore = "starts the binary hundreds of times"]
fn the_disk_fills_at_each_write() {
    at_every_write(Fault::Lasting(ENOSPC));
}

#[test]
#[ignore = "starts the binary hundreds of times"]
fn the_disk_fails_at_each_commit_of_a_resume() {
    let (scratch, run) = (Scratch::new(), lexical(SHORE, HARBOUR, "--policy=default"));
    let sweep = Sweep::new(&scratch, &run).after_a_kill().briefly();
    for fault in [Fault::Lasting(EIO), Fault::Once(ENOSPC)] {
        assert!(sweep.each(fault, Grain::Commit) > 10);
    }
}

#[test]
#[ignore = "starts the binary hundreds of times"]
fn a_run_with_a_second_hop_is_killed_at_each_commit() {
    let run = lexical(DEMO, HARBOUR, "--policy=default");
    assert!(Sweep::new(&Scratch::new(), &run).briefly().each(Fault::Kill, Grain::Commit) > 50);
}

#[test]
#[ignore = "starts the binary hundreds of times"]
fn a_market_brief_is_killed_at_each_commit() {
    let run = lexical("How large is the frost sensor market?", MARKET, "--policy=market");
    let run = [&run[..], &["--today=2026-11-20"]].concat();
    assert!(Sweep::new(&Scratch::new(), &run).briefly().each(Fault::Kill, Grain::Commit) > 50);
}

#[test]
#[ignore = "starts the binary hundreds of times"]
fn each_write_of_a_deletion_fails_once() {
    assert!(changes::deletion().sweep(&[Fault::Once(EIO)], Grain::Call) > 50);
}
