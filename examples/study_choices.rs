//! Prints what the study record's fitted models choose among, one paper a line, for
//! `crates/analysis/models/records/fit_records.py`.
//!
//! Run: `cargo run --release --example study_choices -- PAPERS.json`, where the file maps each
//! path to an object that gives, for each key to print, the intervention to compare with. The
//! empty key stands for a file's only paper.

use inquest_analysis::studies::record;
use inquest_formats::{Contents, Options};
use serde_json::json;
use std::collections::BTreeMap;
use std::error::Error;
use std::io::Write;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    let list = std::env::args().nth(1).ok_or("give the JSON file that lists the papers")?;
    let files: BTreeMap<String, BTreeMap<String, String>> =
        serde_json::from_str(&std::fs::read_to_string(list)?)?;
    let mut out = std::io::stdout().lock();
    for (path, papers) in &files {
        let mut contents = Contents::default();
        inquest_formats::file(Path::new(path), path, &Options::default(), &mut contents)
            .map_err(|error| format!("{path}: {error:?}"))?;
        for document in &contents.documents {
            let wanted = papers.get_key_value(&document.meta.key).or(papers.get_key_value(""));
            let Some((key, intervention)) = wanted else { continue };
            let choices = BTreeMap::from(record::choices(document, intervention));
            let line = json!({ "path": path, "key": key, "choices": choices });
            writeln!(out, "{line}")?;
        }
    }
    Ok(())
}
