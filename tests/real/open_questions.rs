//! Summaries and reasons, read with the models.

use crate::common::*;
use crate::investigate;
use crate::setup::{data, online};

#[test]
#[ignore = "needs the models and the collections"]
fn the_best_triptan_is_told_by_the_meta_analysis() {
    let question = "Which triptan works best, and with what harms?";
    let (ran, result) = investigate(&online(), question, &data("reviews/triptans/corpus.jsonl"));
    ran.exits(0);
    assert_eq!(result["answer"]["kind"], "summary");
    assert_has(&result["answer"]["items"].to_string(), "highest likelihood of consistent success");
    assert_has(text(&result["report"]), "highest likelihood of consistent success");
}

#[test]
#[ignore = "needs the models"]
fn a_cause_of_a_few_words_is_a_span() {
    let scratch = online();
    let page = "# The zorvatin trial\n\nThis trial is invented. It enrolled 200 adults. \
        The trial was stopped early because of liver damage. Most adults recovered.";
    std::fs::write(scratch.path("trial.md"), page).unwrap();
    let (_, result) = investigate(&scratch, "Why was the zorvatin trial stopped?", "trial.md");
    assert_eq!(result["answer"]["kind"], "span");
    assert_has(text(&result["answer"]["text"]), "liver damage");
    let (ran, _) = investigate(&scratch, "Why was the zorvatin trial moved to Spain?", "trial.md");
    ran.exits(1);
}
