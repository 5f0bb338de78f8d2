//! Real papers, filings, Word files and news pages.

use crate::common::*;
use crate::{data, investigate, online};
use serde_json::Value;

/// The source that a search for `words` finds in one file, and its stored text.
fn read(name: &str, words: &str) -> (Value, String) {
    let (scratch, path) = (Scratch::new(), data(&format!("files/{name}")));
    let index = scratch.inquest(&["index", &path, "--json"]).exits(0).json();
    assert_eq!(index["documents"], 1, "{name}");
    assert!(list(&index["skipped"]).is_empty(), "{index}");
    let result =
        scratch.inquest(&["run", words, "--corpus", &path, "--mind", "lexical", "--json"]).json();
    let sql = "SELECT text FROM texts JOIN sources USING (sha256)";
    (result["sources"][0].clone(), scratch.column(sql).remove(0))
}

#[test]
#[ignore = "needs the collections"]
fn documents_hold_their_sentences_and_rows_unbroken() {
    for (name, phrase) in [
        (
            "P14-1059.pdf",
            "Distributional semantics assumes a lexicon of atomic expressions (that, for simplicity",
        ),
        ("map-reduce.pdf", "Programmers find the system easy to use"),
        ("map-reduce.pdf", "Section 4 describes several refinements of the programming model"),
        ("ULTABEAUTY_2023Q4_EARNINGS.pdf", "Net sales increased 18.2% to $3.2 billion"),
        (
            "ULTABEAUTY_2023Q4_EARNINGS.pdf",
            "Comparable sales — 13 Weeks Ended January 28, 2023: 15.6%",
        ),
        ("BESTBUY_2023_10K.pdf", "Revenue % change — 2023: (10.6)%; 2022: 9.5%"),
        ("word_sample.docx", "duck"),
        ("word_tables.docx", "Cell 2.0 — Header 0.1: Merged Cell 1.1 2.1; Header 0.2: Cell 2.2."),
        ("lemonde-1.html", "Les députés ont, sans surprise, adopté"),
    ] {
        assert_has(&read(name, phrase).1, phrase);
    }
}

#[test]
#[ignore = "needs the collections"]
fn news_pages_have_their_dates_and_no_menus() {
    let (source, stored) = read("bbc-1.html", "Obama gun laws");
    assert_eq!(source["published"], "2015-07-24");
    assert!(
        stored.starts_with("President Barack Obama") && !stored.contains("Weather"),
        "{stored}"
    );
    assert_eq!(read("seattletimes-1.html", "halibut").0["published"], "2019-04-28");
}

#[test]
#[ignore = "needs the models and the collections"]
fn a_filing_answers_with_a_quote_and_its_page() {
    let filing = data("files/BESTBUY_2023_10K.pdf");
    let (ran, result) = investigate(&online(), "How many people does Best Buy employ?", &filing);
    ran.exits(0);
    let best = claims(&result, "support")[0];
    assert_has(text(&best["quote"]), "more than 90,000");
    assert!(best["page"].is_u64(), "{best}");
}

#[test]
#[ignore = "needs the files and the models"]
fn an_amount_is_of_the_period_and_the_measure_asked_for() {
    for (file, question, amount) in [
        (
            "ULTABEAUTY_2023Q4_EARNINGS.pdf",
            "What were Ulta Beauty's net sales in the fourth quarter of fiscal 2022?",
            "$3,226,773",
        ),
        ("BESTBUY_2023_10K.pdf", "What was Best Buy's revenue in fiscal 2023?", "$46,298"),
    ] {
        let (_, result) = investigate(&online(), question, &data(&format!("files/{file}")));
        assert_has(text(&claims(&result, "support")[0]["quote"]), amount);
    }
}
