//! One language model on one server.

use super::api_error::ApiError;
use super::dialect::{Dialect, Options, Workarounds};
use super::endpoint::Endpoint;
use super::reply::Reply;
use super::{ollama, openai, providers, schema};
use crate::traits::{Call, Completion, Generator};
use inquest_common::error::Result;
use inquest_common::failure::{ModelFault, ModelFaultKind};
use inquest_common::settings::{Llm, Net, Price};
use inquest_http::{Fault, Request, Response};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

const WINDOW_WAIT: Duration = Duration::from_secs(5);

pub struct Server {
    pub(super) endpoint: Endpoint,
    settings: Llm,
    /// Whether an unknown price is taken to be `ASSUMED_PRICE`.
    assumes_price: bool,
    /// Those of the last request that the server accepted.
    workarounds: Mutex<Workarounds>,
    /// Set once an Ollama server has been asked about the model.
    served: OnceLock<ollama::Served>,
}

/// Dollars for a million tokens in and out. It is set high, so that the default limit
/// holds for nearly any hosted model whose price is not listed.
const ASSUMED_PRICE: (f64, f64) = (15.0, 75.0);

impl Server {
    /// Contacts nothing. `model` is `PROVIDER/NAME`. With `assume_price`, a model on another
    /// machine whose price is not listed is given a high one.
    pub fn open(model: &str, llm: &Llm, net: &Net, assume_price: bool) -> Result<Self> {
        let endpoint = Endpoint::open(model, llm, net)?;
        let is_local =
            matches!(endpoint.base.host_str(), Some("localhost" | "127.0.0.1" | "[::1]"));
        let assumes_price = assume_price && !is_local;
        let (workarounds, served) = Default::default();
        Ok(Self { endpoint, settings: llm.clone(), assumes_price, workarounds, served })
    }

    /// The window that each call asks for, if it goes to Ollama's own API.
    fn native_window(&self) -> Option<usize> {
        self.served.get().filter(|it| it.is_native).map(|it| it.window)
    }

    fn dialect(&self) -> &'static Dialect {
        self.native_window().map_or(&self.endpoint.provider.dialect, |_| &ollama::DIALECT)
    }

    fn known_price(&self) -> Option<(f64, f64)> {
        let is_own = |price: &&Price| {
            providers::split(&price.model).is_ok_and(|(provider, listed)| {
                provider.name == self.endpoint.provider.name
                    && providers::is_version_of(&self.endpoint.name, listed)
            })
        };
        match self.settings.prices.iter().rfind(is_own) {
            Some(price) => Some((price.input, price.output)),
            None => self.endpoint.provider.host.is_none().then_some((0.0, 0.0)),
        }
    }

    pub(super) fn post(&self, call: &Call, workarounds: Workarounds) -> Request {
        let mut call = call.clone();
        if workarounds.schema_in_prompt {
            let schema = schema::Ordered(&call.schema);
            call.user += &format!("\n\nReply with only a JSON object of this schema:\n{schema}");
        }
        let Endpoint { provider, name, .. } = &self.endpoint;
        let (dialect, window) = (self.dialect(), self.native_window());
        let options =
            Options { model: name, effort: &self.settings.effort, cap: provider.cap, window };
        let request = match window {
            Some(_) => self.endpoint.request_at_root(dialect.path),
            None => self.endpoint.request(dialect.path),
        };
        request.json(&schema::Ordered(&(dialect.body)(&options, &call, workarounds)))
    }

    /// The outer error is worth a retry, and the inner one is final.
    pub(super) fn read(&self, response: &Response) -> Result<Result<Reply, ApiError>, Fault> {
        let body = serde_json::from_slice(&response.body).unwrap_or_default();
        if let Some(error) = ApiError::find(response, &body) {
            return error.passing(response).map_or(Ok(Err(error)), Err);
        }
        let reply = (self.dialect().read)(&body);
        reply.map(Ok).ok_or_else(|| Fault::unreadable("it is not a model's reply"))
    }

    fn unanswered(&self, message: &str) -> ModelFault {
        // The client knows its timeout by the name that it has for searches.
        let message = match message.contains("net.timeout_seconds") {
            true => "no reply within llm.timeout_seconds. Raise it, or lower llm.parallel.".into(),
            false => format!(
                "{}. Check that the server at {} is up, or try again later.",
                message.trim_end_matches('.'),
                self.endpoint.base
            ),
        };
        ModelFault::new(ModelFaultKind::Failed, message)
    }
}

#[async_trait::async_trait]
impl Generator for Server {
    fn usd(&self, input: usize, output: usize) -> Option<f64> {
        let price = self.known_price().or(self.assumed_price())?;
        Some((input as f64 * price.0 + output as f64 * price.1) / 1e6)
    }

    fn assumed_price(&self) -> Option<(f64, f64)> {
        (self.assumes_price && self.known_price().is_none()).then_some(ASSUMED_PRICE)
    }

    async fn window(&self) -> usize {
        match self.settings.context_tokens {
            _ if self.endpoint.provider.name == providers::OLLAMA => {
                let served = ollama::measure(&self.endpoint, &self.settings, WINDOW_WAIT).await;
                self.served.get_or_init(|| served).window
            }
            0 if self.endpoint.provider.lists_window => {
                let listing =
                    self.endpoint.client.peek(&self.endpoint.request("models"), WINDOW_WAIT).await;
                let listed =
                    listing.and_then(|it| openai::window(&it.json().ok()?, &self.endpoint.name));
                listed.unwrap_or(self.endpoint.provider.window)
            }
            0 => self.endpoint.provider.window,
            tokens => tokens,
        }
    }

    async fn complete(&self, call: &Call) -> Completion {
        let remembered = || self.workarounds.lock().unwrap_or_else(PoisonError::into_inner);
        let mut workarounds = *remembered();
        let fault = loop {
            match self
                .endpoint
                .client
                .call(&self.post(call, workarounds), |response| self.read(response))
                .await
            {
                Ok(Ok(reply)) => {
                    *remembered() = workarounds;
                    let completion = reply.completion(call, self.endpoint.provider.truncates);
                    return Completion {
                        text: self.endpoint.conceal(completion.text),
                        ..completion
                    };
                }
                // Workarounds are only ever added, so this ends.
                Ok(Err(error)) => match error.workaround(workarounds, self.endpoint.provider) {
                    Some(other) => workarounds = other,
                    None => break error.fault(&self.endpoint),
                },
                Err(failure) => break self.unanswered(&failure.message),
            }
        };
        Completion { text: String::new(), usage: None, fault: Some(fault) }
    }
}
