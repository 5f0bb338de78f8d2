//! JSON Lines: one record a line.

use super::fields::Vocabulary;
use super::lines::{Lines, near_top};
use super::records::gather;
use super::{Outcome, Reading, TextFormat, json};
use crate::evidence::regex;
use std::io::BufRead;

pub const FORMAT: TextFormat = TextFormat { fits, read };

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
            match line.as_deref().map(|line| {
                line.trim_matches(|c: char| c.is_whitespace() || c == ',' || c == '\u{1a}')
            }) {
                Ok(line) => {
                    // Files joined without a line end leave two records on one line.
                    for value in serde_json::Deserializer::from_str(line).into_iter() {
                        match value {
                            Ok(value) => json::add(value, &place, &names, records),
                            Err(error) => {
                                records.skip(place, &json::invalid(&error, number));
                                break;
                            }
                        }
                    }
                }
                Err(reason) => records.skip(place, reason),
            }
        }
    });
    Ok(())
}
