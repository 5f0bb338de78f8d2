//! What each provider of language models is sent, and what comes of its faults.
//! Every reply and key is invented.

use crate::common::server::{Answer, Request, Server};
use crate::common::*;
use serde_json::{Value, json};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

const KEY: &str = "invented-key-0123456789";

fn run(scratch: &Scratch, model: &str, server: &Server, settings: &[&str]) -> Ran {
    let question = "Does shore power reduce air pollution?";
    let mut command = scratch.command(&["run", question, "--corpus", HARBOUR, "--model", model]);
    let address = format!("llm.base_url={}/v1", server.url);
    let usual = [&address, "llm.parallel=1", "budget.rounds=1", "net.retry_seconds=[0.01]"];
    command.args(usual.iter().chain(settings).map(|setting| format!("--set={setting}")));
    command.output().unwrap().into()
}

fn body(request: &Request) -> Value {
    serde_json::from_str(&request.body).unwrap_or_default()
}

fn posts(server: &Server) -> Vec<Request> {
    server.requests().into_iter().filter(|request| request.method == "POST").collect()
}

/// A reply in the request's dialect, with every property of its schema left empty.
fn answer(request: &Request, note: &str) -> Answer {
    let body = body(request);
    let schemas = ["/response_format/json_schema/schema", "/output_config/format/schema"];
    let schema = schemas.iter().find_map(|at| body.pointer(at));
    let names = schema.map_or(&[][..], |schema| list(&schema["required"]));
    let value: Value = names.iter().map(|name| (text(name), Value::Null)).collect();
    let content = format!("{value} {note}");
    let reply = match request.path.ends_with("/messages") {
        true => json!({
            "content": [{ "type": "text", "text": content }],
            "usage": { "input_tokens": 70, "cache_read_input_tokens": 30, "output_tokens": 20 },
        }),
        false => json!({
            "choices": [{ "message": { "content": content }, "finish_reason": "stop" }],
            "usage": { "prompt_tokens": 100, "completion_tokens": 20 },
        }),
    };
    Answer::json(200, &reply)
}

fn error(status: u16, code: &str, message: &str) -> Answer {
    Answer::json(status, &json!({ "error": { "type": code, "message": message } }))
}

/// The first call's fault and its message, or `none`.
fn first_fault(scratch: &Scratch) -> String {
    let sql = "SELECT coalesce(fault || ': ' || failure, 'none') FROM model_calls ORDER BY seq";
    scratch.column::<String>(sql).remove(0)
}

#[track_caller]
fn assert_key_is_hidden(scratch: &Scratch, ran: &Ran) {
    let stored = scratch.column::<String>("SELECT body FROM events UNION SELECT text FROM texts");
    assert!(stored.iter().any(|text| text.contains("[key]")), "the key was never echoed");
    for text in stored.iter().chain([&ran.out, &ran.err]) {
        assert!(!text.contains(KEY), "{text}");
    }
}

#[test]
fn each_provider_is_asked_in_its_own_terms() {
    for provider in ["openai", "anthropic", "openrouter", "ollama", "llamacpp", "vllm"] {
        let server = Server::start(|request| answer(request, KEY));
        let mut scratch = Scratch::new();
        scratch.set(format!("{}_API_KEY", provider.to_uppercase()), KEY);
        let ran = run(&scratch, &format!("{provider}/maker/small"), &server, &["llm.effort=low"]);

        let request = &posts(&server)[0];
        let body = body(request);
        let fields: Vec<_> = body.as_object().unwrap().keys().cloned().collect();
        assert_eq!(body["model"], "maker/small");
        let schema = if provider == "anthropic" {
            assert_eq!(request.path, "/v1/messages");
            assert_eq!(request.header("x-api-key"), Some(KEY));
            assert_eq!(request.header("anthropic-version"), Some("2023-06-01"));
            assert_eq!(fields.join(" "), "max_tokens messages model output_config system");
            assert_eq!(body["output_config"]["effort"], "low");
            &body["output_config"]["format"]["schema"]
        } else {
            let cap = if provider == "openai" { "max_completion_tokens" } else { "max_tokens" };
            assert_eq!(request.path, "/v1/chat/completions");
            assert_eq!(request.header("authorization"), Some(format!("Bearer {KEY}").as_str()));
            let rest = "messages model reasoning_effort response_format stream";
            let sampling = if provider == "ollama" { " temperature top_p" } else { "" };
            assert_eq!(fields.join(" "), format!("{cap} {rest}{sampling}"));
            &body["response_format"]["json_schema"]["schema"]
        };
        assert_eq!(schema["additionalProperties"], false);
        assert_eq!(first_fault(&scratch), "none", "{provider}");
        let counts = "SELECT DISTINCT input_tokens || ' ' || output_tokens FROM model_calls";
        assert_eq!(scratch.column::<String>(counts), ["100 20"]);
        assert_key_is_hidden(&scratch, &ran);
    }
}

