//! Facts that only the models can read, from invented articles.

use crate::common::text;
use crate::setup::require;
use crate::{investigate, with_entailment};
use serde_json::{Value, json};

const ARTICLES: [(&str, &str); 4] = [
    ("Salt Harvest", "Salt Harvest is a 1952 documentary directed by Ada Holt."),
    ("The Last Ferry", "The Last Ferry is a 1948 drama, the only one that Jon Marn directed."),
    ("Ada Holt", "Ada Holt (2 April 1911 – 9 May 1990) was a film-maker. She died in Ostmere."),
    ("Jon Marn", "Jon Marn (7 July 1902 – 1 March 1995) was a painter from Westerholt."),
];

#[test]
#[ignore = "needs the models"]
fn facts_are_read_hopped_compared_and_declined() {
    require("MODEL THAT READS ANSWERS", "No model could read");
    let scratch = with_entailment();
    let record = |(title, text)| json!({ "_id": title, "title": title, "text": text }).to_string();
    std::fs::write(scratch.path("articles.jsonl"), ARTICLES.map(record).join("\n")).unwrap();
    let ask = |question| investigate(&scratch, question, "articles.jsonl").1;
    for (question, wanted) in [
        ("Where did the director of Salt Harvest die?", "Ostmere"),
        (
            "Which has the director who died later, Salt Harvest or The Last Ferry?",
            "The Last Ferry",
        ),
    ] {
        let result = ask(question);
        assert_eq!(result["answer"]["text"], wanted, "{}", text(&result["report"]));
    }
    for question in ["Who is the spouse of Jon Marn?", "When did Ola Fenn die?"] {
        assert_eq!(ask(question)["answer"], Value::Null, "{question}");
    }
}
