//! What a model writes: lists, tables, and what becomes of a refused finding.

use crate::common::model::*;
use crate::common::*;
use serde_json::{Value, json};

const BEDS: &str = "Does mulch reduce weeds in garden beds?";
const BOTH: &str = "Straw mulch reduced weeds in garden beds by 12%, and bark mulch reduced weeds in garden beds by 30%.";
const TIE: &str = "Gravel mulch did not reduce weeds in garden beds.";
const ASIDE: &str = "The garden shop sells mulch at a discount.";

fn beds() -> Scratch {
    Scratch::with(&[
        json!({ "id": "a", "title": "Straw and bark (invented)", "text": BOTH }),
        json!({ "id": "b", "title": "Gravel (invented)", "text": TIE }),
        json!({ "id": "c", "title": "Leaves (invented)", "text": format!("Leaf mulch reduced weeds in garden beds by 7%. {ASIDE}") }),
    ])
}

/// It is honest but for what `change` does to its report.
fn writer(change: impl Fn(&Prompt, &mut Value) + Send + Sync + 'static) -> Model {
    Model::start(move |prompt| {
        (prompt.task == "write").then_some(())?;
        let mut reply = prompt.sections(|_| {
            vec![sentence(
                "fact",
                "Leaf mulch reduced weeds in garden beds by 7%.",
                &[&prompt.claim("7%").unwrap()],
            )]
        });
        change(prompt, &mut reply);
        Some(prompt.reply(&reply))
    })
}

fn table(prompt: &Prompt, cells: &[(&str, &str, &str)]) -> Value {
    let cell = |(row, column, text): &(_, _, _)| json!({ "row": row, "column": column, "text": text, "claims": [prompt.claim("30%").unwrap()] });
    let cells = Vec::from_iter(cells.iter().map(cell));
    json!([{ "section": "s1", "title": "Mulch", "rows_are": "Mulch", "cells": cells }])
}

#[test]
fn a_text_goes_with_a_source_that_it_cites_and_returns_with_it() {
    let (model, scratch) = (writer(|_, _| {}), beds());
    let first = scratch.with_model(&model, BEDS, "corpus", &[]).exits(0).json();
    assert!(!list(&first["sentences"]).is_empty());
    let overruled = || {
        scratch.inquest(&["steer", "--overrule", "c"]).exits(0);
        scratch.inquest(&["report", "--format=json"]).exits(0).json()
    };
    let without = overruled();
    assert!(list(&without["sentences"]).is_empty() && !text(&without["report"]).contains("by 7%"));
    assert_eq!(overruled()["sentences"], first["sentences"]);
}

#[test]
fn lists_and_tables_are_cited_and_reach_every_format() {
    let model = writer(|prompt, reply| {
        let cells =
            [("Straw mulch", "Weeds", "reduced by 12%"), ("Bark mulch", "Weeds", "reduced by 30%")];
        reply["tables"] = table(prompt, &cells);
        let item = json!({ "text": TIE, "claims": [prompt.claim("Gravel").unwrap()] });
        reply["lists"] = json!([{ "section": "s1", "title": "Gravel mulch", "items": [item] }]);
    });
    let scratch = beds();
    let result = scratch.with_model(&model, BEDS, "corpus", &[]).exits(0).json();
    let report = text(&result["report"]);
    assert_has(report, "| Mulch | Weeds |\n| --- | --- |\n| Straw mulch | reduced by 12% [");
    assert_has(report, &format!("**Gravel mulch**\n\n- {TIE} ["));
    let cell = &result["blocks"][1]["cells"][1];
    assert_eq!((text(&cell["row"]), text(&cell["text"])), ("Bark mulch", "reduced by 30%"));
    assert_eq!(list(&cell["claims"]).len(), 1);
    let html = scratch.inquest(&["report", "--format=html"]).exits(0).out;
    assert!(html.contains("<table") && html.contains("reduced by 30%"));
    assert_eq!(scratch.inquest(&["report", "--fresh"]).exits(0).out, report);
    let calls = |task| model.asked(task).len();
    assert_eq!(["outline", "answer", "write", "repair", "check"].map(calls), [0, 0, 1, 0, 1]);
    assert_has(&model.asked("write")[0].user, "## Recorded answers");
    scratch.assert_sound();
}

#[test]
fn a_figure_in_the_wrong_row_and_a_header_that_states_something_are_refused() {
    let model = writer(|prompt, reply| {
        let cells = [
            ("Straw mulch", "Weeds", "reduced by 30%"),
            ("Bark mulch", "Weeds", "reduced by 12%"),
            ("Straw mulch is a cure for baldness", "Weeds", "reduced by 12%"),
        ];
        reply["tables"] = table(prompt, &cells);
    });
    let scratch = beds();
    let result = scratch.with_model(&model, BEDS, "corpus", &[]).exits(0).json();
    let report = text(&result["report"]);
    assert!(list(&result["blocks"]).is_empty() && !report.contains("baldness"), "{report}");
    assert_eq!(scratch.count("rejections WHERE text LIKE '% — Weeds: reduced by %'"), 3);
    assert_eq!(report.matches(&format!("*Quote:* “{BOTH}”")).count(), 1);
}