#[test]
fn a_refused_key_names_its_variable() {
    for (provider, variable) in [("openai", "OPENAI_API_KEY"), ("anthropic", "ANTHROPIC_API_KEY")] {
        let server = Server::start(|_| error(401, "authentication_error", &format!("Bad {KEY}")));
        let (scratch, model) = (Scratch::new(), format!("{provider}/small"));
        std::fs::write(scratch.path(".env"), format!("{variable}={KEY}\n")).unwrap();
        let ran = run(&scratch, &model, &server, &[]);
        assert_has(&ran.err, &format!("Check the key in {variable}"));
        assert_eq!(posts(&server).len(), 1);
        assert_key_is_hidden(&scratch, &ran);

        let server = Server::start(|_| error(401, "authentication_error", "No key"));
        let ran = run(&Scratch::new(), &model, &server, &[]);
        assert_has(&ran.err, &format!("Put its key in {variable}"));
        let request = &posts(&server)[0];
        assert_eq!(request.header("authorization").or(request.header("x-api-key")), None);
    }
}

#[test]
fn a_key_that_cannot_be_sent_is_refused_before_any_call() {
    let server = Server::start(|request| answer(request, ""));
    let mut scratch = Scratch::new();
    scratch.set("OPENAI_API_KEY", "invented\nkey");
    assert_has(&run(&scratch, "openai/small", &server, &[]).exits(2).err, "OPENAI_API_KEY");
    assert!(server.requests().is_empty());
}

#[test]
fn a_lasting_fault_is_not_retried_and_names_the_next_step() {
    for (model, reply, next) in [
        ("openai/small", error(429, "insufficient_quota", "No quota."), "Add credit"),
        ("anthropic/small", error(400, "", "Your credit balance is too low."), "Add credit"),
        ("ollama/small", error(404, "", "No such model."), "ollama pull small"),
        ("openai/small", error(500, "", "Gone.").header("x-should-retry", "false"), "500: Gone"),
    ] {
        let (scratch, server) = (Scratch::new(), Server::start(move |_| reply.clone()));
        run(&scratch, model, &server, &[]);
        assert_has(&first_fault(&scratch), "failed: ");
        assert_has(&first_fault(&scratch), next);
        assert_eq!(posts(&server).len(), 1, "{next}");
    }
}

#[test]
fn a_passing_fault_is_waited_out() {
    let limit = error(429, "rate_limit_exceeded", "Slow down.");
    for (model, first) in [
        // The longer wait would be taken for a refusal.
        ("openai/small", limit.header("retry-after", "9999").header("retry-after-ms", "20")),
        ("anthropic/small", error(529, "overloaded_error", "Overloaded")),
        ("llamacpp/small", error(503, "unavailable_error", "Loading model")),
    ] {
        let asked = AtomicUsize::new(0);
        let server = Server::start(move |request| {
            let is_first = request.method == "POST" && asked.fetch_add(1, Ordering::SeqCst) == 0;
            if is_first { first.clone() } else { answer(request, "") }
        });
        let scratch = Scratch::new();
        run(&scratch, model, &server, &[]);
        assert_eq!(posts(&server)[0].body, posts(&server)[1].body);
        assert_eq!(first_fault(&scratch), "none", "{model}");
    }
}

