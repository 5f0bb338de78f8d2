//! Each stop rule ends a run by itself, and `why` explains it.

use crate::common::*;
use crate::corpora::*;
use crate::forge::*;
use crate::harness::*;

/// The last decision names `rule`, no other rule fired, and the rules give the same again.
#[track_caller]
pub fn assert_stopped_only_by(scratch: &Scratch, rule: &str) {
    let why = scratch.inquest(&["why"]).exits(0).out;
    let fired = "SELECT value ->> 'rule' FROM decisions, json_each(checks)
                 WHERE seq = (SELECT max(seq) FROM decisions) AND value ->> 'fired'";
    assert_eq!(scratch.column::<String>(fired), [rule], "{why}");
    let result = scratch.inquest(&["report", "--format", "json"]).exits(0).json();
    assert_eq!(result["stop"]["rule"], rule);
    assert_has(&why, text(&result["stop"]["reason"]));
    scratch.inquest(&["replay"]).exits(0);
}

#[test]
fn coverage_ends_a_run_that_has_enough() {
    let scratch = Scratch::with(&trials(3));
    scratch.ask(MULCH, &[]).exits(0);
    assert_stopped_only_by(&scratch, "coverage");
    assert_eq!(scratch.count("queries WHERE purpose = 'opposing' AND sent IS NOT NULL"), 1);
}

#[test]
fn duplicates_ends_a_run_that_keeps_meeting_the_same_sources() {
    let scratch = Scratch::with(&trials(3));
    // One search a round leaves some waiting, and coverage is out of reach.
    let settings = ["search.per_round=1", "stop.coverage.origins=9", "stop.duplicates.rounds=1"];
    scratch.ask(MULCH, &settings).exits(0);
    assert_stopped_only_by(&scratch, "duplicates");
}

#[test]
fn exhausted_ends_a_run_with_nothing_left_to_ask() {
    let scratch = Scratch::with(&trials(3));
    scratch.ask("Do quokkas yodel?", &[]).exits(1);
    assert_stopped_only_by(&scratch, "exhausted");
    assert_eq!(scratch.count("queries WHERE outcome IN ('waiting', 'failed', 'found')"), 0);
}

#[test]
fn budget_ends_a_run_before_a_limit_is_passed() {
    let limits = [
        ("budget.rounds", 2, "/stop/round"),
        ("budget.queries", 2, "/usage/queries"),
        ("budget.sources", 4, "/usage/read"),
    ];
    for (key, limit, spent) in limits {
        let scratch = Scratch::with(&trials(60));
        let result = scratch.ask(MULCH, &[&format!("{key}={limit}")]).exits(0).json();
        assert_stopped_only_by(&scratch, "budget");
        assert_eq!(result.pointer(spent).unwrap(), limit, "{key}");
    }
}

#[test]
fn blocked_ends_a_run_whose_corpus_is_gone_until_it_is_back() {
    let scratch = Scratch::with(&trials(3));
    scratch.ask(MULCH, &["budget.rounds=1"]).exits(0);
    std::fs::rename(scratch.path("corpus"), scratch.path("away")).unwrap();
    let blocked = scratch.inquest(&["resume", "--set", "budget.rounds=8", "--json"]).exits(3);
    assert_stopped_only_by(&scratch, "blocked");
    assert_has(&blocked.err, "inquest resume");
    let failed = scratch.count("queries WHERE outcome = 'failed' AND failure IS NOT NULL");
    assert!(failed > 0);
    assert_eq!(blocked.json()["usage"]["failed"], failed);
    assert_eq!(scratch.count("queries WHERE outcome = 'empty'"), 0, "a failure is not a miss");

    std::fs::rename(scratch.path("away"), scratch.path("corpus")).unwrap();
    scratch.inquest(&["resume"]).exits(0);
    assert_stopped_only_by(&scratch, "coverage");
}

#[test]
fn human_ends_a_run_whose_process_died() {
    let scratch = Scratch::with(&trials(60));
    scratch.ask(MULCH, &[]).exits(0);
    drop(forge(&scratch, "DELETE FROM events WHERE seq > (SELECT min(seq) FROM decisions)"));
    std::fs::rename(scratch.path(COPY), scratch.path("inquest.db")).unwrap();
    assert_has(&scratch.inquest(&["report"]).exits(2).err, "inquest resume");

    scratch.inquest(&["stop", "--reason", "enough for the meeting"]).exits(0);
    assert_stopped_only_by(&scratch, "human");
    assert_has(&scratch.inquest(&["report"]).exits(0).out, "enough for the meeting");
}

#[test]
fn a_run_that_has_ended_cannot_be_stopped() {
    let scratch = Scratch::with(&trials(3));
    scratch.ask(MULCH, &[]).exits(0);
    let events = scratch.count("events");
    assert_has(&scratch.inquest(&["stop", "--reason", "late"]).exits(2).err, "already stopped");
    assert_eq!(scratch.count("events"), events);
}

#[test]
fn every_round_ends_in_a_decision_that_measures_all_six_rules() {
    let (scratch, result) = demo();
    let rounds = result["stop"]["round"].as_i64().unwrap();
    assert_eq!(scratch.column::<i64>("SELECT round FROM decisions"), Vec::from_iter(1..=rounds));
    assert_eq!(scratch.count("decisions WHERE decision = 'continue'"), rounds - 1);
    let measured =
        "decisions, json_each(checks) WHERE value ->> '$.measures[0].threshold' NOT NULL";
    assert_eq!(scratch.count(measured), 6 * rounds);
}

#[test]
fn why_shows_each_rule_round_by_round_against_its_threshold() {
    let scratch = Scratch::with(&trials(60));
    scratch.ask(MULCH, &["budget.rounds=3", "budget.queries=77"]).exits(0);
    let why = scratch.inquest(&["why"]).exits(0).out;
    let numbers = |rule: &str| -> Vec<u32> {
        let row = why.lines().find(|line| line.starts_with(rule));
        let row = row.unwrap_or_else(|| panic!("no row for {rule}:\n{why}"));
        row.split_whitespace().filter_map(|cell| cell.parse().ok()).collect()
    };
    assert_eq!(numbers("budget"), [1, 2, 3, 3]);
    assert_eq!(numbers("blocked"), [0, 0, 0, 3]);
    for rule in ["human", "coverage", "duplicates", "exhausted"] {
        assert_has(&why, &format!("\n{rule}"));
    }
    assert_has(&why, " 77");
}
