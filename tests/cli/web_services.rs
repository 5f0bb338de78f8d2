//! Search of the web, news and filings: the contract, and the ways of each service.

use crate::common::searching::source_args;
use crate::common::server::{Answer, Server};
use crate::common::*;
use crate::contract::{FINDING, QUESTION, Service, contract, shelf};
use crate::engines;
use serde_json::{Value, json};

const TAVILY: Service =
    Service { name: "tavily", key: Some("TAVILY_API_KEY"), settings: &[], mock: engines::tavily };
const FIRECRAWL: Service = Service {
    name: "firecrawl",
    key: Some("FIRECRAWL_API_KEY"),
    settings: &[],
    mock: engines::firecrawl,
};
const SEARXNG: Service =
    Service { name: "searxng", key: None, settings: &[], mock: engines::searxng };
const GDELT: Service = Service { name: "gdelt", key: None, settings: &[], mock: engines::gdelt };
const EDGAR: Service = Service {
    name: "sec-edgar",
    key: None,
    settings: &[
        CONTACT,
        "sources.sec-edgar.archive_url=/Archives",
        "read.full_text=true",
        "net.allow_private=true",
    ],
    mock: engines::sec_edgar,
};
const CONTACT: &str = "net.contact=grower@farm.example";

contract!(tavily, TAVILY);
contract!(firecrawl, FIRECRAWL);
contract!(searxng, SEARXNG);
contract!(gdelt, GDELT);

/// Its results have no text and its rate limit is not retried, so those two are tested below.
mod sec_edgar {
    use super::*;
    contract!(EDGAR;);
}

const NEWS: &[&str] = &["route.statement=[\"news\"]"];

/// One search, made on 10 March 2030 and with no key.
fn search(name: &str, server: &Server, settings: &[&str]) -> Scratch {
    let keyless = ["sources.tavily.keyless=true", "sources.firecrawl.keyless=true"];
    let settings = [&keyless[..], &[CONTACT, "budget.queries=1"], settings].concat();
    let scratch = Scratch::new();
    let mut command = scratch.command(&["run", QUESTION, "--mind=lexical", "--today=2030-03-10"]);
    let ran = Ran::from(command.args(source_args(&[(name, server)], &settings)).output().unwrap());
    assert!(matches!(ran.code, Some(0 | 1 | 3)), "{}", ran.err);
    scratch
}

fn serve(status: u16, body: impl ToString) -> Server {
    let body = body.to_string();
    Server::start(move |_| Answer::new(status, "text/html", body.clone()))
}

fn body(server: &Server) -> Value {
    serde_json::from_str(&server.requests()[0].body).unwrap()
}

fn each(scratch: &Scratch, field: &str) -> Value {
    assert_eq!(scratch.failures(), [""; 0]);
    scratch.results().iter().map(|result| result[field].clone()).collect()
}

#[test]
fn a_service_that_lacks_something_says_what_and_is_not_contacted() {
    let server = serve(200, "{}");
    for (name, lack) in
        [("tavily", "TAVILY_API_KEY"), ("firecrawl", "keyless=true"), ("sec-edgar", "net.contact")]
    {
        assert_has(&Scratch::new().search(QUESTION, &[(name, &server)], &[]).exits(2).err, lack);
    }
    assert!(server.requests().is_empty());
}

#[test]
fn news_is_a_search_of_its_own_with_range_depth_and_domains() {
    let limits = ["web.news_days=7", "web.deep=true", "web.include_domains=https://Farm.example/"];
    let settings =
        [NEWS, &limits, &["web.exclude_domains=ads.farm.example", "search.results=50"]].concat();
    let asked = |service: &Service| {
        let server = service.serve(shelf());
        assert_eq!(search(service.name, &server, &settings).failures(), [""; 0]);
        server
    };
    let tavily = json!({
        "query": "straw mulch weeds", "topic": "news", "search_depth": "advanced", "max_results": 20,
        "start_date": "2030-03-03", "end_date": "2030-03-10",
        "include_published_date": true, "filter_by_published_date": true,
        "include_domains": ["farm.example"], "exclude_domains": ["ads.farm.example"],
    });
    assert_eq!(body(&asked(&TAVILY)), tavily);
    let firecrawl = body(&asked(&FIRECRAWL));
    assert_eq!(firecrawl["sources"], json!(["news"]));
    assert_eq!(firecrawl["includeDomains"], json!(["farm.example"]));
    let searxng = asked(&SEARXNG).requests().remove(0);
    assert_eq!(
        ["categories", "time_range"].map(|it| searxng.param(it)),
        [Some("news"), Some("week")]
    );
    let gdelt = asked(&GDELT).requests().remove(0);
    assert_eq!(
        gdelt.param("query"),
        Some("straw mulch weeds domain:farm.example sourcelang:english")
    );
    assert_eq!(gdelt.param("startdatetime"), Some("20300303000000"));

    let server = FIRECRAWL.serve(shelf());
    search("firecrawl", &server, &["web.days=7"]);
    assert_eq!(body(&server)["tbs"], "cdr:1,cd_min:03/03/2030,cd_max:03/10/2030");
}

