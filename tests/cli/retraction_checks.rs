//! The quoted records of a user's files are looked up for retractions, at a service that they name.

use crate::common::searching::source_args;
use crate::common::server::{Answer, Request, Server};
use crate::common::*;
use crate::contract::{FINDING, QUESTION};
use serde_json::{Value, json};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

const RETRACTED: &str = "10.5555/invented.1";
const UNKNOWN: &str = "10.5555/invented.3";

/// The DOIs of a look-up, in either service's syntax. A search has none.
fn dois(request: &Request) -> Vec<String> {
    let filter = request.param("filter").and_then(|it| it.strip_prefix("doi:"));
    let fields = request.param("query").into_iter().flat_map(|it| it.split(" OR "));
    let fields = fields.filter_map(|it| it.strip_prefix("DOI:\"")?.strip_suffix('"'));
    filter.into_iter().flat_map(|it| it.split('|')).chain(fields).map(String::from).collect()
}

/// Answers as both services. Its searches find nothing.
fn catalogue(request: &Request) -> Answer {
    let known = dois(request).into_iter().filter(|it| it != UNKNOWN);
    let works = Value::from_iter(known.map(|doi| {
        let kind = if doi == RETRACTED { "Retracted Publication" } else { "Journal Article" };
        match request.path.as_str() {
            "/works" => {
                json!({ "doi": format!("https://doi.org/{doi}"), "is_retracted": doi == RETRACTED })
            }
            _ => {
                json!({ "source": "MED", "id": "1", "title": "Invented", "doi": doi.to_uppercase(),
                "pubTypeList": { "pubType": [kind] } })
            }
        }
    }));
    Answer::json(200, &json!({ "meta": {}, "results": works, "resultList": { "result": works } }))
}

fn looked_up(server: &Server) -> Vec<Vec<String>> {
    server.requests().iter().map(dois).filter(|it| !it.is_empty()).collect()
}

/// The first `quoted` records bear on the question. The fourth has no DOI.
fn files(quoted: usize) -> Scratch {
    let texts = [
        FINDING,
        "In an invented orchard, straw mulch reduced weeds by a third over two summers.",
        "Weeds were reduced by straw mulch in all nine invented vineyards.",
        "Straw mulch reduced the weight of weeds among invented leeks.",
    ];
    let record = |(at, text): (usize, &&str)| {
        let doi = (at < 3).then(|| format!("10.5555/Invented.{}", at + 1));
        json!({ "id": format!("r{}", at + 1), "text": text, "doi": doi }).to_string() + "\n"
    };
    let unquoted =
        json!({ "id": "ferries", "text": "Ferries left late.", "doi": "10.5555/ferries" });
    let scratch = Scratch::new();
    let records = String::from_iter(texts.iter().take(quoted).enumerate().map(record));
    scratch.write("corpus/export.jsonl", records + &unquoted.to_string());
    scratch
}

fn run(scratch: &Scratch, service: &str, server: &Server, settings: &[&str]) -> Ran {
    let args = ["run", QUESTION, "--mind", "lexical", "--json", "--corpus", "corpus"];
    let mut command = scratch.command(&args);
    command.args(source_args(&[(service, server)], settings)).output().unwrap().into()
}

#[test]
fn a_record_retracted_since_the_export_stops_counting() {
    for service in ["openalex", "europe-pmc"] {
        let (scratch, server) = (files(4), Server::start(catalogue));
        let ran = run(&scratch, service, &server, &[]).exits(0);
        assert_has(&ran.err, "These will see the DOIs of quoted records from your files");
        let result = ran.json();
        let mut batches = looked_up(&server);
        batches[0].sort();
        assert_eq!(batches, [[RETRACTED, "10.5555/invented.2", UNKNOWN]]);
        assert!(!format!("{:?}", server.requests()).contains("orchard"));

        let mut support = quoted(&result, "support");
        support.sort_unstable();
        assert_eq!(support, ["r2", "r3", "r4"]);
        let retracted = list(&result["sources"]).iter().filter(|it| it["retracted"] == true);
        let retracted = Value::from_iter(retracted.map(|it| it["id"].clone()));
        assert_eq!(result["retractions"]["retracted"], retracted);
        for phrase in [
            "Retracted, though your files do not say so:",
            "1 quoted record from your files is not listed as retracted",
            "Not checked for retraction:** 1 quoted record from your files (no DOI)",
            "(the DOI was not found)",
        ] {
            assert_has(text(&result["report"]), phrase);
        }
        assert_has(&scratch.inquest(&["log"]).out, "3 DOIs");
        scratch.inquest(&["verify"]).exits(0);
        scratch.inquest(&["replay"]).exits(0);
    }
}

