//! Small fixed samples of the half that the weights were not fitted on. Each limit lies a
//! little under what was measured, so that a real drop fails.

use crate::{NO_STANCE, data, online};
use serde_json::Value;

fn eval(set: &str, extra: &[&str]) -> (Value, String) {
    let set = data(set);
    let ran = online().inquest(&[&["eval", &set, "--json"], extra].concat()).exits(0);
    let summary = ran.json()["summary"].clone();
    assert!(!ran.err.contains("No model could be loaded"), "{}", ran.err);
    (summary, ran.err)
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
fn quality_holds_on_a_fixed_sample() {
    let sample = ["--half", "test", "--sample", "20"];
    assert_reaches(&eval("2wiki", &sample).0, "recall_at_5", 0.92);
    assert_reaches(&eval("hotpotqa", &sample).0, "recall_at_5", 0.87);

    let questions = data("earnings-questions.jsonl");
    assert_reaches(&eval("earnings-calls", &["--queries", &questions]).0, "answered_right", 0.89);

    let claims = [&sample[..], &["--policy", "claim"]].concat();
    let elsewhere = data("2wiki/corpus.jsonl");
    let (off_topic, _) = eval("scifact", &[&claims[..], &["--corpus", &elsewhere]].concat());
    assert_reaches(&off_topic, "no_direct_evidence", 1.0);
    let (stance, told) = eval("scifact", &claims);
    if !told.contains(NO_STANCE) {
        assert_reaches(&stance, "stance_f1", 0.4);
    }
}
