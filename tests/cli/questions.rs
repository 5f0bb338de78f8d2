//! Questions as people type them, and follow-ups. Every record here is invented.

use crate::common::searching::source_args;
use crate::common::server::{Answer, Server};
use crate::common::*;
use crate::harness::*;
use serde_json::{Value, json};

fn records(texts: &[(&str, &str)]) -> Scratch {
    let record = |(id, text): &(&str, &str)| json!({ "id": id, "title": "", "text": text });
    Scratch::with(&Vec::from_iter(texts.iter().map(record)))
}

fn clinic() -> Scratch {
    records(&[
        (
            "both",
            "We gave vitamin A supplementation to prevent marsh lung fever (MLF) in children.",
        ),
        ("short", "In Tarn, vitamin A supplementation prevented MLF in children."),
        ("long", "With vitamin A supplementation, marsh lung fever was rarer in children."),
        ("other", "Zorvatin was given for the ileum, and zorvatin was safe. Alder Cable paid."),
    ])
}

fn firms() -> Scratch {
    records(&[
        ("n24", "Revenue of Norvik was $12 million in 2024."),
        ("n23", "In 2023 the revenue of Norvik was $9 million."),
        ("a23", "Sales were slow, and the revenue of Alder was $4 million in 2023."),
        ("founder", "Norvik was founded by Ada Holt."),
        ("holt", "Ada Holt was born in Tarnvik."),
    ])
}

/// The latest subquestion that was asked, and not added by the plan.
fn asked(scratch: &Scratch) -> Value {
    let sql = "SELECT body FROM events WHERE kind = 'subquestion' \
        AND body ->> 'role' = 'question' ORDER BY rowid DESC";
    serde_json::from_str(&scratch.one::<String>(sql)).unwrap()
}

fn first_key(scratch: &Scratch, question: &str) -> String {
    text(&scratch.ask(question, &["budget.rounds=1"]).json()["sources"][0]["keys"][0]).into()
}

const TYPED: &str = "does vit a supplementaton prevent mlf in kids";

#[test]
fn a_question_is_put_in_the_collection_s_words() {
    let scratch = clinic();
    let result = scratch.ask(TYPED, &[]).json();
    let root = asked(&scratch);
    assert_eq!(root["text"], TYPED);
    let ask = "Does vitamin A supplementation prevent MLF (marsh lung fever) in children?";
    assert_eq!(root["ask"], ask);
    assert_eq!(list(&root["question"]["rewordings"]).len(), 4);
    assert_has(text(&result["report"]), "“supplementation” for “supplementaton”");
    let found = Vec::from_iter(list(&result["sources"]).iter().map(|it| text(&it["keys"][0])));
    assert!(found.contains(&"short") && found.contains(&"long"), "{found:?}");
    scratch.assert_sound();
}

#[test]
fn a_word_or_a_name_that_is_merely_absent_is_left_alone() {
    let scratch = clinic();
    for question in ["Is zorvatin good for the ilium?", "Was Zorvatan safe?", "Who is aldur?"] {
        scratch.ask(question, &[]);
        assert_eq!(asked(&scratch)["ask"], question);
    }
}

#[test]
fn words_with_marks_and_acronyms_of_small_words_are_searched_whole() {
    let scratch = records(&[
        ("parts", "All of the R and D lines, all 5 of PM2, and all of O and Connor."),
        ("research", "The budget for R&D rose sharply after the merger of the two divisions."),
        ("dust", "Levels of PM2.5 fell sharply after the closing of the two furnaces."),
        ("person", "The plant was run by O’Connor after the merger of the two divisions."),
        ("illness", "Children with ALL were treated in one of the two new hospitals."),
    ]);
    for (word, key) in
        [("R&D", "research"), ("pm2.5", "dust"), ("O'Connor", "person"), ("ALL", "illness")]
    {
        assert_eq!(first_key(&scratch, &format!("What is known about {word}?")), key);
    }
}

