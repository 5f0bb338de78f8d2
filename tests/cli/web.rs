//! Fetching the pages behind results, on loopback servers.

mod full_text;
mod open_copies;
mod private_words;
mod proxy;

use crate::common::server::{Answer, Request, Server};
use crate::common::*;
use crate::corpora::MULCH;
use serde_json::{Value, json};

const FINDING: &str = "Mulch increased bean yield by 31% in the three summers of the trial.";

fn html(title: &str, body: &str) -> Answer {
    let page = format!(
        "<!doctype html><html><head><title>{title}</title></head><body><article><p>{body}</p></article></body></html>"
    );
    Answer::new(200, "text/html", page)
}

fn site(request: &Request) -> Answer {
    match request.path.as_str() {
        "/robots.txt" => Answer::new(200, "text/plain", "User-agent: *\nDisallow: /private\n"),
        "/trial" | "/private" => {
            html("A garden trial", &format!("The plots lay on clay. {FINDING}"))
        }
        "/moved" => Answer::new(302, "text/plain", "").header("Location", "/trial"),
        "/sneaks" => Answer::new(302, "text/plain", "").header("Location", "/private"),
        "/scheme" => Answer::new(302, "text/plain", "").header("Location", "file:///nothing"),
        "/wall" => {
            html("Just a moment...", "Checking your browser before showing mulch and bean yield.")
        }
        "/paid" => {
            html("Mulch", "Mulch increased bean yield, we hear. Subscribe to continue reading.")
        }
        "/gone" => html("Page not found", "Try our articles on how mulch increases bean yield."),
        _ => Answer::new(404, "text/plain", ""),
    }
}

/// A SearXNG that answers every query with one link.
fn search(link: String) -> Server {
    let result = json!({"url": link, "title": "Mulch and bean yield", "content": "Notes on mulch and bean yield"});
    Server::start(move |_| {
        Answer::json(200, &json!({"query": "", "results": [result], "unresponsive_engines": []}))
    })
}

fn run(scratch: &Scratch, link: String, settings: &[&str]) -> Value {
    let search = search(link);
    let base = format!("sources.searxng.base_url={}", search.url);
    let mut args =
        vec!["run", MULCH, "--source", "searxng", "--mind", "lexical", "--json", "--set", &base];
    args.extend(settings.iter().flat_map(|setting| ["--set", setting]));
    scratch.inquest(&args).json()
}

#[test]
fn the_page_behind_a_snippet_is_quoted_and_the_work_listed_once() {
    let (site, scratch) = (Server::start(site), Scratch::new());
    let result = run(&scratch, format!("{}/moved", site.url), &["net.allow_private=true"]);
    assert_eq!(claims(&result, "support")[0]["quote"], FINDING);
    assert_eq!(list(&result["sources"]).len(), 1);
    assert_eq!(site.requests().iter().filter(|it| it.path == "/trial").count(), 1);
    assert!(site.requests()[0].header("user-agent").unwrap().starts_with("inquest/"));
    scratch.inquest(&["replay"]).exits(0);
}

#[test]
fn walls_robots_and_other_schemes_are_recorded_as_blocked_and_never_quoted() {
    let site = Server::start(site);
    for (path, reason) in [
        ("wall", "bot wall"),
        ("paid", "paywall"),
        ("gone", "not found"),
        ("private", "robots.txt"),
        ("sneaks", "robots.txt"),
        ("scheme", "only http"),
    ] {
        let scratch = Scratch::new();
        let result = run(&scratch, format!("{}/{path}", site.url), &["net.allow_private=true"]);
        assert_has(
            &scratch.one::<String>("SELECT reason FROM fetches WHERE outcome = 'blocked'"),
            reason,
        );
        assert!(claims(&result, "support").is_empty(), "{path}");
        assert_has(text(&result["report"]), "Page not read (blocked)");
    }
    assert!(site.requests().iter().all(|it| it.path != "/private"));
}

#[test]
fn a_result_cannot_lead_to_loopback_by_number_or_by_name() {
    let site = Server::start(site);
    for base in [site.url.clone(), site.url.replace("127.0.0.1", "localhost")] {
        let scratch = Scratch::new();
        run(&scratch, format!("{base}/trial"), &[]);
        assert_has(&scratch.one::<String>("SELECT reason FROM fetches"), "private address");
    }
    assert!(site.requests().is_empty());
}

#[test]
fn no_link_is_followed_when_full_text_is_off_and_the_snippet_is_marked() {
    let site = Server::start(site);
    let result = run(
        &Scratch::new(),
        format!("{}/trial", site.url),
        &["net.allow_private=true", "read.full_text=false"],
    );
    assert!(site.requests().is_empty());
    assert_eq!(result["sources"][0]["extent"], "snippet");
}

#[test]
fn a_named_page_is_read_but_may_not_redirect_to_another_private_site() {
    let site = Server::start(site);
    let target = format!("{}/trial", site.url);
    let ask = |scratch: &Scratch, url: &str| {
        scratch.inquest(&["run", MULCH, "--url", url, "--mind", "lexical", "--json"])
    };
    let location = target.clone();
    let hop = Server::start(move |request| match request.path.as_str() {
        "/robots.txt" => Answer::new(404, "text/plain", ""),
        _ => Answer::new(302, "text/plain", "").header("Location", &location),
    });
    let scratch = Scratch::new();
    ask(&scratch, &format!("{}/hop", hop.url)).exits(1);
    assert!(site.requests().is_empty());
    scratch.inquest(&["steer", "--url", &target]).exits(0);
    assert_eq!(
        scratch.inquest(&["resume", "--json"]).exits(0).json()["claims"][0]["quote"],
        FINDING
    );
    ask(&Scratch::new(), "file:///nothing").exits(2);
}

#[test]
fn asked_for_the_web_with_none_set_up_a_run_says_how_and_goes_on() {
    let args =
        ["run", "Does shore power reduce air pollution?", "--source", "web", "--mind", "lexical"];
    let with_files = Scratch::new().inquest(&[&args[..], &["--corpus", HARBOUR]].concat()).exits(0);
    assert_has(&with_files.out, "TAVILY_API_KEY");
    assert_has(&Scratch::new().inquest(&args).exits(2).err, "TAVILY_API_KEY");
}
