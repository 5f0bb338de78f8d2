//! An analyst's sentences about invented quotes, each with a wrong twin, from `analyst.txt`.

use super::{Scratch, list};
use serde_json::{Value, json};

const QUESTION: &str = "Should Tarnwick enter the smart lock or cold storage software market?";

/// How many pairs there are, the faithful sentences refused, and the wrong twins kept.
pub fn misjudged_twins(scratch: &Scratch, mind: &str) -> (usize, Vec<String>, Vec<String>) {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/common/analyst.txt");
    let table = std::fs::read_to_string(path).unwrap();
    let quotes = table.lines().filter_map(|line| line.strip_prefix("> "));
    let claim = |quote: &str| json!({ "quote": quote, "meta": { "key": quote, "title": "" } });
    let ids = scratch.run_with_claims(QUESTION, &quotes.map(claim).collect::<Vec<_>>());
    let mut lines = Vec::new();
    for (head, twins) in table.lines().filter_map(|line| line.split_once(" | ")) {
        let (kind, cited) = head.split_once(' ').unwrap();
        let cited: Vec<_> =
            cited.split(',').map(|it| &ids[it.parse::<usize>().unwrap() - 1]).collect();
        lines.extend(
            twins.split(" | ").map(|it| json!({ "kind": kind, "claims": cited, "text": it })),
        );
    }
    let result = scratch.check(mind, &lines).json();
    assert_eq!(result["entailed"], mind == "local");
    let wrong = |twin: usize| {
        let judged = lines.iter().zip(list(&result["sentences"])).skip(twin).step_by(2);
        let show = |(line, it): (&Value, &Value)| format!("{}: {}", line["text"], it["reason"]);
        judged.filter(|(_, it)| it["kept"] == (twin == 1)).map(show).collect::<Vec<_>>()
    };
    (lines.len() / 2, wrong(0), wrong(1))
}
