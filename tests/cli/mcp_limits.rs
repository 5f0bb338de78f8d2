//! An assistant keeps to the folders and the dollar limit that the person set.

use crate::common::model::Model;
use crate::common::*;
use crate::harness::{SHORE, run_args};
use crate::mcp::Client;
use serde_json::{Value, json};

const MULCH: &str = "Does mulch raise bean yields?";

fn shelves() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("open/a.txt", "In an invented trial, mulch raised bean yields by 12%.");
    scratch.write("open/.env", "KEY=invented");
    scratch.write("closed/b.txt", "At Nightjar Farm, mulch raised bean yields by 99%.");
    scratch
}

#[track_caller]
fn refused(client: &mut Client, tool: &str, arguments: Value) -> String {
    client.result(tool, arguments, true).0
}

#[track_caller]
fn finish(client: &mut Client, started: Value) -> Value {
    let run = started["run"].clone();
    let seen = client.call("follow_investigation", json!({ "run": run, "wait_seconds": 50 }));
    assert_eq!(seen["status"], "finished", "{seen}");
    run
}

#[test]
fn paths_outside_the_folders_are_refused() {
    let scratch = shelves();
    let run = scratch.inquest(&run_args(MULCH, "closed", &[])).json()["run"].clone();
    let mut client = Client::start(&scratch, &["open"]);
    for path in ["closed", "open/../closed/b.txt", ".", "closed/missing", "open/.env"] {
        let wish = json!({ "question": MULCH, "corpus": ["open", path] });
        assert_has(&refused(&mut client, "start_investigation", wish), "outside the folders");
    }
    let set = ["sources.ledger.path=closed/other.db"];
    for (tool, arguments) in [
        ("start_investigation", json!({ "question": MULCH, "sources": ["ledger"], "set": set })),
        ("resume_investigation", json!({ "run": run })),
        ("steer_investigation", json!({ "run": run, "query": ["salaries"] })),
    ] {
        assert_has(&refused(&mut client, tool, arguments), "outside the folders");
    }
    client.leave();
}

#[cfg(unix)]
#[test]
fn links_that_lead_out_are_not_followed() {
    let scratch = shelves();
    for (target, link) in [("closed", "open/folder"), ("closed/b.txt", "open/file.txt")] {
        std::os::unix::fs::symlink(scratch.path(target), scratch.path(link)).unwrap();
    }
    // The person's own run leaves the linked files in the index.
    assert_has(&scratch.inquest(&run_args(MULCH, "open", &[])).out, "Nightjar");
    let mut client = Client::start(&scratch, &["open"]);
    let wish = |path| json!({ "question": MULCH, "corpus": [path] });
    assert_has(&refused(&mut client, "start_investigation", wish("open/file.txt")), "outside");
    let started = client.call("start_investigation", wish("open"));
    let run = finish(&mut client, started);
    let report = client.call("read_report", json!({ "run": run })).to_string();
    assert_has(&report, "12%");
    assert!(!report.contains("Nightjar"), "{report}");
    client.leave();
}

#[test]
fn the_working_folder_serves_unless_it_holds_the_home_folder() {
    let wish = json!({ "question": MULCH, "corpus": ["open"] });
    let mut scratch = shelves();
    for home in ["", "closed"] {
        scratch.set("HOME", scratch.path(home));
        let mut client = Client::start(&scratch, &[]);
        assert_has(
            &refused(&mut client, "start_investigation", wish.clone()),
            "inquest mcp FOLDER",
        );
        client.leave();
    }
    let elsewhere = Scratch::new();
    scratch.set("HOME", elsewhere.path(""));
    let mut client = Client::start(&scratch, &[]);
    let started = client.call("start_investigation", wish);
    finish(&mut client, started);
    client.leave();
}

#[test]
fn an_assistant_cannot_raise_the_dollar_limit() {
    let scratch = shelves();
    let unlimited = scratch.inquest(&run_args(MULCH, "open", &["budget.usd=-1"])).json();
    let mut client = Client::start(&scratch, &[]);
    let wish = |set| json!({ "question": MULCH, "corpus": ["open"], "set": [set] });
    let started = client.call("start_investigation", wish("budget.usd=1"));
    let run = finish(&mut client, started);
    for set in ["budget.usd=-1", "budget.usd=-0.5", "budget/usd=6", "budget.usd=1e6"] {
        assert_has(&refused(&mut client, "start_investigation", wish(set)), "may not raise");
        let again = json!({ "run": run, "set": [set] });
        assert_has(&refused(&mut client, "resume_investigation", again), "may not raise");
    }
    let resumed = client.call("resume_investigation", json!({ "run": unlimited["run"] }));
    finish(&mut client, resumed);
    client.leave();
    let sql = "SELECT body ->> '$.policy.budget.usd' FROM events WHERE kind = 'resume'";
    assert_eq!(scratch.one::<f64>(sql), 5.0);
}

#[test]
fn a_priced_model_stops_at_the_default_limit() {
    let (scratch, model) = (Scratch::new(), Model::honest());
    let price = r#"llm.prices=[{model="openai/scripted",input=300,output=1500}]"#;
    let result = scratch.with_model(&model, SHORE, HARBOUR, &["--set", price]).json();
    let spent = result["usage"]["usd"].as_f64().unwrap();
    assert!(spent > 0.0 && spent <= 5.0, "{spent}");
    assert_has(text(&result["report"]), "budget.usd = 5");
}
