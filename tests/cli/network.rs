//! Several services at once: retries, failover, parallel calls and resuming.

use crate::common::server::{Answer, Request, Server};
use crate::common::*;
use crate::corpora::MULCH;
use serde_json::{Value, json};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

const FINDING: &str = "Mulch increased bean yield in every plot.";

/// One work as OpenAlex gives it.
fn work(id: &str, text: &str, retracted: bool) -> Value {
    let words: serde_json::Map<_, _> =
        text.split(' ').zip(0..).map(|(word, at)| (word.into(), json!([at]))).collect();
    json!({"id": format!("https://openalex.org/{id}"), "title": format!("Invented trial {id}"), "abstract_inverted_index": words, "is_retracted": retracted, "cited_by_count": 7})
}

fn works(works: &[Value]) -> Answer {
    Answer::json(200, &json!({"meta": {"count": works.len()}, "results": works}))
}

fn one_trial(_: &Request) -> Answer {
    works(&[work("W1", FINDING, false)])
}

fn run(scratch: &Scratch, question: &str, services: &[(&str, &Server)], settings: &[&str]) -> Ran {
    let bases: Vec<_> = services
        .iter()
        .map(|(name, server)| format!("sources.{name}.base_url={}", server.url))
        .collect();
    let mut args = vec![
        "run",
        question,
        "--mind",
        "lexical",
        "--json",
        "--set",
        "net.retry_seconds=[0.01,0.01,0.01,0.01]",
    ];
    args.extend(services.iter().flat_map(|(name, _)| ["--source", name]));
    args.extend(
        bases
            .iter()
            .map(String::as_str)
            .chain(settings.iter().copied())
            .flat_map(|it| ["--set", it]),
    );
    scratch.inquest(&args)
}

#[test]
fn a_rate_limit_gets_five_attempts_and_a_bad_key_or_a_long_wait_one() {
    for (status, wait, attempts) in [(429, "0", 5), (503, "0", 5), (401, "0", 1), (429, "40000", 1)]
    {
        let server = Server::start(move |_| {
            Answer::new(status, "text/plain", "no").header("Retry-After", wait)
        });
        run(&Scratch::new(), MULCH, &[("openalex", &server)], &[]).exits(3);
        assert_eq!(server.attempts(), attempts, "{status} {wait}");
    }
}

#[test]
fn no_retry_waits_past_the_time_budget() {
    let server =
        Server::start(|_| Answer::new(429, "text/plain", "slow down").header("Retry-After", "200"));
    run(&Scratch::new(), MULCH, &[("openalex", &server)], &["budget.seconds=100"]).exits(3);
    assert_eq!(server.attempts(), 1);
}

#[test]
fn a_failing_or_silent_provider_is_set_aside_and_the_report_says_so() {
    let good = Server::start(one_trial);
    for answer in [Answer::new(401, "text/plain", "no"), Answer::Silence] {
        let bad = Server::start(move |_| answer.clone());
        let settings = ["net.patience_seconds=0.2", "net.timeout_seconds=600"];
        let ran =
            run(&Scratch::new(), MULCH, &[("openalex", &good), ("europe-pmc", &bad)], &settings)
                .exits(0);
        assert_has(&ran.err, "These will see the question's words: Europe PMC, OpenAlex");
        assert_has(
            text(&ran.json()["report"]),
            "**Not searched, because every try failed:** `Europe PMC`",
        );
    }
}

#[test]
fn the_work_of_a_failing_default_goes_to_one_that_was_not_routed_to() {
    let (good, bad) =
        (Server::start(one_trial), Server::start(|_| Answer::new(403, "text/plain", "no")));
    let policy = format!(
        "route.sources = ['openalex', 'wikipedia']\nsources.openalex.base_url = '{}'\nsources.wikipedia.base_url = '{}'",
        good.url, bad.url
    );
    let scratch = Scratch::new();
    scratch.write("local.toml", policy);
    scratch.inquest(&[
        "run",
        "Who first tested mulch on beans?",
        "--policy",
        "local.toml",
        "--trust",
        "--mind",
        "lexical",
    ]);
    let first: Vec<String> = scratch.column("SELECT provider FROM queries WHERE round = 1");
    assert_eq!(first, ["wikipedia"]);
    assert!(
        scratch.count(
            "queries WHERE provider = 'openalex' AND purpose = 'opening' AND outcome = 'found'"
        ) > 0
    );
}

#[test]
fn eight_subquestions_are_searched_at_the_same_time() {
    let arrived = Arc::new(AtomicUsize::new(0));
    // No reply goes out until all eight requests are in.
    let server = Server::start(move |request| {
        arrived.fetch_add(1, SeqCst);
        while arrived.load(SeqCst) < 8 {
            std::thread::sleep(Duration::from_millis(5));
        }
        one_trial(request)
    });
    let crops = ["bean", "pea", "leek", "kale", "corn", "oat", "rye", "beet"];
    let question = crops.map(|crop| format!("Does mulch increase {crop} yield?")).join(" ");
    let result =
        run(&Scratch::new(), &question, &[("openalex", &server)], &["budget.queries=8"]).json();
    assert_eq!((&result["usage"]["queries"], &result["usage"]["failed"]), (&json!(8), &json!(0)));
}

#[test]
fn resume_repeats_no_call_and_a_stranger_must_confirm_the_address() {
    let (server, scratch) = (Server::start(one_trial), Scratch::new());
    run(&scratch, MULCH, &[("openalex", &server)], &["budget.rounds=1"]).exits(0);
    let (stranger, before) = (Scratch::new(), server.requests().len());
    stranger.write("inquest.db", std::fs::read(scratch.path("inquest.db")).unwrap());
    assert_has(
        &stranger.inquest(&["resume", "--set", "budget.rounds=8"]).exits(2).err,
        &server.url,
    );
    assert_eq!(server.requests().len(), before);
    scratch.inquest(&["resume", "--set", "budget.rounds=8"]).exits(0);
    let mut sent: Vec<_> = server.requests().into_iter().map(|it| (it.path, it.params)).collect();
    let all = sent.len();
    sent.sort();
    sent.dedup();
    assert!(all > before && sent.len() == all, "{sent:?}");
}

#[test]
fn citations_are_followed_and_a_retracted_paper_never_supports() {
    let server = Server::start(|request| match request.param("filter") {
        Some(filter) if filter.contains("cites:W1") => {
            works(&[work("W3", "Mulch did not increase bean yield on sand.", false)])
        }
        Some(_) => works(&[]),
        None => works(&[
            work("W1", FINDING, false),
            work("W2", "Mulch increased bean yield tenfold overnight.", true),
        ]),
    });
    let result = run(&Scratch::new(), MULCH, &[("openalex", &server)], &[]).exits(0).json();
    let quotes =
        |stance| claims(&result, stance).iter().map(|it| text(&it["quote"])).collect::<Vec<_>>();
    assert_eq!(quotes("support"), [FINDING]);
    assert_eq!(quotes("contradiction"), ["Mulch did not increase bean yield on sand."]);
    for phrase in ["RETRACTED", "Only the abstract was read.", "Cited 7 times."] {
        assert_has(text(&result["report"]), phrase);
    }
}

#[test]
fn a_password_in_an_address_is_refused_before_it_can_be_stored() {
    let scratch = Scratch::new();
    let base = "sources.openalex.base_url=http://me:hunter2@127.0.0.1:0";
    let ran = scratch.inquest(&["run", MULCH, "--source", "openalex", "--set", base]).exits(2);
    assert!(!ran.err.contains("hunter2") && !scratch.path("inquest.db").exists());
}
