//! The ledgers and the policy file that the first release wrote.

use crate::common::model::Model;
use crate::common::server::{Answer, Server};
use crate::common::*;
use crate::frozen::Frozen;
use serde_json::json;

pub const FORMAT_1: Frozen =
    Frozen { folder: "format-1", ledgers: &["search", "review", "web", "market"] };
const KINDS: &str = "run resume pause notice request applied step subquestion message query \
    outcome source fetch merge origin assignment judgment overruling claim rejection prompts \
    reservation model_call shortfall note struck prose stale fact_check tables changes decision \
    review report";

#[test]
fn together_they_hold_every_kind_of_event() {
    assert_eq!(FORMAT_1.kinds(), KINDS.split_whitespace().map(String::from).collect());
}

#[test]
fn each_verifies_replays_and_gives_what_it_gave_at_the_release() {
    FORMAT_1.assert_each_verifies_replays_and_reports_the_same();
}

#[test]
fn every_event_is_read_whole() {
    FORMAT_1.assert_every_event_is_read_whole();
}

#[test]
fn a_policy_file_with_every_key_still_means_the_same() {
    FORMAT_1.assert_the_policy_means_the_same();
}

#[test]
fn a_search_resumes_and_takes_its_second_hop() {
    let result = FORMAT_1.resumed("search", &["--corpus", HARBOUR]);
    assert_has(text(&result["report"]), "Ostmere");
}

#[test]
fn a_review_resumes_to_its_recall_target() {
    let result = FORMAT_1.resumed("review", &["--corpus", HARBOUR]);
    assert_eq!(result["stop"]["rule"], "coverage");
}

#[test]
fn a_search_of_the_web_resumes() {
    let found = json!({ "url": "https://beans.example/", "title": "Straw", "content": "Mulch raised bean yield by 9% on an invented farm." });
    let engine = Server::start(move |_| Answer::json(200, &json!({ "results": [found] })));
    let address = format!("--set=sources.searxng.base_url={}", engine.url);
    let result = FORMAT_1.resumed("web", &[&address, "--set=read.full_text=false"]);
    assert_has(text(&result["report"]), "by 9%");
}

#[test]
fn a_market_brief_resumes_with_its_model() {
    let model = Model::honest();
    let corpus = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/frost-sensors");
    let args = ["--corpus", corpus, "--set=budget.tokens=1000000", "--set", model.args()[3]];
    let result = FORMAT_1.resumed("market", &args);
    assert!(!model.asked("write").is_empty());
    assert!(list(&result["figures"]).iter().any(|it| it["verdict"] == "triangulated"));
}
