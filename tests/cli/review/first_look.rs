//! A review that a program screens promises no recall, and settles nothing.

use super::*;
use crate::common::app::App;
use crate::common::model::Model;
use crate::mcp::Client;

#[track_caller]
fn assert_no_promise(output: &str) {
    let promises = "ecall is at least|ecall at least|% confidence|target was met|p-value|\
        Every record was screened|Included studies|>Excluded<|Records excluded|Judged not relevant|badge irrelevant| excluded.";
    for promise in promises.split('|').chain(["| Excluded"]) {
        assert!(!output.contains(promise), "`{promise}` is in:\n{output}");
    }
}

/// Everything that is rendered from the latest run.
#[track_caller]
fn assert_is_first_look(scratch: &Scratch) {
    for command in ["report --fresh", "report --format=html", "why", "export --format=appendix"] {
        let output = scratch.inquest(&Vec::from_iter(command.split(' '))).exits(0).out;
        assert_no_promise(&output);
        assert_has(&output, "This is a first look");
        assert_has(&output, "--judge human");
    }
    assert_no_promise(&scratch.inquest(&["log"]).exits(0).out);
    assert_no_promise(&scratch.inquest(&["export", "--format=ris", "--all"]).exits(0).out);
    for format in ["--format=ris", "--format=records"] {
        assert_has(&scratch.inquest(&["export", format]).exits(0).err, "excludes nothing");
    }
    assert_has(&scratch.inquest(&["review", "status"]).exits(2).err, "excludes nothing");
    let result = scratch.inquest(&["report", "--format=json"]).exits(0).json();
    assert_eq!(
        (&result["stop"]["recall"], &result["flow"]["provisional"]),
        (&Value::Null, &json!(true))
    );
    let run = text(&result["run"]);
    let app = App::serve(scratch);
    for page in ["", "/stop", "/sources"] {
        let body = app.get(&format!("/runs/{run}{page}")).body;
        assert_no_promise(&body);
        assert_has(&body, "first look");
    }
    assert_no_promise(&app.get(&format!("/runs/{run}/overview")).body);
    let mut client = Client::start(scratch, &[]);
    for tool in ["read_report", "explain_stop"] {
        let reply = client.call(tool, json!({ "run": run }));
        assert_eq!(reply["recall"], Value::Null);
        assert_no_promise(&reply.to_string());
        assert_has(&reply.to_string(), "This is a first look");
    }
    client.leave();
    scratch.inquest(&["replay"]).exits(0);
}

#[test]
fn a_mind_stops_when_it_picks_no_more_and_promises_nothing() {
    let scratch = collection(RECORDS);
    let ran = scratch.inquest(&args(&[])).exits(0);
    assert_no_promise(&ran.err);
    let result = ran.json();
    assert_has(text(&result["stop"]["reason"]), "none of the last 100");
    assert!(result["flow"]["unscreened"].as_u64() > Some(0));
    // Feedback finds the studies that share no word with the question.
    assert_eq!(source(&result, "r21")["relevant"], true);
    assert!(result["flow"]["included"].as_u64() <= Some(RECORDS as u64 / 2));
    assert_has(text(&result["report"]), "Ranked high, but passed over");
    assert_eq!(scratch.count("decisions WHERE recall_low IS NOT NULL"), 0);
    assert_is_first_look(&scratch);
}

#[test]
fn nor_does_a_language_model_that_has_read_every_record() {
    let (scratch, model) = (Scratch::new(), Model::honest());
    let question = "Does shore power reduce air pollution?";
    let ran = scratch.with_model(&model, question, HARBOUR, &["--policy", "review"]).exits(0);
    assert_no_promise(&ran.err);
    assert_is_first_look(&scratch);
}

