//! The catalogues' recorded replies, which lie beside the data folder, and a whole
//! investigation of real abstracts served in the catalogues' formats.

use crate::common::catalogues::{self, Mock, answer};
use crate::common::searching::source_args;
use crate::common::server::{Answer, Server};
use crate::common::shelf::{Paper, Shelf};
use crate::common::*;
use crate::{data, with_entailment};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::sync::Arc;

const QUESTION: &str = "Does folic acid supplementation reduce the risk of stroke?";

fn recorded(service: &str, name: &str) -> String {
    std::fs::read_to_string(data(&format!("../services/replies/{service}/{name}"))).unwrap()
}

fn search(service: &str, server: &Server) -> Scratch {
    let scratch = Scratch::new();
    let settings = ["budget.queries=1", "net.retry_seconds=[]"];
    scratch.search(QUESTION, &[(service, server)], &settings);
    scratch
}

fn results(service: &str, server: &Server) -> Vec<Value> {
    let scratch = search(service, server);
    assert_eq!(scratch.failures(), [""; 0]);
    assert!(!server.requests().is_empty());
    scratch.results()
}

fn serve(status: u16, body: String) -> Server {
    Server::start(move |_| Answer::new(status, "text/plain", body.clone()))
}

fn read(service: &str, name: &str) -> Vec<Value> {
    results(service, &serve(200, recorded(service, name)))
}

#[track_caller]
fn assert_fields(result: &Value, expected: Value) {
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&result[field], value, "{field} of {result}");
    }
}

#[test]
#[ignore = "needs the recorded replies"]
fn empty_replies_are_empty_and_errors_are_failures() {
    for (service, name) in [
        ("europe-pmc", "empty.json"),
        ("pubmed", "esearch-empty.xml"),
        ("arxiv", "empty.xml"),
        ("semantic-scholar", "empty.json"),
        ("wikipedia", "generator-empty-v1.json"),
    ] {
        assert!(read(service, name).is_empty(), "{service}");
    }
    for (service, name, status, cause) in [
        ("openalex", "404.html", 404, "404"),
        ("pubmed", "esummary-error.xml", 200, "query_key"),
        ("arxiv", "400-bad-id.xml", 400, "incorrect id format"),
        ("arxiv", "400-bad-id.xml", 200, "incorrect id format"),
        ("semantic-scholar", "400-fields.json", 400, "unsupported fields"),
        ("semantic-scholar", "403.json", 403, "Forbidden"),
        ("semantic-scholar", "404-title-match.json", 404, "not found"),
        ("wikipedia", "error-errorformat.json", 200, "unknown_action"),
    ] {
        assert_has(&search(service, &serve(status, recorded(service, name))).failures()[0], cause);
    }
}

#[test]
#[ignore = "needs the recorded replies"]
fn openalex_is_read() {
    let works = read("openalex", "search-2026.json");
    let doi = "10.1016/j.neucom.2021.03.091";
    assert_fields(&works[0], json!({ "doi": doi, "extent": "title", "published": "2021-04" }));
    assert_fields(&works[1], json!({ "key": "W3212386989", "citations": 2241 }));
    assert!(text(&works[1]["text"]).starts_with("Humans can naturally and"));
    assert!(text(&works[1]["locations"][0]).ends_with(".pdf"));
    let works = read("openalex", "search-title-2025.json");
    assert_fields(&works[0], json!({ "published": "2015-12-21", "extent": "abstract" }));
}

