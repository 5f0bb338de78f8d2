//! The ledgers and the policy file that the second release wrote. The last run of each ledger was
//! killed, or left waiting for a person.

use crate::common::model::Model;
use crate::common::server::{Answer, Server};
use crate::common::*;
use crate::frozen::Frozen;
use inquest_core::record::Event;
use serde_json::json;

const FORMAT_2: Frozen =
    Frozen { folder: "format-2", ledgers: &["answers", "grid", "review", "web", "market"] };
const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures");

#[test]
fn together_they_hold_every_kind_of_event_that_is_written() {
    // Only the first release wrote notes.
    let written = Event::KINDS.iter().filter(|it| **it != "note");
    assert_eq!(FORMAT_2.kinds(), written.map(|it| it.to_string()).collect());
}

#[test]
fn each_verifies_replays_and_gives_what_it_gave_at_the_release() {
    FORMAT_2.assert_each_verifies_replays_and_reports_the_same();
}

#[test]
fn every_event_is_read_whole() {
    FORMAT_2.assert_every_event_is_read_whole();
}

#[test]
fn a_policy_file_with_every_key_still_means_the_same() {
    FORMAT_2.assert_the_policy_means_the_same();
}

#[test]
fn a_killed_search_resumes_to_its_answer() {
    let result = FORMAT_2.resumed("answers", &["--corpus", HARBOUR]);
    assert_has(text(&result["answer"]["text"]), "Ostmere");
}

#[test]
fn a_killed_grid_fills_its_other_cells_and_keeps_a_person_s() {
    let corpus = format!("{FIXTURES}/documents/ferry-10-k.html");
    let result = FORMAT_2.resumed("grid", &["--corpus", &corpus]);
    let row = &result["grid"]["rows"][0];
    assert_eq!(
        (&row["status"][0], &row["cells"][1]["value"]),
        (&json!("corrected"), &json!(4_210_000.0))
    );
}

#[test]
fn a_team_s_review_is_screened_to_its_end_with_no_files() {
    let scratch = FORMAT_2.copy_of("review");
    let screen = |name| {
        scratch.write("answers", "y\n".repeat(20));
        let mut command = scratch.command(&["review", "screen", "--as", name]);
        command.stdin(std::fs::File::open(scratch.path("answers")).unwrap());
        Ran::from(command.output().unwrap())
    };
    assert_has(&screen("ben").exits(0).err, "Answer y or n");
    assert_eq!(
        scratch.count("votes WHERE screener = 'ben'"),
        scratch.count("votes WHERE screener = 'ana'")
    );
    scratch.assert_sound();
}

#[test]
fn a_killed_search_of_the_web_resumes() {
    let found = json!({ "url": "https://beans.example/", "title": "Straw", "content": "Mulch raised bean yield by 9% on an invented farm." });
    let engine = Server::start(move |_| Answer::json(200, &json!({ "results": [found] })));
    let address = format!("--set=sources.searxng.base_url={}", engine.url);
    let result = FORMAT_2.resumed("web", &[&address, "--set=read.full_text=false"]);
    assert_has(text(&result["report"]), "by 9%");
}

#[test]
fn a_killed_market_brief_resumes_with_its_model() {
    let (model, corpus) = (Model::honest(), format!("{FIXTURES}/frost-sensors"));
    let args = ["--corpus", &corpus, "--set=budget.tokens=1000000", "--set", model.args()[3]];
    assert_eq!(FORMAT_2.resumed("market", &args)["answer"]["kind"], "summary");
    assert!(!model.prompts().is_empty());
}
