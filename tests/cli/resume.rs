//! A resumed run ends as an unbroken one would.

use crate::common::*;
use crate::corpora::*;
use crate::harness::*;

#[test]
fn a_larger_budget_goes_on_from_where_the_smaller_ended() {
    let scratch = Scratch::new();
    let first = scratch.inquest(&run_args(DEMO, HARBOUR, &["budget.rounds=1"])).exits(0).json();
    let second = scratch.inquest(&["resume", "--set", "budget.rounds=8", "--json"]).exits(0).json();
    assert_eq!(findings(&second), findings(&demo().1));
    let reports: Vec<String> = scratch.column("SELECT markdown FROM reports ORDER BY seq");
    assert_eq!(reports, [text(&first["report"]), text(&second["report"])]);
    scratch.inquest(&["verify", "--seal", text(&first["seal"])]).exits(0);
}

#[test]
fn a_corpus_that_changed_in_between_is_noted_in_the_report() {
    let scratch = Scratch::with(&trials(3));
    scratch.ask(MULCH, &["budget.rounds=1"]).exits(0);
    scratch.write("corpus/new.txt", "An invented note on compost.");
    assert_has(
        &scratch.inquest(&["resume", "--set", "budget.rounds=8"]).exits(0).out,
        "had changed",
    );
}

#[test]
fn a_strangers_ledger_opens_no_path_without_trust() {
    let stranger = Scratch::with(&trials(3));
    stranger.ask(MULCH, &["budget.rounds=1"]).exits(0);
    let scratch = Scratch::new();
    std::fs::copy(stranger.path("inquest.db"), scratch.path("inquest.db")).unwrap();
    let before = files_under(&scratch.path(""));

    let refused = scratch.inquest(&["resume", "--set", "budget.rounds=8"]).exits(2);
    assert_has(&refused.err, "--trust");
    assert_has(&refused.err, stranger.path("corpus").canonicalize().unwrap().to_str().unwrap());
    assert!(files_under(&scratch.path("")) == before, "the refusal changed a file");

    scratch.inquest(&["resume", "--set", "budget.rounds=8", "--trust"]).exits(0);
    assert_eq!(scratch.one::<String>("SELECT decision FROM runs"), "coverage");
}

#[test]
fn a_run_goes_on_where_its_files_have_moved_to() {
    let mut scratch = Scratch::with(&trials(3));
    scratch.write("corpus/.labels.tsv", "q\ttrial-0\t1\nq\ttrial-1\t1\nq\ttrial-2\t0\n");
    let args = run_args(MULCH, "corpus", &["budget.sources=1"]);
    scratch.inquest(&[&args[..], &["--judge", "labels:corpus/.labels.tsv"]].concat()).exits(0);
    std::fs::rename(scratch.path("corpus"), scratch.path("moved")).unwrap();
    // Another machine, where nothing is trusted.
    scratch.set("XDG_DATA_HOME", scratch.path("other-data"));
    scratch.set("INQUEST_CACHE", scratch.path("other-cache"));
    assert_has(&scratch.inquest(&["resume"]).exits(2).err, "--corpus");
    let result = scratch
        .inquest(&["resume", "--corpus", "moved", "--set", "budget.sources=9", "--json"])
        .exits(0)
        .json();
    assert_eq!((&result["usage"]["read"], &result["usage"]["failed"]), (&3.into(), &0.into()));
    scratch.inquest(&["resume"]).exits(0);
    scratch.assert_sound();
    std::fs::rename(scratch.path("moved"), scratch.path("again")).unwrap();
    assert_eq!(
        scratch.inquest(&["update", "--corpus", "again", "--json"]).exits(0).json()["usage"]["failed"],
        0
    );
}
