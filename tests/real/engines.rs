//! The recorded replies of the engines for the web, news, filings and a user's own index.

use crate::common::server::{Answer, Server};
use crate::common::*;
use crate::data;
use serde_json::{Value, json};

fn recorded(service: &str, name: &str) -> String {
    std::fs::read_to_string(data(&format!("../services/replies/{service}/{name}.json"))).unwrap()
}

fn search(service: &str, status: u16, name: &str) -> Scratch {
    let body = recorded(service, name);
    let server = Server::start(move |_| Answer::new(status, "application/json", body.clone()));
    let settings = [
        "budget.queries=1",
        "sources.tavily.keyless=true",
        "sources.firecrawl.keyless=true",
        "sources.opensearch.index=scifact",
        "net.contact=reader@invented.example",
    ];
    let scratch = Scratch::new();
    scratch.search("Does vitamin D reduce falls?", &[(service, &server)], &settings);
    assert!(!server.requests().is_empty());
    scratch
}

/// Checks the number of results, and some fields of the one at `at`.
#[track_caller]
fn assert_read(service: &str, name: &str, count: usize, at: usize, fields: Value) -> Vec<Value> {
    let scratch = search(service, 200, name);
    assert_eq!(scratch.failures(), [""; 0]);
    let results = scratch.results();
    assert_eq!(results.len(), count);
    for (field, value) in fields.as_object().unwrap() {
        assert_eq!(&results[at][field], value, "{field} of {}", results[at]);
    }
    results
}

#[test]
#[ignore = "needs the recorded replies"]
fn tavily_gives_undated_snippets_without_markup() {
    let fields = json!({ "publisher": "medium.com", "extent": "snippet", "published": null });
    let basic = assert_read("tavily", "search-basic", 5, 0, fields);
    let papers =
        assert_read("tavily", "search-include-domains", 5, 1, json!({ "publisher": "arxiv.org" }));
    for result in basic.iter().chain(&papers) {
        assert!(!text(&result["title"]).starts_with('['), "{result}");
        assert!(
            ["**", "## ", "Cited by"].iter().all(|it| !text(&result["text"]).contains(it)),
            "{result}"
        );
        assert_eq!(result["link"], result["url"]);
    }
}

#[test]
#[ignore = "needs the recorded replies"]
fn firecrawl_gives_one_page_and_one_snippet() {
    let fields = json!({ "publisher": "x.com", "extent": "snippet" });
    let page = assert_read("firecrawl", "search-with-scrape", 2, 1, fields).remove(0);
    assert_eq!(page["extent"], Value::Null, "the page is whole");
    assert!(text(&page["text"]).len() > 2000 && !text(&page["text"]).contains("](http"), "{page}");
    assert_has(&search("firecrawl", 200, "scrape").failures()[0], "could not be read");
}

#[test]
#[ignore = "needs the recorded replies"]
fn searxng_keeps_its_results_when_one_engine_is_blocked() {
    let fields =
        json!({ "publisher": "en.m.wikipedia.org", "extent": "snippet", "published": null });
    assert_read("searxng", "search", 1, 0, fields);
}

#[test]
#[ignore = "needs the recorded replies"]
fn gdelt_gives_headlines_only() {
    let fields = json!({ "publisher": "aol.com", "extent": "title", "published": null });
    let results = assert_read("gdelt", "artlist", 3, 1, fields);
    assert!(text(&results[1]["title"]).ends_with("ETF?"), "{}", results[1]);
}

#[test]
#[ignore = "needs the recorded replies"]
fn sec_edgar_gives_the_address_of_each_file() {
    let link =
        "https://www.sec.gov/Archives/edgar/data/38009/000003800922000039/fmcc03312022ex10.htm";
    let fields = json!({ "link": link, "published": "2022-04-28", "extent": "title" });
    let results = assert_read("sec-edgar", "full-text-search", 3, 0, fields);
    assert_has(text(&results[0]["title"]), "LLC 10-Q, EX-10");
    assert_read("sec-edgar", "full-text-empty", 0, 0, json!({}));
    assert_has(&search("sec-edgar", 200, "companyfacts").failures()[0], "could not be read");
}

#[test]
#[ignore = "needs the recorded replies"]
fn opensearch_gives_documents_or_the_root_cause() {
    let results = assert_read("opensearch", "search", 2, 1, json!({ "key": "520579" }));
    assert!(text(&results[1]["text"]).starts_with("OBJECTIVE"));
    assert_read("opensearch", "empty", 0, 0, json!({}));
    for (status, name, cause) in [
        (200, "partial-shard-failure", "1 of 2 shards failed: failed to create query"),
        (400, "400-parsing", "400: unknown query"),
        (400, "400-query-string", "400: Failed to parse query"),
        (404, "404-index", "404: no such index"),
        (429, "429-circuit-breaker", "429: [request] Data too large"),
    ] {
        assert_has(&search("opensearch", status, name).failures()[0], cause);
    }
}

#[test]
#[ignore = "needs the recorded replies"]
fn a_bulk_load_names_the_one_record_that_failed() {
    let reply = recorded("opensearch", "bulk-one-failed");
    let server = Server::start(move |request| match request.method.as_str() {
        "HEAD" => Answer::new(200, "application/json", ""),
        _ => Answer::new(200, "application/json", reply.clone()),
    });
    let scratch = Scratch::new();
    let notes =
        ["a", "b", "c"].map(|id| json!({ "id": id, "text": "An invented note." }).to_string());
    std::fs::write(scratch.path("notes.jsonl"), notes.join("\n")).unwrap();
    let to = format!("{}/notes", server.url);
    let result = scratch.inquest(&["index", "notes.jsonl", "--to", &to, "--json"]).exits(1).json();
    assert_eq!((&result["documents"], list(&result["failed"]).len()), (&json!(2), 1));
    assert_has(text(&result["failed"][0]["reason"]), "b: failed to parse field [date]");
}

/// The ticker file has no recording, so its one row is written here.
#[test]
#[ignore = "needs the recorded replies"]
fn sec_facts_are_placed_by_their_own_dates() {
    let facts = recorded("sec-edgar", "companyfacts");
    let name = "Logistic Properties of the Americas";
    let server = Server::start(move |request| match request.path.as_str() {
        "/api/xbrl/companyfacts/CIK0001997711.json" => {
            Answer::new(200, "application/json", facts.clone())
        }
        _ => Answer::json(
            200,
            &json!({ "0": { "cik_str": 1997711, "ticker": "LPA", "title": name } }),
        ),
    });
    let settings = ["net.contact=reader@invented.example", "sources.sec-facts.tickers_url=/t"];
    for (asked, value) in [
        ("revenue in 2021", 25_596_073.0),
        ("revenue in 2023", 39_436_343.0),
        ("net income in 2024", -19_426_051.0),
    ] {
        let question = format!("What was the {asked} of {name}?");
        let result = Scratch::new().search(&question, &[("sec-facts", &server)], &settings).json();
        assert_eq!(result["answer"]["value"], value, "{question}");
    }
}
