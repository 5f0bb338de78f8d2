//! The review policy, and the judges that replace a mind's. The records are invented.

mod first_look;
mod full_texts;
mod labels;
mod limits;
mod prisma;
mod screeners;

use crate::common::*;
use crate::harness::*;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

const QUESTION: &str = "Do reed beds clean harbour water?";
const RECORDS: usize = 400;
const FINDING: &str = "Planted margins lowered nitrate in the basin.";

fn belongs(number: usize) -> bool {
    number % 16 == 5
}

/// Half of the relevant records share no word with the question, and have to be learnt.
fn record(number: usize) -> Value {
    let others = ["crane", "ferry", "pilot", "tariff", "dredging", "mooring", "customs"];
    let (first, second) = (others[number % 7], others[number / 7 % 7]);
    let (title, text) = match (belongs(number), number % 32 == 5) {
        (true, is_plain) => (
            format!("{} at site {number}", if is_plain { "Reed beds" } else { "Wetland strips" }),
            format!(
                "BACKGROUND: Nitrate feeds algae. METHODS: We sampled {} for {number} days. CONCLUSIONS: {FINDING}",
                if is_plain { "harbour water to see how clean it was" } else { "the outflow" }
            ),
        ),
        _ => (
            format!("The {first} survey {number}"),
            format!(
                "The {first} records were set beside {second} records. Delays rose in year {number}."
            ),
        ),
    };
    json!({ "_id": format!("r{number}"), "title": title, "text": text, "doi": format!("10.5555/r{number}") })
}

fn collection(size: usize) -> Scratch {
    let scratch = Scratch::with(&(0..size).map(record).collect::<Vec<_>>());
    let labels: String =
        (0..size).map(|it| format!("q\tr{it}\t{}\n", u8::from(belongs(it)))).collect();
    scratch.write("labels.tsv", labels);
    scratch
}

fn args<'a>(more: &[&'a str]) -> Vec<&'a str> {
    [&run_args(QUESTION, "corpus", &[])[..], &["--policy", "review"], more].concat()
}

fn by_labels(scratch: &Scratch, more: &[&str]) -> Ran {
    scratch.inquest(&args(&[&["--judge", "labels:labels.tsv"], more].concat()))
}

fn typing(scratch: &Scratch, args: &[&str], answers: &str) -> Ran {
    let mut child = scratch.command(args).stdin(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(answers.as_bytes()).unwrap();
    child.wait_with_output().unwrap().into()
}

fn source<'a>(result: &'a Value, key: &str) -> &'a Value {
    list(&result["sources"]).iter().find(|it| it["keys"][0] == key).expect("it was judged")
}

#[test]
fn a_review_finds_all_stops_early_and_quotes_each_finding() {
    let scratch = collection(RECORDS);
    let result = by_labels(&scratch, &["--set", "stop.recall.target=0.9"]).exits(0).json();
    let flow = &result["flow"];
    assert_eq!((&flow["records"], &flow["included"]), (&json!(RECORDS), &json!(25)));
    let left = flow["unscreened"].as_u64().unwrap();
    assert!(left > 150 && left + flow["screened"].as_u64().unwrap() == 400, "{flow}");
    assert_eq!(result["stop"]["rule"], "coverage");
    assert!(result["stop"]["recall"]["low"].as_f64().unwrap() >= 0.9);
    let report = text(&result["report"]);
    assert_eq!(report.matches(FINDING).count(), 25, "{report}");
    assert_has(report, "relative to the judge, the labels file");
    assert_has(report, "5 times as likely");
    assert_has(report, "no worse than chance, recall is at least ");
    assert_has(&scratch.inquest(&["why"]).exits(0).out, "p-value of a missed target");
    scratch.inquest(&["replay"]).exits(0);
    let what_if =
        |setting| scratch.inquest(&["replay", "--json", "--set", setting]).exits(0).json();
    let round = |result: &Value| result["stop"]["round"].as_u64().unwrap();
    assert!(round(&what_if("stop.recall.target=0.6")) < round(&result));
    assert_eq!(what_if("stop.recall.odds=1")["past_record"], true);
}

#[test]
fn a_target_of_one_reads_everything_and_a_resumed_review_ends_alike() {
    let all = ["--set", "stop.recall.target=1"];
    let whole = by_labels(&collection(90), &all).exits(0).json();
    assert_eq!(whole["usage"]["read"], 90);
    assert_has(text(&whole["report"]), "Every record was screened.");
    let scratch = collection(90);
    let cut = by_labels(&scratch, &[all, ["--set", "budget.sources=12"]].concat()).exits(0).json();
    assert_has(text(&cut["report"]), "not shown to be met");
    let scratch = collection(90);
    by_labels(&scratch, &[all, ["--set", "budget.rounds=3"]].concat()).exits(0);
    let resumed = scratch.inquest(&["resume", "--json", "--set", "budget.rounds=999"]);
    assert_eq!(findings(&resumed.exits(0).json()), findings(&whole));
}

#[test]
fn known_papers_are_included_first_and_are_no_draws() {
    let scratch = collection(RECORDS);
    // Labelled irrelevant or not, they belong.
    let known = [
        "--known",
        "r0",
        "--known",
        "https://doi.org/10.5555/R21",
        "--known",
        "reed beds at site 37.",
    ];
    let result = by_labels(&scratch, &[&known[..], &["--set", "budget.rounds=1"]].concat());
    let result = result.exits(0).json();
    assert_eq!((&result["flow"]["known"], &result["flow"]["screened"]), (&json!(3), &json!(3)));
    assert_eq!(source(&result, "r0")["relevant"], true);
    assert_eq!(result["stop"]["recall"]["low"], 3.0 / 400.0);
}