#[test]
#[ignore = "needs the recorded replies"]
fn europe_pmc_is_read() {
    let papers = read("europe-pmc", "search-core.json");
    assert_eq!(papers.len(), 4);
    assert_fields(&papers[0], json!({ "published": "2024-12-22", "extent": "title" }));
    // It is free to read on Europe PMC's site, and open to programs only at its publisher's.
    assert_eq!(list(&papers[0]["locations"]).len(), 1);
    assert!(text(&papers[0]["locations"][0]).starts_with("https://doi.org/"));
    assert_eq!(papers[1]["key"], "MED/40468710");
    assert_eq!(papers[1]["locations"], Value::Null);
    assert_has(text(&papers[2]["text"]), ".\nResults: The most");
    let papers = read("europe-pmc", "search-lite.json");
    assert_fields(&papers[0], json!({ "venue": "Lancet", "pmid": "39709209" }));
    assert_eq!(list(&papers[0]["authors"]).len(), 3);
}

#[test]
#[ignore = "needs the recorded replies"]
fn pubmed_is_read() {
    let fetch = |name, ids: &[&str]| {
        let (ids, body) = (json!({ "esearchresult": { "idlist": ids } }), recorded("pubmed", name));
        let server = Server::start(move |request| match request.param("id") {
            Some(_) => Answer::new(200, "text/xml", body.clone()),
            None => Answer::json(200, &ids),
        });
        results("pubmed", &server)
    };
    let papers = fetch("efetch-two-articles.xml", &["11700088", "11748933"]);
    assert_fields(&papers[0], json!({ "doi": "10.1006/jmre.2001.2429", "published": "2001-11" }));
    assert_eq!(papers[1]["pmid"], "11748933");
    let paper = &fetch("efetch-structured-abstract.xml", &["27797938"])[0];
    assert_fields(paper, json!({ "doi": "10.1136/gutjnl-2016-312510", "published": "2016-10-21" }));
    assert_has(text(&paper["title"]), "the TERT gene");
    assert_has(text(&paper["text"]), "\nRESULTS: Shorter");
    assert_has(text(&paper["link"]), "PMC5442267");
    let paper = &fetch("efetch-mathml-references.xml", &["29963580"])[0];
    assert_eq!(paper["doi"], "10.1117/1.jmi.5.2.026002");
    assert!(text(&paper["text"]).ends_with('.') && !text(&paper["text"]).contains("mml"));

    for (name, first) in [("esearch.json", "41884867,"), ("esearch.xml", "41282813,")] {
        let server = serve(200, recorded("pubmed", name));
        search("pubmed", &server);
        assert!(server.requests()[1].param("id").unwrap().starts_with(first));
    }
}

#[test]
#[ignore = "needs the recorded replies"]
fn arxiv_is_read() {
    let papers = read("arxiv", "search.xml");
    assert_eq!(papers.len(), 10);
    let link = "https://arxiv.org/pdf/2202.12139v1";
    assert_fields(&papers[0], json!({ "arxiv": "2202.12139", "link": link }));
    let paper = &read("arxiv", "old-style-id.xml")[0];
    assert_fields(paper, json!({ "key": "astro-ph/0601001", "published": "2006-01-02" }));
    assert_has(text(&paper["text"]), "Gould & Morgan");
}