#[test]
fn a_failed_look_up_is_not_clean_and_a_resumed_run_makes_it_again() {
    let is_mended = Arc::new(AtomicBool::new(false));
    let switch = is_mended.clone();
    let server = Server::start(move |it| match dois(it).is_empty() || switch.load(SeqCst) {
        true => catalogue(it),
        false => Answer::json(200, &json!({ "status": "busy" })),
    });
    let scratch = files(1);
    let result = run(&scratch, "openalex", &server, &[]).exits(0).json();
    assert_eq!(result["retractions"]["not_listed"], json!([]));
    assert_has(text(&result["retractions"]["not_checked"][0]["reason"]), "OpenAlex failed");
    assert_has(text(&result["report"]), "Not checked for retraction:");

    is_mended.store(true, SeqCst);
    let resumed = scratch.inquest(&["resume", "--json", "--set", "budget.rounds=20"]).exits(1);
    assert_eq!(resumed.json()["answer"], Value::Null);
    assert_eq!(resumed.json()["retractions"]["not_checked"], json!([]));
}

#[test]
fn a_grid_s_cell_and_a_draft_s_verdict_are_worked_out_again() {
    let server = Server::start(catalogue);
    let table = ["table", "--row", "straw mulch", "--ask", "Does it reduce weeds?"];
    for args in [&table[..], &["check", "draft.md"]] {
        for is_checked in [false, true] {
            let scratch = files(1);
            scratch.write("draft.md", FINDING);
            let setting = format!("search.check_retractions={is_checked}");
            let mut command = scratch.command(args);
            command.args(["--mind", "lexical", "--json", "--corpus", "corpus"]);
            command.args(source_args(&[("openalex", &server)], &[&setting]));
            let result = Ran::from(command.output().unwrap()).json();
            assert_eq!(result["answer"].is_null(), is_checked, "{}", text(&result["report"]));
        }
    }
}

#[test]
fn no_doi_goes_out_when_it_is_turned_off_or_no_such_service_is_named() {
    let server = Server::start(catalogue);
    let elsewhere = format!("sources.openalex.base_url={}", server.url);
    for (service, setting) in
        [("openalex", "search.check_retractions=false"), ("pubmed", &elsewhere)]
    {
        let ran = run(&files(1), service, &server, &[setting, "stop.blocked.failures=1"]).exits(0);
        assert_eq!(ran.json()["retractions"], Value::Null);
        assert!(!ran.err.contains("DOI"), "{}", ran.err);
    }
    assert!(!format!("{:?}", server.requests()).contains("5555"));
}

#[test]
fn a_look_up_that_meets_a_pause_is_made_after_it() {
    let has_paused = AtomicBool::new(false);
    let server =
        Server::start(move |it| match dois(it).is_empty() || has_paused.swap(true, SeqCst) {
            true => catalogue(it),
            false => Answer::new(503, "text/plain", "busy").header("Retry-After", "1"),
        });
    let scratch = files(1);
    let result = run(&scratch, "openalex", &server, &[]).exits(1).json();
    assert_eq!(result["sources"][0]["retracted"], true);
    assert_eq!(looked_up(&server).len(), 2);
    assert_eq!(scratch.count("events WHERE kind = 'deferral'"), 1);
    scratch.assert_sound();
}
