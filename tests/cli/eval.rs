//! Scoring on a labelled set.

use crate::common::*;
use crate::corpora::record;
use serde_json::{Value, json};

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