#[test]
fn bad_review_input_is_refused_before_anything_is_written() {
    let scratch = collection(20);
    scratch.write("strangers.tsv", "q\tx1\t1\n");
    scratch.write("two.tsv", "a\tr5\t1\nb\tr6\t1\n");
    for (more, phrase) in [
        (["--known", "Reed bed at site 5"], "Did you mean `r5`"),
        (["--include", " "], "--include is empty"),
        (["--judge", "oracle"], "there is no judge"),
        (["--judge", "labels:absent.tsv"], "absent.tsv"),
        (["--judge", "labels:strangers.tsv"], "line 1: no record has the id `x1`"),
        (["--judge", "labels:two.tsv"], "2 queries (such as `a` on line 1, `b` on line 2)"),
    ] {
        assert_has(&scratch.inquest(&args(&more)).exits(2).err, phrase);
    }
    let plain = [&run_args(QUESTION, "corpus", &[])[..], &["--known", "r5"]].concat();
    assert_has(&scratch.inquest(&plain).exits(2).err, "--policy review");
    assert!(!scratch.path("inquest.db").exists());
}

#[test]
fn labels_judge_any_policy_by_the_query_that_was_asked() {
    let scratch = collection(60);
    scratch.write("qrels/dev.tsv", "a\tr5\t1\nb\tr37\t1\n");
    scratch.write("queries.jsonl", json!({ "_id": "b", "text": QUESTION }).to_string());
    let args = [&run_args(QUESTION, "corpus", &[])[..], &["--judge", "labels:qrels/dev.tsv"]];
    let result = scratch.inquest(&args.concat()).json();
    assert_eq!(
        (&source(&result, "r37")["relevant"], &source(&result, "r5")["relevant"]),
        (&json!(true), &json!(false))
    );
    assert!(scratch.count("judgments WHERE reason = 'has no label'") > 0);
    assert_eq!(key_of(&result, &result["claims"][0]), "r37");
}

#[test]
fn a_mind_judges_by_the_criteria_and_a_person_can_overrule_it() {
    let scratch = collection(60);
    let result = scratch.inquest(&args(&["--exclude", "site 37 or lakes"])).exits(0).json();
    assert_eq!(source(&result, "r5")["relevant"], true);
    assert_eq!(scratch.count("judgments WHERE reason LIKE 'meets the exclusion%'"), 1);
    assert_has(text(&result["report"]), "This is a first look");
    let barred = text(&source(&result, "r37")["id"]);
    scratch.inquest(&["steer", "--overrule", barred]).exits(0);
    assert_quoted(&scratch.inquest(&["resume", "--json"]).exits(0).json(), "support", "r37");
}

#[test]
fn a_person_answers_leaves_resumes_and_undoes() {
    let scratch =
        Scratch::with(&[record(5), json!({ "_id": "t", "title": "Tide tables" }), record(1)]);
    let start = args(&["--judge", "human", "--include", "field studies of reed beds"]);
    let left = typing(&scratch, &start, "u\nn too short a trial\n").exits(3);
    for phrase in
        ["Reed beds at site 5", "Include: field studies", "Judged 1 of 3", "no earlier answer"]
    {
        assert_has(&left.err, phrase);
    }
    assert_eq!(scratch.column::<String>("SELECT reason FROM judgments"), ["too short a trial"]);
    assert_has(&typing(&scratch, &["resume"], "perhaps\ny\n").exits(3).err, "not an answer");
    let done = typing(&scratch, &["resume", "--json"], "u\ny\ny\ny\n").exits(0);
    assert_has(&done.err, "You excluded this record");
    let result = done.json();
    assert_eq!(result["flow"]["included"], 3);
    assert_eq!(scratch.count("votes WHERE NOT stands"), 1);
    assert_quoted(&result, "support", "r5");
    assert_has(text(&result["report"]), "has only a title");
    scratch.inquest(&["replay"]).exits(0);
}

#[test]
fn each_answer_is_committed_and_thinking_is_not_timed() {
    let scratch = collection(2);
    let start = args(&["--judge", "human", "--set", "budget.seconds=2"]);
    let mut child = scratch.command(&start).stdin(Stdio::piped()).spawn().unwrap();
    let mut keyboard = child.stdin.take().unwrap();
    let screen = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let mut prompts = screen.filter(|line| line.starts_with("Answer y or n"));
    for answered in 0..2 {
        prompts.next().expect("a record is shown");
        assert_eq!(scratch.count("judgments"), answered);
        std::thread::sleep(std::time::Duration::from_millis(if answered == 0 { 2200 } else { 0 }));
        keyboard.write_all(b"y\n").unwrap();
    }
    let result = Ran::from(child.wait_with_output().unwrap()).exits(0).json();
    assert!(result["usage"]["seconds"].as_f64().unwrap() < 2.0);
}

#[test]
fn records_added_before_a_resume_start_the_test_afresh() {
    let scratch = collection(200);
    let first = by_labels(&scratch, &["--set", "stop.recall.target=0.8"]).exits(0).json();
    scratch.write("corpus/more.jsonl", format!("{}\n", record(200)));
    let second = scratch.inquest(&["resume", "--json"]).exits(0).json();
    assert_eq!(second["flow"]["records"], 201);
    assert!(second["usage"]["read"].as_u64() > first["usage"]["read"].as_u64());
    scratch.inquest(&["replay"]).exits(0);
}
