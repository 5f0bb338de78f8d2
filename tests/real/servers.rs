//! The recorded replies of servers of language models, served from loopback.

use crate::common::server::{Answer, Server};
use crate::common::*;
use crate::data;

const ANTHROPIC: &str = "anthropic";
const OPENAI: &str = "openai-compatible";

fn recorded(status: u16, service: &str, name: &str) -> Answer {
    let path = data(&format!("../services/replies/{service}/{name}.json"));
    Answer::new(status, "application/json", std::fs::read(path).unwrap())
}

/// A run whose every call gets this reply.
fn run(provider: &str, reply: Answer) -> (Scratch, Server) {
    let (scratch, server) = (Scratch::new(), Server::start(move |_| reply.clone()));
    let (question, model) = ("Does shore power reduce air pollution?", format!("{provider}/m"));
    let mut command = scratch.command(&["run", question, "--corpus", HARBOUR, "--model", &model]);
    let address = format!("llm.base_url={}/v1", server.url);
    let settings = [&address, "llm.parallel=1", "budget.rounds=1", "net.retry_seconds=[0.01]"];
    command.args(settings.map(|setting| format!("--set={setting}"))).output().unwrap();
    (scratch, server)
}

fn first(scratch: &Scratch, expression: &str) -> String {
    scratch.column(&format!("SELECT {expression} FROM model_calls ORDER BY seq")).remove(0)
}

const OUTCOME: &str = "fault || ' ' || input_tokens || ' ' || output_tokens";

/// They answer other questions than ours, so even a whole one is `malformed`.
#[test]
#[ignore = "needs the recorded replies"]
fn a_success_gives_its_text_and_token_counts() {
    for (provider, name, outcome, start) in [
        ("anthropic", "json-schema", "malformed 222 10", "{\"amount\":12.34}"),
        ("anthropic", "thinking", "malformed 43 321", "Here's how"),
        ("anthropic", "cache-usage", "malformed 1532 33", "Python is"),
        ("openai", "openai-json-schema", "malformed 92 15", "{\"city\""),
        ("openai", "openai-reasoning-usage", "malformed 7 87", "Hello there"),
        ("openai", "openai-tool-call-null-content", "empty 71 12", ""),
        ("openai", "groq-think-block", "malformed 21 1414", "<think>"),
        ("openai", "together-length-unclosed-think", "cut_off 4 100", "<think>"),
        ("ollama", "ollama-json-schema-reasoning", "malformed 136 15", "{ \"city\""),
        ("llamacpp", "llamacpp-json-schema", "malformed 53 15", "{\n  \"stance\""),
        ("llamacpp", "llamacpp-length", "cut_off 53 11", "{\n  \"stance\""),
    ] {
        let service = if provider == ANTHROPIC { ANTHROPIC } else { OPENAI };
        let (scratch, _) = run(provider, recorded(200, service, name));
        assert_eq!(first(&scratch, OUTCOME), outcome, "{name}");
        assert!(first(&scratch, "reply").starts_with(start), "{name}");
    }
}

#[test]
#[ignore = "needs the recorded replies"]
fn an_error_gives_its_fault_and_is_repeated_only_if_that_may_help() {
    for (provider, status, name, outcome, phrase, tries) in [
        ("anthropic", 400, "400-effort", "failed 0 0", "Change llm.effort", 1),
        ("anthropic", 404, "404-model", "failed 0 0", "Check the name", 1),
        ("openai", 404, "openai-404-model", "failed 0 0", "does not exist", 1),
        // The second try has no system role.
        ("openai", 400, "openai-400-unsupported-value", "failed 0 0", "Unsupported value", 2),
        ("llamacpp", 401, "llamacpp-401", "failed 0 0", "LLAMACPP_API_KEY", 1),
        ("llamacpp", 503, "llamacpp-503-loading", "failed 0 0", "Loading model", 2),
        ("llamacpp", 400, "llamacpp-400-context", "too_long 0 0", "512 tokens", 1),
        ("llamacpp", 500, "llamacpp-500-grammar", "malformed ", "Failed to parse", 1),
    ] {
        let service = if provider == ANTHROPIC { ANTHROPIC } else { OPENAI };
        let (scratch, server) = run(provider, recorded(status, service, name));
        assert_has(&first(&scratch, OUTCOME), outcome);
        assert_has(&first(&scratch, "failure"), phrase);
        let posts = server.requests().iter().filter(|request| request.method == "POST").count();
        let calls = scratch.column::<i64>("SELECT seq FROM model_calls").len();
        assert_eq!(posts, calls * tries, "{name}");
    }
}

#[test]
#[ignore = "needs the recorded replies"]
fn llama_cpp_names_its_window_in_a_listing_and_in_a_complaint() {
    let (scratch, _) = run("llamacpp", recorded(400, OPENAI, "llamacpp-400-context"));
    let sql = "SELECT json_extract(body, '$.fault.window') FROM events WHERE kind = 'model_call'";
    assert_eq!(scratch.column::<i64>(sql)[0], 512);

    // No prompt fits the 512 tokens that it lists.
    let (_, server) = run("llamacpp", recorded(200, OPENAI, "llamacpp-models"));
    let paths: Vec<_> = server.requests().into_iter().map(|request| request.path).collect();
    assert_eq!(paths, ["/v1/models"]);
}
