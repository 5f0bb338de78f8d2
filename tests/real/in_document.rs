//! The readers on one invented paper, where a nearby sentence offers a wrong answer to each question.

use crate::common::*;
use crate::{investigate, online};

const PAPER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/trial/kelp-trial.html");

#[test]
#[ignore = "needs the models"]
fn questions_of_one_paper_are_answered_from_its_prose() {
    let scratch = online();
    let ask = |question| investigate(&scratch, question, PAPER).1;
    for (question, value) in [
        ("How many were randomized?", 212.0),
        ("How long was follow-up?", 26.0),
        ("How many in the placebo group had nausea?", 4.0),
    ] {
        assert_eq!(ask(question)["answer"]["value"].as_f64(), Some(value), "{question}");
    }
    assert_has(text(&ask("Who funded the trial?")["answer"]["text"]), "Tarn Valley Foundation");
    let result = ask("How many rowers had a fracture?");
    assert!(result["answer"].is_null(), "{}", result["answer"]);
    assert_has(text(&result["report"]), "Nothing in the paper mentions “fracture”");
}