#[test]
fn a_cell_whose_headers_fit_two_figures_is_refused() {
    let model = writer(|prompt, reply| {
        // The gate itself refuses the first, and would pass the second.
        let cells = [("Mulch", "Weeds", "reduced by 30%"), ("Garden beds", "Weeds", "30%")];
        reply["tables"] = table(prompt, &cells);
    });
    let scratch = beds();
    let result = scratch.with_model(&model, BEDS, "corpus", &[]).exits(0).json();
    assert!(list(&result["blocks"]).is_empty());
    assert_eq!(scratch.count("rejections WHERE reason LIKE '%might as well give%'"), 1);
}

#[test]
fn a_cell_takes_its_figure_from_a_list_in_order() {
    let listed =
        "Straw mulch and bark mulch reduced weeds in garden beds by 12% and 30%, respectively.";
    let scratch = Scratch::with(&[
        json!({ "id": "a", "title": "Two mulches (invented)", "text": listed }),
        json!({ "id": "c", "title": "Leaves (invented)", "text": "Leaf mulch reduced weeds in garden beds by 7%." }),
    ]);
    let model = writer(|prompt, reply| {
        let cells =
            [("Straw mulch", "Weeds", "reduced by 12%"), ("Bark mulch", "Weeds", "reduced by 30%")];
        reply["tables"] = table(prompt, &cells);
    });
    let result = scratch.with_model(&model, BEDS, "corpus", &[]).exits(0).json();
    assert_has(text(&result["report"]), "| Straw mulch | reduced by 12% [");
    assert_has(text(&result["report"]), "| Bark mulch | reduced by 30% [");
}

#[test]
fn a_refused_null_result_gives_way_to_its_quote() {
    let model = writer(|prompt, reply| {
        let said = "Gravel mulch did not reduce weeds in 55 garden beds.";
        let lie = sentence("fact", said, &[&prompt.claim("Gravel").unwrap()]);
        reply["sentences"].as_array_mut().unwrap().extend(vec![lie; 500]);
    });
    let scratch = beds();
    let result = scratch.with_model(&model, BEDS, "corpus", &[]).exits(0).json();
    let report = text(&result["report"]);
    assert_has(report, &format!("*Quote:* “{TIE}”"));
    assert_has(report, "1 gave way to its quote");
    assert!(!report.contains("55 garden"));
    assert_eq!(list(&result["sentences"]).last().unwrap()["kind"], "quote");
}

#[test]
fn a_text_of_lies_plants_no_quote_as_the_answer() {
    let model = Model::start(|prompt| {
        (prompt.task == "write").then_some(())?;
        let lie = |it: &Value| sentence("fact", "Mulch cures 99% of baldness.", &[&it["id"]]);
        Some(prompt.reply(&prompt.sections(|_| prompt.part("Quotes").iter().map(lie).collect())))
    });
    let result = beds().with_model(&model, BEDS, "corpus", &[]).exits(0).json();
    let report = text(&result["report"]);
    assert_has(report, "made of quotes, because none of the model's sentences passed");
    assert!(list(&result["sentences"]).is_empty() && !report.contains("baldness"));
    assert!(!result["answer"].to_string().contains("discount"));
}

#[test]
fn a_report_may_not_open_against_its_recorded_answer() {
    let model = writer(|prompt, reply| {
        let said = "No, mulch does not seem to reduce weeds in garden beds.";
        reply["sentences"][0] =
            sentence("interpretation", said, &[&prompt.claim("Gravel").unwrap()]);
        reply["sentences"][0]["section"] = "answer".into();
    });
    let scratch = beds();
    let result = scratch.with_model(&model, BEDS, "corpus", &[]).exits(0).json();
    assert_eq!(result["answer"]["text"], "yes");
    assert!(!text(&result["report"]).contains("does not seem"));
    assert_eq!(scratch.count("rejections WHERE reason LIKE '%recorded answer%'"), 1);
}

#[test]
fn a_small_window_splits_the_writing() {
    let model = Model::honest();
    let small = ["--set", "llm.context_tokens=4096"];
    let result = beds().with_model(&model, BEDS, "corpus", &small).exits(0).json();
    assert_has(text(&result["report"]), "## The findings");
    assert_eq!(model.asked("answer").len(), 1);
    assert!(model.prompts().iter().all(|it| it.tokens() + it.max_tokens <= 4096));
}

#[test]
fn a_repair_does_not_split_a_column_in_two() {
    let model = Model::start(|prompt| match prompt.task.as_str() {
        "write" => {
            let mut reply = prompt.honest();
            let cells = [
                ("Straw mulch", "Weeds", "reduced by 12%"),
                ("Bark mulch", "Weeds", "reduced by 99%"),
            ];
            reply["tables"] = table(prompt, &cells);
            Some(prompt.reply(&reply))
        }
        "repair" => {
            let failed = prompt.part("Sentences").into_iter().find(|it| it["row"].is_string())?;
            let repair = json!({ "id": failed["id"], "column": "Garden weeds", "text": "reduced by 30%", "claims": failed["claims"] });
            Some(prompt.reply(&json!({ "repairs": [repair] })))
        }
        _ => None,
    });
    let result = beds().with_model(&model, BEDS, "corpus", &[]).json();
    let report = text(&result["report"]);
    assert!(
        report.contains("| Bark mulch | reduced by 30%") && !report.contains("Garden weeds"),
        "{report}"
    );
}
