//! Records in JSON: CSL-JSON, a plain array, or objects one after another.

use super::details::Detail;
use super::fields::{Field, Record, Slot, Vocabulary, is_prose};
use super::lines::{MAX_RECORD_BYTES, too_long};
use super::records::{Records, gather, unknown_columns};
use super::{Format, Outcome, Reading, own_output, whole};
use inquest_common::regex;
use inquest_document::retractions;
use serde_json::{Map, Value};
use std::borrow::Cow;
use std::fmt::Display;
use std::io::BufRead;

pub(super) const FORMATS: &[Format] = &[Format::Text {
    fits: |head| regex!(r#"\A\s*(?://.*\s*)*(?:\[\s*\]\s*\z|(?:\[\s*)?\{\s*["'}])"#).is_match(head),
    read,
}];

/// Under these names an export wraps its records, even when it has a title of its own.
const WRAPPERS: &[&str] =
    &["items", "records", "results", "data", "documents", "articles", "papers", "entries"];

fn read(input: &mut dyn BufRead, reading: &mut Reading) -> Outcome {
    let text = whole(input)?.replace("\r\n", "\n").replace('\r', "\n");
    let text = mend(&text);
    let names = Vocabulary::of_columns(reading.options);
    gather(reading, |records| {
        let (mut at, mut line) = (0, 1);
        // The outer array is walked by hand, so that a bad record costs only itself.
        while at < text.len() {
            let (rest, place) = (&text[at..], format!("line {line}"));
            let length = match regex!(r"\A(?:[\s\[\],\x1a\u{feff}]|//.*|```\w*)+").find(rest) {
                Some(between) => between.len(),
                None => {
                    let mut values = serde_json::Deserializer::from_str(rest).into_iter();
                    match values.next() {
                        Some(Ok(value))
                            if values.byte_offset() > MAX_RECORD_BYTES
                                && !wraps(&value, &names) =>
                        {
                            records.skip(place, &too_long());
                            values.byte_offset()
                        }
                        Some(Ok(value)) => {
                            add(value, &place, &names, records);
                            values.byte_offset()
                        }
                        Some(Err(error)) => {
                            let length = damage(&text, at);
                            let last = line + rest[..length].trim_end().matches('\n').count();
                            let place =
                                if last > line { format!("lines {line} to {last}") } else { place };
                            records.skip(place, &invalid(&error, line));
                            length
                        }
                        None => rest.len(),
                    }
                }
            };
            line += rest[..length].matches('\n').count();
            at += length;
        }
    });
    Ok(())
}

/// Without what Python writes and people type that JSON forbids: `NaN`, and a comma before a
/// closing bracket. Lines keep their numbers.
pub fn mend(text: &str) -> Cow<'_, str> {
    let pattern = regex!(r#"("(?:[^"\\\n]|\\.)*"?)|,(\s*[}\]])|NaN|-?Infinity"#);
    pattern.replace_all(text, |found: &regex::Captures| {
        found.get(1).or(found.get(2)).map_or("null", |kept| kept.as_str()).to_string()
    })
}

/// The length of the bad record at `start`: up to the next object that is indented like it.
fn damage(text: &str, start: usize) -> usize {
    let (before, rest) = (text[..start].trim_end_matches([' ', '\t']), &text[start..]);
    let next = if before.is_empty() || before.ends_with('\n') {
        let opening = format!("\n{}{{", &text[before.len()..start]);
        if rest.starts_with('{') { rest.find(&opening) } else { rest.find('\n') }
    } else {
        regex!(r"\}\s*,\s*\{").find(rest).map(|found| found.end() - 1)
    };
    next.unwrap_or(rest.len())
}

/// `line` is the one on which the parser started.
pub fn invalid(error: &serde_json::Error, line: usize) -> String {
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    format!(
        "not a JSON object: {cause} in line {}; mend or remove it",
        line + error.line().saturating_sub(1)
    )
}

/// Adds a record, or all those that a list or a wrapper holds.
pub fn add(value: Value, place: &dyn Display, names: &Vocabulary, records: &mut Records) {
    let is_wrapper = wraps(&value, names);
    match value {
        Value::Array(items) => {
            for (number, item) in (1..).zip(items) {
                add(item, &format_args!("{place}, record {number}"), names, records);
            }
        }
        Value::Object(members) if own_output::is_json(&members) => {
            records.skip(place, own_output::REASON);
        }
        Value::Object(members) if is_wrapper => {
            let has_list = members.iter().any(is_named_list);
            for (name, member) in members {
                if is_named_list((&name, &member)) || !has_list && holds_record(&member, names) {
                    add(member, &format_args!("{place}, `{name}`"), names, records);
                }
            }
        }
        Value::Object(members) => add_record(members, place, names, records),
        _ => records.skip(place, "not a JSON object; mend or remove it"),
    }
}

fn is_named_list((name, member): (&String, &Value)) -> bool {
    member.get(0).is_some_and(Value::is_object) && WRAPPERS.contains(&&*name.to_lowercase())
}

fn has_field(members: &Map<String, Value>, fields: &[Field], names: &Vocabulary) -> bool {
    members.keys().any(|name| names.get(name).is_some_and(|slot| fields.contains(&slot.field)))
}

fn holds_record(value: &Value, names: &Vocabulary) -> bool {
    match value {
        Value::Array(items) => items.iter().any(|item| holds_record(item, names)),
        Value::Object(members) => {
            has_field(members, &[Field::Title, Field::Text], names)
                || members.values().any(|member| holds_record(member, names))
        }
        _ => false,
    }
}

fn wraps(value: &Value, names: &Vocabulary) -> bool {
    let Some(members) = value.as_object() else { return false };
    let mut holders = members.iter().filter(|(_, member)| holds_record(member, names)).peekable();
    holders.peek().is_some()
        && (holders.any(is_named_list) || !has_field(members, &[Field::Title, Field::Text], names))
}

fn add_record(
    members: Map<String, Value>,
    place: &dyn Display,
    names: &Vocabulary,
    records: &mut Records,
) {
    if !members.is_empty() && !has_field(&members, &[Field::Title, Field::Text], names) {
        return records
            .skip(place, &format!("a blank record: {}", unknown_columns(members.keys())));
    }
    let (mut record, mut unknown) = (Record::default(), Vec::new());
    fill(&mut record, members, 0, names, &mut unknown);
    if record.has(Field::Title)
        && !record.has(Field::Text)
        && let Some((name, _)) =
            unknown.iter().find(|(name, value)| !is_aside(name) && is_prose(value))
    {
        records.unknown_column(place, name);
    }
    records.add(place, record);
}

/// CSL's fields that may read as sentences, and are never the text.
fn is_aside(name: &str) -> bool {
    name == "note" || name.contains("title") || name.starts_with("event")
}

fn fill(
    record: &mut Record,
    members: Map<String, Value>,
    demotion: usize,
    names: &Vocabulary,
    unknown: &mut Vec<(String, String)>,
) {
    for (name, value) in members {
        if let Some(test) = retractions::field_test(&name) {
            record.retracted |= value.as_str().map_or_else(|| test(&value.to_string()), test);
        }
        if let Some(detail) = Detail::of_column(&name) {
            match &value {
                Value::Array(items) => items.iter().for_each(|item| {
                    record.details.set_item(detail, &text_of(item.clone(), Field::Title));
                }),
                value => record.details.set(detail, &text_of(value.clone(), Field::Title)),
            }
        }
        match (names.get(&name), value) {
            (Some(mut slot), value) => {
                // `_id` is the id that lists of relevance judgments refer to.
                slot.rank = slot.rank * 2 + demotion - usize::from(name == "_id" && slot.rank > 0);
                match value {
                    Value::Array(authors) if slot.field == Field::Authors => {
                        authors.into_iter().for_each(|it| add_author(record, slot, it));
                    }
                    value => record.set(slot, text_of(value, slot.field)),
                }
            }
            (None, Value::Object(inner))
                if matches!(&*name, "metadata" | "meta" | "externalIds") =>
            {
                fill(record, inner, demotion + 1000, names, unknown);
            }
            (None, Value::String(text)) => unknown.push((name, text)),
            (None, _) => {}
        }
    }
}

/// CSL gives an organisation's name as `literal`.
fn add_author(record: &mut Record, slot: Slot, author: Value) {
    match author["literal"].as_str() {
        Some(name) => record.add_organisation(slot.rank, name),
        None => record.set(slot, text_of(author, slot.field) + ";"),
    }
}

fn text_of(value: Value, field: Field) -> String {
    let joined = |items: Vec<Value>, between: &str| {
        let parts = items.into_iter().map(|item| text_of(item, field)).filter(|it| !it.is_empty());
        parts.collect::<Vec<_>>().join(between)
    };
    match value {
        Value::String(text) => text,
        Value::Number(number) => number.to_string().trim_end_matches(".0").into(),
        Value::Array(mut items) => match field {
            Field::Authors => joined(items, ";") + ";",
            Field::Text => joined(items, "\n"),
            Field::Date if !items.first().is_some_and(Value::is_array) => joined(items, "-"),
            _ => {
                items.truncate(1);
                joined(items, "")
            }
        },
        Value::Object(mut members) => {
            let mut take = |names: &[&str]| names.iter().find_map(|name| members.remove(*name));
            match take(&["family", "lastName", "last"]) {
                Some(family) => {
                    let family = joined(
                        take(&["non-dropping-particle"]).into_iter().chain([family]).collect(),
                        " ",
                    );
                    joined(
                        [family.into()]
                            .into_iter()
                            .chain(take(&["given", "firstName", "first"]))
                            .collect(),
                        ", ",
                    )
                }
                None => take(&[
                    "date-parts",
                    "literal",
                    "raw",
                    "name",
                    "display_name",
                    "text",
                    "value",
                    "rendered",
                    "$oid",
                    "$date",
                ])
                .map(|inner| text_of(inner, field))
                .unwrap_or_default(),
            }
        }
        Value::Null | Value::Bool(_) => String::new(),
    }
}