#[test]
fn the_promise_in_an_old_ledger_is_not_repeated() {
    let scratch = Scratch::new();
    let old = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/format-1/review.db");
    scratch.write("inquest.db", std::fs::read(old).unwrap());
    assert!(scratch.count("decisions WHERE recall_low IS NOT NULL") > 0);
    assert_is_first_look(&scratch);
    let stored = scratch.inquest(&["report", "--format=json"]).exits(0).json();
    assert_has(&stored["notices"].to_string(), "Disregard its figures for recall");

    let printed = scratch.inquest(&["report"]).exits(0);
    let app = crate::common::app::App::serve(&scratch);
    let download = app.get(&format!("/runs/{}/download?format=md", text(&stored["run"]))).body;
    let correction = printed.err.lines().find(|it| it.contains("Disregard")).unwrap();
    let note = format!("\n**Correction.** {correction}\n");
    assert_has(&download, &note);
    assert_eq!(download.replacen(&note, "", 1), printed.out);
}

#[test]
fn the_command_in_the_report_starts_the_same_review_for_a_person() {
    let scratch = collection(20);
    let criterion = "the \"owner's\" $HOME; lakes";
    let result = scratch.inquest(&args(&["--exclude", criterion, "--known", "r5"])).exits(0).json();
    let command = text(&result["report"]).split('`').find(|it| it.starts_with("inquest run"));
    let words = shlex::split(command.expect("the report gives a command")).unwrap();
    let words = Vec::from_iter(words[1..].iter().map(String::as_str).chain(["--json"]));
    let screened = typing(&scratch, &words, &"n\n".repeat(19)).exits(0);
    assert_has(&screened.err, criterion);
    let result = screened.json();
    assert_eq!((text(&result["question"]), text(&result["judge"])), (QUESTION, "human"));
    assert_eq!(
        (&result["flow"]["known"], &result["flow"]["provisional"]),
        (&json!(1), &json!(false))
    );
}

#[test]
fn criteria_are_judged_from_the_study_record_and_silence_keeps_a_record() {
    let studies = [
        (
            "blind",
            "Zorvatin for migraine",
            "This randomized, double-blind study gave zorvatin to 90 adults.",
        ),
        ("silent", "Zorvatin at sea", "Zorvatin eased headache in sailors."),
        ("cohort", "Zorvatin and stroke: a cohort study", "We followed 900 adults on zorvatin."),
        ("open", "Zorvatin at night", "This non-randomised trial gave zorvatin to 40 adults."),
        (
            "young",
            "Zorvatin in children",
            "We randomly assigned 80 children to zorvatin or placebo.",
        ),
        (
            "mixed",
            "Zorvatin in adults and children",
            "We randomly assigned 70 patients to zorvatin.",
        ),
        ("cancer", "Zorvatin for cancer pain", "We randomly assigned 60 adults to zorvatin."),
        ("benign", "Zorvatin for non-cancer pain", "We randomly assigned 50 adults to zorvatin."),
        ("rats", "Zorvatin in rats", "Rats were given zorvatin."),
    ];
    let records =
        studies.map(|(id, title, text)| json!({ "_id": id, "title": title, "text": text }));
    let scratch = Scratch::with(&records);
    for (criterion, expected) in [
        ("--include=randomised controlled trial", "cohort open rats"),
        ("--exclude=non-randomised studies", "cohort open rats"),
        ("--include=RCTs or cohort studies", "rats"),
        ("--include=adults", "young"),
        ("--exclude=children", "young"),
        ("--exclude=patients with cancer", "cancer"),
        ("--exclude=children with asthma or cancer", ""),
        ("--exclude=animal studies", "rats"),
        ("--include=studies in humans", "rats"),
        ("--exclude=systematic reviews of randomised trials", ""),
        ("--exclude=not randomised or controlled trials", ""),
        ("--include=published in English", ""),
    ] {
        let args = [
            "run",
            "Does zorvatin help?",
            "--corpus=corpus",
            "--policy=review",
            "--json",
            criterion,
        ];
        let result = scratch.inquest(&args).json();
        let out =
            studies.iter().map(|it| it.0).filter(|id| source(&result, id)["relevant"] == false);
        assert_eq!(Vec::from_iter(out).join(" "), expected, "{criterion}");
    }
}
