//! Replies that cannot be used as they come.

use crate::common::model::*;
use crate::common::server::Answer;
use crate::common::*;
use crate::harness::*;
use serde_json::{Value, json};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

/// The result of a run that must end well, in few calls.
#[track_caller]
fn survives(
    script: impl Fn(&Prompt) -> Option<Answer> + Send + Sync + 'static,
) -> (Scratch, Value) {
    let (scratch, model) = (Scratch::new(), Model::start(script));
    let result = scratch.with_model(&model, SHORE, HARBOUR, &[]).exits(0).json();
    assert_has(text(&result["report"]), "the results are inconsistent");
    assert!(model.prompts().len() <= 30, "{} calls", model.prompts().len());
    scratch.assert_sound();
    (scratch, result)
}

#[test]
fn wrapped_and_near_miss_replies_are_read() {
    let wrappers: [fn(String) -> String; 4] = [
        |json| format!("Here you are:\n```json\n{json}\n```\nAnything else?"),
        |json| format!("<think>Perhaps {{\"no\": 1}}.</think>{json}"),
        |json| format!("so I will answer.</think>\n{json}"),
        |json| {
            json.replace("\"support\"", "\"Supports\"")
                .replace("\"contradiction\"", "\"contradicts\"")
                .replace("\"fact\"", "\"FACT\"")
        },
    ];
    for wrap in wrappers {
        let (scratch, result) =
            survives(move |it| Some(it.says(&wrap(it.honest().to_string()), "stop")));
        assert_eq!(scratch.count("model_calls WHERE fault IS NOT NULL"), 0);
        assert_has(text(&result["report"]), "## The findings");
    }
}

#[test]
fn a_model_that_never_gives_json_leaves_a_report_of_quotes() {
    type Script = fn(&Prompt) -> Answer;
    let scripts: [(&str, Script); 6] = [
        ("malformed", |it| it.says("Shore power is a fine thing, and I am sure of it.", "stop")),
        ("empty", |it| it.says("", "stop")),
        ("cut_off", |it| it.says("{\"sear", "length")),
        ("cut_off", |it| it.says("<think>Let me see", "length")),
        ("refused", |_| {
            Answer::json(
                200,
                &json!({ "choices": [{ "message": { "content": null, "refusal": "No." } }] }),
            )
        }),
        ("too_long", |_| {
            Answer::json(
                400,
                &json!({ "error": { "code": "context_length_exceeded", "message": "too long" } }),
            )
        }),
    ];
    for (fault, script) in scripts {
        let (scratch, result) = survives(move |prompt| Some(script(prompt)));
        assert_eq!(scratch.column::<String>("SELECT DISTINCT fault FROM model_calls"), [fault]);
        assert_has(text(&result["report"]), "This report is made of quotes, because");
    }
}

#[test]
fn a_second_try_mends_prose_and_a_cut_off_text_keeps_its_whole_sentences() {
    let (_, result) = survives(|prompt| match prompt.task.as_str() {
        "write" => {
            let whole = prompt.honest().to_string();
            Some(prompt.says(&whole[..whole.len() - 30], "length"))
        }
        _ => prompt.part("Your last reply").is_empty().then(|| prompt.says("Gladly!", "stop")),
    });
    assert_has(text(&result["report"]), "## The findings");
}

#[test]
fn blank_queries_are_dropped_and_rewording_ends() {
    let turns = AtomicUsize::new(0);
    let (scratch, _) = survives(move |prompt| {
        (prompt.task == "investigate").then_some(())?;
        let fresh =
            format!("shore power pollution variant{}", turns.fetch_add(1, Ordering::SeqCst));
        let queries = ["", " \n", "the of", "pollution of air, reduced: shore power", &fresh];
        Some(prompt.acts(&queries.map(|query| action("search", "q1", query)), &[]))
    });
    assert_eq!(scratch.count("queries WHERE purpose = 'follow_up' AND outcome = 'skipped'"), 3);
    assert_eq!(scratch.count("queries WHERE purpose = 'follow_up' AND outcome <> 'skipped'"), 3);
}

#[test]
fn a_window_that_the_server_names_is_kept_to() {
    let (scratch, result) = survives(|prompt| {
        let error =
            json!({ "type": "exceed_context_size_error", "message": "too long", "n_ctx": 3000 });
        (prompt.tokens() + prompt.max_tokens > 3000)
            .then(|| Answer::json(400, &json!({ "error": error })))
    });
    assert_eq!(scratch.count("model_calls WHERE fault = 'too_long'"), 1);
    assert_has(text(&result["report"]), "## The findings");
}

fn down() -> Answer {
    Answer::json(401, &json!({ "error": { "message": "the key has lapsed" } }))
}

#[test]
fn a_server_that_fails_blocks_the_run_until_it_is_mended() {
    let is_down = Arc::new(AtomicBool::new(true));
    let seen = is_down.clone();
    let (scratch, model) =
        (Scratch::new(), Model::start(move |_| seen.load(Ordering::SeqCst).then(down)));
    let ran = scratch.with_model(&model, SHORE, HARBOUR, &[]).exits(3);
    assert_has(&ran.err, "the key has lapsed");
    assert_eq!(ran.json()["stop"]["rule"], "blocked");
    assert_has(text(&ran.json()["report"]), "“Air pollution from nitrogen dioxide fell");
    assert_eq!(model.prompts().len(), 1);
    is_down.store(false, Ordering::SeqCst);
    let report = scratch.inquest(&["resume"]).exits(0).out;
    assert_has(&report, "## The findings");
    assert!(!report.contains("lapsed"));
    scratch.assert_sound();
}

#[test]
fn when_writing_fails_the_quotes_are_reported() {
    let (_, result) = survives(|prompt| (prompt.task == "write").then(down));
    assert_has(text(&result["report"]), "made of quotes, because the model failed");
    assert_has(text(&result["report"]), "> “Air pollution from nitrogen dioxide");
}
