//! One model at one address.

mod anthropic;
mod coerce;
mod complaint;
mod decode;
mod loose;
mod openai;
mod providers;
mod reply;
mod schema;
#[cfg(test)]
mod tests;

pub use decode::decode;
pub use schema::schema_of;

use complaint::Complaint;
use inquest_common::error::{Error, Result};
use inquest_core::policy::{self, Policy};
use inquest_core::record::{ModelFault, ModelFaultKind};
use inquest_http::{Client, Fault, Pace, Request, Response};
use providers::Provider;
use reply::Reply;
use serde_json::Value;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use url::Url;

/// `llm.parallel` is the real limit. This one lets a rate limit hold every caller.
const PACE: Pace = Pace::new(1000, 1000);
const WINDOW_WAIT: Duration = Duration::from_secs(5);
/// A shorter key is a placeholder such as `none`, and hiding it would garble answers.
const SHORTEST_SECRET: usize = 8;

pub struct Server {
    provider: &'static Provider,
    name: String,
    /// With no slash at the end, unless it is only a host.
    base: Url,
    key: Option<String>,
    client: Client,
    settings: policy::Llm,
    /// Whether an unknown price is taken to be `ASSUMED_PRICE`.
    assumes_price: bool,
    /// The last form of request that the server took.
    form: Mutex<Form>,
}

#[derive(Clone)]
pub struct Call {
    /// The schema's name.
    pub task: &'static str,
    pub system: String,
    pub user: String,
    pub schema: Value,
    pub max_tokens: usize,
}

pub struct Completion {
    /// As the model gave it, so it may hold a think block.
    pub text: String,
    /// Input tokens, cached ones included, and output tokens.
    pub usage: Option<(usize, usize)>,
    pub fault: Option<ModelFault>,
}

/// How a request departs from the usual, for a server that refused the usual.
#[derive(Clone, Copy, Default, PartialEq)]
struct Form {
    schema_in_prompt: bool,
    other_cap: bool,
    no_system_role: bool,
}

/// Dollars for a million tokens in and out. It is set high, so that the default limit
/// holds for nearly any hosted model whose price is not listed.
const ASSUMED_PRICE: (f64, f64) = (15.0, 75.0);

/// The provider of `PROVIDER/NAME`, if it is a paid service.
pub fn hosted_provider(model: &str) -> Option<&'static str> {
    let (provider, _) = providers::split(model).ok()?;
    provider.host.map(|_| provider.name)
}

impl Server {
    /// Contacts nothing. `model` is `PROVIDER/NAME`.
    pub fn open(model: &str, policy: &Policy) -> Result<Self> {
        let (provider, name) = providers::split(model)?;
        let base = address(provider, &policy.llm)?;
        let key = inquest_common::keys::secret(provider.key);
        provider.check_key(key.as_deref(), base.host_str())?;
        let net = policy::Net { timeout_seconds: policy.llm.timeout_seconds, ..policy.net.clone() };
        let client = Client::new(&net).map_err(|failure| {
            let cause = format!("cannot set up a connection to {model}: {}", failure.message);
            Error::new(cause, "Check net.contact, the proxy variables and the certificates.")
        })?;
        key.iter().for_each(|key| client.conceal(key));
        let (name, settings) = (name.into(), policy.llm.clone());
        let is_local = matches!(base.host_str(), Some("localhost" | "127.0.0.1" | "[::1]"));
        let assumes_price = policy.budget.has_default_dollars() && !is_local;
        Ok(Self {
            provider,
            name,
            base,
            key,
            client,
            settings,
            assumes_price,
            form: Mutex::default(),
        })
    }

    /// Dollars for these tokens, if the price is known or assumed.
    pub fn usd(&self, input: usize, output: usize) -> Option<f64> {
        let price = self.known_price().or(self.assumed_price())?;
        Some((input as f64 * price.0 + output as f64 * price.1) / 1e6)
    }

    pub fn assumed_price(&self) -> Option<(f64, f64)> {
        (self.assumes_price && self.known_price().is_none()).then_some(ASSUMED_PRICE)
    }

    fn known_price(&self) -> Option<(f64, f64)> {
        let is_own = |price: &&policy::Price| {
            providers::split(&price.model).is_ok_and(|(provider, listed)| {
                provider.name == self.provider.name && providers::is_version_of(&self.name, listed)
            })
        };
        match self.settings.prices.iter().rfind(is_own) {
            Some(price) => Some((price.input, price.output)),
            None => self.provider.host.is_none().then_some((0.0, 0.0)),
        }
    }

