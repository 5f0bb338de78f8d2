//! Small fixed samples of the half that the weights were not fitted on. Each limit lies a
//! little under what was measured, so that a real drop fails.

use crate::common::Scratch;
use crate::{data, online, with_entailment};
use serde_json::Value;

const SAMPLE: [&str; 4] = ["--half", "test", "--sample", "20"];

fn eval(scratch: &Scratch, set: &str, extra: &[&str]) -> Value {
    let set = data(set);
    let ran = scratch.inquest(&[&["eval", &set, "--json"], extra].concat()).exits(0);
    ran.json()["summary"].clone()
}

#[track_caller]
fn assert_reaches(summary: &Value, measure: &str, least: f64) {
    assert!(
        summary[measure].as_f64().is_some_and(|value| value >= least),
        "{measure} fell: {summary}"
    );
}

#[test]
#[ignore = "needs the collections and the models"]
fn recall_and_answers_hold_on_a_fixed_sample() {
    assert_reaches(&eval(&online(), "2wiki", &SAMPLE), "recall_at_5", 0.92);
    assert_reaches(&eval(&online(), "hotpotqa", &SAMPLE), "recall_at_5", 0.87);
    let questions = data("earnings-questions.jsonl");
    let answers = eval(&online(), "earnings-calls", &["--queries", &questions]);
    assert_reaches(&answers, "answered_right", 0.89);
}

#[test]
#[ignore = "needs the collections and the models"]
fn stance_holds_on_a_fixed_sample() {
    let claims = [&SAMPLE[..], &["--policy", "claim"]].concat();
    assert_reaches(&eval(&with_entailment(), "scifact", &claims), "stance_f1", 0.4);
    let elsewhere = data("2wiki/corpus.jsonl");
    let off_topic = [&claims[..], &["--corpus", &elsewhere]].concat();
    assert_reaches(&eval(&with_entailment(), "scifact", &off_topic), "no_direct_evidence", 1.0);
}
