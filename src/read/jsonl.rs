//! JSON Lines: one record a line.

use super::{Outcome, Reading, TextFormat, speakers};
use crate::evidence::{dates, normalise, one_line};
use crate::record::{Document, Meta};
use serde_json::{Map, Value};
use std::io::BufRead;

pub const FORMAT: TextFormat = TextFormat { fits: |head| head.trim_start().starts_with('{'), read };

fn read(input: &mut dyn BufRead, reading: &mut Reading) -> Outcome {
    for (number, line) in (1..).zip(input.split(b'\n')) {
        let line = line.map_err(|error| error.to_string())?;
        let line = String::from_utf8_lossy(&line);
        let line = line.trim_start_matches('\u{feff}').trim();
        if !line.is_empty() {
            match record(line, reading.name, number) {
                Ok(document) => reading.document(document),
                Err(reason) => reading.skip(&format!("line {number}"), &reason),
            }
        }
    }
    Ok(())
}

fn record(line: &str, name: &str, number: usize) -> Result<Document, String> {
    let fields: Map<String, Value> =
        serde_json::from_str(line).map_err(|error| format!("not a JSON object: {error}"))?;
    let field = |key: &str| match fields.get(key)? {
        Value::String(text) => Some(one_line(text)).filter(|text| !text.is_empty()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    };
    let title = field("title").unwrap_or_default();
    let text = normalise(fields.get("text").and_then(Value::as_str).unwrap_or_default());
    let text = if text.trim().is_empty() { title.clone() } else { text };
    if text.is_empty() {
        return Err("a blank record: it has no `title` and no `text`".into());
    }
    let key = ["_id", "id", "doi", "url"].into_iter().find_map(field);
    let meta = Meta {
        key: key.unwrap_or_else(|| format!("{name}#{number}")),
        title,
        published: field("date").and_then(|date| dates::parse(&date)),
        publisher: field("publisher"),
        url: field("url"),
        doi: field("doi"),
        ..Meta::default()
    };
    Ok(Document { meta, marks: speakers::marks(&text), text })
}
