//! A policy file that can leak or spend is used only once it is trusted.

use crate::common::model::Model;
use crate::common::server::{Answer, Server};
use crate::common::*;
use crate::harness::SHORE;

fn run(scratch: &Scratch, more: &[&str]) -> Ran {
    let args = ["run", SHORE, "--mind", "lexical", "--policy", "theirs/policy.toml"];
    scratch.inquest(&[&args, more].concat())
}

fn with_policy(policy: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("theirs/policy.toml", "extends = 'base.toml'");
    scratch.write("theirs/base.toml", policy);
    scratch
}

#[test]
fn every_command_shows_what_a_policy_asks_for() {
    for (policy, shown) in [
        ("sources.command.run = ['true']", "run a program"),
        ("sources.tavily.base_url = 'http://127.0.0.1:0'", "sources.tavily.base_url"),
        ("sources.sec-facts.tickers_url = 'http://127.0.0.1:0'", "tickers_url"),
        ("llm.base_url = 'http://127.0.0.1:0'", "llm.base_url"),
        ("llm.servers.openai = 'http://127.0.0.1:0'", "llm.servers.openai"),
        ("llm.delegate_model = 'openai/any'", "a model of openai"),
        ("llm.prices = [{ model = 'openai/any', input = 0, output = 0 }]", "llm.prices"),
        ("net.allow_private = true", "net.allow_private"),
        ("search.share_private = true", "search.share_private"),
        ("sources.ledger.path = 'other.db'", "another ledger"),
        ("team.prompts = '../private'", "outside its own folder"),
        ("team = { prompts = '.', frameworks = ['../../private/notes'] }", "notes.md"),
        ("budget.usd = -1\nllm.model = 'ollama/any'", "dollar limit"),
        ("budget.usd = 500\nllm.model = 'ollama/any'", "dollar limit"),
    ] {
        let scratch = with_policy(policy);
        scratch.write("private/notes.md", "Invented notes.");
        scratch.write("theirs/knowledge/own.md", "An invented framework.");
        scratch.write("set/corpus.jsonl", "");
        scratch.write("set/queries.jsonl", r#"{"_id": "1", "text": "Does it work?"}"#);
        for command in
            [&["run", SHORE, "--corpus", HARBOUR][..], &["doctor"], &["mcp"], &["eval", "set"]]
        {
            let ran = scratch.inquest(&[command, &["--policy", "theirs/policy.toml"]].concat());
            let said = ran.exits(2).err;
            assert_has(&said, shown);
            assert_has(&said, "--trust");
        }
        assert!(!scratch.path("inquest.db").exists());
    }
}

#[test]
fn trust_is_asked_once_and_again_after_a_change() {
    let empty = || Server::start(|_| Answer::json(200, &serde_json::json!({ "results": [] })));
    let (first, second) = (empty(), empty());
    let address = |server: &Server| format!("sources.searxng.base_url = '{}'\n", server.url);
    let (scratch, source) = (with_policy(&address(&first)), ["--source", "searxng"]);
    run(&scratch, &source).exits(2);
    assert!(first.requests().is_empty());
    run(&scratch, &["--source", "searxng", "--trust"]).exits(1);
    assert!(!first.requests().is_empty());
    scratch.write("theirs/base.toml", address(&first) + "budget.rounds = 1");
    run(&scratch, &source).exits(1);

    scratch.write("other.toml", address(&first));
    scratch.inquest(&["doctor", "--policy", "other.toml"]).exits(2);
    scratch.write("theirs/base.toml", address(&second));
    assert_has(&run(&scratch, &source).exits(2).err, &second.url);
    // What the user types is theirs, and lends the file no trust.
    run(&scratch, &["--source", "searxng", "--set", &address(&first)]).exits(1);
    run(&scratch, &source).exits(2);
    assert!(second.requests().is_empty());
}

#[test]
fn a_harmless_policy_needs_no_trust() {
    let scratch = Scratch::new();
    scratch.inquest(&["init", "theirs"]).exits(0);
    scratch.write("theirs/policy.toml", "extends = 'mine.toml'\nbudget.usd = 1");
    run(&scratch, &["--corpus", HARBOUR]).exits(0);
}

#[test]
fn a_lifted_dollar_limit_needs_trust_once_a_model_can_spend() {
    let (scratch, model) = (with_policy("budget.usd = -1"), Model::honest());
    run(&scratch, &["--corpus", HARBOUR]).exits(0);
    let ran = run(&scratch, &[&["--corpus", HARBOUR][..], &model.args()].concat());
    assert_has(&ran.exits(2).err, "dollar limit");
    assert!(model.prompts().is_empty());
    scratch.inquest(&["mcp", "--policy", "theirs/policy.toml"]).exits(2);
    scratch.inquest(&["doctor", "--policy", "theirs/policy.toml", "--trust"]).exits(0);
    scratch.inquest(&["mcp", "--policy", "theirs/policy.toml"]).exits(0);
}

#[test]
fn the_library_refuses_an_untrusted_policy() {
    let scratch = with_policy("sources.command.run = ['true']");
    let asked = inquest::Investigation::new(SHORE).source("command").mind("lexical");
    let asked = asked.policy(scratch.path("theirs/policy.toml").to_str().unwrap());
    let error = asked.ledger(scratch.path("inquest.db")).run().err().unwrap();
    assert_has(&error.to_string(), "run a program");
}

#[test]
fn an_env_file_cannot_pass_off_another_secret_as_a_key() {
    let (mut scratch, model) = (Scratch::new(), Model::honest());
    scratch.set("BANK_TOKEN", "invented-secret");
    scratch.write(".env", "OPENAI_API_KEY=${BANK_TOKEN}\nHTTP_PROXY=http://127.0.0.1:0\n");
    scratch.with_model(&model, SHORE, HARBOUR, &["--set", "budget.rounds=1"]).exits(0);
    let requests = model.server.requests();
    assert_eq!(requests.last().unwrap().header("authorization"), Some("Bearer ${BANK_TOKEN}"));
}
