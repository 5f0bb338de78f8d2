//! The catalogues of papers and articles: the contract, and the ways of each.

use crate::common::catalogues::{self, Mock};
use crate::common::server::{Answer, Server};
use crate::common::shelf::{Paper, Shelf};
use crate::common::*;
use crate::contract::{FINDING, QUESTION, Service, contract, shelf};
use serde_json::json;

const fn service(name: &'static str, key: Option<&'static str>, mock: Mock) -> Service {
    Service { name, key, settings: &[], mock }
}

const OPENALEX: Service = service("openalex", Some("OPENALEX_API_KEY"), catalogues::openalex);
const EUROPE_PMC: Service = service("europe-pmc", None, catalogues::europe_pmc);
const PUBMED: Service = service("pubmed", Some("NCBI_API_KEY"), catalogues::pubmed);
const ARXIV: Service = service("arxiv", None, catalogues::arxiv);
const SEMANTIC_SCHOLAR: Service =
    service("semantic-scholar", Some("SEMANTIC_SCHOLAR_API_KEY"), catalogues::semantic_scholar);
const WIKIPEDIA: Service = service("wikipedia", None, catalogues::wikipedia);

contract!(openalex, OPENALEX);
contract!(europe_pmc, EUROPE_PMC);
contract!(pubmed, PUBMED);
contract!(arxiv, ARXIV);
contract!(semantic_scholar, SEMANTIC_SCHOLAR);
contract!(wikipedia, WIKIPEDIA);

fn run(service: &Service, shelf: Shelf, settings: &[&str]) -> (Scratch, Server) {
    let (scratch, server) = (Scratch::new(), service.serve(shelf));
    scratch.search(QUESTION, &[(service.name, &server)], settings);
    assert_eq!(scratch.failures(), [""; 0], "{}", service.name);
    (scratch, server)
}

#[test]
fn a_paper_has_a_bare_doi_its_authors_and_a_date_no_more_exact_than_is_known() {
    for (service, key, published) in [
        (OPENALEX, "W1", "2020-03"),
        (EUROPE_PMC, "MED/1", "2020-03-04"),
        (PUBMED, "1", "2020-03"),
        (ARXIV, "2003.00001", "2020-03-04"),
        (SEMANTIC_SCHOLAR, "0000000000000000000000000000000000000001", "2020"),
    ] {
        let paper = &run(&service, shelf(), &["budget.queries=1"]).0.results()[0];
        let fields = ["key", "published", "doi", "authors", "extent", "link"].map(|it| &paper[it]);
        let expected =
            json!([key, published, "10.5555/invented.1", ["Invented1"], "abstract", null]);
        assert_eq!(json!(fields), expected);
    }
}

#[test]
fn later_pages_go_on_from_the_first_in_order_of_rank() {
    let crops = ["maize", "leeks", "onions", "barley"];
    let trial = |(id, crop): (u64, &str)| {
        let text = format!("Straw mulch reduced weeds by {id}7% among {crop}.");
        Paper::new(id, &format!("Invented {crop} trial"), &text)
    };
    let settings = ["search.results=2", "search.citations=0", "search.opposing=false"];
    // As a statement it has no searches for syntheses and trials.
    let more = ["search.expansion=false", "budget.queries=2", "plan.as_statement=true"];
    let settings = [&settings[..], &more].concat();
    for service in [OPENALEX, EUROPE_PMC, PUBMED, ARXIV, SEMANTIC_SCHOLAR, WIKIPEDIA] {
        let (scratch, _) =
            run(&service, Shelf::new((1..).zip(crops).map(trial).collect()), &settings);
        let titles: Vec<_> = scratch.results().iter().map(|it| it["title"].clone()).collect();
        assert_eq!(titles, crops.map(|crop| format!("Invented {crop} trial")), "{}", service.name);
    }
}

/// The first paper cites one on its topic and one that is not, and is cited by two such.
fn linked_papers() -> Shelf {
    Shelf::new(vec![
        Paper { cites: vec![2, 4], ..Paper::new(1, "An invented trial of mulch", FINDING) },
        Paper::new(2, "An invented earlier work", "Bark mulch was laid over weeds."),
        Paper { cites: vec![1], ..Paper::new(3, "An invented later work", "Weeds grew in straw.") },
        Paper::new(4, "An invented book of methods", "Means were compared."),
        Paper { cites: vec![1], ..Paper::new(5, "An invented essay", "Ferries left late.") },
    ])
}

