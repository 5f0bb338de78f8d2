//! Providers other than the local index, one file each.

mod catalogue;
#[cfg(test)]
mod fuzz;
mod hits;
pub(crate) mod locations;
mod sec_tickers;
mod web;

pub use opensearch::{Loader, NAME as OPENSEARCH};
pub use sec_filings::{NAME as REPORTS, Reports};

use super::{Found, Provider};
use inquest_common::error::{Error, Result};
use inquest_common::register;
use inquest_common::text::{normalise, one_line};
use inquest_core::policy::Policy;
use inquest_core::record::{Document, Extent, Kind, Meta, ProviderInfo, Span};
use inquest_http::{Client, Pace, Request};
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::sync::Arc;
use url::Url;

register! {
    /// Users see them in this order.
    pub const SERVICES: [Service] = each SERVICE;
    // literature and reference
    mod openalex;
    mod europe_pmc;
    mod pubmed;
    pub(crate) mod arxiv;
    mod semantic_scholar;
    mod wikipedia;
    mod clinical_trials;
    // the web, news and filings
    mod tavily;
    mod firecrawl;
    mod searxng;
    mod gdelt;
    mod sec_edgar;
    mod sec_facts;
    mod sec_filings;
    // a user's own
    mod opensearch;
    mod command;
    mod ledger;
}

/// The services that find the companies which a question is about.
pub const LOOK_UP_COMPANIES: [&str; 2] = [sec_facts::SERVICE.name, REPORTS];

pub struct Service {
    /// As `--source` and `[sources.NAME]` have it.
    pub name: &'static str,
    pub label: &'static str,
    pub kinds: &'static [Kind],
    /// The environment variable that holds its key.
    pub key: Option<&'static str>,
    /// Whether it lists a work's references and the works that cite it.
    pub follows: bool,
    /// Its table in the default policy, as TOML without the heading.
    pub defaults: &'static str,
    /// Contacts nothing. An error says how to set the service up.
    pub open: fn(Link) -> Result<Arc<dyn Provider>>,
}

/// All that a service is given to work with.
pub struct Link {
    pub info: ProviderInfo,
    pub client: Arc<Client>,
    pub key: Option<String>,
    pub policy: Policy,
    /// The service's table in the policy.
    table: Value,
    pub today: jiff::civil::Date,
    /// The ledger that the run writes to.
    pub ledger: std::path::PathBuf,
}

impl Service {
    pub fn find(name: &str) -> Result<&'static Self> {
        SERVICES.iter().find(|service| service.name == name).ok_or_else(|| {
            let names: Vec<_> = SERVICES.iter().map(|service| service.name).collect();
            Error::new(
                format!("there is no source `{name}`"),
                format!(
                    "The sources are: {}; or `web` or `news` for whichever is set up.",
                    names.join(", ")
                ),
            )
        })
    }

    /// Its `defaults`, under their heading.
    pub fn default_table(&self) -> String {
        let lines = self.defaults.trim().lines().flat_map(|line| [line.trim(), "\n"]);
        format!("\n[sources.{}]\n{}", self.name, String::from_iter(lines))
    }

    /// A run that began before a key was added has that key's default.
    fn table(&self, policy: &Policy) -> Value {
        let mut defaults: Value = toml::from_str(&self.default_table()).unwrap_or_default();
        let mut table = defaults["sources"][self.name].take();
        let given = policy.sources.get(self.name).and_then(Value::as_object);
        for (key, value) in given.into_iter().flatten() {
            table[key] = value.clone();
        }
        table
    }

    /// Its key, from the environment or else from `.env` in the current folder.
    pub fn secret(&self) -> Option<String> {
        inquest_common::keys::secret(self.key?)
    }

    pub fn link(
        &self,
        client: &Arc<Client>,
        policy: &Policy,
        today: jiff::civil::Date,
        ledger: &std::path::Path,
    ) -> Link {
        let key = self.secret();
        key.iter().for_each(|key| client.conceal(key));
        let info = ProviderInfo {
            name: self.name.into(),
            label: self.label.into(),
            kinds: self.kinds.into(),
            follows: self.follows,
            ..ProviderInfo::default()
        };
        Link {
            info,
            client: client.clone(),
            key,
            policy: policy.clone(),
            table: self.table(policy),
            today,
            ledger: ledger.into(),
        }
    }
}

impl Link {
    /// Keys that the type leaves out are ignored.
    pub fn settings<T: DeserializeOwned>(&self) -> Result<T> {
        let name = &self.info.name;
        serde_path_to_error::deserialize(&self.table).map_err(|error| {
            let cause = format!(
                "the setting `sources.{name}.{}` cannot be used: {}",
                error.path(),
                error.inner()
            );
            Error::new(cause, "docs/sources.md shows how to set it.")
        })
    }

    /// A GET of `path` under the service's `base_url`, to be cloned for each call.
    pub fn endpoint(&self, path: &str, pace: Pace) -> Result<Request> {
        let setting = format!("sources.{}.base_url", self.info.name);
        let base = self.table["base_url"].as_str().unwrap_or_default();
        // A user may give the whole address, as the service's own docs show it.
        let base = base.trim_end_matches('/');
        let base = base.strip_suffix(&format!("/{path}")).unwrap_or(base);
        let url = Url::parse(&format!("{base}/{path}"))
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https"));
        let next = format!("Give its address, as in --set {setting}=http://localhost:8888.");
        let cause = if base.is_empty() {
            format!("{} needs `{setting}`", self.info.label)
        } else {
            format!("`{setting}` is not an http or https address")
        };
        Ok(Request::get(url.ok_or_else(|| Error::new(cause, next))?, pace))
    }
}

/// A result, normalised. With no text, its title stands in as a snippet; with neither, it is none.
pub fn found(meta: Meta, text: &str, score: f64) -> Option<Found> {
    let line =
        |text: Option<String>| text.map(|text| one_line(&text)).filter(|text| !text.is_empty());
    let mut meta = Meta {
        key: one_line(&meta.key),
        title: one_line(&meta.title),
        authors: meta.authors.iter().map(|name| one_line(name)).collect(),
        publisher: line(meta.publisher),
        url: line(meta.url),
        doi: line(meta.doi),
        pmid: line(meta.pmid),
        arxiv: line(meta.arxiv),
        venue: line(meta.venue),
        file: line(meta.file),
        link: line(meta.link),
        ..meta
    };
    let mut text = normalise(text).trim().to_string();
    if text.is_empty() {
        (text, meta.extent) = (meta.title.clone(), Extent::Title);
    }
    let passage = Span::new(0, text.len());
    let mut document = Document { meta, text, ..Document::default() };
    document.read_labels();
    (!passage.is_empty()).then(|| Found { document: Arc::new(document), passage, score })
}

#[test]
fn a_key_that_a_stored_policy_lacks_has_its_default() {
    let mut policy = super::load_policy("default", &[]).unwrap();
    policy.sources.insert("gdelt".into(), serde_json::json!({ "base_url": "http://127.0.0.1:0" }));
    let expected = serde_json::json!({ "base_url": "http://127.0.0.1:0", "language": "english" });
    assert_eq!(gdelt::SERVICE.table(&policy), expected);
}
