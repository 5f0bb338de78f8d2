//! Relevance labels from a qrels file.

use crate::error::{Error, Result};
use std::collections::BTreeMap;
use std::path::Path;

/// For each query, whether each labelled record is relevant.
pub type Qrels = BTreeMap<String, BTreeMap<String, bool>>;

/// Reads BEIR's three columns or TREC's four, with or without a header.
pub fn read_qrels(path: &Path) -> Result<Qrels> {
    let bytes = std::fs::read(path).map_err(|error| Error::file("read", path, &error))?;
    let text = encoding_rs::UTF_8.decode(&bytes).0.replace('\r', "\n");
    let mut qrels = Qrels::new();
    for line in text.lines().filter(|line| line.contains(char::is_alphanumeric)) {
        let separator = ['\t', ';', ','].into_iter().find(|&it| line.contains(it)).unwrap_or(' ');
        let cells: Vec<_> = line
            .split(separator)
            .map(|cell| cell.trim().trim_matches('"'))
            .filter(|cell| !cell.is_empty())
            .collect();
        let row = match cells.as_slice() {
            [query, record, score] | [query, _, record, score] => {
                score.parse::<f64>().ok().map(|score| (query, record, score))
            }
            _ => None,
        };
        match row {
            Some((query, record, score)) => {
                _ = qrels
                    .entry(query.to_string())
                    .or_default()
                    .insert(record.to_string(), score > 0.0)
            }
            None if qrels.is_empty() => {}
            None => return Err(not_qrels(path, &format!("the line `{line}` is not a label"))),
        }
    }
    if qrels.is_empty() {
        return Err(not_qrels(path, "it holds no labels"));
    }
    Ok(qrels)
}

fn not_qrels(path: &Path, cause: &str) -> Error {
    Error::new(
        format!("{}: {cause}", path.display()),
        "Each line needs a query id, a record id and a score, with tabs between.",
    )
}
