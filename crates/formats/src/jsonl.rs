//! JSON Lines: one record a line.

use super::fields::Vocabulary;
use super::lines::{Lines, is_fence, near_top};
use super::records::gather;
use super::{Format, Outcome, Reading, json};
use inquest_common::regex;
use serde_json::{Deserializer, Value};
use std::io::BufRead;

pub(super) const FORMATS: &[Format] = &[Format::Text { fits, read }];

fn fits(head: &str) -> bool {
    let is_record = |line: &str| regex!(r#"^\{\s*["'].*\},?$"#).is_match(line);
    let lines: Vec<_> =
        head.lines().map(str::trim).filter(|line| !line.is_empty()).take(50).collect();
    let opened = lines.iter().filter(|line| regex!(r#"^\{\s*["'\w]"#).is_match(line)).count();
    match lines[..] {
        // The head may end inside the first record.
        [_] => opened == 1,
        [first, ..] if first.starts_with('[') || first.ends_with(['{', '[']) => false,
        _ => near_top(head, is_record) && opened * 2 >= lines.len(),
    }
}

fn read(input: &mut dyn BufRead, reading: &mut Reading) -> Outcome {
    let names = Vocabulary::of_columns(reading.options);
    gather(reading, |records| {
        for (number, line) in Lines::new(input) {
            let place = format_args!("line {number}");
            match line.and_then(|line| values(&line).map_err(|error| json::invalid(&error, number)))
            {
                Ok(values) => {
                    values.into_iter().for_each(|value| json::add(value, &place, &names, records))
                }
                Err(reason) => records.skip(place, &reason),
            }
        }
    });
    Ok(())
}

/// Files joined without a line end leave two records on one line.
fn values(line: &str) -> serde_json::Result<Vec<Value>> {
    let line = line.trim_matches(|c: char| c.is_whitespace() || c == ',' || c == '\u{1a}');
    if line.starts_with('#') || line.starts_with("//") || is_fence(line) {
        return Ok(Vec::new());
    }
    let parse = |line: &str| -> serde_json::Result<_> {
        Deserializer::from_str(line).into_iter().collect()
    };
    parse(line).or_else(|_| parse(&json::mend(line)))
}