#[test]
fn domains_dates_and_mobile_copies_are_filtered_whatever_the_service_does() {
    let result =
        |url: &str, date: Value| json!({ "url": url, "title": url, "publishedDate": date });
    let results = [
        result("https://www.farm.example/a", "2030-03-09T08:00:00".into()),
        result("https://m.farm.example/a/", Value::Null),
        result("https://notfarm.example/b", Value::Null),
        result("https://ads.farm.example/c", Value::Null),
        result("https://farm.example/old", "2029-03-09T08:00:00Z".into()),
        result("file:///farm.example", Value::Null),
        result("https://blog.farm.example/d", Value::Null),
    ];
    let settings =
        ["web.days=30", "web.include_domains=farm.example", "web.exclude_domains=ads.farm.example"];
    let scratch = search("searxng", &serve(200, json!({ "results": results })), &settings);
    assert_eq!(
        each(&scratch, "link"),
        json!(["https://www.farm.example/a", "https://blog.farm.example/d"])
    );
    assert_eq!(each(&scratch, "published"), json!(["2030-03-09", null]));
}

#[test]
fn tavily_gives_the_page_where_it_has_one_and_no_wall() {
    let result = |id: u8, page: Value| {
        json!({
            "url": format!("https://farm.example/{id}"), "title": format!("[3001.0000{id}] Plot {id}"),
            "content": format!("## Plot {id} had **few** weeds. Cited by 3"), "raw_content": page,
            "published_date": "Tue, 05 Mar 2030 17:00:00 GMT",
        })
    };
    let wall = "Just a moment... Checking your browser. Enable JavaScript and cookies to continue.";
    let results = [result(1, FINDING.into()), result(2, wall.into())];
    let scratch = search("tavily", &serve(200, json!({ "results": results })), &[]);
    assert_eq!(each(&scratch, "text"), json!([FINDING, "Plot 2 had few weeds."]));
    assert_eq!(each(&scratch, "extent"), json!([null, "snippet"]));
    assert_eq!(each(&scratch, "title"), json!(["Plot 1", "Plot 2"]));
    assert_eq!(each(&scratch, "published")[0], "2030-03-05");
}

#[test]
fn firecrawl_reads_loose_dates_and_drops_a_refused_page() {
    let news = json!([
        { "url": "https://farm.example/1", "title": "One", "snippet": "First.", "date": "2 days ago",
          "markdown": "Go away.", "metadata": { "statusCode": 403 } },
        { "url": "https://farm.example/2", "title": "Two", "snippet": "Second.", "date": "2 years ago" },
        { "url": "https://farm.example/3", "markdown": "A [third](https://farm.example/) page.",
          "metadata": { "title": ["Three", "3"], "publishedTime": "2030-02-01T00:00:00Z" } },
    ]);
    let server = serve(200, json!({ "success": true, "data": { "news": news } }));
    let scratch = search("firecrawl", &server, NEWS);
    assert_eq!(each(&scratch, "text"), json!(["First.", "A third page."]));
    assert_eq!(each(&scratch, "title"), json!(["One", "Three"]));
    assert_eq!(each(&scratch, "published"), json!(["2030-03-08", "2030-02-01"]));
}

#[test]
fn gdelt_mends_its_json_and_counts_a_wire_story_once() {
    let article = |host| {
        format!("{{\"url\":\"https://{host}/1\",\"title\":\"Weeds fell 4 % \\ in\u{1} May . \"}}")
    };
    let reply = format!("{{\"articles\":[{},{}]}}", article("a.example"), article("b.example"));
    let scratch = search("gdelt", &serve(200, reply), &[]);
    assert_eq!(each(&scratch, "title"), json!(["Weeds fell 4% in May."]));
    assert_eq!(each(&scratch, "duplicates")[0][0]["key"], "https://b.example/1");
}

#[test]
fn a_filing_is_fetched_from_the_archive_and_quoted() {
    let (scratch, server) = (Scratch::new(), EDGAR.serve(shelf()));
    let settings = [EDGAR.settings, &["budget.queries=1"]].concat();
    let result = scratch.search(QUESTION, &[(EDGAR.name, &server)], &settings).exits(0).json();
    assert_eq!(claims(&result, "support")[0]["quote"], FINDING);
    assert_eq!(result["sources"][0]["title"], "INVENTED FARMS INC 8-K, EX-99");
    assert_eq!(result["sources"][0]["published"], "2024-05-06");
}

#[test]
fn faults_that_a_second_attempt_cannot_mend_are_told_and_not_retried() {
    let keyless = r#"{"error":{"message":"Come back tomorrow","retry_after_seconds":80000}}"#;
    let engines = r#"{"results":[],"unresponsive_engines":[["invented","CAPTCHA"]]}"#;
    for (name, status, reply, cause) in [
        ("tavily", 432, r#"{"detail":"No more"}"#, "credits are spent"),
        ("tavily", 429, keyless, "Come back tomorrow"),
        ("firecrawl", 402, r#"{"success":false,"error":"No more"}"#, "credits are spent"),
        ("firecrawl", 200, r#"{"success":false,"error":"No engine"}"#, "No engine"),
        ("searxng", 200, engines, "invented: CAPTCHA"),
        ("searxng", 403, "<h1>Forbidden</h1>", "search.formats"),
        ("gdelt", 200, "That range is too short.", "That range is too short."),
        ("sec-edgar", 403, "<title>An Undeclared Automated Tool</title>", "net.contact"),
        ("sec-edgar", 403, "<h1>Request Rate Threshold Exceeded</h1>", "ten minutes"),
        ("sec-edgar", 429, "", "ten minutes"),
    ] {
        let server = serve(status, reply);
        assert_has(&search(name, &server, &[]).failures()[0], cause);
        assert_eq!(server.requests().len(), 1, "{name} {status}");
    }
}

#[test]
fn gdelt_tells_of_its_rate_limit_under_status_200() {
    let server = serve(200, "Invented notice: keep to one every 5 seconds.");
    assert_has(&search("gdelt", &server, &[]).failures()[0], "one request every 5 seconds");
    assert_eq!(server.requests().len(), 2);
}
