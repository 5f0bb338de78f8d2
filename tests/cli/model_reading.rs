//! A language model as the reader of questions, studies and cells. Every record here is invented.

use crate::common::model::{Model, Prompt};
use crate::common::*;
use serde_json::{Value, json};

const PREVENTS: &str = "Does zorvatin prevent chest infections in children?";
const AIM: &str = "We asked whether Kelvex prevents chest infections in children.";
const NULL: &str =
    "Febrile cough was as common with Kelvex as with placebo (RR 1.02, 95% CI 0.95 to 1.10).";
const FEWER: &str =
    "Chest infections were lower with zorvatin than with placebo (RR 0.55, 95% CI 0.31 to 0.98).";

/// The large trial names the drug by its brand, and the outcome by its symptoms.
fn trials() -> Scratch {
    let large = format!(
        "OBJECTIVE: {AIM} METHODS: We randomised 9,400 children to Kelvex, a brand of zorvatin, or \
         placebo. The Tarnvik Trust paid for the work. RESULTS: {NULL}"
    );
    let small =
        format!("METHODS: We randomised 46 children to zorvatin or placebo. RESULTS: {FEWER}");
    Scratch::with(&[
        json!({ "_id": "large", "title": "Kelvex in children: a randomised trial (invented)", "text": large }),
        json!({ "_id": "small", "title": "Zorvatin and chest infections in children: a randomised trial (invented)", "text": small }),
    ])
}

fn result(changes: &Value) -> Value {
    let mut result = json!({
        "quotes": [NULL], "intervention": "Kelvex", "comparator": "placebo", "outcome": "febrile cough",
        "estimate": "1.02", "direction": "no_difference", "favours": "neither",
    });
    changes.as_object().unwrap().iter().for_each(|(name, value)| result[name] = value.clone());
    result
}

fn paper(prompt: &Prompt, words: &str) -> Value {
    let papers = prompt.part("Papers");
    papers
        .iter()
        .find(|it| text(&it["text"]).contains(words))
        .map_or(json!(""), |it| it["id"].clone())
}

/// A model that gives this result for the paper with these words.
fn reader(words: &'static str, changes: Value) -> Model {
    Model::start(move |prompt| {
        let study = || json!({ "id": paper(prompt, words), "result": result(&changes) });
        (prompt.task == "studies").then(|| prompt.reply(&json!({ "studies": [study()] })))
    })
}

fn weighed(result: &Value) -> Vec<(&str, &Value)> {
    let studies = list(&result["answer"]["synthesis"]["studies"]);
    studies.iter().map(|it| (key_of(result, it), &it["effect"])).collect()
}

#[test]
fn a_trial_in_other_words_is_weighed_and_read_only_once() {
    let scratch = trials();
    let local = scratch.ask(PREVENTS, &[]).json();
    assert!(weighed(&local).iter().all(|it| it.0 == "small"), "{local}");

    let model = reader("Kelvex", json!({}));
    let result = scratch.with_model(&model, PREVENTS, "corpus", &[]).exits(0).json();
    assert_eq!((text(&result["answer"]["text"]), weighed(&result)[0].0), ("no", "large"));
    assert_has(text(&result["report"]), "RR 1.02 (0.95 to 1.10)");

    scratch.inquest(&["steer", "--add", "Who paid for the trial of Kelvex?"]).exits(0);
    let resumed = scratch.inquest(&["resume", "--json"]).json();
    assert_eq!(weighed(&resumed), weighed(&result));
    assert_eq!(model.asked("studies").len(), 1);
    scratch.assert_sound();
}

