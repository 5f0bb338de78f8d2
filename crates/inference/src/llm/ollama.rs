//! Ollama's own chat API. Unlike its copy of OpenAI's, it lets a request choose the window.

use super::dialect::{Dialect, Options, Workarounds};
use super::endpoint::Endpoint;
use super::openai;
use super::reply::{End, Reply, count};
use crate::traits::Call;
use inquest_common::settings::Llm;
use serde_json::{Value, json};
use std::time::Duration;

/// What Ollama gives a model on a small machine, and what is asked for in its place.
const SMALL_WINDOW: usize = 4096;
const WORKING_WINDOW: usize = 16_384;
const NO_THINKING: &str = "none";

/// Its path is under the server's root, and not under `/v1`.
pub const DIALECT: Dialect = Dialect { path: "api/chat", body, read, ..openai::DIALECT };

/// For a proxy that passes on only `/v1`.
pub const COMPATIBLE: Dialect = Dialect { body: compatible_body, ..openai::DIALECT };

fn effort<'a>(options: &Options<'a>) -> &'a str {
    if options.effort.is_empty() { NO_THINKING } else { options.effort }
}

/// A model that thinks tends to loop at a low temperature.
fn sampling(options: &Options) -> [(&'static str, f64); 2] {
    let temperature = if effort(options) == NO_THINKING { 0.2 } else { 0.6 };
    [("temperature", temperature), ("top_p", 0.95)]
}

fn body(options: &Options, call: &Call, workarounds: Workarounds) -> Value {
    let mut body = json!({
        "model": options.model,
        "messages": [
            { "role": "system", "content": call.system },
            { "role": "user", "content": call.user },
        ],
        "stream": false,
        // A prompt that is too long is then refused, and not cut in silence.
        "truncate": false,
        "think": match effort(options) {
            NO_THINKING => json!(false),
            level => json!(level),
        },
        "options": { "num_ctx": options.window, "num_predict": call.max_tokens },
    });
    for (name, value) in sampling(options) {
        body["options"][name] = json!(value);
    }
    if !workarounds.schema_in_prompt {
        body["format"] = call.schema.clone();
    }
    body
}

fn compatible_body(options: &Options, call: &Call, workarounds: Workarounds) -> Value {
    let asked = Options { effort: effort(options), ..*options };
    let mut body = (openai::DIALECT.body)(&asked, call, workarounds);
    for (name, value) in sampling(options) {
        body[name] = json!(value);
    }
    body
}

fn read(body: &Value) -> Option<Reply> {
    let message = body["message"].as_object()?;
    let field = |name| message.get(name).and_then(Value::as_str).unwrap_or_default().to_string();
    Some(Reply {
        text: field("content"),
        reasoning: field("thinking"),
        end: if body["done_reason"] == "length" { End::Cap } else { End::Whole },
        usage: count(&body["prompt_eval_count"]).zip(count(&body["eval_count"])),
    })
}

/// A model's window, and whether Ollama's own API can be reached to ask for it.
#[derive(Clone, Copy)]
pub struct Served {
    pub window: usize,
    pub is_native: bool,
}

/// Loads the model if it is not running, since only then does Ollama say what window it gives.
pub async fn measure(endpoint: &Endpoint, llm: &Llm, wait: Duration) -> Served {
    let ask = async |path: &str, body: Option<Value>, wait| {
        let request = body.iter().fold(endpoint.request_at_root(path), |it, body| it.json(body));
        endpoint.client.peek(&request, wait).await?.json::<Value>().ok()
    };
    let (name, chosen) = (&endpoint.name, Some(llm.context_tokens).filter(|&it| it > 0));
    let Some(listing) = ask("api/ps", None, wait).await.filter(|it| it["models"].is_array()) else {
        return Served { window: chosen.unwrap_or(SMALL_WINDOW), is_native: false };
    };
    let shown = ask("api/show", Some(json!({ "model": name })), wait).await;
    let mut running = running_window(&listing, name);
    if running.or(chosen).is_none() {
        let patience = Duration::from_secs_f64(llm.timeout_seconds);
        ask("api/generate", Some(json!({ "model": name, "stream": false })), patience).await;
        running = ask("api/ps", None, wait).await.and_then(|it| running_window(&it, name));
    }
    let Some(longest) = shown.as_ref().and_then(trained_window) else {
        return Served { window: chosen.or(running).unwrap_or(SMALL_WINDOW), is_native: false };
    };
    let usual = running.filter(|&it| it > SMALL_WINDOW).unwrap_or(WORKING_WINDOW);
    let wanted = chosen.unwrap_or(usual.max(llm.window_for_reply()));
    Served { window: wanted.min(longest), is_native: true }
}

/// From the reply of `/api/ps`.
fn running_window(listing: &Value, name: &str) -> Option<usize> {
    let bare = |name: &str| name.strip_suffix(":latest").unwrap_or(name).to_lowercase();
    let is_own = |model: &&Value| model["name"].as_str().is_some_and(|it| bare(it) == bare(name));
    count(&listing["models"].as_array()?.iter().find(is_own)?["context_length"])
        .filter(|&it| it > 0)
}

/// From the reply of `/api/show`. Ollama gives no more, whatever is asked.
fn trained_window(shown: &Value) -> Option<usize> {
    let info = &shown["model_info"];
    let key = format!("{}.context_length", info["general.architecture"].as_str()?);
    count(&info[key]).filter(|&it| it > 0)
}
