//! Importing exports and finding their duplicates. The records are invented.

mod settling;

use crate::common::*;
use serde_json::{Value, json};

const TITLE: &str = "Nest boxes and the breeding success of invented owls on lowland farms";
const TEXT: &str =
    "Boxes were put up on 40 invented farms. Nest boxes increased owl numbers by 50%.";

/// The full paper, with some fields changed.
fn paper(id: &str, changes: Value) -> Value {
    let mut paper = json!({
        "id": id, "title": TITLE, "author": "Röth, Inga; Reed, Tom", "year": 2020,
        "journal": "Journal of Invented Ornithology", "volume": "12", "issue": "3", "pages": "201-209",
    });
    paper.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    paper
}

fn index(records: &[Value]) -> Value {
    Scratch::with(records).inquest(&["index", "corpus", "--json"]).exits(0).json()
}

/// What becomes of the paper and a changed copy.
fn outcome(changes: &Value) -> &'static str {
    let index = index(&[paper("a", json!({})), paper("b", changes.clone())]);
    match (&index["merged"], &index["possible"]) {
        (merged, _) if *merged == json!([["a", "b"]]) || *merged == json!([["b", "a"]]) => "merged",
        (_, possible) if *possible == json!([["a", "b"]]) => "possible",
        _ => "apart",
    }
}

#[test]
fn each_export_is_counted_under_its_database() {
    let scratch = Scratch::new();
    let ris = |title, tags| format!("TY  - JOUR\nTI  - Invented {title}\n{tags}ER  - \n");
    let ovid = [("owls", "DB  - Ovid MEDLINE(R) <1946 to 2024>\n"), ("bats", "DB  - Owl Index\n")];
    scratch.write("corpus/ovid.ris", ovid.map(|it| ris(it.0, it.1)).concat());
    scratch.write("corpus/a.txt", "PMID- 99000001\nTI  - Invented voles\n");
    scratch.write("corpus/pubmed_2.ris", ris("mice", "") + &ris("rats", ""));
    scratch.write("corpus/mine.ris", ris("hares", ""));
    let index = scratch.inquest(&["index", "corpus", "--json"]).exits(0).json();
    let expected = json!([
        { "file": "a.txt", "database": "PubMed", "records": 1 },
        { "file": "mine.ris", "records": 1 },
        { "file": "ovid.ris", "database": "MEDLINE", "records": 1 },
        { "file": "ovid.ris", "database": "Owl Index", "records": 1 },
        { "file": "pubmed_2.ris", "database": "PubMed", "records": 2 },
    ]);
    assert_eq!(index["imports"], expected);
    assert_has(&scratch.inquest(&["index", "corpus"]).exits(0).out, "PubMed in all: 3 records");
}

#[test]
fn copies_that_databases_cite_differently_are_merged() {
    for changes in [
        json!({ "title": format!("P-214 {TITLE}"), "pages": "" }),
        json!({ "title": format!("{TITLE}: a field trial"), "volume": "", "issue": "", "pages": "" }),
        json!({ "title": format!("[{TITLE}]. [Review] [16 refs] [German]"), "pages": "201-9" }),
        json!({ "title": format!("{TITLE}.[Erratum appears in J Inv Ornithol. 2021;13:4]") }),
        json!({ "title": "Nistkästen und der Bruterfolg der Eulen" }),
        json!({ "author": "Roeth I; Reed T", "journal": "J Invent Ornithol", "pages": "" }),
        json!({ "author": "The Owl Study Group" }),
        json!({ "year": 2019, "volume": "", "issue": "", "pages": "1-9" }),
        json!({ "author": "", "year": "" }),
    ] {
        assert_eq!(outcome(&changes), "merged", "{changes}");
    }
}

#[test]
fn another_report_is_never_merged() {
    let unplaced = |title| json!({ "title": title, "volume": "", "issue": "", "pages": "" });
    for (changes, expected) in [
        (json!({ "issue": "Suppl 1", "pages": "S44" }), "possible"),
        (json!({ "journal": "Invented Farming", "volume": "7", "pages": "15" }), "possible"),
        (unplaced(format!("{TITLE}: study protocol")), "possible"),
        (unplaced(TITLE.replace("lowland", "upland")), "possible"),
        (json!({ "title": format!("{TITLE} (vol 12, pg 201, 2020)"), "pages": "" }), "apart"),
        (json!({ "title": format!("{TITLE} - Reply"), "pages": "" }), "apart"),
        (json!({ "author": "Aske, R.", "pages": "" }), "apart"),
        (json!({ "title": "Voles in invented hedges", "pages": "201" }), "apart"),
    ] {
        assert_eq!(outcome(&changes), expected, "{changes}");
    }
    let letter = |id, author| paper(id, json!({ "author": author, "pages": "201-203" }));
    assert_eq!(index(&[letter("a", "Aske, R."), letter("b", "Moss, I.")])["duplicates"], 0);
}

#[test]
fn a_record_with_no_place_does_not_join_an_abstract_to_the_paper() {
    let vague = paper("v", json!({ "volume": "", "issue": "", "pages": "" }));
    let records = [vague, paper("a", json!({})), paper("b", json!({ "pages": "S44" }))];
    assert_eq!(index(&records)["duplicates"], 1);
}

#[test]
fn identical_records_need_no_author_or_year() {
    let pair = |title: &str, texts: [&str; 2]| {
        let record = |id, text| json!({ "id": id, "title": title, "text": text });
        index(&[record("a", texts[0]), record("b", texts[1])])["duplicates"].clone()
    };
    assert_eq!(pair(TITLE, ["", ""]), 1);
    for (title, possible) in
        [("Heart failure.", 1), ("Cognitive behavioural therapy", 1), ("Editorial", 0)]
    {
        let found = index(&["a", "b"].map(|id| json!({ "id": id, "title": title })));
        assert_eq!(
            (&found["duplicates"], list(&found["possible"]).len()),
            (&json!(0), possible),
            "{title}"
        );
    }
    assert_eq!(pair(TITLE, [TEXT, &format!("{} © 2020 Invented Press.", TEXT.to_uppercase())]), 1);
    assert_eq!(pair(TITLE, [TEXT, &TEXT.replace("50%", "5.0%")]), 0);
    assert_eq!(pair(TITLE, [TEXT, ""]), 0);
}
