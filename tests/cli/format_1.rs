//! Ledgers and a policy file that the first release wrote must open, whole, for good.
//! Never regenerate them: a later format gets a folder of its own.

use crate::common::model::Model;
use crate::common::server::{Answer, Server};
use crate::common::*;
use serde_json::{Value, json};
use std::collections::BTreeSet;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/format-1");
const LEDGERS: [&str; 4] = ["search", "review", "web", "market"];
const KINDS: &str = "run resume pause notice request applied step subquestion message query \
    outcome source fetch merge origin assignment judgment overruling claim rejection prompts \
    reservation model_call shortfall note struck prose stale fact_check tables changes decision \
    review report";

/// A scratch folder whose ledger is a copy of one of them.
pub fn copy_of(ledger: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("inquest.db", std::fs::read(format!("{FOLDER}/{ledger}.db")).unwrap());
    scratch
}

fn runs(scratch: &Scratch) -> Vec<String> {
    scratch.column("SELECT run FROM runs ORDER BY started")
}

/// Later releases may add fields, and no more.
#[track_caller]
fn assert_within(old: &Value, new: &Value, path: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(_)) => old
            .iter()
            .for_each(|(key, old)| assert_within(old, &new[key], &format!("{path}.{key}"))),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).for_each(|(old, new)| assert_within(old, new, path))
        }
        (Value::Number(_), Value::Number(_)) => assert_eq!(old.as_f64(), new.as_f64(), "{path}"),
        _ => assert_eq!(old, new, "{path}"),
    }
}

#[test]
fn together_they_hold_every_kind_of_event() {
    let kinds = |ledger| copy_of(ledger).column::<String>("SELECT DISTINCT kind FROM events");
    let held = BTreeSet::from_iter(LEDGERS.into_iter().flat_map(kinds));
    assert_eq!(held, KINDS.split_whitespace().map(String::from).collect());
}

#[test]
fn each_verifies_replays_and_gives_what_it_gave_at_the_release() {
    for ledger in LEDGERS {
        let scratch = copy_of(ledger);
        let before = std::fs::read(scratch.path("inquest.db")).unwrap();
        let expected = std::fs::read(format!("{FOLDER}/{ledger}.json")).unwrap();
        let expected: Value = serde_json::from_slice(&expected).unwrap();
        assert_eq!(list(&expected).len(), runs(&scratch).len());
        for old in list(&expected) {
            let output = |args: &[&str]| scratch.inquest(&[args, &[text(&old["run"])]].concat());
            output(&["verify", "--seal", text(&old["seal"])]).exits(0);
            assert_eq!(output(&["replay", "--json"]).exits(0).json()["matches"], true);
            assert_within(old, &output(&["report", "--format", "json"]).exits(0).json(), ledger);
            for args in
                [&["why"][..], &["log"], &["report", "--fresh"], &["report", "--format=html"]]
            {
                assert_has(&output(args).exits(0).out, &text(&old["question"])[..20]);
            }
        }
        let is_unchanged = std::fs::read(scratch.path("inquest.db")).unwrap() == before;
        assert!(is_unchanged, "reading changed {ledger}.db");
    }
}

#[test]
fn every_event_is_read_whole() {
    for ledger in LEDGERS {
        let scratch = copy_of(ledger);
        for run in runs(&scratch) {
            let sql = format!("SELECT body FROM events WHERE run = '{run}' ORDER BY seq");
            let stored: Vec<String> = scratch.column(&sql);
            // `log --json` writes each event anew from what was read of it.
            let read = scratch.inquest(&["log", &run, "--json"]).exits(0).out;
            assert_eq!(read.lines().count(), stored.len());
            for (stored, read) in stored.iter().zip(read.lines()) {
                let [stored, read]: [Value; 2] = [stored, read].map(|it| it.parse().unwrap());
                assert_within(&stored, &read["body"], text(&read["kind"]));
            }
        }
    }
}

/// Resumes the latest run, which must search on and leave every earlier event as it was.
#[track_caller]
fn resumed(ledger: &str, args: &[&str]) -> (Scratch, Value) {
    let scratch = copy_of(ledger);
    let events = || scratch.column::<String>("SELECT body || hash FROM events ORDER BY rowid");
    let (before, searches) = (events(), scratch.count("events WHERE kind = 'outcome'"));
    let usual = ["resume", "--trust", "--json", "--set", "budget.rounds=50"];
    let result = scratch.inquest(&[&usual, args].concat()).exits(0).json();
    assert!(events().starts_with(&before), "an old event changed");
    assert!(scratch.count("events WHERE kind = 'outcome'") > searches, "nothing was searched");
    assert_eq!(result["usage"]["failed"], 0);
    scratch.inquest(&["verify", "--all"]).exits(0);
    scratch.inquest(&["replay"]).exits(0);
    (scratch, result)
}

#[test]
fn a_search_resumes_and_takes_its_second_hop() {
    let (_, result) = resumed("search", &["--corpus", HARBOUR]);
    assert_has(text(&result["report"]), "Ostmere");
}

#[test]
fn a_review_resumes_to_its_recall_target() {
    let (_, result) = resumed("review", &["--corpus", HARBOUR]);
    assert_eq!(result["stop"]["rule"], "coverage");
}

#[test]
fn a_search_of_the_web_resumes() {
    let found = json!({ "url": "https://beans.example/", "title": "Straw", "content": "Mulch raised bean yield by 9% on an invented farm." });
    let engine = Server::start(move |_| Answer::json(200, &json!({ "results": [found] })));
    let address = format!("--set=sources.searxng.base_url={}", engine.url);
    let (_, result) = resumed("web", &[&address, "--set=read.full_text=false"]);
    assert_has(text(&result["report"]), "by 9%");
}

#[test]
fn a_market_brief_resumes_with_its_model() {
    let model = Model::honest();
    let corpus = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/frost-sensors");
    let args = ["--corpus", corpus, "--set=budget.tokens=1000000", "--set", model.args()[3]];
    let (_, result) = resumed("market", &args);
    assert!(!model.asked("write").is_empty());
    assert!(list(&result["figures"]).iter().any(|it| it["verdict"] == "triangulated"));
}

#[test]
fn a_policy_file_with_every_key_still_means_the_same() {
    let (scratch, file) = (Scratch::new(), format!("{FOLDER}/policy.toml"));
    let args = ["run", DEMO, "--corpus", HARBOUR, "--mind", "lexical", "--policy", &file];
    scratch.inquest(&args).exits(0);
    let mut written: Value = toml::from_str(&std::fs::read_to_string(&file).unwrap()).unwrap();
    written.as_object_mut().unwrap().remove("extends");
    let stored: String = scratch.one("SELECT body -> '$.policy' FROM events WHERE kind = 'run'");
    assert_within(&written, &stored.parse().unwrap(), "policy");
}
