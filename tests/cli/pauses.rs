//! Services that ask for a pause, and sites that refuse parallel requests. All of it is invented.

use crate::common::catalogues::{self, Mock, answer};
use crate::common::server::{Answer, Server};
use crate::common::shelf::Shelf;
use crate::common::*;
use crate::contract::{FINDING, QUESTION, shelf};
use serde_json::json;
use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

const KEY: &str = "OPENALEX_API_KEY";

fn serve(mock: Mock, shelf: Shelf) -> Server {
    Server::start(move |request| answer(mock, request, &shelf))
}

/// An OpenAlex that asks its first `times` requests with no key to wait.
fn busy(status: u16, seconds: &'static str, times: usize) -> Server {
    let (shelf, seen) = (shelf(), AtomicUsize::new(0));
    Server::start(move |request| {
        if request.header("authorization").is_none() && seen.fetch_add(1, SeqCst) < times {
            return Answer::new(status, "text/plain", "busy").header("Retry-After", seconds);
        }
        answer(catalogues::openalex, request, &shelf)
    })
}

/// The pauses and the outcomes, in order, with each run of one kind as one.
fn story(scratch: &Scratch) -> Vec<String> {
    let mut story: Vec<String> = scratch.column(
        "SELECT coalesce(provider, kind) FROM events LEFT JOIN queries
            ON kind = 'outcome' AND queries.id = json_extract(body, '$.query')
         WHERE kind IN ('outcome', 'deferral', 'deferral_end') ORDER BY events.seq",
    );
    story.dedup();
    story
}

#[test]
fn pauses_use_no_budget_and_set_no_provider_aside() {
    for status in [503, 429] {
        let (scratch, server) = (Scratch::new(), busy(status, "1", 2));
        let settings = ["stop.blocked.failures=1", "budget.rounds=1", "budget.queries=1"];
        let ran = scratch.search(QUESTION, &[("openalex", &server)], &settings).exits(0);
        let pause = ["deferral", "deferral_end"];
        assert_eq!(story(&scratch), [&pause[..], &pause, &["openalex"]].concat());
        assert_eq!(server.requests().len(), 3);
        assert_eq!(ran.json()["usage"]["failed"], 0);
        assert!(!text(&ran.json()["report"]).contains("Not searched"));
        assert_has(&ran.err, "Waiting 1 second for OpenAlex");
        assert_has(&ran.err, &format!("A free key in {KEY}"));
        assert_has(&scratch.inquest(&["log"]).out, "put off    openalex asked for a pause");
        scratch.assert_sound();
    }
}

#[test]
fn the_other_services_go_first_and_an_open_question_waits() {
    // It is busy until a search comes for the second time.
    let (papers, seen, is_back) = (shelf(), Mutex::new(HashSet::new()), AtomicBool::new(false));
    let paused = Server::start(move |request| {
        is_back.fetch_or(!seen.lock().unwrap().insert(request.params.clone()), SeqCst);
        match is_back.load(SeqCst) {
            true => answer(catalogues::openalex, request, &papers),
            false => Answer::new(503, "text/plain", "busy").header("Retry-After", "2"),
        }
    });
    let scratch = Scratch::new();
    let empty = serve(catalogues::europe_pmc, Shelf::new(Vec::new()));
    let sources = [("openalex", &paused), ("europe-pmc", &empty)];
    let result = scratch.search(QUESTION, &sources, &["net.patience_seconds=1"]).exits(0).json();
    assert_eq!(claims(&result, "support")[0]["quote"], FINDING);
    let story = story(&scratch);
    let first = |name| story.iter().position(|it| it == name).unwrap();
    assert!(first("europe-pmc") < first("deferral_end"), "{story:?}");
    assert!(first("deferral_end") < first("openalex"), "{story:?}");
    scratch.assert_sound();
}

#[test]
fn an_answered_question_does_not_wait_and_the_report_names_what_was_left() {
    let (mut scratch, paused) = (Scratch::new(), busy(503, "600", usize::MAX));
    let other = serve(catalogues::europe_pmc, shelf());
    let sources = [("openalex", &paused), ("europe-pmc", &other)];
    let result = scratch
        .search(QUESTION, &sources, &["stop.coverage.origins=1", "stop.coverage.min_searches=1"])
        .exits(0)
        .json();
    assert_eq!(paused.attempts(), 1);
    let asked = paused.requests().len();
    assert_eq!(result["usage"]["failed"], 0);
    for phrase in [
        "**Not searched, because it asked for a pause:** `OpenAlex`",
        "`openalex` asked for a pause of 600 seconds",
        "Not searched there: `",
        "A free key in OPENALEX",
    ] {
        assert_has(text(&result["report"]), phrase);
    }
    scratch.assert_sound();

    scratch.inquest(&["resume"]).exits(0);
    assert_eq!(paused.requests().len(), asked, "the pause holds for a resumed run");
    scratch.set(KEY, "invented");
    let result = scratch.inquest(&["resume", "--json"]).exits(0).json();
    assert!(scratch.count("queries WHERE provider = 'openalex' AND outcome = 'found'") > 0);
    assert!(!text(&result["report"]).contains("asked for a pause"));
    scratch.assert_sound();
}

