//! Which fetched pages count as a work's full text. All pages are invented.

use crate::common::server::{Answer, Server};
use crate::common::*;
use crate::corpora::MULCH;
use serde_json::{Value, json};

const TITLE: &str = "Straw mulch and the yield of runner beans";
const ABSTRACT: &str =
    "We sowed forty plots over three summers. Mulch increased bean yield by 31%.";
const BODY: &str = "<p>Each of the plots was split, and one half was covered with straw in May.</p>
    <p>Beans were picked weekly and weighed. The gain in yield was greatest in the driest summer.</p>";
const OFFERS: &str = "<p>Your institution may have an agreement with us, so ask at your library.
    Prices include tax, and payment is taken at the checkout. We store cookies on your device.</p>";

fn page(title: &str, body: &str) -> String {
    format!(
        "<!doctype html><html><head><title>{title}</title></head><body><article>{body}</article></body></html>"
    )
}

fn serve(page: String) -> Server {
    Server::start(move |request| match request.path.as_str() {
        "/robots.txt" => Answer::new(404, "text/plain", ""),
        _ => Answer::new(200, "text/html", page.clone()),
    })
}

/// The extent of the one source, and why its page was refused, if it was.
fn read(service: &str, reply: impl Fn(String) -> Value, page: String) -> (Value, String) {
    let (site, scratch) = (serve(page), Scratch::new());
    let reply = reply(format!("{}/work", site.url));
    let server = Server::start(move |_| Answer::json(200, &reply));
    let settings = ["read.full_text=true", "net.allow_private=true", "budget.rounds=1"];
    let result = scratch.search(MULCH, &[(service, &server)], &settings).json();
    (
        result["sources"][0]["extent"].clone(),
        scratch.one("SELECT coalesce(reason, '') FROM fetches"),
    )
}

fn paper(page: String) -> (Value, String) {
    let reply = |link| {
        let words = ABSTRACT.split(' ').zip(0..).map(|(word, at)| (word.into(), json!([at])));
        let work = json!({ "id": "https://openalex.org/W1", "title": TITLE, "doi": "https://doi.org/10.5555/beans",
            "abstract_inverted_index": serde_json::Map::from_iter(words), "best_oa_location": { "pdf_url": link } });
        json!({ "meta": { "count": 1 }, "results": [work] })
    };
    read("openalex", reply, page)
}

fn web_result(page: String) -> (Value, String) {
    let reply = |link| {
        let result =
            json!({ "url": link, "title": TITLE, "content": "Notes on mulch and bean yield" });
        json!({ "query": "", "results": [result], "unresponsive_engines": [] })
    };
    read("searxng", reply, page)
}

fn walls() -> [String; 3] {
    [
        page(
            "One moment",
            "<h1>Getting your file ready ...</h1><p><a href='/'>Our security policy</a></p>",
        ),
        page("Hinweis", "<p>Bitte bestätigen Sie, dass Sie ein Mensch sind, um fortzufahren.</p>"),
        page("Our journals", &OFFERS.repeat(40)),
    ]
}

#[test]
fn a_paper_is_known_by_its_title_its_abstract_or_its_doi() {
    let tagged = page("Download", BODY)
        .replace("<title>", "<meta name='citation_doi' content='10.5555/BEANS'><title>");
    for page in [page(TITLE, BODY), page("Download", &format!("<p>{ABSTRACT}</p>{BODY}")), tagged] {
        let (extent, reason) = paper(page);
        assert!(reason.is_empty() && extent != "abstract", "{extent} {reason}");
    }
}

#[test]
fn a_wall_in_any_words_is_no_work_s_text() {
    for wall in walls() {
        assert_eq!(paper(wall.clone()).0, "abstract");
        assert_eq!(web_result(wall).0, "snippet");
    }
    assert_eq!(web_result(page(TITLE, &format!("<h1>{TITLE}</h1>{OFFERS}"))).0, "snippet");
}

#[test]
fn a_landing_page_is_only_the_abstract() {
    let references =
        "<p>Holt A. Mulch, straw and bean yield in plots. Garden Notes, 2019.</p>".repeat(30);
    let body = format!("<p>{ABSTRACT}</p>{OFFERS}<h2>References</h2>{references}");
    let (extent, reason) = paper(page(TITLE, &body));
    assert_eq!(extent, "abstract");
    assert_has(&reason, "little more than the abstract");
    let tagged = page(TITLE, &body)
        .replace("<title>", "<meta name='citation_doi' content='10.5555/beans'><title>");
    assert_eq!(web_result(tagged), ("abstract".into(), String::new()));
}

#[test]
fn another_paper_that_cites_the_work_is_not_the_work() {
    let (extent, reason) =
        paper(page("Slugs in wet years", &format!("{}<p>See also: {TITLE}.</p>", BODY.repeat(30))));
    assert_eq!(extent, "abstract");
    assert_has(&reason, "not recognisably");
}

#[test]
fn a_named_page_needs_running_text() {
    let [wall, ..] = walls();
    let (site, scratch) = (serve(wall), Scratch::new());
    scratch
        .inquest(&["run", MULCH, "--mind=lexical", "--url", &format!("{}/work", site.url)])
        .exits(1);
    assert_has(&scratch.one::<String>("SELECT reason FROM fetches"), "no running text");
}
