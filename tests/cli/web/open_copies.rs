//! The routes to a paper's open copy. All papers are invented. Every https request would go to
//! a proxy of the test's own, which is how an archive's real address is seen never to be asked.

use crate::common::app::App;
use crate::common::server::{Answer, Request, Server};
use crate::common::*;
use crate::corpora::MULCH;
use crate::documents::{page, pdf};
use serde_json::{Value, json};
use std::time::Instant;

const TITLE: &str = "Straw mulch and the yield of runner beans";
const OTHER: &str = "Bark mulch and bean yield on northern allotments";
const ABSTRACT: &str = "Mulch increased bean yield by 31%.";
const FINDING: &str = "Mulch increased bean yield in each of the forty plots that we sowed.";
const PMC_PDF: &str = "https://europepmc.org/articles/pmc11?pdf=render";

fn jats() -> Answer {
    let body =
        format!("<p>{FINDING} Beans under mulch were picked weekly and weighed.</p>").repeat(70);
    let article = format!(
        "<article><front><article-meta><article-id pub-id-type='doi'>10.5555/b1</article-id>\
         <title-group><article-title>{TITLE}</article-title></title-group></article-meta></front>\
         <body><sec><title>Results</title>{body}</sec></body></article>"
    );
    Answer::new(200, "application/xml", article)
}

fn paper(title: &str) -> Answer {
    let mut lines = vec![(72, 720, 18, title), (72, 680, 10, "A. Arden")];
    lines.extend((0..50).map(|at| (72, 650 - 11 * at, 10, FINDING)));
    Answer::new(200, "application/pdf", pdf(&[page(&lines)], ""))
}

fn site(request: &Request) -> Answer {
    let moved = |to| Answer::new(302, "text/plain", "").header("Location", to);
    match request.path.as_str() {
        "/landing" => {
            let tags = format!(
                "<meta name='citation_pdf_url' content='files/a.pdf'><title>{OTHER}</title>"
            );
            let body = format!("<article><h1>{OTHER}</h1><p>{ABSTRACT}</p></article>");
            Answer::new(
                200,
                "text/html",
                format!("<html><head>{tags}</head><body>{body}</body></html>"),
            )
        }
        "/files/a.pdf" | "/medrxiv.org/content/a.pdf" => paper(OTHER),
        "/wrong.pdf" => Answer::new(
            200,
            "text/html",
            "<html><body><p>Slugs came in the wet years.</p></body></html>",
        ),
        "/closed.pdf" => Answer::new(403, "text/plain", ""),
        "/to-pmc" => moved("https://pmc.ncbi.nlm.nih.gov/articles/PMC11/"),
        "/to-europe" => moved("https://europepmc.org/article/MED/5"),
        _ => Answer::new(404, "text/plain", ""),
    }
}

/// Europe PMC and arXiv.
fn archives(request: &Request) -> Answer {
    match request.path.as_str() {
        "/PMC11/fullTextXML" => jats(),
        "/pdf/2003.00001v2" => paper(TITLE),
        "/search" => {
            let open = json!({ "doi": "10.5555/b1", "pmcid": "PMC11", "isOpenAccess": "Y" });
            Answer::json(200, &json!({ "resultList": { "result": [open] } }))
        }
        _ => Answer::new(500, "text/plain", ""),
    }
}

fn work(title: &str, links: &[String]) -> Value {
    let words = ABSTRACT.split(' ').zip(0..).map(|(word, at)| (word.into(), json!([at])));
    let open = links.iter().map(|link| json!({ "is_oa": true, "pdf_url": link }));
    let closed = json!({ "is_oa": false, "pdf_url": "https://closed.invalid/a.pdf" });
    json!({
        "id": "https://openalex.org/W1", "title": title,
        "primary_location": { "source": { "display_name": "Invented Crops" } },
        "abstract_inverted_index": serde_json::Map::from_iter(words),
        "locations": Vec::from_iter([closed].into_iter().chain(open)),
    })
}

struct World {
    scratch: Scratch,
    site: Server,
    archives: Server,
    proxy: Server,
}

impl World {
    fn new(mut scratch: Scratch) -> Self {
        let proxy = Server::start(|_| Answer::new(502, "text/plain", ""));
        scratch.set("HTTPS_PROXY", &proxy.url);
        Self { scratch, site: Server::start(site), archives: Server::start(archives), proxy }
    }

    fn settings(&self) -> Vec<String> {
        let base = |name| format!("sources.{name}.base_url={}", self.archives.url);
        vec![base("europe-pmc"), base("arxiv"), "net.allow_private=true".into()]
    }