#[test]
fn a_lie_about_a_study_changes_nothing() {
    let scratch = trials();
    let local = scratch.ask(PREVENTS, &[]).json();
    let of_small = |intervention, comparator, reversed| {
        json!({
            "quotes": [FEWER], "intervention": intervention, "comparator": comparator,
            "outcome": "chest infections", "estimate": "0.55", "estimate_is_of_comparator": reversed,
            "direction": "higher",
        })
    };
    for (words, lie, reason) in [
        (
            "Kelvex",
            json!({ "quotes": ["Kelvex halved febrile cough in all children."] }),
            "is not in it",
        ),
        ("Kelvex", json!({ "quotes": [AIM], "estimate": "" }), "aim or background"),
        ("Kelvex", json!({ "estimate": "0.42" }), "lacks the figure"),
        ("Kelvex", json!({ "direction": "lower" }), "denies"),
        ("Kelvex", json!({ "direction": "lower", "estimate": "" }), "denies"),
        ("Kelvex", json!({ "outcome": "deafness" }), "does not name the outcome"),
        ("Kelvex", json!({ "intervention": "moonshine" }), "does not name"),
        (
            "46 children",
            json!({ "quotes": [FEWER], "intervention": "zorvatin", "outcome": "chest infections", "estimate": "0.55", "direction": "lower", "favours": "comparator" }),
            "local reader firmly",
        ),
        ("46 children", of_small("zorvatin", "placebo", false), "point away"),
        ("46 children", of_small("zorvatin", "placebo", true), "firmly"),
        ("46 children", of_small("placebo", "zorvatin", true), "swapped"),
    ] {
        let result =
            scratch.with_model(&reader(words, lie.clone()), PREVENTS, "corpus", &[]).json();
        assert_eq!(weighed(&result), weighed(&local), "{lie}");
        let run = text(&result["run"]);
        let reasons: Vec<String> =
            scratch.column(&format!("SELECT reason FROM rejections WHERE run = '{run}'"));
        assert_has(&reasons.join("\n"), reason);
    }
    let hides = Model::start(|prompt| {
        let left_out =
            || json!([{ "id": paper(prompt, "46 children"), "reason": "other_outcome" }]);
        (prompt.task == "studies").then(|| prompt.reply(&json!({ "left_out": left_out() })))
    });
    assert_eq!(
        weighed(&scratch.with_model(&hides, PREVENTS, "corpus", &[]).json()),
        weighed(&local)
    );
}

#[test]
fn the_lead_may_sort_the_words_of_a_question_and_add_none() {
    let scratch = trials();
    let ask = |question, intervention: &'static str, yes_if: &'static str| {
        let model = Model::start(move |prompt| {
            let understood = json!([{
                "id": "q1", "asks": "effect", "intervention": intervention,
                "outcome": "chest infections", "yes_if": yes_if, "synonyms": ["Kelvex", "febrile cough"],
            }]);
            (prompt.task == "plan").then(|| prompt.reply(&json!({ "understood": understood })))
        });
        scratch.with_model(&model, question, "corpus", &[]).json()
    };
    let loose =
        "Chest infections all winter, and a neighbour swears by zorvatin. Any truth in that?";
    let result = ask(loose, "zorvatin", "lowers");
    assert_eq!(result["answer"]["text"], "yes");
    assert_has(text(&result["report"]), "Understood by the model as: zorvatin");
    assert!(scratch.count("queries WHERE text LIKE 'Kelvex febrile cough%'") > 0);
    assert!(!ask(loose, "moonshine", "lowers").to_string().contains("moonshine"));
    assert_eq!(ask(PREVENTS, "zorvatin", "raises")["answer"]["text"], "yes");
}

fn table(scratch: &Scratch, more: &[&str]) -> Value {
    let mut args = vec!["table", "--corpus", "corpus", "--mind", "lexical", "--json"];
    args.extend(["N", "Who funded it?", "effect"].iter().flat_map(|it| ["--ask", it]));
    scratch.inquest(&[&args, more].concat()).json()
}

fn large_row(result: &Value) -> Vec<&Value> {
    let rows = list(&result["grid"]["rows"]);
    let row = rows.iter().find(|it| key_of(result, it) == "large").unwrap();
    list(&row["cells"]).iter().map(|it| &it["text"]).collect()
}

fn filler(size: &'static str, funder: &'static str, changes: Value) -> Model {
    Model::start(move |prompt| {
        let rows = prompt.part("Rows");
        let row = rows.iter().find(|it| it.to_string().contains("Kelvex"))?;
        let id = |at: usize| &row["cells"][at]["id"];
        Some(prompt.reply(&json!({
            "cells": [
                { "id": id(0), "quotes": ["We randomised 9,400 children"], "value": size },
                { "id": id(1), "quotes": ["Trust paid for the work"], "value": funder },
            ],
            "effects": [{ "id": id(2), "result": result(&changes) }],
        })))
    })
}

