//! Bad input gets a clear error and exit 2, with nothing written or changed.

use crate::common::*;
use crate::corpora::*;
use crate::harness::*;

#[track_caller]
fn assert_refused(scratch: &Scratch, args: &[&str], phrase: &str) {
    let before = files_under(&scratch.path(""));
    let ran = scratch.inquest(args).exits(2);
    assert_has(&ran.err, phrase);
    assert_eq!(ran.out, "");
    let after = files_under(&scratch.path(""));
    assert!(after == before, "{args:?} wrote to one of {:?}", after.keys());
}

#[track_caller]
fn assert_ledger_refused(scratch: &Scratch, ledger: &str, phrase: &str) {
    let others = ["resume", "runs", "log", "why", "replay", "report", "verify"].map(|it| vec![it]);
    for mut args in others.into_iter().chain([run_args(MULCH, "corpus", &[])]) {
        args.extend(["--ledger", ledger]);
        assert_refused(scratch, &args, phrase);
    }
}

#[test]
fn an_empty_question() {
    let scratch = Scratch::with(&trials(2));
    // The last reads an empty standard input.
    for question in ["", " \n\t", "???", "-"] {
        assert_refused(&scratch, &run_args(question, "corpus", &[]), "question is empty");
    }
}

#[test]
fn a_missing_path() {
    let scratch = Scratch::new();
    assert_refused(&scratch, &run_args(MULCH, "nowhere", &[]), "nowhere");
    assert_refused(&scratch, &["index", "nowhere"], "nowhere");
}

#[test]
fn an_empty_corpus() {
    let scratch = Scratch::new();
    std::fs::create_dir(scratch.path("folder")).unwrap();
    scratch.write("blank.jsonl", "\n");
    scratch.write("broken.jsonl", "{not json\n");
    for corpus in ["folder", "blank.jsonl", "broken.jsonl"] {
        assert_refused(&scratch, &run_args(MULCH, corpus, &[]), "is empty");
    }
}

#[test]
fn a_misspelt_policy_key_gets_a_suggestion() {
    let scratch = Scratch::with(&trials(2));
    for setting in ["budget.ronds=2", "rounds=2"] {
        assert_refused(&scratch, &run_args(MULCH, "corpus", &[setting]), "`budget.rounds`");
    }
}

#[test]
fn a_bad_value_is_named_by_its_key() {
    let scratch = Scratch::with(&trials(2));
    for setting in [
        "budget.rounds",
        "budget.rounds=many",
        "budget.rounds=-1",
        "budget.rounds=1.5",
        "budget.seconds=nan",
        "search.results=0",
        "search.opposing=perhaps",
        "stop.duplicates.share=7",
        "net.timeout_seconds=1e300",
        "net.retry_seconds=[-1]",
    ] {
        let key = setting.split('=').next().unwrap();
        assert_refused(&scratch, &run_args(MULCH, "corpus", &[setting]), key);
    }
}

#[test]
fn a_bad_option() {
    let scratch = Scratch::with(&trials(2));
    scratch.write("typo.toml", "[budget]\nronds = 2\n");
    scratch.write("broken.toml", "[budget\n");
    scratch.write("loop.toml", "extends = \"loop.toml\"\n");
    for (option, value, phrase) in [
        ("--policy", "nonesuch", "literature"),
        ("--policy", "typo.toml", "`budget.rounds`"),
        ("--policy", "broken.toml", "not valid TOML"),
        ("--policy", "loop.toml", "extends itself"),
        ("--today", "2025-02-30", "--today"),
        ("-o", "nowhere/report.md", "nowhere"),
        ("-o", "inquest.db", "is a ledger"),
    ] {
        let args = [run_args(MULCH, "corpus", &[]), vec![option, value]].concat();
        assert_refused(&scratch, &args, phrase);
    }
}

#[test]
fn a_ledger_that_is_a_text_file() {
    let scratch = Scratch::with(&trials(2));
    scratch.write("notes.txt", "My only copy.");
    assert_ledger_refused(&scratch, "notes.txt", "not an Inquest ledger");
}

#[test]
fn a_ledger_that_is_another_programs_database() {
    let scratch = Scratch::with(&trials(2));
    let other = rusqlite::Connection::open(scratch.path("other.db")).unwrap();
    other.execute_batch("CREATE TABLE events (name); INSERT INTO events VALUES ('fair')").unwrap();
    assert_ledger_refused(&scratch, "other.db", "not an Inquest ledger");
}

#[test]
fn a_ledger_of_a_newer_format() {
    let scratch = Scratch::with(&trials(2));
    scratch.ask(MULCH, &[]).exits(0);
    scratch.db().pragma_update(None, "user_version", 999).unwrap();
    assert_ledger_refused(&scratch, "inquest.db", "format 999");
}

#[test]
fn reading_a_ledger_that_is_not_there_does_not_create_it() {
    for command in ["resume", "runs", "log", "why", "replay", "report", "verify"] {
        assert_refused(&Scratch::new(), &[command], "no ledger");
    }
}

#[test]
fn an_unknown_run_or_id() {
    let (scratch, _) = demo();
    assert_refused(&scratch, &["why", "zzz"], "zzz");
    for id in ["c999", "q0", "e0", "s99999999999999999999999", "nonesuch"] {
        assert_refused(&scratch, &["show", id], id);
    }
}
