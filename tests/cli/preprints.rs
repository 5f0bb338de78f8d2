//! A preprint is marked as one wherever it is shown. All records are invented.

use crate::common::app::App;
use crate::common::server::{Answer, Server};
use crate::common::*;
use crate::contract::{FINDING, QUESTION};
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
