//! Scoring on a labelled set.

use crate::common::*;
use crate::corpora::*;
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// The second passage shares no word with the question, so one query cannot find it.
fn set() -> Scratch {
    let scratch = Scratch::new();
    let lines =
        |values: &[Value]| values.iter().map(|value| format!("{value}\n")).collect::<String>();
    let corpus = [
        json!({"_id": "film", "title": "Salt Harvest", "text": "Salt Harvest is a film directed by Ada Holt."}),
        json!({"_id": "person", "title": "Ada Holt", "text": "Ada Holt (1901 – 1980) painted ships."}),
        record("other", "Barn owls nest in the old mill."),
    ];
    scratch.write("set/corpus.jsonl", lines(&corpus));
    let question = json!({"_id": "1", "text": "When was the director of Salt Harvest born?"});
    scratch.write("set/queries.jsonl", lines(&[question]));
    scratch.write("set/qrels/dev.tsv", "query-id\tcorpus-id\tscore\n1\tfilm\t1\n1\tperson\t1\n");
    scratch
}

#[test]
fn the_loop_is_scored_beside_one_query_under_the_policy_given() {
    let scratch = set();
    let summary = |extra: &[&str]| {
        let args = [&["eval", "set", "--mind", "lexical", "--json"], extra].concat();
        scratch.inquest(&args).exits(0).json()["summary"].clone()
    };
    let whole = summary(&[]);
    assert_eq!((&whole["recall_at_5"], &whole["recall_at_5_bm25"]), (&json!(1.0), &json!(0.5)));
    assert_eq!(summary(&["--set", "search.leads=0"])["recall_at_5"], 0.5);
    assert!(!scratch.path("inquest.db").exists());
}

#[test]
fn a_folder_that_is_no_set_is_refused() {
    let ran = set().inquest(&["eval", "set/qrels", "--mind", "lexical"]).exits(2);
    assert_has(&ran.err, "queries.jsonl");
}

const MARSH: &str = "Tessary Networks was founded by Ida Marsh.";

/// Two corpora, and questions that come out right, wrong and declined.
fn questions() -> Scratch {
    let scratch = Scratch::new();
    let firm = record("firm", MARSH);
    scratch.write("data/firms/records.jsonl", firm.to_string());
    let lines = trials(3).into_iter().map(|it| format!("{it}\n"));
    scratch.write("data/beans/records.jsonl", String::from_iter(lines));
    let (founder, owls) = ("Who founded Tessary Networks?", "Where do barn owls nest?");
    let items = [
        ("span", founder, "firms", "span", json!(["Ms Ida Marsh", MARSH])),
        ("wrong", founder, "firms", "span", json!(["Ida Fenn"])),
        ("verdict", MULCH, "beans", "verdict", json!(["Yes"])),
        ("declined", owls, "firms", "span", json!(["the Old Mill"])),
        ("unanswerable", owls, "beans", "span", json!([])),
        ("unscored", owls, "beans", "prose", json!(["In barns, mostly."])),
    ];
    let lines = items.map(|(id, question, corpus, kind, answers)| {
        let group = corpus;
        let item = json!({ "id": id, "question": question, "corpus": corpus, "kind": kind, "answers": answers, "group": group });
        format!("{item}\n")
    });
    scratch.write("data/questions.jsonl", lines.concat());
    scratch
}

fn eval(scratch: &Scratch, more: &[&str]) -> Ran {
    scratch.inquest(&[&["eval", "data/questions.jsonl", "--mind=lexical"], more].concat())
}

fn grades(result: &Value) -> BTreeMap<&str, &str> {
    list(&result["questions"]).iter().map(|it| (text(&it["id"]), text(&it["grade"]))).collect()
}

