//! A preprint is marked as one wherever it is shown. All records are invented.

use crate::common::app::App;
use crate::common::server::{Answer, Server};
use crate::common::*;
use crate::contract::{FINDING, QUESTION};
use crate::documents::{page, pdf};
use serde_json::{Value, json};

const TITLE: &str = "An invented trial of straw mulch against weeds";

fn export(scratch: &Scratch, format: &str) -> String {
    scratch.inquest(&["export", "--format", format]).exits(0).out
}

#[track_caller]
fn assert_marked(scratch: &Scratch, result: &Value, is_preprint: bool, case: &str) {
    assert_eq!(list(&result["sources"]).len(), 1, "{case}");
    assert_eq!(result["sources"][0]["preprint"], is_preprint, "{case}");
    assert_eq!(text(&result["report"]).contains(" Preprint."), is_preprint, "{case}");
    for (format, mark) in [
        ("ris", "TY  - UNPB"),
        ("ris", "Preprint"),
        ("bibtex", "note = {Preprint}"),
        ("csl-json", "Preprint"),
        ("csv", "\"preprint\""),
    ] {
        let exported = export(scratch, format);
        let has_mark = exported.to_lowercase().contains(&mark.to_lowercase());
        assert_eq!(has_mark, is_preprint, "{case}:\n{exported}");
    }
}

fn europe_pmc(paper: Value) -> Server {
    Server::start(move |_| Answer::json(200, &json!({ "resultList": { "result": [paper] } })))
}

fn ppr() -> Value {
    json!({ "source": "PPR", "id": "PPR1", "title": TITLE, "abstractText": FINDING,
        "authorString": "Moss I.", "pubYear": "2020", "bookOrReportDetails": { "publisher": "Seedlings" } })
}

#[test]
fn europe_pmcs_preprint_is_marked_in_reports_exports_and_the_app() {
    let (scratch, server) = (Scratch::new(), europe_pmc(ppr()));
    let result = scratch.search(QUESTION, &[("europe-pmc", &server)], &[]).exits(0).json();
    assert_marked(&scratch, &result, true, "PPR");
    assert_has(&export(&scratch, "ris"), "T2  - Seedlings");
    let app = App::serve(&scratch);
    let page = app.get(&format!("/runs/{}/sources", text(&result["run"])));
    assert_has(&page.body, "badge preprint");

    for (format, name) in [("ris", "a.ris"), ("bibtex", "a.bib"), ("csl-json", "a.json")] {
        let again = Scratch::new();
        again.write(&format!("corpus/{name}"), export(&scratch, format));
        assert_eq!(again.ask(QUESTION, &[]).json()["sources"][0]["preprint"], true, "{format}");
    }
}

#[test]
fn a_record_is_known_by_its_type_its_doi_or_its_server() {
    for (fields, is_preprint) in [
        (json!({ "type": "preprint" }), true),
        (json!({ "publication_type": "Preprint", "pmid": "7", "venue": "Seedlings" }), true),
        (json!({ "doi": "10.1101/2020.01.01.000000" }), true),
        (json!({ "doi": "10.21203/rs.3.rs-0/v1", "venue": "Research Square" }), true),
        (json!({ "venue": "medRxiv : the server for health sciences", "pmid": "7" }), true),
        (json!({ "arxiv": "2003.00001" }), true),
        (json!({ "doi": "10.1101/gr.000000.000" }), false),
        (json!({ "doi": "10.5555/invented.1", "venue": "bioRxiv" }), false),
        (json!({ "arxiv": "2003.00001", "venue": "Invented Corr Sci" }), false),
        (json!({ "doi": "10.48550/arXiv.2003.00001", "venue": "Invented Proceedings" }), false),
    ] {
        let mut record = fields.clone();
        (record["title"], record["text"]) = (TITLE.into(), FINDING.into());
        let result = Scratch::with(&[record]).ask(QUESTION, &[]).json();
        assert_eq!(result["sources"][0]["preprint"], is_preprint, "{fields}");
    }
}

#[test]
fn the_published_abstract_is_quoted_although_the_preprints_is_longer() {
    let early = format!("{FINDING} A first count found 90 plants.");
    let preprint = json!({ "id": "a", "title": TITLE, "text": early, "year": 2020, "type": "preprint",
        "authors": ["Aldous, J."], "venue": "arXiv", "doi": "10.48550/arXiv.2003.00001" });
    let paper = json!({ "id": "b", "title": TITLE, "text": FINDING, "year": 2021,
        "authors": ["Aldous, J."], "venue": "Invented Weeds", "doi": "10.5555/invented.1" });
    let scratch = Scratch::with(&[preprint, paper]);
    let result = scratch.ask(QUESTION, &[]).json();
    assert_eq!(
        (list(&result["sources"]).len(), &result["sources"][0]["keys"][0]),
        (1, &json!("b"))
    );
    assert_eq!(scratch.count("texts WHERE text LIKE '%90 plants%'"), 0);
}

