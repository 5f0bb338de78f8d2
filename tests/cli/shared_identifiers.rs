//! A shared identifier joins the copies of one work, and never two works.

use crate::common::server::{Answer, Server};
use crate::common::*;
use crate::corpora::*;
use serde_json::{Value, json};

const HILLS: (&str, &str) =
    ("Mulch and bean yield in hill farms", "Mulch increased bean yield in hill farms by 12%.");
const COAST: (&str, &str) = (
    "Mulch and bean yield in coastal farms",
    "Mulch did not increase bean yield in coastal farms.",
);
const DOI: (&str, &str) = ("doi", "10.0000/meeting.suppl");

fn paper((title, text): (&str, &str), author: &str, (field, id): (&str, &str)) -> Value {
    json!({ "title": title, "text": text, "author": author, "year": 2023, field: id })
}

fn duplicates(records: &[Value]) -> Value {
    let index = Scratch::with(records).inquest(&["index", "corpus", "--json"]).exits(0).json();
    index["duplicates"].clone()
}

#[test]
fn two_works_with_one_identifier_disagree() {
    for id in [DOI, ("pmid", "99000001"), ("url", "https://example.org/abstracts.pdf")] {
        for authors in [["Moss, I.", "Reed, T."], ["Moss, I.", "Moss, I."], ["", ""]] {
            let scratch = Scratch::with(&[paper(HILLS, authors[0], id)]);
            scratch.write("corpus/more.jsonl", paper(COAST, authors[1], id).to_string());
            let result = scratch.ask(MULCH, &[]).exits(0).json();
            assert_eq!(list(&result["sources"]).len(), 2, "{id:?} {authors:?}");
            assert_has(text(&result["report"]), "the sources disagree");
        }
    }
}

#[test]
fn a_vague_record_does_not_join_them() {
    let vague = paper(("Mulch and bean yield", ""), "", DOI);
    let records = [vague, paper(HILLS, "Moss, I.", DOI), paper(COAST, "Reed, T.", DOI)];
    assert_eq!(duplicates(&records), 1);
}

#[test]
fn live_results_with_one_doi_are_two_origins() {
    let result = |id, (title, text): (&str, &str), author| json!({ "source": "MED", "id": id, "title": title, "abstractText": text, "authorString": author, "doi": DOI.1 });
    let papers = [result("1", HILLS, "Moss I"), result("2", COAST, "Reed T")];
    let body = json!({ "hitCount": 2, "resultList": { "result": papers } });
    let (scratch, server) = (Scratch::new(), Server::start(move |_| Answer::json(200, &body)));
    let result = scratch.search(MULCH, &[("europe-pmc", &server)], &["budget.queries=1"]).json();
    assert_has(text(&result["report"]), "the sources disagree");
    assert_ne!(result["sources"][0]["origin"], result["sources"][1]["origin"]);
}

#[test]
fn copies_that_databases_word_differently_are_one_work() {
    for (title, text, author) in [
        ("MULCH AND BEAN-YIELD IN HILL FARMS.", "", "Inga Moss"),
        ("P-214 Mulch and bean yield in hill farms: a trial", HILLS.1, "Moss I"),
        ("Mulch and bean yield in hi... | Invented Journal", "", ""),
        ("Mulch and bean yield in hill farms", HILLS.1, "The Bean Study Group"),
        ("Le paillage et le rendement des haricots", "Le paillage a accru le rendement.", "Moss I"),
        ("", HILLS.1, ""),
    ] {
        let records = [paper(HILLS, "Moss, Inga", DOI), paper((title, text), author, DOI)];
        assert_eq!(duplicates(&records), 1, "{title}");
    }
}
