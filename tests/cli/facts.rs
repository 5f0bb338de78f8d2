//! Hops and comparisons, on invented firms. The `lexical` mind shares their code with the models.

use crate::common::*;
use serde_json::{Value, json};

fn firms() -> Scratch {
    let titled = |title: &str, text: &str| json!({ "_id": title, "title": title, "text": text });
    Scratch::with(&[
        titled("Norvik", "Norvik was founded by Ada Holt. Norvik was founded on 3 May 1961."),
        titled("Alder", "Alder was founded by Jon Marn. Alder was founded on 9 June 1961."),
        titled("Birch", "Birch makes kettles. Birch was founded in 1961."),
        titled("Ada Holt", "Ada Holt was born in Ostmere on 2 April 1930."),
        titled("Jon Marn", "Jon Marn was born in Westerholt on 7 July 1921."),
    ])
}

fn cited(result: &Value) -> Vec<&str> {
    let quote = |id: &Value| list(&result["claims"]).iter().find(|it| it["id"] == *id).unwrap();
    list(&result["answer"]["claims"]).iter().map(|id| text(&quote(id)["quote"])).collect()
}

#[test]
fn a_described_subject_is_answered_in_two_steps_and_cites_both() {
    let scratch = firms();
    let result = scratch.ask("Where was the founder of Norvik born?", &[]).exits(0).json();
    assert_eq!(result["answer"]["text"], "Ostmere");
    assert_eq!(result["subquestions"][1]["text"], "Where was Ada Holt born?");
    assert_eq!(
        cited(&result),
        ["Norvik was founded by Ada Holt.", "Ada Holt was born in Ostmere on 2 April 1930."]
    );
    scratch.assert_sound();
}

#[test]
fn dates_are_compared_in_code_whichever_way_the_question_runs() {
    for (question, winner) in [
        ("Which was founded first, Alder or Norvik?", "Norvik"),
        ("Which was founded later, Alder or Norvik?", "Alder"),
        ("Who is older, Ada Holt or Jon Marn?", "Jon Marn"),
        ("Which firm has the founder who was born later, Norvik or Alder?", "Norvik"),
    ] {
        let result = firms().ask(question, &[]).exits(0).json();
        assert_eq!(result["answer"]["text"], winner, "{question}");
        assert_eq!(list(&result["answer"]["items"]).len(), 2);
    }
}

#[test]
fn a_comparison_with_a_missing_or_too_vague_side_has_no_answer() {
    let result = firms().ask("Which was founded first, Norvik or Tessary?", &[]).exits(1).json();
    assert_eq!(result["answer"], Value::Null);
    assert_has(text(&result["missing"]), "Tessary");
    let result = firms().ask("Which was founded first, Norvik or Birch?", &[]).exits(1).json();
    assert_has(text(&result["missing"]), "too close");
}

#[test]
fn a_sure_fact_stops_the_search_after_one_round() {
    let settings = ["stop.answered.confidence=0.5", "search.leads=0"];
    let result = firms().ask("Where was Ada Holt born?", &settings).exits(0).json();
    assert_eq!(
        result["stop"],
        json!({
            "rule": "answered", "round": 1, "reason": result["stop"]["reason"], "recall": null,
        })
    );
    let result = firms().ask("Where was Ada Holt born?", &["stop.answered.confidence=1"]).json();
    assert!(result["stop"]["round"].as_u64() > Some(1), "{}", result["stop"]);
}
