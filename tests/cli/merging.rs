//! One work is one source, and two works are two.

use crate::common::*;
use crate::corpora::*;
use serde_json::{Value, json};

const FINDING: &str = "Mulch increased bean yield on the invented farm.";

/// Each record comes from an export of its own.
fn exports(records: &[Value]) -> Scratch {
    let scratch = Scratch::new();
    for (at, record) in records.iter().enumerate() {
        scratch.write(&format!("corpus/{at}.jsonl"), record.to_string());
    }
    scratch
}

fn works(records: &[Value]) -> usize {
    let index = exports(records).inquest(&["index", "corpus", "--json"]).exits(0).json();
    records.len() - index["duplicates"].as_u64().unwrap() as usize
}

fn paper(title: &str, author: &str, year: u32) -> Value {
    json!({ "title": title, "author": author, "year": year })
}

#[test]
fn one_identifier_in_two_spellings_is_one_work_and_the_reason_is_kept() {
    for (field, first, second, reason) in [
        ("doi", "10.0000/Invented", "https://doi.org/10.0000/invented", "same DOI"),
        ("pmid", "99000001", "PMID: 99000001", "same PMID"),
        ("arxiv", "9901.00001v2", "arXiv:9901.00001", "same arXiv id"),
        (
            "url",
            "http://www.example.org/beans/?utm_source=a",
            "https://example.org/beans",
            "same URL",
        ),
    ] {
        let scratch = exports(&[
            json!({ "id": "a", "title": "Beans", "date": "2024-03-25", field: first }),
            json!({ "id": "b", "title": "Beans", "text": FINDING, field: second }),
        ]);
        let result = scratch.ask(MULCH, &[]).exits(0).json();
        assert_eq!(result["sources"][0]["keys"], json!(["b", "a"]));
        assert_eq!(result["sources"][0]["published"], "2024-03-25");
        assert_has(&scratch.one::<String>("SELECT body FROM events WHERE kind = 'source'"), reason);
    }
}

#[test]
fn a_near_identical_title_with_year_and_author_is_one_work() {
    let first = paper("The colour of invented beans: a trial", "Müller, Inga", 2024);
    assert_eq!(works(&[first, paper("Color of Invented Beans - A Trial.", "Muller IK", 2024)]), 1);
}

#[test]
fn look_alikes_stay_apart() {
    let by_moss = |title| paper(title, "Moss, Inga", 2024);
    let title = "Invented beans under mulch";
    let with = |field: &str, value: &str, title: &str| json!({ "title": title, field: value });
    for pair in [
        [by_moss(title), paper(title, "Reed, Tom", 2024)],
        [by_moss(title), paper(title, "Moss, Inga", 2019)],
        [by_moss("Invented beans, Part I"), by_moss("Invented beans, Part II")],
        [
            by_moss("Invented beans in the diet of men"),
            by_moss("Invented beans in the diet of women"),
        ],
        [by_moss("Editorial"), by_moss("Editorial")],
        [by_moss(title), by_moss("Erratum: Invented beans under mulch")],
        [
            with("doi", "10.0000/a", title),
            with("doi", "10.0000/a", &format!("Correction to: {title}")),
        ],
        [with("doi", "10.0000/a", title), with("doi", "10.0000/b", title)],
        [
            with("url", "https://example.org/", "Beans"),
            with("url", "https://example.org", "Beans again"),
        ],
        [
            with("url", "https://example.org/news", "Beans"),
            with("url", "https://example.org/news", "Goats"),
        ],
    ] {
        assert_eq!(works(&pair), 2, "{pair:?}");
    }
}

#[test]
fn a_record_that_matches_two_works_does_not_join_them() {
    let with = |doi: &str| json!({ "title": "Invented beans", "text": FINDING, "doi": doi });
    let records = [with(""), with("10.0000/a"), with("10.0000/b")];
    assert_eq!(works(&records), 2);
    let result = exports(&records).ask(MULCH, &[]).exits(0).json();
    assert_eq!(list(&result["sources"]).len(), 2);
}

#[test]
fn two_works_with_one_id_get_different_keys() {
    let other = "Bean yield rose with mulch in every invented valley plot.";
    let scratch =
        exports(&[json!({ "id": 1, "text": FINDING }), json!({ "id": 1, "text": other })]);
    let result = scratch.ask(MULCH, &[]).exits(0).json();
    let mut keys = quoted(&result, "support");
    keys.sort();
    assert_eq!(keys, ["1 (0.jsonl#1)", "1 (1.jsonl#1)"]);
}