#[test]
fn silence_names_the_timeout() {
    let (scratch, server) = (Scratch::new(), Server::start(|_| Answer::Silence));
    run(&scratch, "openai/small", &server, &["llm.timeout_seconds=0.2"]);
    assert_has(&first_fault(&scratch), "failed: no reply within llm.timeout_seconds");
}

#[test]
fn a_refused_schema_moves_to_the_prompt_for_good() {
    let has_schema = |request: &Request| body(request).get("response_format").is_some();
    let server = Server::start(move |request| match has_schema(request) {
        true => error(400, "invalid_request_error", "response_format is not supported"),
        false => answer(request, ""),
    });
    run(&Scratch::new(), "openai/small", &server, &[]);
    let posts = posts(&server);
    assert!(posts.len() > 2 && has_schema(&posts[0]));
    for request in &posts[1..] {
        assert!(!has_schema(request));
        assert_has(text(&body(request)["messages"][1]["content"]), "additionalProperties");
    }
}

#[test]
fn the_window_that_a_server_lists_caps_the_reply() {
    let server = Server::start(|request| match request.path.as_str() {
        "/v1/models" => {
            Answer::json(200, &json!({ "data": [{ "id": "small", "max_model_len": 12_000 }] }))
        }
        _ => answer(request, ""),
    });
    run(&Scratch::new(), "vllm/small", &server, &[]);
    let caps = posts(&server).into_iter().map(|it| body(&it)["max_tokens"].as_u64().unwrap());
    assert!((1025..=3000).contains(&caps.max().unwrap()));
}

/// An Ollama that lists its model only once it is loaded, and whose replies are all cut off.
fn ollama(window: usize) -> Server {
    let is_loaded = AtomicBool::new(false);
    Server::start(move |request| {
        let reply = match request.path.as_str() {
            "/api/ps" => {
                let own = json!({ "name": "small:latest", "context_length": window });
                let mut models = vec![json!({ "name": "small:70b", "context_length": 9999 })];
                models.extend(is_loaded.load(Ordering::SeqCst).then_some(own));
                json!({ "models": models })
            }
            "/api/show" => json!({
                "model_info": { "general.architecture": "x", "x.context_length": 40_960 },
            }),
            "/api/generate" => json!({ "done": !is_loaded.swap(true, Ordering::SeqCst) }),
            _ => json!({ "message": { "content": "", "thinking": "Hm" }, "done_reason": "length" }),
        };
        Answer::json(200, &reply)
    })
}

#[test]
fn ollama_is_given_a_window_a_reply_and_sampling_that_it_can_work_with() {
    for (listed, setting, window, reply, think) in [
        (4096, "llm.effort=", 16_384, 4096, json!(false)),
        (32_768, "llm.effort=low", 32_768, 8000, json!("low")),
        (4096, "llm.reply_tokens=12000", 24_000, 12_000, json!(false)),
        (4096, "llm.context_tokens=100000", 40_960, 8000, json!(false)),
    ] {
        let (scratch, server) = (Scratch::new(), ollama(listed));
        run(&scratch, "ollama/small", &server, &[setting]);
        let chat = body(posts(&server).iter().find(|it| it.path == "/api/chat").unwrap());
        let options = &chat["options"];
        assert_eq!([&options["num_ctx"], &options["num_predict"]], [window, reply], "{setting}");
        assert_eq!(chat["think"], think);
        assert!(options["temperature"].as_f64().unwrap() < 1.0);
        assert_eq!(chat["format"]["type"], "object");
        assert_has(
            &first_fault(&scratch),
            &format!("cut off at {reply} tokens, before the answer"),
        );
    }
}