    /// The tokens that a prompt and its reply may have together.
    pub async fn window(&self) -> usize {
        match self.settings.context_tokens {
            0 if self.provider.lists_window => {
                let listing = self.client.peek(&self.request("models"), WINDOW_WAIT).await;
                let listed = listing.and_then(|it| openai::window(&it.json().ok()?, &self.name));
                listed.unwrap_or(self.provider.window)
            }
            0 => self.provider.window,
            tokens => tokens,
        }
    }

    /// Every outcome is a completion, with a fault if it cannot be used as it is.
    pub async fn complete(&self, call: &Call) -> Completion {
        let remembered = || self.form.lock().unwrap_or_else(PoisonError::into_inner);
        let mut form = *remembered();
        let fault = loop {
            match self.client.call(&self.post(call, form), |response| self.read(response)).await {
                Ok(Ok(reply)) => {
                    *remembered() = form;
                    let completion = reply.completion(call, self.provider);
                    return Completion { text: self.conceal(completion.text), ..completion };
                }
                // A form only ever gains departures, so this ends.
                Ok(Err(complaint)) => match complaint.remedy(form, self.provider) {
                    Some(other) => form = other,
                    None => break complaint.fault(self),
                },
                Err(failure) => break self.unanswered(&failure.message),
            }
        };
        Completion { text: String::new(), usage: None, fault: Some(fault) }
    }

    fn request(&self, path: &str) -> Request {
        let mut url = self.base.clone();
        url.set_path(&format!("{}/{path}", self.base.path().trim_end_matches('/')));
        (self.provider.dialect.sign)(Request::get(url, PACE), self.key.as_deref())
    }

    fn post(&self, call: &Call, form: Form) -> Request {
        let mut call = call.clone();
        if form.schema_in_prompt {
            let schema = schema::Ordered(&call.schema);
            call.user += &format!("\n\nReply with only a JSON object of this schema:\n{schema}");
        }
        let dialect = &self.provider.dialect;
        self.request(dialect.path).json(&schema::Ordered(&(dialect.body)(self, &call, form)))
    }

    /// The outer error is worth another try, and the inner one is the server's last word.
    fn read(&self, response: &Response) -> Result<Result<Reply, Complaint>, Fault> {
        let body = serde_json::from_slice(&response.body).unwrap_or_default();
        if let Some(complaint) = Complaint::find(response, &body) {
            return complaint.passing(response).map_or(Ok(Err(complaint)), Err);
        }
        let reply = (self.provider.dialect.read)(&body);
        reply.map(Ok).ok_or_else(|| Fault::unreadable("it is not a model's reply"))
    }

    fn unanswered(&self, message: &str) -> ModelFault {
        // The client knows its timeout by the name that it has for searches.
        let message = match message.contains("net.timeout_seconds") {
            true => "no reply within llm.timeout_seconds. Raise it, or lower llm.parallel.".into(),
            false => format!(
                "{}. Check that the server at {} is up, or try again later.",
                message.trim_end_matches('.'),
                self.base
            ),
        };
        ModelFault::new(ModelFaultKind::Failed, message)
    }

    fn conceal(&self, text: String) -> String {
        match &self.key {
            Some(key) if key.len() >= SHORTEST_SECRET => text.replace(key, "[key]"),
            _ => text,
        }
    }
}

fn address(provider: &Provider, llm: &policy::Llm) -> Result<Url> {
    let leads = providers::split(&llm.model).is_ok_and(|(lead, _)| lead.name == provider.name);
    let (setting, given) = match leads && !llm.base_url.is_empty() {
        true => ("llm.base_url".into(), Some(&llm.base_url)),
        false => (format!("llm.servers.{}", provider.name), llm.servers.get(provider.name)),
    };
    let url = given.and_then(|given| Url::parse(given).ok());
    let mut url = url.filter(|url| matches!(url.scheme(), "http" | "https")).ok_or_else(|| {
        let next = format!("Give its address, as in --set {setting}=http://localhost:8080/v1.");
        Error::new(format!("`{setting}` is not an http or https address"), next)
    })?;
    // A user may give only the host, or the whole address as the server's own docs show it.
    let path = url.path().trim_end_matches('/');
    let path = path.strip_suffix(&format!("/{}", provider.dialect.path)).unwrap_or(path);
    let path = (provider.dialect.root)(path, provider);
    url.set_path(&path);
    Ok(url)
}
