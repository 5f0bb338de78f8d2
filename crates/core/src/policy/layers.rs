//! Builds a policy from layers: the default, what extends it, then `--set`.

use super::Policy;
use inquest_common::error::{Error, Result};
use inquest_common::files::Files;
use serde_json::{Map, Value};
use std::path::{Path, PathBuf};

/// Without the services' tables, which each service's file holds.
pub const DEFAULT: &str = include_str!("../../policies/default.toml");
pub const BUILT_IN: [(&str, &str); 5] = [
    ("default", DEFAULT),
    ("claim", include_str!("../../policies/claim.toml")),
    ("literature", include_str!("../../policies/literature.toml")),
    ("market", include_str!("../../policies/market.toml")),
    ("review", include_str!("../../policies/review.toml")),
];
const MAX_EXTENDS: usize = 16;
/// A message shows this much of an unknown key.
const MAX_KEY_BYTES: usize = 100;
const SEE_KEYS: &str = "`inquest init` writes out every key with its meaning.";

impl Policy {
    /// A built-in policy, without the services' tables. A run's comes from `search::load_policy`.
    pub fn built_in(name: &str) -> Result<Self> {
        Self::from_value(&resolve(DEFAULT, name, Path::new(""), None, &mut Vec::new())?)
    }

    /// A built-in policy or a file, laid over the text of the default one. Also returns the paths
    /// that were read: the one named, then those that it extends.
    pub fn load(default: &str, name: &str, files: &dyn Files) -> Result<(Self, Vec<PathBuf>)> {
        let mut paths = Vec::new();
        let settings = resolve(default, name, Path::new(""), Some(files), &mut paths)?;
        Ok((Self::from_value(&settings)?, paths))
    }

    fn from_value(value: &Value) -> Result<Self> {
        let policy: Self = serde_path_to_error::deserialize(value).map_err(|error| {
            let cause = format!("the setting `{}` cannot be used: {}", error.path(), error.inner());
            Error::new(cause, SEE_KEYS)
        })?;
        policy.check_ranges()?;
        // A policy is stored with its run, so it may hold no secret.
        let has_secret = |(key, value): &(String, Value)| {
            (key.ends_with(".base_url") || key.starts_with("llm.servers."))
                && value.as_str().is_some_and(|url| url.contains(['@', '?']))
        };
        if let Some((key, _)) = leaves(value).into_iter().find(has_secret) {
            let cause = format!("`{key}` may not hold a password or a query");
            return Err(Error::new(
                cause,
                "Give keys in the environment; docs/sources.md names the variables.",
            ));
        }
        Ok(policy)
    }

    /// A run's policy. A key that was added since has its current default.
    pub fn stored(value: &Value) -> Result<Self> {
        Self::from_value(value).or_else(|_| {
            let mut settings = resolve(DEFAULT, "default", Path::new(""), None, &mut Vec::new())?;
            if let Some(sources) = value.get("sources") {
                settings["sources"] = sources.clone();
            }
            overlay(&mut settings, value, "the run's policy")?;
            Self::from_value(&settings)
        })
    }

    pub fn to_value(&self) -> Value {
        serde_json::to_value(self).unwrap_or_default()
    }

    /// Applies `KEY=VALUE` pairs. A list's first pair replaces it, and each later one adds to it.
    pub fn with(&self, overrides: &[String]) -> Result<Self> {
        let (mut settings, mut given) = (self.to_value(), std::collections::HashSet::new());
        for pair in overrides {
            let (key, text) = pair.split_once('=').ok_or_else(|| {
                Error::new(
                    format!("`--set {pair}` has no value"),
                    "Write it like --set budget.rounds=4.",
                )
            })?;
            let key = key.trim();
            let current = settings.pointer(&format!("/{}", key.replace('.', "/")));
            let current = current.ok_or_else(|| unknown_key(key, "--set", &settings))?;
            let mut value = typed(text.trim(), current);
            if let (false, Value::Array(earlier), Value::Array(items)) =
                (given.insert(key), current, &mut value)
                && !items.is_empty()
            {
                items.retain(|it| it.is_number() || !earlier.contains(it));
                *items = [&earlier[..], items].concat();
            }
            let layer = key.rsplit('.').fold(value, |inner, part| {
                Value::Object(Map::from_iter([(part.to_string(), inner)]))
            });
            overlay(&mut settings, &layer, "--set")?;
        }
        Self::from_value(&settings)
    }

    /// The keys whose values differ, each with its value here and in `other`.
    pub fn differences(&self, other: &Self) -> Vec<(String, Value, Value)> {
        let mut own: Map<String, Value> = leaves(&self.to_value()).into_iter().collect();
        let pairs = leaves(&other.to_value())
            .into_iter()
            .map(|(key, new)| (own.remove(&key).unwrap_or_default(), key, new));
        pairs.filter(|(old, _, new)| old != new).map(|(old, key, new)| (key, old, new)).collect()
    }
}

