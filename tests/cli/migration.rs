//! A ledger of format 1 becomes one of format 2 when it is first written to.

use crate::common::*;
use crate::format_1::FORMAT_1;
use crate::harness::*;
use serde_json::Value;

fn format(scratch: &Scratch) -> i64 {
    scratch.one("PRAGMA user_version")
}

fn schema(scratch: &Scratch) -> Vec<String> {
    scratch.column("SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL ORDER BY name")
}

fn events(scratch: &Scratch) -> Vec<String> {
    scratch.column("SELECT body || hash FROM events ORDER BY rowid")
}

#[test]
fn a_new_run_migrates_it_and_leaves_the_old_ones_as_they_were() {
    let scratch = FORMAT_1.copy_of("search");
    let (before, old) = (events(&scratch), scratch.one::<String>("SELECT run FROM runs"));
    let report = || scratch.inquest(&["report", &old, "--format=json"]).exits(0).json();
    let old_report = report();
    assert_eq!(old_report.get("answer"), Some(&Value::Null));
    assert_eq!(format(&scratch), 1);

    scratch.inquest(&run_args(SHORE, HARBOUR, &[])).exits(0);
    assert_eq!(format(&scratch), 2);
    assert_eq!(schema(&scratch), schema(&demo().0));
    assert!(events(&scratch).starts_with(&before));
    assert_eq!(scratch.count("answers WHERE given AND subquestion = 'q1'"), 1);
    assert_eq!(report(), old_report);
    scratch.inquest(&["verify", "--all"]).exits(0);
    scratch.inquest(&["replay", &old]).exits(0);
}

#[test]
fn an_old_run_resumes_with_no_answer_and_its_old_exit_status() {
    let scratch = FORMAT_1.copy_of("search");
    let args = ["resume", "--trust", "--json", "--corpus", HARBOUR, "--set=budget.rounds=50"];
    assert_eq!(scratch.inquest(&args).exits(0).json()["answer"], Value::Null);
    assert_eq!((format(&scratch), scratch.count("answers")), (2, 0));
    let sql = "SELECT body ->> '$.policy.answer.confidence' FROM events WHERE kind = 'resume' ORDER BY rowid DESC LIMIT 1";
    assert_eq!(scratch.one::<f64>(sql), 0.5);
    let update = scratch.inquest(&["update", "--json"]).exits(0).json();
    assert_ne!(update["answer"], Value::Null, "an update is a new run");
}

#[test]
fn a_migration_that_fails_part_way_changes_nothing() {
    let scratch = FORMAT_1.copy_of("search");
    scratch.db().execute_batch("CREATE VIEW answers AS SELECT 1").unwrap();
    let before = (schema(&scratch), events(&scratch));
    let refused = scratch.inquest(&run_args(SHORE, HARBOUR, &[])).exits(2);
    assert_has(&refused.err, "view answers already exists\n");
    assert_eq!((format(&scratch), (schema(&scratch), events(&scratch))), (1, before));
    scratch.db().execute_batch("DROP VIEW answers").unwrap();
    scratch.inquest(&run_args(SHORE, HARBOUR, &[])).exits(0);
}

#[test]
fn runs_that_start_together_migrate_it_once() {
    let scratch = FORMAT_1.copy_of("search");
    let start = |_| scratch.command(&run_args(SHORE, HARBOUR, &[])).spawn().unwrap();
    for child in [(); 3].map(start) {
        Ran::from(child.wait_with_output().unwrap()).exits(0);
    }
    assert_eq!(scratch.count("answers WHERE given AND subquestion = 'q1'"), 3);
}

#[test]
fn runs_of_either_format_are_exported_and_deleted() {
    let scratch = FORMAT_1.copy_of("search");
    let old: String = scratch.one("SELECT run FROM runs");
    let export = |run: &str, to: &str| {
        scratch.inquest(&["export", run, "--format=ledger", "-o", to]).exits(0);
        scratch.inquest(&["replay", "--ledger", to, "--json"]).exits(0).json()["answer"].clone()
    };
    assert_eq!(export(&old, "old.db"), Value::Null);
    assert_eq!(format(&scratch), 1, "an export only reads");
    scratch.inquest(&["delete", &old, "--yes"]).exits(0);
    assert_eq!(format(&scratch), 2);

    let new = scratch.inquest(&run_args(SHORE, HARBOUR, &[])).exits(0).json();
    assert_eq!(export(text(&new["run"]), "new.db"), new["answer"]);
    scratch.inquest(&["delete", text(&new["run"]), "--yes"]).exits(0);
    assert_eq!(scratch.count("answers"), 0);
}
