use super::super::dialect::Workarounds;
use super::super::{Call, Completion, Server, openai, schema_of};
use super::Reading;
use crate::Generator;
use inquest_common::error::Result;
use inquest_common::failure::ModelFaultKind::{self, *};
use inquest_common::settings::{Llm, Net, Price};
use inquest_http::Response;
use serde_json::{Value, json};

/// Nothing can listen on port 0.
const NOWHERE: &str = "http://127.0.0.1:0";

fn open_with(model: &str, base: &str, prices: &[Price], assume_price: bool) -> Result<Server> {
    let llm = Llm {
        model: model.into(),
        delegate_model: String::new(),
        base_url: base.into(),
        context_tokens: 0,
        reply_tokens: 8000,
        effort: String::new(),
        timeout_seconds: 1.0,
        parallel: 1,
        passages: 1,
        report_share: 0.0,
        prices: prices.into(),
        servers: Default::default(),
    };
    let net = Net {
        retry_seconds: Vec::new(),
        timeout_seconds: 1.0,
        patience_seconds: 1.0,
        max_megabytes: 1,
        contact: String::new(),
        allow_private: false,
    };
    Server::open(model, &llm, &net, assume_price)
}

fn open(model: &str, base: &str) -> Result<Server> {
    open_with(model, base, &[], true)
}

fn server(provider: &str) -> Server {
    open(&format!("{provider}/m"), NOWHERE).unwrap()
}

fn call() -> Call {
    let (system, user) = ("Judge.".into(), "word ".repeat(4000));
    Call { task: "reading", system, user, schema: schema_of::<Reading>(), max_tokens: 100 }
}

fn response(status: u16, body: &Value) -> Response {
    let (url, body) = (NOWHERE.parse().unwrap(), body.to_string().into());
    Response { url, status, headers: Default::default(), body }
}

/// None if the client would try again.
fn outcome(provider: &str, response: &Response) -> Option<Completion> {
    let server = server(provider);
    Some(match server.read(response).ok()? {
        Ok(reply) => reply.completion(&call(), server.endpoint.provider.truncates),
        Err(it) => {
            Completion { text: String::new(), usage: None, fault: Some(it.fault(&server.endpoint)) }
        }
    })
}

fn kind(provider: &str, status: u16, body: &Value) -> Option<ModelFaultKind> {
    outcome(provider, &response(status, body)).expect("no retry").fault.map(|fault| fault.kind)
}

fn chat(message: Value, finish: &str) -> Value {
    let usage = json!({ "prompt_tokens": 2050, "completion_tokens": 7 });
    json!({ "choices": [{ "message": message, "finish_reason": finish }], "usage": usage })
}

fn error(code: &str, message: &str) -> Value {
    json!({ "error": { "code": code, "message": message } })
}

