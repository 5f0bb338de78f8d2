//! `inquest update`: the same investigation on a later day, and what changed.

use crate::common::*;
use crate::forge::*;
use crate::harness::*;
use serde_json::{Value, json};

const QUESTION: &str = "How large is the kelp drone market? Who founded Tessary Networks?";
const SIZE: &str = "The kelp drone market was worth $800 million in 2024.";
const FOUNDER: &str = "Tessary Networks was founded by Ida Marsh.";

fn add(scratch: &Scratch, site: &str, date: &str, text: &str) {
    let url = format!("https://{site}.example/");
    let record = json!({"_id": site, "title": format!("From {site}"), "url": url, "date": date, "text": text});
    scratch.write(&format!("corpus/{site}.jsonl"), record.to_string());
}

/// A run on 1 June 2025, which finds the size and not the founder.
fn first() -> (Scratch, Value) {
    let scratch = Scratch::new();
    add(&scratch, "alder", "2025-02-03", SIZE);
    let args = run_args(QUESTION, "corpus", &["fresh.stale_months=18", "fresh.prefer_months=6"]);
    let result = scratch.inquest(&[&args[..], &["--today=2025-06-01"]].concat()).exits(0).json();
    (scratch, result)
}

fn update(scratch: &Scratch, today: &str) -> Value {
    scratch.inquest(&["update", "--json", "--today", today]).json()
}

#[test]
fn it_says_when_nothing_has_changed() {
    let (scratch, earlier) = first();
    let result = update(&scratch, "2025-07-01");
    assert_ne!(result["run"], earlier["run"]);
    assert_eq!(result["changes"]["earlier_run"], earlier["run"]);
    assert_has(
        text(&result["report"]),
        "## What changed since 2025-06-01\n\n**Nothing has changed",
    );
    assert_eq!(earlier["changes"], Value::Null);
}

#[test]
fn it_reports_new_evidence_and_gaps_closed_then_what_went_stale_or_missing() {
    let (scratch, _) = first();
    add(&scratch, "birch", "2025-09-01", FOUNDER);
    let changes = &update(&scratch, "2025-10-01")["changes"];
    assert_eq!(list(&changes["new_evidence"]).len(), 1);
    assert_eq!(changes["new_evidence"][0]["quote"], FOUNDER);
    assert_eq!(changes["gaps_closed"], json!(["Who founded Tessary Networks?"]));
    assert_eq!(changes["answers"][0]["was"], "no answer");

    std::fs::remove_file(scratch.path("corpus/birch.jsonl")).unwrap();
    let result = update(&scratch, "2026-10-01");
    let changes = &result["changes"];
    assert_eq!(changes["earlier_date"], "2025-10-01");
    assert_eq!(changes["gone_stale"][0]["quote"], SIZE);
    assert_eq!(changes["lost"][0]["quote"], FOUNDER);
    assert_eq!(list(&changes["gaps_opened"]).len(), 2);
    assert_has(
        text(&result["report"]),
        "(From birch, 2025-09-01): its source was not found again.",
    );
    scratch.assert_sound();
}

#[test]
fn it_reports_a_revised_figure_a_new_verdict_and_a_newer_period() {
    let (scratch, _) = first();
    add(&scratch, "alder", "2025-02-03", &SIZE.replace("800", "950"));
    let changes = &update(&scratch, "2025-07-01")["changes"];
    assert_eq!(changes["lost"][0]["reason"], "its source no longer says so");
    let figure = &changes["figures"][0];
    assert_eq!([&figure["was"]["low"], &figure["now"]["low"]], [8e8, 9.5e8]);

    add(&scratch, "birch", "2025-07-09", "We size the kelp drone market at $950 million for 2024.");
    add(&scratch, "cedar", "2025-07-20", "In 2024 the kelp drone market reached $950 million.");
    let changes = &update(&scratch, "2025-08-01")["changes"];
    let figure = &changes["figures"][0];
    assert_eq!(
        [&figure["was"]["verdict"], &figure["now"]["verdict"]],
        ["unconfirmed", "triangulated"]
    );
    assert_eq!(changes["answers"], json!([]));

    add(&scratch, "damson", "2026-02-01", "The kelp drone market was worth $1.3 billion in 2025.");
    let result = update(&scratch, "2026-03-01");
    let figures = list(&result["changes"]["figures"]);
    assert_eq!((figures.len(), &figures[0]["newer_period"]), (1, &json!(true)));
    assert_has(text(&result["report"]), "$950 million (triangulated) | $1.3 billion (unconfirmed)");
}

#[test]
fn what_people_added_and_excluded_is_kept_from_update_to_update() {
    let (scratch, earlier) = first();
    let source = text(&earlier["sources"][0]["id"]);
    scratch.inquest(&["steer", "--add", "Where is Pavo Photonics based?"]).exits(0);
    scratch.inquest(&["steer", "--exclude", source, "--reason", "a guess"]).exits(0);
    scratch.inquest(&["resume"]);
    for today in ["2025-07-01", "2025-08-01"] {
        let result = update(&scratch, today);
        let asked = list(&result["subquestions"]).iter();
        assert_eq!(asked.filter(|it| text(&it["text"]).contains("Pavo")).count(), 1);
        assert_eq!(result["claims"], json!([]));
    }
    std::fs::remove_file(scratch.path("corpus/alder.jsonl")).unwrap();
    add(&scratch, "birch", "2025-09-01", FOUNDER);
    assert_quoted(&update(&scratch, "2025-10-01"), "support", "birch");
    scratch.assert_sound();
}

#[test]
fn cut_off_at_any_transaction_it_resumes_to_the_same_changes() {
    let (scratch, earlier) = first();
    add(&scratch, "birch", "2025-09-01", FOUNDER);
    let unbroken = update(&scratch, "2025-10-01");
    let run = text(&unbroken["run"]);
    // The comparison is with the report as it was, whatever becomes of that run.
    scratch
        .inquest(&["steer", text(&earlier["run"]), "--query", "Ida Marsh", "--for", "q3"])
        .exits(0);
    scratch.inquest(&["resume", text(&earlier["run"])]).exits(0);
    let ends: Vec<i64> =
        scratch.column(&format!("SELECT max(seq) FROM events WHERE run = '{run}' GROUP BY at"));
    assert!(ends.len() > 5);
    for end in ends {
        forge(&scratch, &format!("DELETE FROM events WHERE run = '{run}' AND seq > {end}"));
        let resumed = scratch.inquest(&["resume", run, "--ledger", COPY, "--json"]).exits(0).json();
        assert_eq!(resumed["changes"], unbroken["changes"], "cut after e{end}");
        for check in ["verify", "replay"] {
            scratch.inquest(&[check, run, "--ledger", COPY]).exits(0);
        }
    }
}

#[test]
fn it_refuses_an_earlier_day_an_unfinished_run_and_a_strangers_paths() {
    let (scratch, _) = first();
    assert_has(&scratch.inquest(&["update", "--today=2025-05-31"]).exits(2).err, "later than");
    forge(&scratch, "DELETE FROM events WHERE kind = 'report'");
    assert_has(&scratch.inquest(&["update", "--ledger", COPY]).exits(2).err, "has not finished");
    let (reader, ledger) = (Scratch::new(), scratch.path("inquest.db"));
    let args = ["update", "--today=2025-07-01", "--ledger", ledger.to_str().unwrap()];
    assert_has(&reader.inquest(&args).exits(2).err, "--trust");
    assert_eq!(scratch.count("events WHERE kind = 'run'"), 1);
    reader.inquest(&[&args[..], &["--trust"]].concat()).exits(0);
}
