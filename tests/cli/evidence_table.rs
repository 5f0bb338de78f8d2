//! How weighed studies are shown: the table, the plot, pooling and the survey. All are invented.

use crate::common::*;
use crate::harness::*;
use serde_json::{Value, json};
use std::io::Read;

const TRIALS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/trials/zorvatin.ris");
const PREVENTS: &str = "Does zorvatin prevent chest infections in children?";
const POOL: &str = "Does zorvatin prevent chest infections in children? Pool the results.";
const TOPIC: &str = "What is known about zorvatin for chest infections?";

fn ask(question: &str, more: &[&str]) -> (Scratch, Value) {
    let scratch = Scratch::new();
    let args = [&run_args(question, TRIALS, &[])[..], more].concat();
    let result = scratch.inquest(&args).exits(0).json();
    (scratch, result)
}

#[track_caller]
fn assert_in_order(report: &str, phrases: &[&str]) {
    let mut rest = report;
    for phrase in phrases {
        let after = rest.split_once(phrase);
        rest = after.unwrap_or_else(|| panic!("`{phrase}` does not follow in:\n{report}")).1;
    }
}

fn html(scratch: &Scratch) -> String {
    scratch.inquest(&["report", "--format=html"]).exits(0).out
}

#[test]
fn a_verdict_is_followed_by_its_studies_in_every_format() {
    let (scratch, result) = ask(PREVENTS, &[]);
    let report = text(&result["report"]);
    assert_in_order(
        report,
        &[
            "Understood as: zorvatin · outcome: chest infections",
            "| Study | Design | N |",
            "| Arden 2021 [1] | meta-analysis, 14 studies | 31,200 |",
            "| no difference | RR 1.02 (0.95 to 1.10) |",
            "| lower | RR 0.55 (0.31 to 0.98) |",
            "1 second report of Brook 2018",
            "> **Arden 2021:** “",
        ],
    );
    for leftover in ["Supports:", "sources disagree", "is thought to prevent", "Pooled"] {
        assert!(!report.contains(leftover), "{leftover}:\n{report}");
    }
    let synthesis = &result["answer"]["synthesis"];
    assert_eq!(synthesis["studies"][0]["design"], "meta_analysis");
    assert_eq!(synthesis["studies"][0]["effect"]["estimate"]["high"], 1.1);
    assert!(list(&synthesis["left_out"]).iter().any(|it| it["reason"] == "second_report"));
    assert_in_order(&scratch.inquest(&["why"]).exits(0).out, &["Arden 2021", "not counted"]);

    let page = html(&scratch);
    assert_in_order(&page, &[r#"<figure class="forest">"#, "Cole 2009", "risk ratio, on a log"]);
    scratch.inquest(&["report", "-o", "a.docx"]).exits(0);
    let mut zip =
        zip::ZipArchive::new(std::fs::File::open(scratch.path("a.docx")).unwrap()).unwrap();
    let mut xml = String::new();
    zip.by_name("word/document.xml").unwrap().read_to_string(&mut xml).unwrap();
    assert_in_order(
        &xml,
        &["<w:tbl>", "Forest plot 1", "Cole 2009: 0.55 (0.31 to 0.98)", "<wpg:wgp"],
    );
    scratch.assert_sound();
}

#[test]
fn trials_are_pooled_on_request_and_without_the_review() {
    let (scratch, result) = ask(POOL, &[]);
    assert_has(text(&result["report"]), "**Pooled:** RR 0.94 (0.75 to 1.18) from 3 studies");
    let synthesis = &result["answer"]["synthesis"];
    let review = &synthesis["studies"][0]["source"];
    assert!(list(&synthesis["pooled"]["weights"]).iter().all(|it| it["source"] != *review));
    assert_in_order(&html(&scratch), &["study pooled", "<polygon", "the diamond"]);
}

fn trial(name: &str, size: u32, result: &str) -> Value {
    let text = format!(
        "METHODS: We randomly assigned {size} children to zorvatin or placebo. RESULTS: {result}"
    );
    let title = format!("An invented trial of zorvatin for chest infections in {size} children");
    json!({ "id": name, "title": title, "authors": [name], "text": text })
}

#[test]
fn unlike_measures_are_neither_pooled_nor_plotted() {
    let scratch = Scratch::with(&[
        trial("Gray", 500, "Zorvatin reduced chest infections (RR 0.60, 95% CI 0.45 to 0.80)."),
        trial(
            "Hart",
            700,
            "Chest infections were fewer with zorvatin (OR 0.50, 95% CI 0.35 to 0.71).",
        ),
    ]);
    let result = scratch.ask(POOL, &[]).exits(0).json();
    assert_has(text(&result["report"]), "**Not pooled:** No two studies give their effect in the");
    assert!(!html(&scratch).contains("<figure"));
}

#[test]
fn an_estimate_is_inverted_and_marked_if_the_arms_are_asked_the_other_way() {
    let found =
        "Zorvatin reduced chest infections compared with placebo (RR 0.50, 95% CI 0.40 to 0.625).";
    let scratch = Scratch::with(&[trial("Gray", 500, found)]);
    let question = "Does placebo increase chest infections compared with zorvatin?";
    let result = scratch.ask(question, &[]).exits(0).json();
    let report = text(&result["report"]);
    assert_in_order(
        report,
        &["higher", "RR 2.00 (1.60 to 2.50), inverted from the source's 0.50", found],
    );
    assert!(!report.contains("Weight"), "{report}");
    assert_eq!(result["answer"]["synthesis"]["studies"][0]["effect"]["inverted"], true);
}

#[test]
fn a_survey_has_syntheses_trials_harms_and_gaps_of_its_topic_alone() {
    let (scratch, result) = ask(TOPIC, &["--policy=literature"]);
    let report = text(&result["report"]);
    assert_in_order(
        report,
        &[
            "**A survey of 4 papers**",
            "## Syntheses",
            "**Arden 2021** (meta-analysis, 14 studies, N = 31,200)",
            "## Trials",
            "| Brook 2018 [2] | randomised trial | 2,410 |",
            "## Harms",
            "Vomiting",
            "## Disagreements",
            "Cole 2009",
            "## Gaps",
            "1 record is a protocol",
            "Further trials are needed",
            "1 second report of Brook 2018",
        ],
    );
    assert!(!report.contains("height"), "{report}");
    assert_eq!(list(&result["answer"]["survey"]["papers"]).len(), 4);
    scratch.assert_sound();

    scratch.write("corpus/survey.md", report);
    let indexed = scratch.inquest(&["index", "corpus"]);
    assert_has(&(indexed.out + &indexed.err), "Inquest's own output");
}

#[test]
fn a_question_of_effect_under_the_literature_policy_opens_with_the_verdict() {
    let (_, result) = ask(PREVENTS, &["--policy=literature"]);
    assert_eq!(result["answer"]["text"], "no");
    assert_in_order(text(&result["report"]), &["| Arden 2021 [1] |", "## Harms", "## Gaps"]);
}

#[test]
fn a_language_model_s_text_stands_with_the_table() {
    for question in [PREVENTS, "Zorvatin for chest infections"] {
        let (scratch, model) = (Scratch::new(), model::Model::honest());
        let ran = scratch.with_model(&model, question, TRIALS, &["--policy=literature"]);
        let result = ran.exits(0).json();
        assert!(!list(&result["sentences"]).is_empty());
        assert_has(text(&result["report"]), "| Study | Design | N |");
    }
}