/// Reads a `--set` value as TOML, but needs no quotes around text or brackets around one item.
fn typed(text: &str, current: &Value) -> Value {
    let parsed =
        text.parse::<toml::Value>().ok().and_then(|value| serde_json::to_value(value).ok());
    let plain = Value::String(text.into());
    match (current, parsed) {
        (Value::String(_), Some(value)) if !value.is_string() => plain,
        (Value::Array(_), Some(value)) if !value.is_array() => Value::Array(vec![value]),
        (Value::Array(_), None) if !text.starts_with('[') => Value::Array(vec![plain]),
        (_, parsed) => parsed.unwrap_or(plain),
    }
}

fn resolve(
    default: &str,
    name: &str,
    folder: &Path,
    files: Option<&dyn Files>,
    paths: &mut Vec<PathBuf>,
) -> Result<Value> {
    if paths.len() > MAX_EXTENDS {
        let cause = format!("the policy `{name}` extends itself");
        return Err(Error::new(cause, "End the chain of `extends` at a built-in policy."));
    }
    let (text, path) = match BUILT_IN.iter().find(|(known, _)| *known == name) {
        Some(("default", _)) => (default.to_string(), PathBuf::from(name)),
        Some((_, text)) => (text.to_string(), PathBuf::from(name)),
        None => {
            paths.push(folder.join(name));
            (read(files, name, &folder.join(name))?, folder.join(name))
        }
    };
    let mut layer: Map<String, Value> = toml::from_str(&text).map_err(|error| {
        Error::new(format!("the policy {name} is not valid TOML: {error}"), "Mend that line.")
    })?;
    if name == "default" {
        return Ok(Value::Object(layer));
    }
    if layer.is_empty() {
        return Err(Error::new(format!("the policy {name} is empty"), SEE_KEYS));
    }
    let parent = match layer.remove("extends") {
        None => "default".into(),
        Some(Value::String(parent)) => parent,
        Some(other) => {
            let cause = format!("`extends` in {name} cannot be {other}");
            return Err(Error::new(cause, "Name one policy, as in extends = \"literature\"."));
        }
    };
    // A path in a policy is from the policy's own folder.
    for (table, key) in [("team", "prompts"), ("figures", "measures")] {
        if let Some(Value::String(named)) = layer.get_mut(table).and_then(|it| it.get_mut(key))
            && !named.is_empty()
            && let Some(whole) =
                files.and_then(|it| it.absolute(&path.with_file_name("").join(&*named)))
        {
            *named = whole.to_string_lossy().into();
        }
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    layer.entry("name").or_insert_with(|| stem.into());
    let mut settings = resolve(default, &parent, path.parent().unwrap_or(folder), files, paths)?;
    overlay(&mut settings, &Value::Object(layer), name)?;
    Ok(settings)
}

fn read(files: Option<&dyn Files>, name: &str, path: &Path) -> Result<String> {
    let Some(files) = files.filter(|files| files.exists(path)) else {
        let names = BUILT_IN.map(|(name, _)| name).join(", ");
        let next = format!("Name a TOML file or one of: {names}.");
        return Err(Error::new(format!("there is no policy `{name}`"), next));
    };
    files.read(path)
}

fn overlay(settings: &mut Value, layer: &Value, origin: &str) -> Result<()> {
    for (key, value) in leaves(layer) {
        match settings.pointer_mut(&format!("/{}", key.replace('.', "/"))) {
            Some(slot) if !slot.is_object() => *slot = value,
            _ => return Err(unknown_key(&key, origin, settings)),
        }
    }
    Ok(())
}

fn unknown_key(key: &str, origin: &str, settings: &Value) -> Error {
    let key = &key[..key.floor_char_boundary(MAX_KEY_BYTES)];
    // A key given without its table, such as `rounds`, is close to the full one.
    let closeness = |known: &str| {
        let whole = strsim::normalized_damerau_levenshtein(key, known);
        whole + f64::from(known.ends_with(key) || known.starts_with(key))
    };
    let known = leaves(settings).into_iter().map(|(known, _)| known);
    let nearest = known.max_by(|a, b| closeness(a).total_cmp(&closeness(b))).unwrap_or_default();
    let next = format!("Did you mean `{nearest}`? {SEE_KEYS}");
    Error::new(format!("unknown setting `{key}` in {origin}"), next)
}

/// Every value that is not a table, with its dotted key.
fn leaves(value: &Value) -> Vec<(String, Value)> {
    let mut all = Vec::new();
    for (key, inner) in value.as_object().into_iter().flatten() {
        if inner.is_object() {
            all.extend(
                leaves(inner).into_iter().map(|(rest, leaf)| (format!("{key}.{rest}"), leaf)),
            );
        } else {
            all.push((key.clone(), inner.clone()));
        }
    }
    all
}