#[test]
fn answers_are_graded_and_their_confidence_is_tabled() {
    let scratch = questions();
    let result = eval(&scratch, &["--json"]).exits(0).json();
    let wanted = [
        ("span", "right"),
        ("wrong", "wrong"),
        ("verdict", "right"),
        ("declined", "declined"),
        ("unanswerable", "right"),
    ];
    assert_eq!(grades(&result), BTreeMap::from(wanted));
    let shares = ["right", "wrong", "declined"].map(|name| result["summary"][name].clone());
    assert_eq!(shares, [0.6, 0.2, 0.2]);
    let guess = |id| &list(&result["questions"]).iter().find(|it| it["id"] == id).unwrap()["guess"];
    let wrong = text(&guess("wrong")["text"]);
    assert_has(wrong, "Ida Marsh");
    assert_eq!(guess("wrong")["right"], false);
    assert!(guess("span")["signals"].is_object() && guess("span")["model"].is_string());
    assert_eq!(guess("declined"), &Value::Null);
    let tabled = list(&result["calibration"]).iter().map(|it| it["guesses"].as_u64().unwrap());
    assert_eq!(tabled.sum::<u64>(), 3);

    let printed = eval(&scratch, &["--misses"]).exits(0).out;
    assert_has(&printed, &format!("wanted  Ida Fenn\n  guess   {wrong}, at 0."));
    assert!(!printed.contains(MULCH), "it was right:\n{printed}");
    let strict = eval(&scratch, &["--json", "--set=answer.confidence=1.0"]).exits(0).json();
    assert_eq!(grades(&strict)["wrong"], "declined");
    assert_eq!(strict["calibration"], result["calibration"], "a guess counts, given or not");
}

#[test]
fn a_group_of_questions_stays_in_one_half() {
    let scratch = questions();
    let halves = ["--half=fit", "--half=test"].map(|half| eval(&scratch, &["--json", half]).json());
    let mut ids = halves.each_ref().map(|it| Vec::from_iter(grades(it).into_keys()));
    ids.sort();
    assert_eq!(ids, [vec!["declined", "span", "wrong"], vec!["unanswerable", "verdict"]]);
    assert_eq!(grades(&eval(&scratch, &["--json", "--sample=2"]).json()).len(), 2);
}

#[test]
fn a_folders_queries_may_have_answers() {
    let scratch = questions();
    let query = json!({ "_id": "1", "text": "Who founded Tessary Networks?", "answers": ["Ida Marsh", MARSH] });
    scratch.write("set/queries.jsonl", query.to_string());
    std::fs::copy(scratch.path("data/firms/records.jsonl"), scratch.path("set/corpus.jsonl"))
        .unwrap();
    let result = scratch.inquest(&["eval", "set", "--mind=lexical", "--json"]).exits(0).json();
    assert_eq!(result["summary"]["right"], 1.0);
}

#[test]
fn a_question_that_cannot_be_scored_is_refused_with_the_reason() {
    let scratch = questions();
    for (mut item, reason) in [
        (json!({ "corpus": "beans" }), "line 1: missing field `answers`"),
        (json!({ "corpus": "beans", "answers": "yes" }), "line 1: answers"),
        (json!({ "corpus": "beans", "answers": ["yes"], "kind": "guess" }), "`verdict`"),
        (json!({ "corpus": "beans", "answers": ["3"], "kind": "amount" }), "needs a `value`"),
        (json!({ "corpus": "peas", "answers": ["yes"] }), "no corpus at data/peas"),
        (json!({ "answers": ["yes"] }), "names no corpus"),
    ] {
        item["question"] = MULCH.into();
        scratch.write("data/questions.jsonl", item.to_string());
        assert_has(&eval(&scratch, &[]).exits(2).err, reason);
    }
    let result = eval(&scratch, &["--json", "--corpus=data/beans"]).exits(0).json();
    assert_eq!(result["summary"]["right"], 1.0);
}

#[test]
fn a_date_must_have_the_same_numbers_and_an_amount_nearly_the_same_value() {
    let scratch = Scratch::new();
    let text = "Ostmere Canal opened on 4 May 1901. Ostmere Canal cost $2 million.";
    scratch.write("data/canal/records.jsonl", record("canal", text).to_string());
    let (when, cost) = ("When did Ostmere Canal open?", "How much did Ostmere Canal cost?");
    let items = [
        json!({ "id": "right date", "question": when, "answers": ["May 4, 1901"] }),
        json!({ "id": "wrong year", "question": when, "answers": ["4 May 1902"] }),
        json!({ "id": "right amount", "question": cost, "answers": ["2.001m"], "value": 2_001_000 }),
        json!({ "id": "wrong amount", "question": cost, "answers": ["2.1m"], "value": 2.1e6 }),
        json!({ "id": "right enough", "question": cost, "answers": ["2.1m"], "value": 2.1e6, "tolerance": 2e5 }),
    ];
    scratch.write("data/questions.jsonl", items.map(|it| format!("{it}\n")).concat());
    let result = eval(&scratch, &["--json", "--corpus=data/canal"]).exits(0).json();
    assert_eq!(grades(&result).len(), 5);
    for (id, grade) in grades(&result) {
        assert!(id.starts_with(grade), "{id}: {}", result["questions"]);
    }
}
