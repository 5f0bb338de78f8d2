//! Answers that weigh studies. Every record here is invented.

use crate::common::*;
use serde_json::{Value, json};

const PREVENTS: &str = "Does zorvatin prevent chest infections in children?";

fn paper(id: &str, year: &str, title: &str, text: &str) -> Value {
    json!({ "_id": id, "date": year, "title": format!("{title} (invented)"), "text": text })
}

fn review() -> Value {
    paper(
        "review",
        "2021",
        "Zorvatin for chest infections in children: a meta-analysis",
        "BACKGROUND: Zorvatin is thought to prevent chest infections in children. METHODS: We \
         pooled 14 trials with 31,200 children. RESULTS: Zorvatin had no effect on chest \
         infections compared with placebo (RR 1.02, 95% CI 0.95 to 1.10).",
    )
}

fn trial(id: &str, year: &str, children: u32, note: &str) -> Value {
    let text = format!(
        "METHODS: We randomised {children} children to zorvatin or placebo. {note} RESULTS: Chest \
         infections were lower with zorvatin than with placebo (RR 0.55, 95% CI 0.31 to 0.98)."
    );
    paper(id, year, &format!("Zorvatin and chest infections in {id}: a randomised trial"), &text)
}

fn studies(result: &Value) -> &[Value] {
    list(&result["answer"]["synthesis"]["studies"])
}

fn reasons(result: &Value) -> Vec<(&str, &str)> {
    let left_out = list(&result["answer"]["synthesis"]["left_out"]);
    left_out.iter().map(|it| (key_of(result, it), text(&it["reason"]))).collect()
}

#[test]
fn a_meta_analysis_outweighs_the_trials_before_it_and_opposite_questions_agree() {
    let scratch = Scratch::with(&[review(), trial("Ostmere", "2009", 86, "")]);
    let result = scratch.ask(PREVENTS, &[]).exits(0).json();
    assert_eq!(result["answer"]["text"], "no");
    let [first, second] = studies(&result) else { panic!("{result}") };
    assert_eq!((key_of(&result, first), &second["within"]), ("review", &first["source"]));
    assert_eq!(quoted(&result, "support"), ["Ostmere"], "its background supports nothing");
    let increases = scratch.ask(&PREVENTS.replace("prevent", "increase"), &[]).json();
    assert_eq!(increases["answer"]["text"], "no");
    scratch.assert_sound();

    let later = Scratch::with(&[review(), trial("Ostmere", "2024", 86, "")]);
    assert_eq!(studies(&later.ask(PREVENTS, &[]).json())[1]["within"], Value::Null);
}

#[test]
fn the_direction_follows_the_order_of_the_arms() {
    let scratch = Scratch::with(&[trial("Ostmere", "2009", 860, "")]);
    for (question, answer) in [
        ("zorvatin vs placebo: chest infections?", "lower"),
        ("What happens to chest infections with placebo compared to zorvatin?", "higher"),
        (PREVENTS, "yes"),
        ("Does zorvatin increase chest infections in children?", "no"),
    ] {
        assert_eq!(scratch.ask(question, &[]).json()["answer"]["text"], answer, "{question}");
    }
}

#[test]
fn second_reports_animals_and_other_outcomes_are_left_out() {
    let scratch = Scratch::with(&[
        trial("Ostmere", "2009", 860, "Winter visits were made at home by nurses (NCT01234567)."),
        trial("Tarnvik", "2011", 640, "This follows the island cohort into school (NCT01234567)."),
        paper(
            "mice",
            "2012",
            "Zorvatin and chest infections in mice",
            "METHODS: We gave 40 mice zorvatin or saline. RESULTS: Zorvatin increased chest \
             infections in the mice (p = 0.01).",
        ),
        paper(
            "height",
            "2013",
            "Zorvatin and growth in children: a randomised trial",
            "BACKGROUND: Zorvatin prevents chest infections. METHODS: We randomised 300 children \
             to zorvatin or placebo. RESULTS: Height was greater with zorvatin (p = 0.02).",
        ),
    ]);
    let result = scratch.ask(PREVENTS, &[]).exits(0).json();
    assert_eq!(studies(&result).len(), 1);
    let reasons = reasons(&result);
    assert!(reasons.iter().any(|it| it.1 == "second_report"), "{reasons:?}");
    assert!(reasons.contains(&("mice", "laboratory")), "{reasons:?}");
    assert!(reasons.contains(&("height", "other_outcome")), "{reasons:?}");

    let of_mice = scratch.ask("Does zorvatin increase chest infections in mice?", &[]).json();
    assert_eq!(of_mice["answer"]["text"], "yes");

    let unknown = scratch.ask("Does zorvatin prevent deafness in children?", &[]).exits(1).json();
    assert_has(text(&unknown["missing"]), "deafness");
    assert_has(text(&unknown["report"]), "Not counted");
}

#[test]
fn the_policy_sets_the_weights() {
    let scratch = Scratch::with(&[review(), trial("Ostmere", "2024", 860, "")]);
    let result = scratch.ask(PREVENTS, &["studies.design.meta_analysis=0.01"]).json();
    assert_eq!(result["answer"]["text"], "yes");
    let refused = scratch.ask(PREVENTS, &["studies.majority=0.2"]).exits(2);
    assert_has(&refused.err, "studies.majority");
}