    /// Each attempt, in a run whose one paper has these locations.
    fn attempts(&self, title: &str, links: &[&str]) -> Vec<String> {
        let whole = |it: &&str| {
            if it.starts_with('/') { format!("{}{it}", self.site.url) } else { it.to_string() }
        };
        let reply = json!({ "meta": {}, "results": [work(title, &Vec::from_iter(links.iter().map(whole)))] });
        let openalex = Server::start(move |_| Answer::json(200, &reply));
        let settings = self.settings();
        let settings =
            settings.iter().map(String::as_str).chain(["read.full_text=true", "budget.rounds=1"]);
        let ran = self.scratch.search(MULCH, &[("openalex", &openalex)], &Vec::from_iter(settings));
        ran.json();
        assert_has(&ran.err, "The sites that hold their results");
        assert!(self.proxy.requests().is_empty(), "{:?}", self.proxy.requests());
        self.scratch.assert_sound();
        let sql = "SELECT url || ' ' || coalesce(reason, outcome) FROM fetches ORDER BY seq";
        let short = |it: &String| it.replace(&self.site.url, "").replace(&self.archives.url, "");
        self.scratch.column(sql).iter().map(short).collect()
    }
}

#[test]
fn a_paper_at_pmc_is_read_from_its_xml_before_any_other_copy() {
    let world = World::new(Scratch::new());
    assert_eq!(world.attempts(TITLE, &["/closed.pdf", PMC_PDF]), ["/PMC11/fullTextXML fetched"]);
    assert!(world.site.requests().is_empty());
}

#[test]
fn no_redirect_leads_to_a_page_of_pmc() {
    let attempts = World::new(Scratch::new()).attempts(TITLE, &["/to-europe", "/to-pmc"]);
    assert_has(&attempts[1], "MED/5 PMC and Europe PMC do not allow");
    assert_eq!(attempts[3], "/PMC11/fullTextXML fetched");
}

#[test]
fn each_location_is_tried_and_a_landing_page_leads_to_its_pdf() {
    let world = World::new(Scratch::new());
    let not_open = "https://www.ncbi.nlm.nih.gov/pmc/articles/12";
    assert_eq!(
        world.attempts(OTHER, &["/closed.pdf", "/wrong.pdf", not_open, "/landing", "/unneeded"]),
        [
            "/PMC12/fullTextXML the archive has no open copy of it",
            "/closed.pdf the site refused it (403)",
            "/wrong.pdf the page is not recognisably this work",
            "/landing the page holds little more than the abstract",
            "/files/a.pdf fetched",
        ]
    );
    assert_eq!(world.archives.requests().len(), 1);
}

#[test]
fn arxiv_is_asked_at_its_export_host() {
    let attempts =
        World::new(Scratch::new()).attempts(TITLE, &["https://arxiv.org/abs/2003.00001v2"]);
    assert_eq!(attempts, ["/pdf/2003.00001v2 fetched"]);
}

#[test]
fn a_copy_from_a_preprint_server_is_marked() {
    let world = World::new(Scratch::new());
    world.attempts(OTHER, &["/medrxiv.org/content/a.pdf"]);
    crate::preprints::assert_preprint_was_read(&world.scratch);
}

#[test]
fn an_archive_that_asks_for_a_pause_is_not_asked_within_it() {
    let links = [PMC_PDF, "https://www.ncbi.nlm.nih.gov/pmc/articles/12"];
    for (seconds, requests, first) in [("1", 2, "fetched"), ("600", 1, "too long a pause")] {
        let asked = std::sync::OnceLock::new();
        let archives = Server::start(move |request| {
            match asked.get_or_init(Instant::now).elapsed().as_secs() < seconds.parse().unwrap() {
                true => Answer::new(429, "text/plain", "").header("Retry-After", seconds),
                false => archives(request),
            }
        });
        let world = World { archives, ..World::new(Scratch::new()) };
        assert_has(&world.attempts(TITLE, &links)[0], first);
        assert_eq!(world.archives.requests().len(), requests);
    }
}

#[test]
fn a_crawl_delay_is_waited_for_unless_it_is_too_long() {
    for (delay, last) in [("0.2", "/files/a.pdf fetched"), ("3600", "Crawl-delay of 3600 seconds")]
    {
        let site = Server::start(move |request| match request.path.as_str() {
            "/robots.txt" => {
                Answer::new(200, "text/plain", format!("User-agent: *\nCrawl-delay: {delay}"))
            }
            _ => site(request),
        });
        let world = World { site, ..World::new(Scratch::new()) };
        assert_has(&world.attempts(OTHER, &["/landing"])[1], last);
        let was_asked = world.site.requests().iter().any(|it| it.path == "/files/a.pdf");
        assert_eq!(was_asked, delay == "0.2");
    }
}