#[test]
fn a_pause_past_the_time_budget_blocks_and_a_key_that_is_set_is_not_advised() {
    let mut scratch = Scratch::new();
    scratch.set(KEY, "invented");
    let server = Server::start(|_| Answer::new(503, "text/plain", "").header("Retry-After", "200"));
    let ran = scratch.search(QUESTION, &[("openalex", &server)], &["budget.seconds=100"]).exits(3);
    assert_has(&ran.err, "Blocked: openalex asked for a pause of 200 seconds, past budget.seconds");
    assert!(!ran.err.contains("free key") && !ran.out.contains("free key"));
    assert_eq!((story(&scratch), server.attempts()), (vec!["deferral".into()], 1));
    scratch.assert_sound();
}

#[cfg(unix)]
#[test]
fn a_waiting_run_can_be_interrupted_and_resumed_or_stopped() {
    use std::io::{BufRead, BufReader};
    for is_stopped in [false, true] {
        let (mut scratch, server) = (Scratch::new(), busy(503, "600", usize::MAX));
        let mut command = scratch.command(&["run", QUESTION, "--mind", "lexical"]);
        command.args(searching::source_args(&[("openalex", &server)], &[]));
        let mut child = command.spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().starts_with("Waiting")));
        if is_stopped {
            scratch.inquest(&["stop", "--reason", "too slow"]).exits(0);
            let ran = Ran::from(child.wait_with_output().unwrap());
            assert_has(&ran.out, "Not searched there: `");
            assert_eq!(server.attempts(), 1);
        } else {
            let kill = format!("kill -INT {}", child.id());
            assert!(
                std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success()
            );
            assert_eq!(child.wait().unwrap().code(), Some(3));
            scratch.set(KEY, "invented");
            let result = scratch.inquest(&["resume", "--json"]).exits(0).json();
            assert_eq!(claims(&result, "support")[0]["quote"], FINDING);
        }
        scratch.assert_sound();
    }
}

/// Reads three pages of a site, and gives how each went.
fn fetches(site: &Server) -> Vec<String> {
    let scratch = Scratch::new();
    let mut command = scratch.command(&["run", QUESTION, "--mind", "lexical"]);
    command.args((1..=3).map(|number| format!("--url={}/{number}", site.url))).output().unwrap();
    scratch.column("SELECT outcome FROM fetches")
}

fn site(page: impl Fn(&str) -> Option<Answer> + Send + Sync + 'static) -> Server {
    Server::start(move |request| match request.path.as_str() {
        "/robots.txt" => Answer::new(404, "text/plain", ""),
        path => page(path).unwrap_or_else(|| {
            let body = format!("<p>The plots of trial {path} lay on clay. {FINDING}</p>");
            let head = format!("<head><title>Invented trial {path}</title></head>");
            let page =
                format!("<!doctype html><html>{head}<body><article>{body}</article></body></html>");
            Answer::new(200, "text/html", page)
        }),
    })
}

#[test]
fn pages_refused_in_parallel_are_asked_for_again_one_at_a_time() {
    for status in [429, 503, 403] {
        let (arrived, open) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let server = site(move |_| {
            // The first three are held until all are in, so they are sure to overlap.
            let (number, others) = (arrived.fetch_add(1, SeqCst), open.fetch_add(1, SeqCst));
            while arrived.load(SeqCst) < 3 {
                std::thread::sleep(Duration::from_millis(5));
            }
            std::thread::sleep(Duration::from_millis(20));
            open.fetch_sub(1, SeqCst);
            (number < 3 || others > 0).then(|| Answer::json(status, &json!({})))
        });
        assert_eq!(fetches(&server), ["fetched"; 3], "{status}");
        assert_eq!(server.requests().len(), 7, "{status}");
    }
}

#[test]
fn a_site_that_stays_busy_is_left_alone() {
    let server = site(|_| Some(Answer::new(429, "text/plain", "")));
    assert_eq!(fetches(&server), ["failed"; 3]);
    // robots.txt, each page at most once side by side, and three tries alone.
    assert!((5..=7).contains(&server.requests().len()));
}