fn web() -> Server {
    let reply = json!({ "query": "", "results": [], "unresponsive_engines": [] });
    Server::start(move |_| Answer::json(200, &reply))
}

fn with_web(scratch: &Scratch, question: &str, web: &Server) {
    let mut command = scratch.command(&run_args(question, "corpus", &[]));
    command.args(source_args(&[("searxng", web)], &[])).output().unwrap();
}

fn heard(web: &Server) -> String {
    format!("{:?}", web.requests()).to_lowercase()
}

#[test]
fn an_outside_service_gets_the_words_as_typed() {
    let (scratch, web) = (clinic(), web());
    with_web(&scratch, TYPED, &web);
    let heard = heard(&web);
    assert!(heard.contains("supplementaton") && heard.contains("mlf"), "{heard}");
    for word in ["marsh", "lung", "fever", "vitamin", "supplementation"] {
        assert!(!heard.contains(word), "{word} in {heard}");
    }
}

#[test]
fn a_private_answer_that_a_follow_up_refers_to_stays_in() {
    let (scratch, web) = (firms(), web());
    with_web(&scratch, "Who founded Norvik?", &web);
    scratch.inquest(&["ask", "where was she born?"]);
    assert_eq!(asked(&scratch)["ask"], "Where was Ada Holt born?");
    scratch.inquest(&["ask", "when did she retire?"]);
    assert_eq!(asked(&scratch)["ask"], "When did Ada Holt retire?");
    let heard = heard(&web);
    assert!(heard.contains("norvik") && !heard.contains("holt"), "{heard}");
}

#[test]
fn follow_ups_go_on_from_the_latest_run_or_from_the_one_named() {
    let scratch = firms();
    let first = scratch.ask("What was the revenue of Norvik in 2024?", &[]).exits(0).json();
    let ask = |args: &[&str]| scratch.inquest(&[&["ask", "--json"], args].concat());
    assert_eq!(ask(&["and in 2023?"]).exits(0).json()["answer"]["value"], 9e6);
    let third = ask(&["what about Alder"]).exits(0).json();
    assert_eq!(third["answer"]["value"], 4e6);
    assert_has(text(&third["report"]), "What was the revenue of Alder in 2023?");
    scratch.assert_sound();
    ask(&["what about Alder?", "--run", text(&first["run"])]).exits(1);
    assert_eq!(asked(&scratch)["ask"], "What was the revenue of Alder in 2024?");
    ask(&["Who founded Norvik?"]);
    assert_eq!(asked(&scratch)["question"]["rewordings"], Value::Null);
}

#[test]
fn an_added_question_is_resolved_and_spelled_like_a_follow_up() {
    let scratch = firms();
    scratch.ask("What was the revenue of Norvik in 2024?", &[]).exits(0);
    scratch.inquest(&["steer", "--add", "what was its revenue in 2023"]).exits(0);
    let added = asked(&scratch);
    assert_eq!(added["text"], "what was its revenue in 2023");
    assert_eq!(added["question"]["rewordings"][0]["read_as"], "What was Norvik's revenue in 2023?");
    scratch.inquest(&["steer", "--add", "when was it fuonded"]).exits(0);
    assert_eq!(asked(&scratch)["ask"], "When was Norvik founded?");
}

#[test]
fn a_follow_up_opens_nothing_that_only_a_stranger_named() {
    let mut scratch = firms();
    assert_has(&scratch.inquest(&["ask", "and in 2023?"]).exits(2).err, "inquest run");
    scratch.ask("What was the revenue of Norvik in 2024?", &[]).exits(0);
    scratch.set("XDG_DATA_HOME", scratch.path("other data"));
    scratch.set("INQUEST_CACHE", scratch.path("other cache"));
    assert_has(&scratch.inquest(&["ask", "and in 2023?"]).exits(2).err, "--trust");
    scratch.inquest(&["ask", "and in 2023?", "--trust"]).exits(0);
}