#[test]
fn a_preprint_merged_with_its_paper_is_the_paper() {
    let preprint = json!({ "id": "a", "title": TITLE, "text": FINDING, "year": 2020, "type": "preprint",
        "venue": "arXiv", "doi": "10.48550/arXiv.2003.00001" });
    let paper = json!({ "id": "b", "title": TITLE, "text": FINDING, "year": 2021,
        "venue": "Invented Weeds", "doi": "10.5555/invented.1" });
    let is_the_paper = |scratch: &Scratch, result: Value, case: &str| {
        assert_marked(scratch, &result, false, case);
        assert_eq!(result["sources"][0]["doi"], "10.5555/invented.1", "{case}");
        for line in ["TY  - JOUR", "T2  - Invented Weeds", "PY  - 2021", "DO  - 10.5555/invented.1"]
        {
            assert_has(&export(scratch, "ris"), line);
        }
    };
    for records in [[preprint.clone(), paper.clone()], [paper.clone(), preprint]] {
        let scratch = Scratch::with(&records);
        is_the_paper(&scratch, scratch.ask(QUESTION, &[]).json(), text(&records[0]["id"]));
    }

    let (scratch, server) = (Scratch::with(&[paper]), europe_pmc(ppr()));
    let mut command = scratch.command(&crate::harness::run_args(QUESTION, "corpus", &[]));
    command.args(searching::source_args(&[("europe-pmc", &server)], &[]));
    let result = Ran::from(command.output().unwrap()).json();
    assert_eq!(list(&result["sources"][0]["keys"]).len(), 2);
    is_the_paper(&scratch, result, "from a service");
}

fn published() -> Value {
    json!({ "id": "b", "title": TITLE, "text": FINDING, "year": 2021, "authors": ["Aldous, J."],
        "venue": "Invented Weeds", "doi": "10.5555/invented.1" })
}

/// The work is cited as the paper, and its quotes are said to be the preprint's.
#[track_caller]
pub fn assert_preprint_was_read(scratch: &Scratch) {
    let result = scratch.inquest(&["report", "--format=json"]).json();
    assert_eq!(list(&result["sources"]).len(), 1);
    assert_eq!(result["sources"][0]["preprint"], true);
    assert_has(text(&result["report"]), "preprint)");
    assert_has(text(&result["report"]), "Its preprint was read.");
    assert_has(&export(scratch, "ris"), "TY  - JOUR");
}

#[test]
fn a_preprints_text_under_the_papers_citation_is_marked() {
    let stamp = "medRxiv preprint doi: https://doi.org/10.1101/2020.01.01.000000";
    let lines = [(72, 770, 7, stamp), (72, 720, 18, TITLE), (72, 680, 10, "J. Aldous")];
    let file = pdf(&[page(&[&lines[..], &[(72, 650, 10, FINDING)]].concat())], "");
    let mut no_doi = published();
    no_doi["doi"].take();
    let scratch = Scratch::with(&[no_doi]);
    scratch.write("corpus/early.pdf", file);
    scratch.ask(QUESTION, &[]).json();
    assert_preprint_was_read(&scratch);

    let (mut title_only, mut preprint) = (published(), published());
    title_only["text"].take();
    (preprint["id"], preprint["venue"]) = ("a".into(), "medRxiv".into());
    preprint["doi"] = "10.1101/2020.01.01.000000".into();
    let scratch = Scratch::with(&[preprint, title_only]);
    scratch.ask(QUESTION, &[]).json();
    assert_preprint_was_read(&scratch);
    let grid = ["table", "--corpus=corpus", "--mind=lexical", "--ask=design", "-o", "t.xlsx"];
    scratch.inquest(&grid);
    let strings = crate::grid::part(&scratch, "t.xlsx", "xl/sharedStrings.xml");
    assert_has(&strings, " (preprint)");
}

#[test]
fn a_preprint_and_its_paper_count_once_although_each_has_its_own_ids() {
    let record = |id: &str, doi: &str, venue: &str, year: u32, plots: u32| {
        let text = format!("{FINDING} We sowed {plots} plots, and weeded none of them by hand.");
        json!({ "id": id, "title": TITLE, "text": text, "year": year, "authors": ["Aldous, J."],
            "venue": venue, "doi": doi, "pmid": plots })
    };
    let paper = record("b", "10.5555/invented.1", "Invented Weeds", 2021, 40);
    let mut withdrawn = record("a", "10.1101/2020.01.01.000000", "medRxiv", 2020, 30);
    withdrawn["retracted"] = true.into();
    let result = Scratch::with(&[withdrawn, paper.clone()]).ask(QUESTION, &[]).json();
    assert_quoted(&result, "support", "b");
    for (other, works) in [
        (record("a", "10.1101/2020.01.01.000000", "medRxiv", 2020, 30), 1),
        (record("a", "10.5555/invented.2", "Invented Weeds", 2020, 30), 2),
    ] {
        let result = Scratch::with(&[other, paper.clone()]).ask(QUESTION, &[]).json();
        assert_eq!(list(&result["sources"]).len(), works);
        assert!(list(&result["sources"]).iter().any(|it| it["doi"] == "10.5555/invented.1"));
        assert!(list(&result["sources"]).iter().all(|it| it["preprint"] == false));
    }
}

#[test]
fn a_forest_plot_marks_a_preprint() {
    let trials = include_str!("../../fixtures/trials/zorvatin.ris");
    let scratch = Scratch::new();
    scratch.write("corpus/a.ris", trials.replace("AU  - Cole,", "M3  - Preprint\nAU  - Cole,"));
    scratch.ask("Does zorvatin prevent chest infections in children?", &[]).exits(0);
    let html = scratch.inquest(&["report", "--format=html"]).exits(0).out;
    let plot = html.split_once(r#"<figure class="forest">"#).unwrap().1;
    assert_has(plot.split_once("</figure>").unwrap().0, "Cole 2009 (preprint)");
}