/// A review in which all records but the last have passed, and its OpenAlex.
fn review() -> (World, Server) {
    let titles = [TITLE, OTHER, "Mulch behind a paywall", "Notes on mulch", "Tariffs on beans"];
    let record = |(title, at): (&str, usize)| {
        let doi = (at != 4).then(|| format!("10.5555/b{at}"));
        json!({ "_id": format!("r{at}"), "title": title, "doi": doi, "text": format!("Invented {at}.") })
    };
    let world = World::new(Scratch::with(&Vec::from_iter(titles.into_iter().zip(1..).map(record))));
    let site = world.site.url.clone();
    let openalex = Server::start(move |request| match request.path.as_str() {
        "/works/doi:10.5555/b2" => Answer::json(200, &work(OTHER, &[format!("{site}/landing")])),
        "/works/doi:10.5555/b3" => Answer::json(200, &work("", &[format!("{site}/closed.pdf")])),
        _ => Answer::new(404, "text/html", ""),
    });
    let labels = (1..=5).map(|at| format!("q\tr{at}\t{}\n", u8::from(at < 5)));
    world.scratch.write("labels.tsv", String::from_iter(labels));
    let settings =
        world.settings().into_iter().chain([format!("sources.openalex.base_url={}", openalex.url)]);
    let args = ["run", MULCH, "--corpus=corpus", "--policy=review", "--judge=labels:labels.tsv"];
    world.scratch.command(&args).args(settings.map(|it| format!("--set={it}"))).output().unwrap();
    (world, openalex)
}

#[test]
fn a_review_fetches_open_copies_when_asked_and_says_why_not() {
    let (World { scratch, archives, proxy, .. }, openalex) = review();
    let unasked = scratch.inquest(&["review", "fetch"]).exits(2);
    assert_has(
        &unasked.err,
        "Europe PMC and OpenAlex will see the DOIs or PubMed ids of 4 records",
    );
    assert!(openalex.requests().is_empty() && archives.requests().is_empty());

    let first = scratch.inquest(&["review", "fetch", "--yes", "--source=europe-pmc"]).exits(0);
    assert_has(&first.out, "Attached 1 full text.");
    assert_has(&first.out, "PMC11/fullTextXML, by DOI");
    assert!(openalex.requests().is_empty());

    let result = scratch.inquest(&["review", "fetch", "--yes", "--json"]).exits(0).json();
    assert_eq!(
        (list(&result["attached"]).len(), list(&result["unread"]).len()),
        (2, 0),
        "{result}"
    );
    let missing = scratch.inquest(&["review", "missing"]).exits(0).out;
    assert_has(&missing, "closed.pdf: the site refused it (403)");
    assert_has(&missing, "it has no DOI");
    let sent = format!("{:?}{:?}", openalex.requests(), archives.requests());
    assert!(!sent.contains("10.5555/b5") && !sent.contains("ulch") && proxy.requests().is_empty());
    scratch.inquest(&["resume", "--json"]).json();
    scratch.assert_sound();
}

#[test]
fn a_stranger_s_review_does_not_choose_who_sees_the_dois() {
    let (World { scratch, archives, .. }, openalex) = review();
    std::fs::remove_dir_all(scratch.path("data")).unwrap();
    assert_has(&scratch.inquest(&["review", "fetch", "--yes"]).exits(2).err, "not confirmed");
    assert!(openalex.requests().is_empty() && archives.requests().is_empty());
}

#[test]
fn the_app_says_who_will_see_the_dois_and_fetches_at_a_button() {
    let (World { scratch, .. }, openalex) = review();
    let run: String = scratch.one("SELECT run FROM events");
    let (app, url) = (App::serve(&scratch), format!("/runs/{run}/full-text"));
    assert_has(&app.get(&url).body, "OpenAlex will see the DOIs");
    assert_has(&app.post(&url, &[("do", "fetch"), ("records", "1")]).body, "Nothing was sent");
    assert!(openalex.requests().is_empty());
    app.post(&url, &[("do", "fetch"), ("records", "4")]).leads_to();
    let page = app.settled(&url);
    assert_has(&page, "attached 2");
    assert_has(&page, "the site refused it (403)");
}
