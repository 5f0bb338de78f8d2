//! Input past a stated limit is refused without being read whole.

use crate::common::*;
use crate::harness::{SHORE, demo};
use crate::mcp::Client;
use serde_json::json;
use std::fs::File;

fn huge(scratch: &Scratch, name: &str) {
    scratch.write(name, "");
    File::create(scratch.path(name)).unwrap().set_len(300 << 20).unwrap();
}

#[test]
fn a_file_past_its_limit_is_refused() {
    let (scratch, _) = demo();
    for name in ["huge", "prompts/rules.md", "set/queries.jsonl"] {
        huge(&scratch, name);
    }
    scratch.write("child.toml", "extends = 'huge'");
    let run = |more: &[&'static str]| {
        [&["run", SHORE, "--corpus", HARBOUR, "--mind", "lexical"], more].concat()
    };
    let server = "llm.base_url=http://127.0.0.1:0";
    for args in [
        run(&["--policy", "huge"]),
        run(&["--policy", "child.toml"]),
        run(&["--model", "ollama/any", "--set", server, "--set", "team.prompts=prompts"]),
        vec!["check", "huge"],
        vec!["eval", "set"],
    ] {
        assert_has(&scratch.inquest(&args).exits(2).err, "larger than the limit of");
    }
    huge(&scratch, ".env");
    assert_has(&scratch.inquest(&["doctor"]).exits(2).err, ".env is larger than the limit");
}

#[cfg(unix)]
#[test]
fn input_that_never_ends_is_refused() {
    let (scratch, _) = demo();
    for args in [
        &["run", "-", "--corpus", HARBOUR][..],
        &["check"],
        &["check", "/dev/zero"],
        &["doctor", "--policy", "/dev/zero"],
        &["run", SHORE, "--corpus", HARBOUR, "--mind", "lexical", "--review-plan"],
        &["run", SHORE, "--corpus", HARBOUR, "--mind", "lexical", "--judge", "human"],
    ] {
        let output = scratch.command(args).stdin(File::open("/dev/zero").unwrap()).output();
        assert_has(&Ran::from(output.unwrap()).err, "than the limit of");
    }
}

#[test]
fn an_assistants_message_past_the_limit_is_refused_and_the_server_goes_on() {
    let scratch = Scratch::new();
    let mut client = Client::start(&scratch, &[]);
    let arguments = json!({ "query": "beans ".repeat(3 << 20) });
    let reply =
        client.request("tools/call", json!({ "name": "search_findings", "arguments": arguments }));
    assert!(reply["error"].is_object(), "{reply}");
    assert_eq!(client.call("list_runs", json!({}))["total"], 0);
}
