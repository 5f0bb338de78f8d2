//! Finds the answer in a model's text.

use super::coerce::{coerce, known};
use super::lenient_json::{self, Found};
use super::schema::properties;
use serde_json::{Value, json};

const THINK_TAGS: [(&str, &str); 2] = [("<think>", "</think>"), ("<thinking>", "</thinking>")];

/// The value in a reply, coerced to the schema, or else why there is none.
pub fn decode(text: &str, schema: &Value) -> Result<Value, String> {
    let answer = without_thinking(text);
    if answer.trim().is_empty() {
        return Err("the reply holds no answer".into());
    }
    let coerced = lenient_json::values(answer).filter_map(|found| {
        let value = match &found.value {
            Value::Array(items) => from_list(items, schema, is_alone(&found, answer)),
            value => from_object(value, schema),
        };
        Some(((found.value.is_object(), found.bytes), value?))
    });
    // Beside the answer there may be an example or a citation, which is smaller.
    coerced
        .max_by_key(|(rank, _)| *rank)
        .map(|(_, value)| value)
        .ok_or_else(|| reason(answer, schema))
}

/// What follows the model's thinking. An unclosed block leaves nothing.
pub fn without_thinking(text: &str) -> &str {
    // A tag inside sound JSON is a quotation.
    let is_json = |text: &str| serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok();
    THINK_TAGS.iter().fold(text, |text, (open, close)| {
        let after_first = text.split_once(close).map_or(text, |(_, rest)| rest);
        if let Some(json) = [text, after_first].into_iter().find(|text| is_json(text)) {
            return json;
        }
        let rest = text.rsplit_once(close).map_or(text, |(_, rest)| rest);
        rest.split_once(open).map_or(rest, |(before, _)| before)
    })
}

/// The root, which may be wrapped, as in `{"result": {…}}`.
fn from_object(value: &Value, schema: &Value) -> Option<Value> {
    let own = || coerce(value, schema).filter(|_| !known(value, schema).is_empty());
    let wrapped = || value.as_object()?.values().find_map(|inner| from_object(inner, schema));
    own().or_else(wrapped)
}

/// A list that holds the root, or that can be only one of the root's lists.
fn from_list(items: &[Value], schema: &Value, is_alone: bool) -> Option<Value> {
    // In prose, `[1]` is a citation and `[ ]` a box.
    if !is_alone && items.iter().all(Value::is_number) {
        return None;
    }
    let lists = properties(schema).into_iter().filter(|(_, list)| list["type"] == "array");
    let mut fitting = lists.filter(|(_, list)| {
        items.is_empty() || items.iter().any(|item| coerce(item, &list["items"]).is_some())
    });
    let as_list = move || match (fitting.next(), fitting.next()) {
        (Some((name, _)), None) => coerce(&json!({ name: items }), schema),
        _ => None,
    };
    // An item may share a property with the root, so only a lone one is taken for the root.
    let lone = items.first().filter(|_| items.len() == 1);
    lone.and_then(|item| from_object(item, schema)).or_else(as_list)
}

fn is_alone(found: &Found, answer: &str) -> bool {
    answer.trim().trim_matches('`').trim_start_matches("json").trim().len() <= found.bytes
}

fn reason(answer: &str, schema: &Value) -> String {
    let Some(found) = lenient_json::values(answer).max_by_key(|found| found.bytes) else {
        return "the reply holds no JSON".into();
    };
    let (given, properties) = (known(&found.value, schema), properties(schema));
    let is_bad = |(name, schema): &&(&str, &Value)| {
        coerce(given.iter().find(|it| it.0 == *name).map_or(&Value::Null, |it| it.1), schema)
            .is_none()
    };
    match properties.iter().find(is_bad) {
        _ if !found.is_whole => "the reply's JSON breaks off before a whole answer".into(),
        Some((name, _)) if !given.is_empty() => format!("the reply has no usable `{name}`"),
        _ => {
            let names: Vec<_> = properties.iter().map(|(name, _)| *name).collect();
            format!("the reply has none of the fields asked for ({})", names.join(", "))
        }
    }
}
