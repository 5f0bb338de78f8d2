//! The assistants' tools: their arguments, and the fields of their results.

use super::{Shapes, pin};
use crate::common::*;
use crate::harness::SHORE;
use crate::mcp::Client;
use serde_json::{Value, json};

/// What a JSON schema allows at `path` and below.
fn allowed(path: &str, schema: &Value) -> Vec<String> {
    let each =
        |key: &str| schema[key].as_array().cloned().unwrap_or_else(|| vec![schema[key].clone()]);
    let named = |key: &str| each(key).into_iter().filter_map(|it| it.as_str().map(String::from));
    let mut lines = Vec::from_iter(named("type").map(|kind| format!("{path}: takes {kind}")));
    lines.extend(named("enum").chain(named("const")).map(|value| format!("{path}: value {value}")));
    for choice in [each("anyOf"), each("oneOf")].concat().iter().filter(|it| it.is_object()) {
        lines.extend(allowed(path, choice));
    }
    lines.extend(
        schema.get("items").into_iter().flat_map(|items| allowed(&format!("{path}[]"), items)),
    );
    for (name, property) in schema["properties"].as_object().into_iter().flatten() {
        let need = if named("required").any(|it| it == *name) { "required" } else { "optional" };
        lines.push(format!("{path}.{name}: {need}"));
        lines.extend(allowed(&format!("{path}.{name}"), property));
    }
    lines
}

#[test]
fn the_tools_and_their_arguments() {
    let scratch = Scratch::new();
    let mut client = Client::start(&scratch, &[]);
    let tools = client.request("tools/list", json!({}));
    let lines = |tool: &Value| {
        let name = text(&tool["name"]);
        let reads =
            (tool["annotations"]["readOnlyHint"] == true).then(|| format!("{name}: only reads"));
        allowed(name, &tool["inputSchema"]).into_iter().chain(reads)
    };
    pin("mcp-arguments", list(&tools["result"]["tools"]).iter().flat_map(lines));
    client.leave();
}

#[test]
fn the_tools_results() {
    let (scratch, mut shapes) = (Scratch::new(), Shapes::default());
    let mut client = Client::start(&scratch, &[]);
    shapes.add("any error", &client.result("read_report", json!({ "run": "none" }), true).1);
    let mut call = |tool: &str, arguments: Value| {
        let result = client.call(tool, arguments);
        shapes.add(tool, &result);
        result
    };
    let lost = call("start_investigation", json!({ "question": SHORE, "sources": ["nowhere"] }));
    call("follow_investigation", json!({ "run": lost["run"], "wait_seconds": 50 }));
    let wish = json!({ "question": DEMO, "corpus": [HARBOUR], "set": ["budget.rounds=1"] });
    let run = call("start_investigation", wish)["run"].clone();
    let wait = json!({ "run": run, "wait_seconds": 50 });
    call("follow_investigation", wait.clone());
    call("steer_investigation", json!({ "run": run, "query": ["cables"] }));
    call("resume_investigation", json!({ "run": run }));
    call("follow_investigation", wait.clone());
    call("stop_investigation", json!({ "run": run, "reason": "enough" }));
    call("follow_investigation", wait);
    call("read_report", json!({ "run": run }));
    call("explain_stop", json!({ "run": run }));
    call("list_runs", json!({}));
    call("search_findings", json!({ "query": "shore power", "limit": 2 }));
    let claim =
        call("read_evidence", json!({ "run": run, "stance": "support", "limit": 1 }))["claims"][0]
            .clone();
    call("read_claim", json!({ "run": run, "claim": claim["id"] }));
    let sentences = [&claim["quote"], &json!("Quokkas yodel.")]
        .map(|it| json!({ "text": it, "claims": [claim["id"]] }));
    call("check_sentences", json!({ "run": run, "sentences": sentences }));
    client.leave();
    pin("mcp-results", shapes.lines());
}
