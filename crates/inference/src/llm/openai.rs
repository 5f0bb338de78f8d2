//! OpenAI's chat completions, which Ollama, llama.cpp, vLLM and OpenRouter also speak.

use super::dialect::{Dialect, Options, Workarounds};
use super::reply::{End, Reply, count};
use crate::traits::Call;
use inquest_http::Request;
use serde_json::{Value, json};

pub const OLD_CAP: &str = "max_tokens";
pub const NEW_CAP: &str = "max_completion_tokens";

pub const DIALECT: Dialect = Dialect {
    path: "chat/completions",
    root: |given, is_hosted| if given.is_empty() && !is_hosted { "/v1" } else { given }.into(),
    sign,
    body,
    read,
};

fn sign(request: Request, key: Option<&str>) -> Request {
    key.iter()
        .fold(request, |request, key| request.header("authorization", format!("Bearer {key}")))
}

/// It has no sampling field, since models that reason refuse them.
fn body(options: &Options, call: &Call, workarounds: Workarounds) -> Value {
    let message = |role: &str, content: &str| json!({ "role": role, "content": content });
    let messages = match workarounds.no_system_role {
        true => vec![message("user", &format!("{}\n\n{}", call.system, call.user))],
        false => vec![message("system", &call.system), message("user", &call.user)],
    };
    let cap = if (options.cap == NEW_CAP) != workarounds.other_cap { NEW_CAP } else { OLD_CAP };
    let mut body = json!({ "model": options.model, "messages": messages, "stream": false, cap: call.max_tokens });
    if !workarounds.schema_in_prompt {
        let schema = json!({ "name": call.task, "strict": true, "schema": call.schema });
        body["response_format"] = json!({ "type": "json_schema", "json_schema": schema });
    }
    if !options.effort.is_empty() {
        body["reasoning_effort"] = json!(options.effort);
    }
    body
}

fn read(body: &Value) -> Option<Reply> {
    let choice = body["choices"].as_array()?.first().unwrap_or(&Value::Null);
    let field = |name: &str| match &choice["message"][name] {
        // Some hosts send content as a list of parts.
        Value::Array(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect(),
        other => other.as_str().unwrap_or_default().to_string(),
    };
    let refusal = field("refusal");
    let (text, end) = match choice["finish_reason"].as_str() {
        _ if !refusal.trim().is_empty() => (refusal, End::Refusal),
        Some("content_filter") => (field("content"), End::Refusal),
        Some("length") => (field("content"), End::Cap),
        _ => (field("content"), End::Whole),
    };
    let reasoning = Some(field("reasoning")).filter(|it| !it.is_empty());
    let usage = &body["usage"];
    Some(Reply {
        text,
        reasoning: reasoning.unwrap_or_else(|| field("reasoning_content")),
        end,
        usage: count(&usage["prompt_tokens"]).zip(count(&usage["completion_tokens"])),
    })
}

/// A model's window, from the reply of `/models`.
pub fn window(listing: &Value, name: &str) -> Option<usize> {
    let models = listing["data"].as_array()?;
    // llama.cpp serves its one model under any name.
    let only = models.first().filter(|_| models.len() == 1);
    let model = models.iter().find(|model| model["id"] == name).or(only)?;
    let sizes =
        ["/meta/n_ctx", "/max_model_len", "/context_length", "/top_provider/context_length"];
    sizes.iter().filter_map(|at| count(model.pointer(at)?)).filter(|&size| size > 0).min()
}