#[test]
fn a_model_fills_a_grid_in_one_call_and_a_lying_one_changes_nothing() {
    let scratch = trials();
    let local = table(&scratch, &[]);
    assert!(large_row(&local)[1].is_null());

    let model = filler("9400 children", "the tarnvik trust", json!({}));
    let filled = table(&scratch, &model.args());
    let effect = "febrile cough — no difference: RR 1.02 (0.95 to 1.10)";
    assert_eq!(large_row(&filled), ["9,400 children", "The Tarnvik Trust", effect]);
    assert_eq!(large_row(&scratch.inquest(&["resume", "--json"]).json()), large_row(&filled));
    assert_eq!(model.prompts().len(), 1);
    scratch.assert_sound();

    let liar = filler("940 children", "Norvik Pharma", json!({ "direction": "lower" }));
    assert_eq!(large_row(&table(&scratch, &liar.args())), large_row(&local));
    assert_eq!(
        scratch.count("rejections WHERE reason LIKE 'does not%' OR reason LIKE '%denies%'"),
        3
    );
}

#[test]
fn a_cell_keeps_the_scale_of_its_source_and_a_yes_needs_its_quote() {
    let text = "The Tarnvik Trust put $4.2 million into the study. The nurses were not blinded.";
    let scratch =
        Scratch::with(&[json!({ "_id": "large", "title": "Kelvex (invented)", "text": text })]);
    let model = Model::start(|prompt| {
        Some(prompt.reply(&json!({ "cells": [
            { "id": "q2", "quotes": ["Trust put $4.2 million into"], "value": "$4.2" },
            { "id": "q3", "quotes": ["The nurses were not blinded."], "value": "yes" },
        ] })))
    });
    let asks = ["--ask", "How much did it cost?", "--ask", "Were the nurses blinded?"];
    let args = ["table", "--corpus", "corpus", "--mind", "lexical", "--json"];
    let result = scratch.inquest(&[&args[..], &asks, &model.args()].concat()).json();
    assert_eq!(large_row(&result)[0], "$4.2 million");
    assert_ne!(large_row(&result)[1], "yes");
    assert_eq!(scratch.count("rejections WHERE reason LIKE 'does not give%yes%'"), 1);
}

#[test]
fn a_survey_has_the_model_s_reading() {
    let scratch = trials();
    let model = reader("Kelvex", json!({}));
    let result = scratch
        .with_model(&model, "zorvatin in children", "corpus", &["--policy", "literature"])
        .json();
    let papers = list(&result["answer"]["survey"]["papers"]);
    let large = papers.iter().find(|it| key_of(&result, it) == "large").unwrap();
    assert_eq!(large["effect"]["outcome"], "febrile cough");
    assert_eq!(model.asked("studies").len(), 1);
}

#[test]
fn a_column_about_an_effect_is_read_for_all_rows_at_once() {
    let (scratch, model) = (trials(), reader("Kelvex", json!({})));
    let args = ["table", "--corpus", "corpus", "--mind", "lexical", "--json", "--ask", PREVENTS];
    let result = scratch.inquest(&[&args[..], &model.args()].concat()).json();
    assert_eq!(large_row(&result), ["no"]);
    assert_eq!(model.prompts().len(), 1);
}

#[test]
fn a_grid_says_when_the_budget_ran_out_and_resume_reads_the_rest() {
    let (scratch, model) = (trials(), filler("9400", "Tarnvik Trust", json!({})));
    let short = table(
        &scratch,
        &[&model.args()[..], &["--set", "budget.tokens=500", "--set", "llm.context_tokens=16000"]]
            .concat(),
    );
    assert_has(text(&short["report"]), "6 cells unread by the language model");
    assert!(model.prompts().is_empty() && large_row(&short)[1].is_null());
    let resumed = scratch.inquest(&["resume", "--json", "--set", "budget.tokens=100000"]).json();
    assert_eq!(large_row(&resumed)[1], "Tarnvik Trust");
}
