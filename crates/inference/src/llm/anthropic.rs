//! Anthropic's Messages API.

use super::dialect::{Dialect, Options, Workarounds};
use super::reply::{End, Reply, count};
use crate::traits::Call;
use inquest_http::Request;
use serde_json::{Value, json};

pub const DIALECT: Dialect = Dialect {
    path: "messages",
    root: |given, _| format!("{}/v1", given.strip_suffix("/v1").unwrap_or(given)),
    sign,
    body,
    read,
};

fn sign(request: Request, key: Option<&str>) -> Request {
    let request = key.iter().fold(request, |request, key| request.header("x-api-key", key));
    request.header("anthropic-version", "2023-06-01")
}

/// It has no sampling or thinking field, since each is refused by some model.
fn body(options: &Options, call: &Call, workarounds: Workarounds) -> Value {
    let mut body = json!({
        "model": options.model,
        "max_tokens": call.max_tokens,
        "system": call.system,
        "messages": [{ "role": "user", "content": call.user }],
    });
    if !workarounds.schema_in_prompt {
        body["output_config"]["format"] = json!({ "type": "json_schema", "schema": call.schema });
    }
    if !options.effort.is_empty() {
        body["output_config"]["effort"] = json!(options.effort);
    }
    body
}

fn read(body: &Value) -> Option<Reply> {
    let blocks = body["content"].as_array()?.iter().filter(|block| block["type"] == "text");
    let end = match body["stop_reason"].as_str() {
        Some("max_tokens") => End::Cap,
        Some("refusal") => End::Refusal,
        Some("model_context_window_exceeded") => End::Window,
        _ => End::Whole,
    };
    let tokens = |name: &str| count(&body["usage"][name]);
    // `input_tokens` leaves these out.
    let cached = ["cache_creation_input_tokens", "cache_read_input_tokens"];
    let input = tokens("input_tokens")
        .map(|new| cached.into_iter().filter_map(tokens).fold(new, usize::saturating_add));
    Some(Reply {
        text: blocks.filter_map(|block| block["text"].as_str()).collect(),
        reasoning: String::new(),
        end,
        usage: input.zip(tokens("output_tokens")),
    })
}
