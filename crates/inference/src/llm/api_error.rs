//! A server's error: whether to wait, to ask with a workaround, or to give up, and what to tell the user.

use super::dialect::Workarounds;
use super::endpoint::Endpoint;
use super::openai;
use super::providers::{OLLAMA, Provider};
use super::reply::count;
use inquest_common::failure::{ModelFault, ModelFaultKind};
use inquest_common::regex;
use inquest_http::{Fault, Response};
use serde_json::Value;

const OUT_OF_CREDIT: &[&str] = &[
    "insufficient_quota",
    "credit_balance_exhausted",
    "spend_limit_exceeded",
    "usage_limit_exceeded",
    "billing_error",
    "credit balance",
];
const TOO_LONG: &[&str] = &[
    "exceed_context_size_error",
    "context_length_exceeded",
    "context length",
    "context size",
    "context window",
    "context limit",
    "maximum model length",
    "prompt is too long",
];
const SCHEMA: &[&str] = &[
    "response_format",
    "response format",
    "schema",
    "output_config",
    "output format",
    "structured output",
];

pub struct ApiError {
    status: u16,
    message: String,
    /// The error's type, code, parameter and message together, in lower case.
    words: String,
    window: Option<usize>,
}

impl ApiError {
    /// `body` is null if the reply is no JSON.
    pub fn find(response: &Response, body: &Value) -> Option<Self> {
        let nested = [&body["error"], &body["choices"][0]["error"]];
        let nested = nested.into_iter().find(|error| error.is_object() || error.is_string());
        // Older vLLM puts the error's fields at the top.
        let error = nested.unwrap_or(body);
        let status = match response.status {
            // OpenRouter reports a fault of the host behind it under 200.
            200..300 => {
                nested?["code"].as_u64().filter(|it| (400..600).contains(it)).unwrap_or(500) as u16
            }
            status => status,
        };
        let said = [error, &error["message"], &error["detail"]].into_iter().find_map(Value::as_str);
        let is_page = response.header("content-type").is_some_and(|kind| kind.contains("html"));
        let message = match said {
            Some(said) => said.to_string(),
            None if is_page => String::new(),
            None => response.text().into(),
        };
        let labels = ["type", "code", "param"].map(|name| error[name].as_str().unwrap_or_default());
        let words = format!("{} {message}", labels.join(" ")).to_lowercase();
        // The ways in which servers name their window.
        let size = regex!(
            r"(?:(?:context|model) (?:length|size|window) (?:is only |is |of )?\(?|[0-9] (?:tokens )?> )([0-9]+)"
        );
        let named = || count(&size.captures(&words)?[1].parse().ok()?);
        let window = count(&error["n_ctx"]).or_else(named).filter(|&size| size > 0);
        Some(Self { status, message, words, window })
    }

    /// The fault to wait out, if asking again may help.
    pub fn passing(&self, response: &Response) -> Option<Fault> {
        let by_status = matches!(self.status, 408 | 409 | 425 | 429 | 500..);
        let advice = response.header("x-should-retry").and_then(|it| it.trim().parse().ok());
        if self.is_out_of_credit()
            || self.is_grammar()
            || self.is_too_long()
            || !advice.unwrap_or(by_status)
        {
            return None;
        }
        // An overload, or a model that is loading, lasts as long as a rate limit does.
        let is_limit = matches!(self.status, 429 | 529) || self.says(&["loading model"]);
        Some(Fault {
            is_limit,
            retry_after: response.retry_after(),
            ..Fault::passing(self.cause())
        })
    }

    /// The workarounds with one more that avoids what the server refused, if it is untried.
    pub fn workaround(&self, workarounds: Workarounds, provider: &Provider) -> Option<Workarounds> {
        let is_openai = provider.dialect.path == openai::DIALECT.path;
        let other = match () {
            () if !matches!(self.status, 400 | 422) => workarounds,
            () if self.is_out_of_credit() || self.is_too_long() || self.says(&["effort"]) => {
                workarounds
            }
            () if self.says(SCHEMA) => Workarounds { schema_in_prompt: true, ..workarounds },
            // A reply with no cap could break the budget, so the cap takes its other name.
            () if is_openai && self.says(&[provider.cap]) => {
                Workarounds { other_cap: true, ..workarounds }
            }
            () if is_openai && self.says(&["system"]) && self.says(&["role"]) => {
                Workarounds { no_system_role: true, ..workarounds }
            }
            () => workarounds,
        };
        (other != workarounds).then_some(other)
    }

    pub fn fault(&self, server: &Endpoint) -> ModelFault {
        use ModelFaultKind::{Failed, Malformed, Refused, TooLong};
        let (name, key) = (&server.name, server.provider.key);
        let (kind, next) = match self.status {
            _ if self.is_out_of_credit() => {
                (Failed, "Add credit, or raise the account's limit.".into())
            }
            _ if self.is_grammar() => (Malformed, "The server did not keep to the schema.".into()),
            _ if self.is_too_long() => {
                (TooLong, "Set llm.context_tokens to the model's window.".into())
            }
            401 | 403 if server.key.is_none() => (Failed, format!("Put its key in {key}.")),
            401 | 403 => (Failed, format!("Check the key in {key}.")),
            404 if server.provider.name == OLLAMA => (Failed, format!("Run `ollama pull {name}`.")),
            300..=308 | 404 | 405 => {
                (Failed, format!("Check the name `{name}` and the address {}.", server.base))
            }
            _ if self.says(&["content_filter", "content_policy"]) => {
                (Refused, "Reword the question, or try another model.".into())
            }
            _ if self.says(&["effort", "think value", "support thinking"]) => {
                (Failed, "Change llm.effort, or leave it empty.".into())
            }
            _ if self.says(&["max_tokens", "max_completion_tokens"]) => {
                (Failed, "Lower llm.reply_tokens.".into())
            }
            _ => (Failed, "Check the model's name and the settings under [llm].".into()),
        };
        let cause = server.client.scrub(&self.cause());
        let message = format!("{}. {next}", cause.trim_end_matches('.'));
        ModelFault { kind, message, window: self.window.filter(|_| kind == TooLong) }
    }

    fn cause(&self) -> String {
        let colon = if self.message.trim().is_empty() { "" } else { ": " };
        format!("the server answered {}{colon}{}", self.status, self.message.trim())
    }

    fn says(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.words.contains(phrase))
    }

    fn is_out_of_credit(&self) -> bool {
        !self.is_grammar() && (self.status == 402 || self.says(OUT_OF_CREDIT))
    }

    /// llama.cpp wrote text that is not of the schema. Its message quotes that text.
    fn is_grammar(&self) -> bool {
        self.status == 500 && self.message.starts_with("Failed to parse input")
    }

    fn is_too_long(&self) -> bool {
        self.status == 413 || self.status != 429 && self.says(TOO_LONG)
    }
}
