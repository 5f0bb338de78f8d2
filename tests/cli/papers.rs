//! A paper's details from file to export, and its own file beside its record. All are invented.

use crate::common::*;
use crate::corpora::MULCH;
use crate::documents::{page, pdf};
use serde_json::{Value, json};

const ARTICLE: &str = include_str!("../../fixtures/papers/article.nxml");
const PUBMED: &str = include_str!("../../fixtures/papers/pubmed.xml");
const TITLE: &str = "Straw mulch and bean yield: an invented trial";
const OTHER_TITLE: &str = "Goats on the invented terraces";
const BODY: &str = "On the lower terraces, mulch increased bean yield by a third.";

/// The sources that a search of these files finds.
fn search(files: &[&[u8]]) -> (Scratch, Vec<Value>) {
    let scratch = Scratch::new();
    for (at, file) in files.iter().enumerate() {
        scratch.write(&format!("corpus/{at}"), file);
    }
    scratch.ask(MULCH, &[]).exits(0);
    let mut sources = scratch.results();
    sources.sort_by_key(|it| it["key"].to_string());
    sources.dedup();
    (scratch, sources)
}

/// A first page with a title, and lines under it.
fn paper(title: &str, lines: &[&str]) -> Vec<u8> {
    let lines = (0..).zip(lines.iter().chain([&BODY])).map(|(at, it)| (60, 660 - 40 * at, 10, *it));
    pdf(&[page(&Vec::from_iter([(60, 710, 18, title)].into_iter().chain(lines)))], "")
}

fn record(year: u32, doi: Option<&str>) -> Vec<u8> {
    let record = json!({
        "title": TITLE, "author": "Moss, Inga", "year": year, "doi": doi,
        "journal": "Invented Crops", "volume": 4,
    });
    record.to_string().into()
}

#[test]
fn no_detail_is_lost_through_an_export() {
    let (scratch, original) = search(&[PUBMED.as_bytes()]);
    assert_has(&scratch.inquest(&["report"]).exits(0).out, "Invented Crops 4(2):12-19");
    for format in ["ris", "bibtex", "csl-json"] {
        let export = scratch.inquest(&["export", "--format", format]).exits(0).out;
        let (_, again) = search(&[export.as_bytes()]);
        let fields = "authors organisations volume issue pages publication_types mesh keywords registrations";
        for field in fields.split(' ') {
            assert!(!original[0][field].is_null(), "{field}");
            assert_eq!(again[0][field], original[0][field], "{field} in {export}");
        }
    }
}

#[test]
fn an_article_and_its_record_are_one_work_with_all_that_each_says() {
    let (_, sources) = search(&[ARTICLE.as_bytes(), PUBMED.as_bytes()]);
    assert_eq!(sources.len(), 1);
    assert_has(text(&sources[0]["text"]), "We sowed");
    assert_eq!(sources[0]["mesh"], json!(["Crops, Agricultural/*growth & development"]));
    assert_eq!([&sources[0]["pmid"], &sources[0]["published"]], ["99000001", "2021-03-09"]);
}

#[test]
fn a_pdf_takes_the_citation_of_its_record() {
    for file in [
        paper("Invented Crops", &["I. Moss and T. Reed", "doi:10.5555/crops.12"]),
        paper(TITLE, &["Inga Moss"]),
        paper(&TITLE.to_uppercase(), &["Spring 2021"]),
        paper("Invented Crops", &[TITLE, "Inga Moss"]),
    ] {
        let (_, sources) = search(&[&file, &record(2021, Some("10.5555/crops.12"))]);
        assert_eq!(sources.len(), 1, "{sources:?}");
        assert_has(text(&sources[0]["text"]), BODY);
        let fields = ["title", "authors", "published", "doi", "volume"].map(|it| &sources[0][it]);
        assert_eq!(json!(fields), json!([TITLE, ["Moss, Inga"], "2021", "10.5555/crops.12", "4"]));
    }
}

#[test]
fn a_file_that_only_cites_a_paper_stays_apart_from_it() {
    let reference = format!("1. Moss I. {TITLE}. 2021. doi:10.5555/crops.12");
    for file in [
        paper(OTHER_TITLE, &["Tom Reed", &reference]),
        paper(OTHER_TITLE, &["Tom Reed", "We repeat the work of Moss, doi:10.5555/crops.12."]),
        paper(OTHER_TITLE, &["Comment on:", TITLE, "Inga Moss"]),
        paper(TITLE, &["Tom Reed", "Spring 2015"]),
        paper(TITLE, &["Inga Moss", "doi:10.5555/preprint.7"]),
        format!("# {TITLE}\n\nMy notes on Moss, 2021.\n\n{BODY}").into(),
    ] {
        let (_, sources) = search(&[&file, &record(2021, Some("10.5555/crops.12"))]);
        assert_eq!(sources.len(), 2, "{sources:?}");
    }
}

#[test]
fn a_pdf_does_not_join_two_works_of_one_title() {
    let file = paper(TITLE, &["Inga Moss"]);
    assert_eq!(search(&[&file, &record(2021, None), &record(2018, None)]).1.len(), 2);
}
