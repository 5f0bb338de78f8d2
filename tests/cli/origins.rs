//! Which sources count as one origin.

use crate::common::*;
use serde_json::{Value, json};
use std::collections::BTreeSet;

const QUESTION: &str = "How large was the kelp drone market in 2025?";
const WORDINGS: [&str; 4] = [
    "The kelp drone market was worth $4.1 billion in 2025.",
    "In 2025, sales in the kelp drone market came to $4.1 billion.",
    "We size the kelp drone market at $4.1 billion for 2025.",
    "Our panel shows that the kelp drone market reached $4.1 billion during 2025.",
];

/// A run over one record for each set of fields, and how many origins it found.
#[track_caller]
fn origins(fields: &[Value]) -> (usize, Scratch) {
    let record = |(at, fields): (usize, &Value)| {
        let mut record = json!({
            "_id": format!("r{at}"), "title": format!("Note {at}"),
            "text": WORDINGS[at], "date": format!("2026-02-0{}", at + 1),
        });
        record.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        record
    };
    let scratch = Scratch::with(&Vec::from_iter(fields.iter().enumerate().map(record)));
    let result = scratch.ask(QUESTION, &[]).json();
    let sources = list(&result["sources"]);
    assert_eq!(sources.len(), fields.len(), "{}", text(&result["report"]));
    (BTreeSet::from_iter(sources.iter().map(|it| text(&it["origin"]))).len(), scratch)
}

fn reasons(scratch: &Scratch) -> String {
    scratch.inquest(&["log"]).exits(0).out
}

#[test]
fn a_site_is_its_registrable_domain() {
    for (a, b, expected) in [
        ("https://news.alder.example/a", "https://www.alder.example/b", 1),
        ("https://alder.co.uk/a", "https://birch.co.uk/b", 2),
        ("https://en.wikipedia.org/wiki/Kelp", "https://de.wikipedia.org/wiki/Drohne", 1),
        ("https://web.archive.org/web/2026/https://alder.example/a", "https://alder.example/b", 1),
        ("https://archive.org/details/a", "https://archive.org/details/b", 2),
        ("https://medium.com/@ida/a", "https://medium.com/@jon/b", 2),
        ("https://medium.com/@ida/a", "https://medium.com/@ida/b", 1),
        ("https://ida.substack.com/p/a", "https://jon.substack.com/p/b", 2),
        ("https://www.prnewswire.com/a", "https://www.prnewswire.com/b", 2),
        ("https://sec.gov/Archives/edgar/data/1/a", "https://sec.gov/Archives/edgar/data/2/b", 2),
        ("https://sec.gov/Archives/edgar/data/1/a", "https://sec.gov/Archives/edgar/data/1/b", 1),
        ("https://arxiv.org/abs/2601.00001", "https://arxiv.org/abs/2601.00002", 2),
    ] {
        assert_eq!(origins(&[json!({"url": a}), json!({"url": b})]).0, expected, "{a} {b}");
    }
}

#[test]
fn a_publisher_is_one_however_it_is_spelled() {
    for (a, b, expected) in [
        ("The Harbour Gazette", "HARBOUR GAZETTE, Ltd.", 1),
        ("Tessary Networks Inc. (TSRY)", "Tessary Netwroks", 1),
        ("Norvik Research", "norvik-research.example", 1),
        ("Northern Post", "Southern Post", 2),
        ("Channel 4", "Channel 5", 2),
        ("PR Newswire", "PR Newswire", 2),
    ] {
        let (found, _) = origins(&[json!({"publisher": a}), json!({"publisher": b})]);
        assert_eq!(found, expected, "{a} {b}");
    }
}

#[test]
fn studies_of_one_publisher_stay_apart() {
    let study = |doi| json!({"doi": doi, "publisher": "Quay Press", "url": format!("https://quay.example/{doi}x")});
    assert_eq!(origins(&[study("10.5555/a"), study("10.5555/b")]).0, 2);
    let structured = |at: usize| {
        let text = format!("Methods: Survey {at} counted sales. Results: {}", WORDINGS[at]);
        json!({"publisher": "Quay Press", "text": text})
    };
    assert_eq!(origins(&[structured(0), structured(1)]).0, 2);
}

#[test]
fn short_reprints_are_one_but_like_sentences_are_not() {
    let story = format!("{} Makers are short of motors.", WORDINGS[0]);
    let (found, scratch) = origins(&[
        json!({"text": format!("LEEDS, Feb 1 (Quay Wire) - {story} Reporting by Ida Marsh in Leeds.")}),
        json!({"text": format!("OSLO — {story} Subscribe to our daily letter for more of this.")}),
    ]);
    assert_eq!(found, 1);
    assert_has(&reasons(&scratch), "word for word");
    let stem = "The global kelp drone market was worth $4.1 billion in 2025, up by 12% on the year before,";
    let ends = ["our panel shows.", "by this paper's count."];
    assert_eq!(origins(&ends.map(|end| json!({"text": format!("{stem} {end}")}))).0, 2);
}

#[test]
fn a_source_that_links_two_groups_joins_them() {
    let (found, scratch) = origins(&[
        json!({"url": "https://alder.example/a"}),
        json!({"publisher": "Harbour Gazette"}),
        json!({"publisher": "Harbour Gazette"}),
        json!({"url": "https://blog.alder.example/b", "publisher": "Harbour Gazette"}),
    ]);
    assert_eq!(found, 1);
    let log = reasons(&scratch);
    assert_has(&log, "same site, alder.example");
    assert_has(&log, "through “Note 3” (same publisher, Harbour Gazette)");
    scratch.assert_sound();
}

#[test]
fn one_site_does_not_cover_a_statement() {
    let ask = |second: &str| {
        let scratch = Scratch::with(&[
            json!({"_id": "a", "url": "https://alder.example/a", "text": "Shore power reduced air pollution at the quay."}),
            json!({"_id": "b", "url": second, "text": "Our monitors show that shore power reduces air pollution in town."}),
        ]);
        scratch.ask(crate::harness::SHORE, &[]).json()["stop"]["rule"].clone()
    };
    assert_eq!(ask("https://birch.example/b"), "coverage");
    assert_ne!(ask("https://news.alder.example/b"), "coverage");
}
