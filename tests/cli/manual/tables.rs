//! The fields, views and tools that the manual's tables promise to programs all exist.

use super::page::{Page, spans};
use crate::common::*;
use crate::harness::*;
use crate::mcp::Client;
use serde_json::{Value, json};

#[track_caller]
fn assert_fields<'a>(object: &Value, names: impl IntoIterator<Item = &'a str>) {
    for name in names {
        assert!(object.get(name).is_some(), "the manual names `{name}`, which is not in {object}");
    }
}

/// The names in a cell, without those in brackets, which are values or inner fields.
fn outer_names(cell: &str) -> Vec<&str> {
    cell.split(['(', ')']).step_by(2).flat_map(spans).collect()
}

#[test]
fn a_run_has_each_documented_field() {
    let market = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/frost-sensors");
    let brief = run_args("How large is the frost sensor market?", market, &["figures.check=true"]);
    let (scratch, result) = demo();
    let brief = scratch.inquest(&brief).exits(0).json();
    for row in Page::read("docs/scripting.md").table("JSON") {
        assert_fields(&result, spans(&row[0]));
        let item = match spans(&row[0]).next().unwrap() {
            name @ ("stop" | "usage" | "understood") => &result[name],
            name @ ("subquestions" | "sources" | "claims") => &result[name][0],
            "figures" => &brief["figures"][0],
            _ => continue,
        };
        assert_fields(item, outer_names(&row[1]));
    }
}

fn answer(question: &str, fixture: &str) -> Value {
    let corpus = format!("{}/fixtures/{fixture}", env!("CARGO_MANIFEST_DIR"));
    Scratch::new().inquest(&run_args(question, &corpus, &[])).exits(0).json()["answer"].take()
}

#[test]
fn an_answer_has_each_documented_field() {
    let page = Page::read("docs/scripting.md");
    let amount = answer("What was Norvik's revenue?", "filings");
    page.table("The answer").iter().for_each(|row| assert_fields(&amount, spans(&row[0])));
    let weighed = answer("Does zorvatin prevent chest infections in children?", "trials");
    for row in page.table("Studies") {
        assert_fields(&weighed["synthesis"], spans(&row[0]));
        if let Some(list @ ("studies" | "left_out")) = spans(&row[0]).next() {
            assert_fields(&weighed["synthesis"][list][0], outer_names(&row[1]));
        }
    }
}

#[test]
fn an_update_has_each_documented_field() {
    let update = demo().0.inquest(&["update", "--json"]).exits(0).json();
    for row in Page::read("docs/scripting.md").table("Changes") {
        assert_fields(&update["changes"], spans(&row[0]));
    }
}

#[test]
fn runs_and_replay_have_each_documented_field() {
    let (scratch, _) = demo();
    let print = |args: &[&str]| scratch.inquest(&[args, &["--json"]].concat()).exits(0).json();
    let rows = Page::read("docs/scripting.md").table("Other commands");
    let cell = |command: &str| &rows.iter().find(|row| row[0].trim() == command).unwrap()[1];
    assert_fields(&print(&["runs"])[0], outer_names(cell("`runs`")));
    let fields = spans(cell("`replay`")).filter(|name| !name.starts_with('-'));
    assert_fields(&print(&["replay", "--set", "budget.rounds=1"]), fields);
}

#[test]
fn the_ledger_has_each_documented_view() {
    let (scratch, _) = demo();
    let views: Vec<String> = scratch.column("SELECT name FROM sqlite_schema WHERE type = 'view'");
    for row in Page::read("docs/ledger.md").table("Views") {
        spans(&row[0]).for_each(|name| assert!(views.contains(&name.into()), "no view {name}"));
    }
}

#[test]
fn the_server_has_each_documented_tool_and_argument() {
    let scratch = Scratch::new();
    let mut client = Client::start(&scratch, &[]);
    let listed = client.request("tools/list", json!({}));
    for row in Page::read("docs/assistants.md").table("Tools") {
        let name = spans(&row[0]).next().unwrap();
        let tool = list(&listed["result"]["tools"]).iter().find(|tool| tool["name"] == name);
        let schema = &tool.unwrap_or_else(|| panic!("no tool {name}"))["inputSchema"];
        assert_fields(&schema["properties"], spans(&row[1]));
        // The manual puts the optional arguments after a semicolon.
        let needed = Vec::from_iter(spans(row[1].split(';').next().unwrap()));
        for required in schema["required"].as_array().into_iter().flatten() {
            assert!(needed.contains(&text(required)), "{name} now requires {required}");
        }
    }
    client.leave();
}
