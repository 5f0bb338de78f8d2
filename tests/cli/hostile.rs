//! Text from a source or a user stays text.

use crate::common::*;
use crate::corpora::*;
use serde_json::json;

const ESCAPES: &str = "\u{1b}[2J\u{1b}]0;title\u{7}\u{9b}31m\u{202e}";
const MARKUP: &str = "<script>alert(1)</script> ![x](https://invented.example/x) [99]";

fn hostile_run() -> (Scratch, Ran) {
    let scratch = Scratch::with(&[json!({
        "_id": "hostile",
        "title": format!("Invented {ESCAPES} {MARKUP}\n# Forged heading"),
        "publisher": MARKUP,
        "url": "javascript:alert(1)",
        "text": format!("Mulch increased bean yield {ESCAPES} on {MARKUP} every farm."),
    })]);
    let ran = scratch.ask(&format!("{MULCH}\u{1b}\u{7}\u{202e}"), &[]).exits(0);
    (scratch, ran)
}

#[test]
fn markup_in_a_source_is_inert_in_the_report() {
    let result = hostile_run().1.json();
    assert_has(text(&result["claims"][0]["quote"]), "<script>");
    let report = text(&result["report"]);
    assert_has(report, "alert(1)");
    for live in ["<script", "![x](", " [99]", "<javascript:", "](javascript:", "\n# Forged"] {
        assert!(!report.contains(live), "`{live}` is in:\n{report}");
    }
}

#[test]
fn no_command_passes_an_escape_to_the_terminal() {
    let (scratch, ran) = hostile_run();
    let commands: [&[&str]; 7] = [
        &["report"],
        &["log"],
        &["log", "--json"],
        &["why"],
        &["runs"],
        &["show", "c1"],
        &["show", "hostile"],
    ];
    let mut outputs = Vec::from(commands.map(|args| scratch.inquest(args).exits(0)));
    outputs.extend([ran, scratch.inquest(&["show", ESCAPES]).exits(2)]);
    for Ran { out, err, .. } in outputs {
        let printed = out + &err;
        assert!(!printed.contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}']), "{printed:?}");
    }
}

#[test]
fn search_syntax_and_sql_in_a_question_are_only_words() {
    let scratch = Scratch::with(&trials(3));
    for question in [
        "Does \"mulch increase (bean yield?",
        "title:mulch AND -bean^9 OR [a TO z] yield~2 * \\",
        "mulch'); DROP TABLE events; --",
    ] {
        let result = scratch.ask(question, &[]).json();
        assert_eq!(result["question"], question);
        assert_eq!(result["usage"]["failed"], 0);
        assert_eq!(result["usage"]["read"], 3, "{question}");
    }
    scratch.inquest(&["verify", "--all"]).exits(0);
}
