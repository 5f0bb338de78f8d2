//! ClinicalTrials.gov: registrations are linked to papers and listed, and are never evidence.

use crate::common::catalogues::{self, require};
use crate::common::searching::source_args;
use crate::common::server::{Answer, Request, Server};
use crate::common::shelf::Shelf;
use crate::common::*;
use crate::contract::{Service, contract};
use serde_json::{Value, json};

const NAME: &str = "clinicaltrials";
const QUESTION: &str = "Does vitamin D supplementation prevent falls in older adults?";
const FINDING: &str = "Vitamin D reduced falls in older adults compared with placebo (p < 0.01).";

contract!(clinicaltrials, Service { name: NAME, key: None, settings: &[], mock });

/// Checks a request as the service would, and gives its words.
fn words(request: &Request) -> Result<String, String> {
    let known = "query.intr query.term filter.overallStatus sort fields pageSize pageToken";
    let is_known = request.params.iter().all(|it| known.split(' ').any(|name| name == it.0));
    require(request.path == "/studies" && is_known, "no such endpoint or parameter")?;
    require(request.param("sort") == Some("@relevance"), "the order would mean nothing")?;
    let queries = ["query.intr", "query.term"].into_iter().filter_map(|it| request.param(it));
    let words = Vec::from_iter(queries).join(" ").replace(" AND ", " ").replace(" OR ", " ");
    let is_plain = |c: char| c.is_lowercase() || c.is_numeric() || " ()".contains(c);
    require(!words.is_empty() && words.chars().all(is_plain), "bad query")?;
    Ok(words.replace(['(', ')'], ""))
}

fn mock(request: &Request, shelf: &Shelf) -> Result<Answer, String> {
    let papers = shelf.search(&words(request)?);
    let studies = papers.iter().map(|it| study(it.id, &it.title, &it.text));
    Ok(Answer::json(200, &json!({ "studies": Value::from_iter(studies) })))
}

fn study(id: u64, title: &str, summary: &str) -> Value {
    json!({ "hasResults": id == 1, "protocolSection": {
        "identificationModule": { "nctId": format!("NCT0990000{id}"), "briefTitle": title },
        "statusModule": { "overallStatus": "COMPLETED", "completionDateStruct": { "date": "2019-04" } },
        "descriptionModule": { "briefSummary": summary },
        "designModule": { "studyType": "INTERVENTIONAL", "enrollmentInfo": { "count": 100 * id } },
    }})
}

/// Its first page is empty. Every summary reads like a finding.
fn registry() -> Server {
    let title =
        |id| format!("An invented trial of vitamin {} and falls", if id == 1 { "D3" } else { "D" });
    let mut studies = Vec::from_iter((1..=6).map(|id| study(id, &title(id), FINDING)));
    studies.push(study(7, "An invented trial of tai chi and falls", "All take vitamin D."));
    studies.push(study(8, "An invented trial of vitamin D and falls in children", FINDING));
    studies.push(study(9, "An invented trial of vitamin D in asthma", "It counts attacks."));
    for (at, kind, pmid) in [(1, "BACKGROUND", "71"), (2, "DERIVED", "72"), (3, "RESULT", "79")] {
        studies[at]["protocolSection"]["referencesModule"] =
            json!({ "references": [{ "type": kind, "pmid": pmid }] });
    }
    studies[5]["protocolSection"]["statusModule"]["overallStatus"] = json!("TERMINATED");
    Server::start(move |request| match (words(request), request.param("pageToken")) {
        (Err(reason), _) => Answer::new(400, "text/plain", reason),
        (_, None) => Answer::json(200, &json!({ "studies": [], "nextPageToken": "a+b" })),
        (_, Some(_)) => Answer::json(200, &json!({ "studies": studies })),
    })
}

fn run(scratch: &Scratch, question: &str, args: &[String]) -> Ran {
    let mut command = scratch.command(&["run", question, "--mind", "lexical", "--json"]);
    command.args(args).output().unwrap().into()
}

