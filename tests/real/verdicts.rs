//! Yes and no, as the models read them. Every record that is written here is invented.

use crate::common::*;
use crate::{data, investigate, with_entailment};
use serde_json::{Value, json};

fn ask(question: &str) -> Value {
    let scratch = with_entailment();
    let records = [
        ("Norvik Ferries", "Norvik Ferries is a shipping line. It is headquartered in Ostmere."),
        (
            "Zorvatin for knee pain",
            "BACKGROUND: Zorvatin is widely thought to reduce knee pain. METHODS: We randomised 90 \
             adults. RESULTS: Scores fell by 2 points in each arm. CONCLUSIONS: Knee pain was \
             similar with zorvatin and with placebo.",
        ),
        (
            "Keyhole repair of the wrist",
            "PURPOSE: To assess keyhole repair of wrist ligaments. RESULTS: All 31 repairs were \
             completed. CONCLUSIONS: Keyhole repair of wrist ligaments is feasible and safe.",
        ),
    ];
    let lines = records.map(|(title, text)| json!({ "_id": title, "title": title, "text": text }));
    let lines = lines.map(|it| it.to_string()).join("\n");
    std::fs::write(scratch.path("records.jsonl"), lines).unwrap();
    investigate(&scratch, question, "records.jsonl").1
}

#[test]
#[ignore = "needs the models"]
fn a_verdict_rests_on_the_sentence_that_decides_it() {
    for (question, verdict, words) in [
        ("Keyhole repair of wrist ligaments: is it possible?", "yes", "feasible"),
        ("does zorvatin reduce knee pain", "no", "similar"),
        ("Norvik Ferries is a shipping line.", "yes", "shipping line"),
        ("Is Norvik Ferries based in Tarnvik?", "no", "Ostmere"),
    ] {
        let result = ask(question);
        assert_eq!(result["answer"]["text"], verdict, "{}", text(&result["report"]));
        let sides = if verdict == "yes" {
            ["support", "contradiction"]
        } else {
            ["contradiction", "support"]
        };
        let [own, other] = sides.map(|stance| claims(&result, stance));
        assert_eq!(result["answer"]["claims"][0], own[0]["id"]);
        assert_has(text(&own[0]["quote"]), words);
        assert!(other.is_empty(), "{question}: {other:?}");
    }
}

#[test]
#[ignore = "needs the models"]
fn a_claim_is_tested_on_findings_and_not_on_background() {
    let scratch = with_entailment();
    let paper = "Zorvatin reduces knee pain, and is widely prescribed. Ninety adults were randomly \
        assigned to zorvatin or placebo. Scores fell by 2 points in each arm (p = 0.9). Zorvatin \
        did not significantly reduce knee pain.";
    let record = json!({ "_id": "trial", "title": "Zorvatin for knee pain", "text": paper });
    std::fs::write(scratch.path("records.jsonl"), record.to_string()).unwrap();
    let claim = "Zorvatin reduces knee pain.";
    let flags = ["run", claim, "--corpus", "records.jsonl", "--policy", "claim", "--json"];
    let result = scratch.inquest(&flags).json();
    assert!(claims(&result, "support").is_empty(), "{}", text(&result["report"]));
    assert_has(text(&claims(&result, "contradiction")[0]["quote"]), "did not significantly");
}

#[test]
#[ignore = "needs the models"]
fn what_no_source_says_is_not_a_no() {
    let result = ask("Is Norvik Ferries profitable?");
    assert_eq!(result["answer"], Value::Null, "{}", text(&result["report"]));
    assert_has(text(&result["missing"]), "profitable");
    assert!(list(&result["claims"]).iter().all(|claim| claim["stance"] == "nearby"));
}

#[test]
#[ignore = "needs the models and the labelled sets"]
fn a_passing_remark_among_many_studies_makes_no_denial() {
    let question = "Does vitamin A supplementation reduce deaths in young children?";
    let (_, result) =
        investigate(&with_entailment(), question, &data("reviews/vitamin-a/corpus.jsonl"));
    assert_ne!(result["answer"]["text"], "no", "{}", text(&result["report"]));
}
