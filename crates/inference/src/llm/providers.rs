//! What differs from one provider to the next.

use super::dialect::Dialect;
use super::openai::{self, NEW_CAP, OLD_CAP};
use super::{anthropic, ollama};
use inquest_common::error::{Error, Result};

pub const OLLAMA: &str = "ollama";

pub struct Provider {
    /// As `--model` and `[llm.servers]` have it.
    pub name: &'static str,
    pub dialect: Dialect,
    /// The environment variable that holds its key.
    pub key: &'static str,
    /// The host of a paid service, which needs the key. A user's own server has none.
    pub host: Option<&'static str>,
    /// The field that caps a reply. Ollama ignores the newer name, and OpenAI refuses the older.
    pub cap: &'static str,
    /// A size that nearly all of its models take.
    pub window: usize,
    /// Whether `/models` gives the real size.
    pub lists_window: bool,
    /// Whether it cuts a long prompt and answers as if it had not.
    pub truncates: bool,
}

const LOCAL: Provider = Provider {
    name: "",
    dialect: openai::DIALECT,
    key: "",
    host: None,
    cap: OLD_CAP,
    window: 4096,
    lists_window: false,
    truncates: false,
};

const PROVIDERS: &[Provider] = &[
    Provider {
        name: "openai",
        key: "OPENAI_API_KEY",
        host: Some("api.openai.com"),
        cap: NEW_CAP,
        window: 128_000,
        ..LOCAL
    },
    Provider {
        name: "anthropic",
        dialect: anthropic::DIALECT,
        key: "ANTHROPIC_API_KEY",
        host: Some("api.anthropic.com"),
        window: 200_000,
        ..LOCAL
    },
    Provider {
        name: "openrouter",
        key: "OPENROUTER_API_KEY",
        host: Some("openrouter.ai"),
        window: 32_000,
        lists_window: true,
        ..LOCAL
    },
    Provider {
        name: OLLAMA,
        dialect: ollama::COMPATIBLE,
        key: "OLLAMA_API_KEY",
        truncates: true,
        ..LOCAL
    },
    Provider { name: "llamacpp", key: "LLAMACPP_API_KEY", lists_window: true, ..LOCAL },
    Provider { name: "vllm", key: "VLLM_API_KEY", lists_window: true, ..LOCAL },
];

impl Provider {
    /// Whether `host` can be asked with this key, or with none.
    pub fn check_key(&self, key: Option<&str>, host: Option<&str>) -> Result<()> {
        let variable = self.key;
        match key {
            None if host == self.host => Err(Error::new(
                format!("the provider {} needs a key in {variable}", self.name),
                format!("Set {variable} in the environment, or in a .env file here."),
            )),
            Some(key) if !key.bytes().all(|byte| matches!(byte, b' '..=b'~')) => Err(Error::new(
                format!("{variable} holds a character that no key has"),
                "Copy the key again.",
            )),
            _ => Ok(()),
        }
    }
}

/// The provider of `PROVIDER/NAME`, if it is a paid service.
pub fn hosted_provider(model: &str) -> Option<&'static str> {
    let (provider, _) = split(model).ok()?;
    provider.host.map(|_| provider.name)
}

/// The provider and the name in `PROVIDER/NAME`.
pub fn split(model: &str) -> Result<(&'static Provider, &str)> {
    let (given, name) = model.split_once('/').unwrap_or((model, ""));
    let spelling = given.trim().to_lowercase().replace(['.', '-', '_'], "");
    let found = PROVIDERS.iter().find(|provider| provider.name == spelling);
    let provider = found.ok_or_else(|| unknown(model, given, &spelling))?;
    if name.trim().is_empty() {
        let next =
            format!("Give it as {}/NAME, with the name that the server uses.", provider.name);
        return Err(Error::new(format!("`{model}` names a provider but no model"), next));
    }
    Ok((provider, name.trim()))
}

fn unknown(model: &str, given: &str, spelling: &str) -> Error {
    let names: Vec<_> = PROVIDERS.iter().map(|provider| provider.name).collect();
    let form = format!("Give a model as PROVIDER/NAME. The providers are: {}.", names.join(", "));
    if !model.contains('/') {
        return Error::new(format!("the model `{model}` names no provider"), form);
    }
    let closeness = |name: &str| strsim::normalized_damerau_levenshtein(spelling, name);
    let nearest = names.iter().max_by(|a, b| closeness(a).total_cmp(&closeness(b)));
    let next = match nearest.filter(|name| closeness(name) >= 0.5) {
        Some(name) => format!("Did you mean `{name}`? {form}"),
        None => format!("{form} For another host of OpenAI's API, use openai and llm.base_url."),
    };
    Error::new(format!("there is no model provider `{given}`"), next)
}

/// Whether `name` is `listed`, or a snapshot of it such as `NAME-20251001` or `NAME-2024-08-06`.
pub fn is_version_of(name: &str, listed: &str) -> bool {
    let is_date = |date: &str| {
        let digits = date.replace('-', "");
        digits.len() == 8 && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    name.strip_prefix(listed)
        .is_some_and(|rest| rest.is_empty() || rest.strip_prefix('-').is_some_and(is_date))
}

#[cfg(test)]
mod tests {
    /// Only compares names: nothing is contacted.
    #[test]
    fn a_key_is_needed_only_at_a_paid_host() {
        for provider in super::PROVIDERS {
            assert!(provider.check_key(None, Some("127.0.0.1")).is_ok());
            if provider.host.is_some() {
                let error = provider.check_key(None, provider.host).unwrap_err();
                assert!(error.next.contains(provider.key), "{error:?}");
                assert!(provider.check_key(Some("invented"), provider.host).is_ok());
            }
        }
    }
}