#[test]
fn completed_trials_with_no_publication_are_listed() {
    let (scratch, server) = (Scratch::new(), registry());
    let paper = |pmid: u32, title: &str, more: &str| {
        format!("PMID- {pmid}\nTI  - {title}\nAB  - {FINDING} {more}\n\n")
    };
    let papers = [
        paper(71, "Vitamin D and falls in Tarnvik", "We followed 80 invented people."),
        paper(72, "An invented trial of vitamin D and falls", "It ran for two winters."),
        paper(73, "Falls after vitamin D in Norvik", "It was registered as NCT09900005."),
    ];
    scratch.write("corpus/papers.nbib", papers.concat());
    let args = [source_args(&[(NAME, &server)], &[]), vec!["--corpus=corpus".into()]].concat();
    let result = run(&scratch, QUESTION, &args).json();

    let sent = &server.requests()[0];
    assert_eq!(sent.param("query.intr"), Some("(vitamin d)"));
    assert_eq!(sent.param("query.term"), Some("(falls)"));
    assert_eq!(server.requests().len(), 2, "one search, of two pages");
    let keys = |id: &Value| {
        let source = list(&result["sources"]).iter().find(|it| it["id"] == *id);
        source.unwrap()["keys"][0].clone()
    };
    let trials = list(&result["trials"]).iter().map(|it| {
        json!([
            it["id"],
            it["no_publication_found"],
            Value::from_iter(list(&it["papers"]).iter().map(keys))
        ])
    });
    let expected = json!([
        ["NCT09900001", true, []],
        ["NCT09900002", true, []],
        ["NCT09900003", false, ["72"]],
        ["NCT09900004", false, []],
        ["NCT09900005", false, ["73"]],
        ["NCT09900006", false, []],
    ]);
    assert_eq!(Value::from_iter(trials), expected);
    let report = text(&result["report"]);
    assert_has(report, "No publication was found for 2 completed trials.");
    assert_has(report, "100 participants; completed 2019-04; results are posted on the registry");
    let page = scratch.inquest(&["report", "--format", "html"]).out;
    assert_has(&page, "https://clinicaltrials.gov/study/NCT09900002");

    // No reader is given one, and none merges with the paper of the same title.
    assert_eq!(list(&result["sources"]).len(), 3);
    let ids = scratch.column::<String>("SELECT id FROM sources WHERE provider = 'clinicaltrials'");
    assert_eq!(ids.len(), 9);
    for id in ids {
        let others = "events WHERE kind NOT IN ('source', 'outcome', 'trials')";
        assert_eq!(scratch.count(&format!("{others} AND body LIKE '%{id}%'")), 0);
    }
    scratch.inquest(&["verify"]).exits(0);
    scratch.inquest(&["replay"]).exits(0);
}

#[test]
fn a_registration_from_elsewhere_is_no_evidence_of_an_effect() {
    let scratch = Scratch::new();
    let record =
        |url: &str| json!({ "title": "Invented", "text": FINDING, "url": url }).to_string();
    scratch.write("corpus/a.jsonl", record("https://clinicaltrials.gov/show/NCT09900001"));
    assert_eq!(scratch.ask(QUESTION, &[]).exits(1).json()["claims"], json!([]));
    scratch.write("corpus/a.jsonl", record("https://journal.example/NCT09900001"));
    assert!(!list(&scratch.ask(QUESTION, &[]).json()["claims"]).is_empty());
}

/// With no source named, and every default service on loopback.
fn by_default(question: &str, others: &Server, registry: &Server) -> Ran {
    let address =
        |name: &str, server: &Server| format!("--set=sources.{name}.base_url={}", server.url);
    let mut args = ["openalex", "europe-pmc", "wikipedia"].map(|it| address(it, others)).to_vec();
    args.extend([address(NAME, registry), "--set=net.retry_seconds=[]".into()]);
    run(&Scratch::new(), question, &args)
}

#[test]
fn by_default_it_sees_only_questions_about_interventions_and_hides_no_outage() {
    let (down, server) = (Server::start(|_| Answer::new(403, "text/plain", "no")), registry());
    let ran = by_default("Who discovered vitamin D?", &down, &server);
    assert!(!ran.err.contains("ClinicalTrials.gov") && server.requests().is_empty(), "{}", ran.err);
    assert_eq!(ran.json()["trials"], Value::Null);

    let ran = by_default(QUESTION, &down, &server).exits(3);
    assert_has(&ran.err, "These will see the question's words: ClinicalTrials.gov, ");
    assert_eq!(list(&ran.json()["trials"]).len(), 6);
    assert_eq!(server.requests().len(), 2, "it takes over no other service's search");
}

#[test]
fn a_failed_search_of_the_registry_is_no_empty_list() {
    let down = Server::start(|_| Answer::new(400, "text/plain", "no"));
    let shelf = crate::contract::shelf();
    let papers = Server::start(move |it| catalogues::answer(catalogues::openalex, it, &shelf));
    let (scratch, sources) = (Scratch::new(), [(NAME, &down), ("openalex", &papers)]);
    let result = scratch.search(crate::contract::QUESTION, &sources, &[]).exits(0).json();
    assert_eq!(result["trials"], Value::Null);
    assert_has(text(&result["report"]), "every try failed:** `ClinicalTrials.gov`");
}

#[test]
fn a_grid_refuses_it() {
    let (scratch, server) = (Scratch::new(), registry());
    let mut command = scratch.command(&["table", "falls", "--ask", "design", "--mind", "lexical"]);
    let ran = Ran::from(command.args(source_args(&[(NAME, &server)], &[])).output().unwrap());
    assert_has(&ran.exits(2).err, "gives no evidence for a grid");
}