#[test]
#[ignore = "needs the recorded replies"]
fn semantic_scholar_is_read() {
    const NAME: &str = "semantic-scholar";
    assert_eq!(read(NAME, "search.json").len(), 3);
    // These two hold papers with all their fields, as a search would list them.
    let as_page = |papers| results(NAME, &serve(200, format!(r#"{{"offset":0,"data":{papers}}}"#)));
    let papers = as_page(format!("[{}]", recorded(NAME, "paper.json")));
    assert_fields(&papers[0], json!({ "pmid": "40120586", "extent": "title", "citations": 5 }));
    let papers = as_page(recorded(NAME, "batch-with-null.json"));
    assert_fields(&papers[0], json!({ "doi": "10.2139/ssrn.288970", "extent": "abstract" }));
    assert_fields(&papers[2], json!({ "published": "2023", "locations": null }));

    let citing = recorded(NAME, "citations.json");
    let finding = "Health insurance increased entrepreneurship.";
    let shelf = Shelf::new(vec![Paper::new(1, "An invented trial", finding)]);
    let server = Server::start(move |request| {
        if request.path.ends_with("/citations") {
            return Answer::new(200, "application/json", citing.clone());
        }
        answer(catalogues::semantic_scholar, request, &shelf)
    });
    let scratch = Scratch::new();
    scratch.search("Does health insurance increase entrepreneurship?", &[(NAME, &server)], &[]);
    // One of the three citing papers is on that topic.
    let keys = scratch.column::<String>("SELECT key FROM sources ORDER BY seq");
    assert_eq!(keys[1..], ["344e7fb2000d9063cbc9deb550e46946bafe3c90"]);
}

#[test]
#[ignore = "needs the recorded replies"]
fn wikipedia_is_read() {
    let pages = read("wikipedia", "generator-search-v2.json");
    let keys: Vec<_> = pages.iter().map(|page| text(&page["key"])).collect();
    assert_eq!(keys, ["45579", "426995", "413863"]);
    assert_eq!(read("wikipedia", "generator-search-v1.json")[0]["key"], "12574068");
    let page = &read("wikipedia", "extract-with-warning-v1.json")[0];
    let link = "https://en.wikipedia.org/wiki/Sealand_Dynasty";
    assert_fields(page, json!({ "link": link, "extent": "abstract", "published": null }));
    let page = &read("wikipedia", "list-search-v1.json")[0];
    assert!(text(&page["text"]).starts_with("Photosynthesis is a"));
    assert!(text(&page["url"]).ends_with("/?curid=24544"));
}

#[test]
#[ignore = "needs the models and the collections"]
fn three_catalogues_give_both_sides_with_each_paper_once() {
    let paper = |line: &str| {
        let it: Value = serde_json::from_str(line).unwrap();
        let id = text(&it["_id"]).parse().unwrap();
        // The opposing paper says only "folate". As words are ANDed, it takes a subject heading,
        // such as PubMed gives its records, to find it.
        let subjects = if line.contains("folate") { "Folic Acid" } else { "" }.into();
        Paper { subjects, ..Paper::new(id, text(&it["title"]), text(&it["text"])) }
    };
    let corpus = std::fs::read_to_string(data("scifact/corpus.jsonl")).unwrap();
    let shelf = Arc::new(Shelf::new(corpus.lines().map(paper).collect()));
    let mocks: [Mock; 3] = [catalogues::openalex, catalogues::europe_pmc, catalogues::pubmed];
    let servers = mocks.map(|mock| {
        let shelf = shelf.clone();
        Server::start(move |request| answer(mock, request, &shelf))
    });
    let sources: Vec<_> = ["openalex", "europe-pmc", "pubmed"].into_iter().zip(&servers).collect();
    let scratch = with_entailment();
    let mut command = scratch.command(&["run", QUESTION, "--json"]);
    let ran: Ran = command.args(source_args(&sources, &[])).output().unwrap().into();
    let result = ran.exits(0).json();
    assert_eq!(result["mind"], "local", "{}", result["notices"]);
    assert_eq!(scratch.failures(), [""; 0]);
    assert_eq!(scratch.column::<String>("SELECT DISTINCT provider FROM sources").len(), 3);

    let works: Vec<String> = scratch.column("SELECT doi FROM sources WHERE merged_into IS NULL");
    assert_eq!(works.iter().collect::<BTreeSet<_>>().len(), works.len(), "{works:?}");
    let quotes: Vec<_> = list(&result["claims"]).iter().map(|it| text(&it["quote"])).collect();
    assert_eq!(quotes.iter().collect::<BTreeSet<_>>().len(), quotes.len(), "{quotes:?}");
    for (stance, id) in [("support", "37424881"), ("contradiction", "8595678")] {
        assert!(quoted(&result, stance).iter().any(|key| key.ends_with(id)), "no {stance}");
    }
    scratch.inquest(&["replay"]).exits(0);
}