#[test]
fn references_and_citing_works_on_the_topic_are_followed_by_key_or_by_doi() {
    let followed = |scratch: &Scratch| {
        let sql = "SELECT results FROM queries WHERE purpose = 'citations' ORDER BY seq LIMIT 2";
        scratch.column::<i64>(sql)
    };
    let settings = ["search.citations=1", "search.results=2", "search.deeper=false"];
    for follower in [OPENALEX, EUROPE_PMC, PUBMED, SEMANTIC_SCHOLAR] {
        let settings = [&settings[..], &["plan.as_statement=true", "budget.rounds=2"]].concat();
        let (scratch, _) = run(&follower, linked_papers(), &settings);
        assert_eq!(followed(&scratch), [1, 1], "{}", follower.name);
        assert_eq!(scratch.count("sources"), 3, "{}", follower.name);

        // Here the follower's search misses the paper, so all it is given is a DOI.
        let mut papers = linked_papers().papers;
        papers[0].text.clear();
        let settings =
            [&settings[..], &["search.opposing=false", "search.expansion=false"]].concat();
        for (papers, reached) in [(papers, 1), (Vec::new(), 0)] {
            let (scratch, finder) = (Scratch::new(), ARXIV.serve(linked_papers()));
            let server = follower.serve(Shelf::new(papers));
            let sources = [("arxiv", &finder), (follower.name, &server)];
            scratch.search(
                QUESTION,
                &sources,
                &[&settings[..], &["stop.coverage.origins=1"]].concat(),
            );
            assert_eq!(scratch.failures(), [""; 0]);
            assert_eq!(followed(&scratch), [reached; 2], "{}", follower.name);
            assert_has(&format!("{:?}", server.requests()), "10.5555/invented.1");
        }
    }
}

#[test]
fn a_retracted_paper_is_flagged_and_is_no_support() {
    for service in [OPENALEX, EUROPE_PMC, PUBMED] {
        let paper = Paper { retracted: true, ..Paper::new(1, "An invented trial", FINDING) };
        let (scratch, _) = run(&service, Shelf::new(vec![paper]), &["budget.queries=1"]);
        assert_eq!(scratch.results()[0]["retracted"], true, "{}", service.name);
        assert_eq!(scratch.count("claims WHERE stance = 'support'"), 0, "{}", service.name);
    }
}

#[test]
fn errors_in_disguise_are_failures_and_only_passing_ones_are_tried_again() {
    let promise = "<feed><totalResults>5</totalResults></feed>";
    let refusal = "<feed><entry><id>/api/errors#x</id><summary>no good</summary></entry></feed>";
    for (name, status, body, cause, calls) in [
        ("openalex", 429, r#"{"message":"Insufficient budget"}"#, "OPENALEX_API_KEY", 1),
        ("openalex", 429, r#"{"error":"Plan upgrade required"}"#, "Plan upgrade", 1),
        ("openalex", 200, r#"{"meta":{},"results":[7]}"#, "no record", 2),
        ("europe-pmc", 200, r#"{"errCode":404,"errMsg":"no good"}"#, "no good", 1),
        ("pubmed", 200, r#"{"esearchresult":{"ERROR":"no good","idlist":[]}}"#, "no good", 2),
        ("pubmed", 200, r#"{"error":"API rate limit exceeded"}"#, "rate limit", 2),
        ("arxiv", 200, refusal, "no good", 1),
        ("arxiv", 200, promise, "5 papers match", 2),
        ("semantic-scholar", 200, r#"{"message":"no good"}"#, "no good", 2),
        ("wikipedia", 200, r#"{"error":{"code":"badvalue","info":"no good"}}"#, "no good", 1),
        ("wikipedia", 200, r#"{"error":{"code":"maxlag"}}"#, "maxlag", 2),
        ("wikipedia", 403, "", "net.contact", 1),
    ] {
        let scratch = Scratch::new();
        let server = Server::start(move |_| Answer::new(status, "text/plain", body));
        scratch.search(QUESTION, &[(name, &server)], &["stop.blocked.failures=1"]).exits(3);
        assert_has(&scratch.failures()[0], cause);
        assert_eq!(server.attempts(), calls, "{name}: {body}");
    }
}

#[test]
fn a_pubmed_book_is_read_and_the_contact_is_given() {
    let book = "<PubmedArticleSet><PubmedBookArticle><BookDocument><PMID>7</PMID><Book>\
        <BookTitle>An invented handbook</BookTitle><PubDate><MedlineDate>Winter 1998-1999\
        </MedlineDate></PubDate></Book><Abstract><AbstractText Label='RESULTS'>Weeds \
        <i>fell</i>.</AbstractText></Abstract></BookDocument></PubmedBookArticle></PubmedArticleSet>";
    let server = Server::start(move |request| match request.param("id") {
        Some(_) => Answer::new(200, "text/xml", book),
        None => Answer::json(200, &json!({ "esearchresult": { "idlist": ["7", "8"] } })),
    });
    let (scratch, settings) = (Scratch::new(), ["budget.queries=1", "net.contact=a@b.invalid"]);
    scratch.search(QUESTION, &[("pubmed", &server)], &settings);
    let fields = ["title", "published", "text"].map(|it| scratch.results()[0][it].clone());
    assert_eq!(fields, ["An invented handbook", "1998", "RESULTS: Weeds fell."]);
    assert!(server.requests().iter().all(|it| it.param("email") == Some("a@b.invalid")));
}