#[test]
fn a_success_may_hold_no_answer() {
    for (message, finish, expected) in [
        (json!({ "content": "{}" }), "something new", None),
        (json!({ "content": [{ "type": "text", "text": "{}" }] }), "stop", None),
        (json!({ "content": "", "reasoning_content": r#"{"done":true}"# }), "stop", None),
        (json!({ "content": null, "reasoning": "Hmm." }), "stop", Some(Empty)),
        (json!({ "content": "<think>Hmm.</think>" }), "stop", Some(Empty)),
        (json!({ "content": "{" }), "length", Some(CutOff)),
        (json!({ "content": null, "refusal": "No." }), "stop", Some(Refused)),
        (json!({ "content": null }), "content_filter", Some(Refused)),
    ] {
        assert_eq!(kind("openai", 200, &chat(message.clone(), finish)), expected, "{message}");
    }
    assert_eq!(kind("ollama", 200, &chat(json!({ "content": "{}" }), "stop")), Some(TooLong));
    for (stop, expected) in [
        ("end_turn", Empty),
        ("max_tokens", CutOff),
        ("refusal", Refused),
        ("model_context_window_exceeded", TooLong),
    ] {
        let body = json!({ "content": [{ "type": "thinking" }], "stop_reason": stop });
        assert_eq!(kind("anthropic", 200, &body), Some(expected));
    }
}

#[test]
fn only_what_may_pass_is_retried() {
    let busy = error("rate_limit_exceeded", "Slow down.");
    for status in [408, 409, 429, 500, 503, 529] {
        assert!(outcome("openai", &response(status, &busy)).is_none(), "{status}");
    }
    assert!(outcome("openrouter", &response(200, &json!({ "error": { "code": 502 } }))).is_none());
    assert_eq!(kind("openai", 429, &error("project_spend_limit_exceeded", "")), Some(Failed));
    assert_eq!(
        kind("llamacpp", 500, &error("", "Failed to parse input at pos 2")),
        Some(Malformed)
    );

    let advised = |status, name: &'static str, value: &str| {
        let mut response = response(status, &busy);
        response.headers.insert("retry-after", "9".parse().unwrap());
        response.headers.insert(name, value.parse().unwrap());
        server("openai").read(&response).err().map(|fault| fault.retry_after.unwrap().as_millis())
    };
    assert_eq!(advised(500, "x-should-retry", "false"), None);
    assert_eq!(advised(400, "x-should-retry", "true"), Some(9000));
    assert_eq!(advised(429, "retry-after-ms", "250"), Some(250));
}

#[test]
fn a_complaint_of_length_gives_the_window() {
    for message in [
        "This model's maximum context length is 8192 tokens. However, you requested 9000 tokens.",
        "prompt is too long: 9000 tokens > 8192 maximum",
        "input length and `max_tokens` exceed context limit: 8000 + 1000 > 8192",
        "The prompt (length 9000) is longer than the maximum model length of 8192.",
    ] {
        let fault = outcome("vllm", &response(400, &error("", message))).unwrap().fault.unwrap();
        assert_eq!((fault.kind, fault.window), (TooLong, Some(8192)), "{message}");
    }
}

#[test]
fn a_refused_field_is_worked_round_once() {
    let server = server("openai");
    let after = |message: &str| {
        let Ok(Err(error)) = server.read(&response(400, &error("", message))) else {
            panic!("{message} is no error")
        };
        let workarounds = error.workaround(Workarounds::default(), server.endpoint.provider)?;
        assert!(error.workaround(workarounds, server.endpoint.provider).is_none());
        serde_json::from_slice::<Value>(&server.post(&call(), workarounds).body).ok()
    };
    let body = after("response_format is not supported").unwrap();
    assert!(body.get("response_format").is_none());
    assert!(body["messages"][1]["content"].as_str().unwrap().contains("\"verdicts\""));
    assert_eq!(after("Unknown field: max_completion_tokens").unwrap()["max_tokens"], 100);
    assert_eq!(after("System role not supported").unwrap()["messages"][0]["role"], "user");
    assert_eq!(after("output_config.effort: not supported"), None);
}

#[test]
fn names_and_addresses_are_read_in_every_spelling() {
    for (model, given, path) in [
        ("anthropic/m", "", "/v1/messages"),
        ("anthropic/m", "/v1/", "/v1/messages"),
        ("anthropic/m", "/proxy/v1/messages", "/proxy/v1/messages"),
        ("llama.cpp/org/m", "/", "/v1/chat/completions"),
        ("openai/m", "/api/chat/completions", "/api/chat/completions"),
    ] {
        let server = open(model, &format!("{NOWHERE}{given}")).unwrap();
        assert_eq!(server.post(&call(), Workarounds::default()).url.path(), path);
    }
    for (model, base, phrase) in [
        ("antropic/m", NOWHERE, "Did you mean `anthropic`?"),
        ("gpt", NOWHERE, "names no provider"),
        ("ollama/", NOWHERE, "no model"),
        ("ollama/m", "somewhere:80", "`llm.base_url` is not"),
    ] {
        let error = open(model, base).err().unwrap();
        assert!(format!("{error} {}", error.next).contains(phrase), "{error:?}");
    }
}

#[test]
fn the_last_price_counts_and_covers_snapshots() {
    let price = |input, output| Price { model: "openai/m".into(), input, output };
    let prices = [price(9.0, 9.0), price(1.0, 4.0)];
    let usd = |model| open_with(model, NOWHERE, &prices, true).unwrap().usd(1_000_000, 500_000);
    for model in ["openai/m", "openai/m-20251001", "openai/m-2024-08-06"] {
        assert_eq!(usd(model), Some(3.0));
    }
    assert_eq!([usd("openai/m-mini"), usd("openai/m-5"), usd("vllm/m")], [None, None, Some(0.0)]);
    // Opening contacts nothing. Away from this machine, an unknown price is assumed.
    let hosted = |assume| {
        open_with("openai/m-5", "https://models.invalid", &[], assume).unwrap().usd(1_000_000, 0)
    };
    assert_eq!([hosted(true), hosted(false)], [Some(15.0), None]);
}

#[test]
fn a_listing_gives_the_window_of_the_right_model() {
    let only = json!({ "data": [{ "id": "a", "meta": { "n_ctx": 512, "n_ctx_train": 8192 } }] });
    assert_eq!(openai::window(&only, "other"), Some(512));
    let two =
        json!({ "data": [{ "id": "a", "max_model_len": 1 }, { "id": "b", "context_length": 2 }] });
    assert_eq!(["a", "b", "c"].map(|name| openai::window(&two, name)), [Some(1), Some(2), None]);
}

#[test]
fn fuzz_replies() {
    let (servers, call) =
        (["ollama", "anthropic"].map(server), Call { user: "Hm?".into(), ..call() });
    inquest_fuzz::run("model_replies", &[], |input| {
        let response = inquest_fuzz::response(input);
        for server in &servers {
            let fault = match server.read(&response) {
                Ok(Ok(reply)) => reply.completion(&call, server.endpoint.provider.truncates).fault,
                Ok(Err(error)) => Some(error.fault(&server.endpoint)),
                Err(_) => None,
            };
            assert!(fault.is_none_or(|it| it.message.len() < 1000 && !it.message.contains('\n')));
        }
        assert_ne!(response.json().ok().and_then(|it| openai::window(&it, "m")), Some(0));
    });
}
