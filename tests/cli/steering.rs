//! A person changes the course of a run.

use crate::common::*;
use crate::corpora::*;
use crate::harness::*;
use serde_json::Value;
use std::io::Write;
use std::process::Stdio;

const OWLS: &str = "Where do barn owls nest?";

fn garden() -> Scratch {
    let owls = record("owls", "Barn owls nest in the Old Mill, above the wheel.");
    Scratch::with(&[trials(2), vec![owls]].concat())
}

fn steered(scratch: &Scratch, changes: &[&str]) -> Value {
    scratch.inquest(&[&["steer"], changes].concat()).exits(0);
    let result = scratch.inquest(&["resume", "--json"]).json();
    scratch.inquest(&["replay"]).exits(0);
    result
}

fn statuses(result: &Value) -> Vec<&str> {
    list(&result["subquestions"]).iter().map(|sub| text(&sub["status"])).collect()
}

#[test]
fn an_added_subquestion_is_searched_and_a_dropped_one_loses_its_claims() {
    let scratch = garden();
    scratch.ask(MULCH, &[]).exits(0);
    assert_quoted(&steered(&scratch, &["--add", OWLS]), "support", "owls");
    let result = steered(&scratch, &["--drop", "q2"]);
    assert!(!quoted(&result, "support").contains(&"owls"));
    assert_has(text(&result["report"]), "A person dropped");
}

#[test]
fn an_added_query_is_sent() {
    let scratch = garden();
    scratch.ask(MULCH, &[]).exits(0);
    steered(&scratch, &["--query", "barn owls"]);
    assert_eq!(scratch.count("queries WHERE purpose = 'person' AND outcome = 'found'"), 1);
}

#[test]
fn overruling_withdraws_claims_and_reopens_coverage_until_it_is_reversed() {
    let scratch = garden();
    let first = scratch.ask(MULCH, &[]).exits(0).json();
    assert_eq!(statuses(&first), ["covered"]);
    let key = quoted(&first, "support")[0];
    let without = steered(&scratch, &["--overrule", key, "--reason", "wrong crop"]);
    assert!(!quoted(&without, "support").contains(&key));
    assert_eq!(statuses(&without), ["gap"]);
    assert!(scratch.count("claims WHERE withdrawn") > 0);
    let restored = steered(&scratch, &["--overrule", key]);
    assert_quoted(&restored, "support", key);
    assert_eq!(statuses(&restored), ["covered"]);
}

#[test]
fn an_excluded_source_is_not_quoted_and_the_report_says_why() {
    let scratch = garden();
    let first = scratch.ask(MULCH, &[]).exits(0).json();
    let key = quoted(&first, "support")[0];
    let result = steered(&scratch, &["--exclude", key, "--reason", "paid for by the maker"]);
    assert!(!quoted(&result, "support").contains(&key));
    assert_has(text(&result["report"]), "paid for by the maker");
}

#[test]
fn one_bad_change_records_none() {
    let scratch = garden();
    scratch.ask(MULCH, &[]).exits(0);
    let before = scratch.count("events");
    for bad in [["--drop", "q9"], ["--drop", "q1"], ["--exclude", "nothing"], ["--query", " "]] {
        scratch.inquest(&["steer", "--add", OWLS, bad[0], bad[1]]).exits(2);
    }
    assert_eq!(scratch.count("events"), before);
}

fn review_plan(scratch: &Scratch, typed: &str) -> std::process::Output {
    let args = [run_args(MULCH, "corpus", &[]), vec!["--review-plan"]].concat();
    let mut command = scratch.command(&args);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(typed.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

#[test]
fn a_plan_can_be_edited_before_any_search() {
    let output = review_plan(&garden(), &format!("drop q7\nadd {OWLS}\ngo\n"));
    assert_has(&String::from_utf8_lossy(&output.stderr), "there is no subquestion `q7`");
    assert_quoted(&serde_json::from_slice(&output.stdout).unwrap(), "support", "owls");
}

#[test]
fn a_plan_that_is_left_pauses_with_nothing_searched() {
    let scratch = garden();
    assert_eq!(review_plan(&scratch, "").status.code(), Some(3));
    assert_eq!(scratch.count("results"), 0);
    scratch.inquest(&["resume"]).exits(0);
}

#[test]
fn no_search_is_made_once_the_time_is_spent() {
    let scratch = garden();
    let result = scratch.ask(MULCH, &["budget.seconds=0"]).exits(1).json();
    assert_eq!((text(&result["stop"]["rule"]), scratch.count("results")), ("budget", 0));
    scratch.inquest(&["resume", "--set", "budget.seconds=900"]).exits(0);
}
