//! Where a model is served, and the key and client that reach it.

use super::providers::{self, Provider};
use inquest_common::error::{Error, Result};
use inquest_common::settings::{Llm, Net};
use inquest_http::{Client, Pace, Request};
use url::Url;

/// `llm.parallel` is the real limit. This one lets a rate limit hold every caller.
const PACE: Pace = Pace::new(1000, 1000);
/// A shorter key is a placeholder such as `none`, and hiding it would garble answers.
const SHORTEST_SECRET: usize = 8;

pub struct Endpoint {
    pub provider: &'static Provider,
    pub name: String,
    /// With no slash at the end, unless it is only a host.
    pub base: Url,
    pub key: Option<String>,
    pub client: Client,
}

impl Endpoint {
    pub fn open(model: &str, llm: &Llm, net: &Net) -> Result<Self> {
        let (provider, name) = providers::split(model)?;
        let base = address(provider, llm)?;
        let key = inquest_common::keys::secret(provider.key);
        provider.check_key(key.as_deref(), base.host_str())?;
        let net = Net { timeout_seconds: llm.timeout_seconds, ..net.clone() };
        let client = Client::new(&net).map_err(|failure| {
            let cause = format!("cannot set up a connection to {model}: {}", failure.message);
            Error::new(cause, "Check net.contact, the proxy variables and the certificates.")
        })?;
        key.iter().for_each(|key| client.conceal(key));
        Ok(Self { provider, name: name.into(), base, key, client })
    }

    pub fn request(&self, path: &str) -> Request {
        self.request_under(self.base.path(), path)
    }

    /// For a route that is not under `/v1`.
    pub fn request_at_root(&self, path: &str) -> Request {
        let base = self.base.path();
        self.request_under(base.strip_suffix("/v1").unwrap_or(base), path)
    }

    fn request_under(&self, root: &str, path: &str) -> Request {
        let mut url = self.base.clone();
        url.set_path(&format!("{}/{path}", root.trim_end_matches('/')));
        (self.provider.dialect.sign)(Request::get(url, PACE), self.key.as_deref())
    }

    pub fn conceal(&self, text: String) -> String {
        match &self.key {
            Some(key) if key.len() >= SHORTEST_SECRET => text.replace(key, "[key]"),
            _ => text,
        }
    }
}

/// Where the server of `model`, given as PROVIDER/NAME, is asked.
pub fn server_address(model: &str, llm: &Llm) -> Result<Url> {
    address(providers::split(model)?.0, llm)
}

fn address(provider: &Provider, llm: &Llm) -> Result<Url> {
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
    let path = (provider.dialect.root)(path, provider.host.is_some());
    url.set_path(&path);
    Ok(url)
}
