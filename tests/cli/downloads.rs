//! A model that cannot be had never poisons the cache, and never ends the run.

use crate::common::hub::{Hub, reply};
use crate::common::*;
use crate::corpora::*;
use crate::harness::*;

/// Runs the default mind, which must fall back, and returns the reason that it gives.
#[track_caller]
fn reason_for_fallback(scratch: &Scratch) -> String {
    let args = ["run", MULCH, "--corpus", "corpus", "--json", "--set", "net.retry_seconds=[0]"];
    let ran = scratch.inquest(&args).exits(0);
    let result = ran.json();
    assert_eq!(result["mind"], "lexical");
    assert_quoted(&result, "support", "trial-0");
    assert_has(&ran.err, "No model could be loaded");
    assert_has(text(&result["report"]), "No model could be loaded");
    let cached = files_under(&scratch.path("cache/models"));
    assert!(cached.is_empty(), "{:?}", cached.keys());
    text(&result["notices"][0]).into()
}

fn served_by(answer: Vec<u8>) -> (Scratch, Hub) {
    let hub = Hub::serve(move |_| answer.clone());
    let mut scratch = Scratch::with(&trials(3));
    scratch.set("HF_ENDPOINT", &hub.url);
    (scratch, hub)
}

#[test]
fn a_hub_that_cannot_be_reached() {
    assert_has(&reason_for_fallback(&Scratch::with(&trials(3))), "MiniLM");
}

#[test]
fn a_hub_that_lacks_the_model() {
    let (scratch, _hub) = served_by(reply("404 Not Found", b""));
    assert_has(&reason_for_fallback(&scratch), "404");
}

#[test]
fn a_hub_that_sends_the_wrong_bytes() {
    let (scratch, _hub) = served_by(reply("200 OK", b"not a model"));
    assert_has(&reason_for_fallback(&scratch), "hash");
}

#[test]
fn a_download_that_is_cut_short_is_tried_again() {
    let mut answer = reply("200 OK", &[b'x'; 500]);
    answer.truncate(answer.len() - 200);
    let (scratch, hub) = served_by(answer);
    reason_for_fallback(&scratch);
    let requests = hub.requests();
    assert_eq!(requests[0], requests[1]);
}

#[test]
fn a_damaged_file_is_fetched_again_and_what_a_killed_download_left_is_removed() {
    const FOLDER: &str = "cache/models/cross-encoder--ms-marco-MiniLM-L6-v2";
    let (scratch, hub) = served_by(reply("404 Not Found", b""));
    scratch.write(&format!("{FOLDER}/config.json"), [b'x'; 794]);
    scratch.write(&format!("{FOLDER}/.partAbC123"), "half a model");
    let result = scratch.inquest(&["run", MULCH, "--corpus", "corpus", "--json"]).exits(0).json();
    assert_has(text(&result["report"]), "No model could be loaded");
    assert!(hub.requests().iter().any(|path| path.ends_with("/config.json")));
    assert!(!scratch.path(&format!("{FOLDER}/.partAbC123")).exists());
}

#[test]
fn the_lexical_mind_asks_the_hub_for_nothing() {
    let (scratch, hub) = served_by(reply("404 Not Found", b""));
    assert!(list(&scratch.ask(MULCH, &[]).exits(0).json()["notices"]).is_empty());
    assert!(hub.requests().is_empty());
}
