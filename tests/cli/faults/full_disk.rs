//! A disk with no room for the index, an output file, or the ledger's side files.

use super::*;
use crate::common::faults::{ENOSPC, Fault, Grain};

fn full_from(at: usize) -> (Fault, Grain, usize) {
    (Fault::Lasting(ENOSPC), Grain::Call, at)
}

#[test]
fn a_ledger_can_still_be_read() {
    for scratch in [finished(), finished_in_the_log()] {
        for (args, expected) in READERS.iter().zip(read_all(&scratch)) {
            let struck = scratch.strike(args, "inquest.db", full_from(0)).unwrap();
            assert_eq!(struck.ran.exits(0).out, expected);
        }
    }
}

#[test]
fn an_index_that_does_not_fit_gives_its_room_back() {
    let scratch = small();
    let mut positions = 0;
    for at in (0..).step_by(4) {
        let Some(struck) = scratch.strike(&["index", "corpus"], "cache", full_from(at)) else {
            break;
        };
        let error = struck.ran.exits(2).err;
        assert_has(&error, "cannot build the index");
        assert_has(&error, "the disk not full");
        assert!(files_under(&scratch.path("cache")).values().all(Vec::is_empty));
        positions += 1;
    }
    assert!(positions > 5);
}

#[test]
fn an_exported_ledger_appears_whole_or_not_at_all() {
    let scratch = finished();
    std::fs::create_dir(scratch.path("out")).unwrap();
    let args = ["export", "--format=ledger", "-o", "out/run.db"];
    let full = |at| scratch.strike(&args, "out", (Fault::Lasting(ENOSPC), Grain::Commit, at));
    let mut positions = 0;
    for struck in (0..).map_while(full) {
        assert_has(&struck.ran.exits(2).err, "out/run.db");
        assert_eq!(scratch.path("out").read_dir().unwrap().count(), 0);
        positions += 1;
    }
    assert!(positions > 5);
    scratch.inquest(&["verify", "--ledger", "out/run.db"]).exits(0);
}

#[test]
fn a_report_that_does_not_fit_spares_the_earlier_one_and_is_in_the_ledger() {
    let scratch = small();
    scratch.write("out/report.json", "An earlier report.");
    let args = [SMALL_RUN, &["-o", "out/report.json"]].concat();
    let error = scratch.strike(&args, "out", full_from(0)).unwrap().ran.exits(2).err;
    assert_has(&error, "Free some disk space");
    assert_eq!(
        Vec::from_iter(files_under(&scratch.path("out")).into_values()),
        [b"An earlier report."]
    );
    assert_has(&error, "`inquest report`");
    assert_has(&scratch.inquest(&["report"]).exits(0).out, MULCH);
}

#[test]
fn standard_output_that_does_not_fit_is_an_error() {
    let scratch = finished();
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let ran = Ran::from(scratch.command(&["report"]).stdout(full).output().unwrap());
    assert_has(&ran.exits(2).err, "Free some disk space");
}
