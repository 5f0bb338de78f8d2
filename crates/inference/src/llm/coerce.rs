//! Coerces near-miss JSON, such as `"yes"` for `true`, to the schema.

use super::schema::{properties, variants};
use inquest_document::words::term;
use serde_json::{Map, Value};

/// A longer key or variant is no near miss of anything, and comparing it would be slow.
const MAX_NAME_BYTES: usize = 64;
const NEGATIONS: &[&str] = &["no", "not", "non", "never", "neither", "without", "t"];

/// Null stands for a missing value too.
pub fn coerce(value: &Value, schema: &Value) -> Option<Value> {
    let variants = variants(schema);
    match schema["type"].as_str() {
        _ if !variants.is_empty() => nearest(&string(value)?, &variants).map(Value::from),
        Some("object") => object(value, schema),
        Some("array") => list(value, &schema["items"]).map(Value::from),
        Some("string") => string(value).map(Value::from),
        Some("boolean") => boolean(value).map(Value::from),
        _ => Some(value.clone()),
    }
}

/// The fields of `value` that are properties of the schema, under their right names.
pub fn known<'a>(value: &'a Value, schema: &'a Value) -> Vec<(&'a str, &'a Value)> {
    let names: Vec<_> = properties(schema).into_iter().map(|(name, _)| name).collect();
    let exact = names.iter().filter_map(|&name| Some((name, value.get(name)?)));
    let mut known: Vec<_> = exact.collect();
    for (key, inner) in value.as_object().into_iter().flatten() {
        let name = nearest(key, &names).filter(|name| known.iter().all(|it| it.0 != *name));
        known.extend(name.map(|name| (name, inner)));
    }
    known
}

fn object(value: &Value, schema: &Value) -> Option<Value> {
    let properties = properties(schema);
    let mut given = known(value, schema);
    match (properties.as_slice(), value) {
        _ if !given.is_empty() => {}
        ([(name, _)], Value::String(_) | Value::Array(_)) => given.push((name, value)),
        (_, Value::Object(wrapper)) if wrapper.len() == 1 => {
            return object(wrapper.values().find(|inner| inner.is_object())?, schema);
        }
        _ => return None,
    }
    let field = |(name, schema): (&str, &Value)| {
        let value = given.iter().find(|it| it.0 == name).map_or(&Value::Null, |it| it.1);
        Some((name.to_string(), coerce(value, schema)?))
    };
    properties.into_iter().map(field).collect::<Option<Map<_, _>>>().map(Value::from)
}

fn list(value: &Value, schema: &Value) -> Option<Vec<Value>> {
    match value {
        Value::Null => Some(Vec::new()),
        Value::String(text) if text.trim().is_empty() => Some(Vec::new()),
        Value::Object(fields) if fields.is_empty() => Some(Vec::new()),
        Value::Array(items) => Some(
            items.iter().filter(|it| !it.is_null()).filter_map(|it| coerce(it, schema)).collect(),
        ),
        item => Some(vec![coerce(item, schema)?]),
    }
}

fn string(value: &Value) -> Option<String> {
    match value {
        Value::Null => Some(String::new()),
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        Value::Array(parts) => {
            Some(parts.iter().map(string).collect::<Option<Vec<_>>>()?.join(" "))
        }
        Value::Object(wrapper) if wrapper.len() == 1 => string(wrapper.values().next()?),
        Value::Object(_) => None,
    }
}

fn boolean(value: &Value) -> Option<bool> {
    match string(value)?.trim().trim_end_matches('.').to_lowercase().as_str() {
        "true" | "yes" | "y" | "1" => Some(true),
        "false" | "no" | "n" | "0" | "none" | "null" | "" => Some(false),
        _ => None,
    }
}

/// The one name that `given` is a spelling of.
fn nearest<'a>(given: &str, names: &[&'a str]) -> Option<&'a str> {
    if let Some(name) = names.iter().find(|name| **name == given) {
        return Some(name);
    }
    let given = words(Some(given).filter(|given| given.len() <= MAX_NAME_BYTES)?);
    let mut near: Vec<_> =
        names.iter().filter_map(|&name| Some((distance(&given, &words(name))?, name))).collect();
    near.sort_unstable();
    match near.as_slice() {
        [first, second, ..] if first.0 == second.0 => None,
        near => near.first().map(|it| it.1),
    }
}

fn words(name: &str) -> Vec<String> {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// None if they may differ in meaning.
fn distance(given: &[String], name: &[String]) -> Option<usize> {
    let (a, b) = (given.concat(), name.concat());
    let is_negated = |words: &[String]| {
        words.iter().any(|word| NEGATIONS.contains(&word.as_str()) || word.ends_with("less"))
    };
    let stem = term(&b);
    // As `contradictory` is to `contradiction`.
    let is_derived = given.len() == name.len()
        && stem.len() >= 4
        && a.strip_prefix(&stem)
            .is_some_and(|ending| ending.len() <= 3 && !ending.ends_with("not"));
    let typos = strsim::osa_distance(&a, &b);
    match () {
        () if a == b => Some(0),
        // A prefix such as un-, ir- or ex- turns a word round, and changes its first letter.
        () if is_negated(given) != is_negated(name) || a.chars().next() != b.chars().next() => None,
        () if term(&a) == stem => Some(1),
        () if is_derived => Some(2),
        () => (typos <= (b.len() / 5).min(2)).then_some(2 + typos),
    }
}
