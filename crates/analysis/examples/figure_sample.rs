//! Prints the business figures that the word rules read from some files, in a shuffled order, so
//! that the first lines are a sample to check against their text.
//!
//! Run: `cargo run --release --example figure_sample -- SEED FILE...`

use inquest_analysis::companies::figures;
use inquest_common::text::one_line;
use inquest_core::record::{Metric, sha256};
use inquest_document::sentences;
use inquest_formats::{Contents, Options};
use std::error::Error;
use std::io::Write;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    let args = Vec::from_iter(std::env::args().skip(1));
    let (seed, files) = args
        .split_first()
        .filter(|it| !it.1.is_empty())
        .ok_or("give a seed, and then the files")?;
    let mut contents = Contents::default();
    for path in files.iter().map(Path::new) {
        let name = &path.file_name().unwrap_or_default().to_string_lossy();
        inquest_formats::file(path, name, &Options::default(), &mut contents)
            .map_err(|error| format!("{name}: {error:?}"))?;
    }
    let (mut lines, mut amounts) = (Vec::new(), 0);
    for document in &contents.documents {
        for span in sentences::all(&document.text) {
            let figures = figures::read(document, span);
            amounts += figures.len();
            let business = figures.iter().enumerate().filter(|it| it.1.metric != Metric::Other);
            for (at, figure) in business {
                let place = format!("{}@{}#{at}", document.meta.key, span.start);
                let sentence = one_line(span.of(&document.text));
                let line = format!("{place}\t{}\t{sentence}", serde_json::json!(figure));
                lines.push((sha256(format!("{seed}{place}")), line));
            }
        }
    }
    lines.sort();
    let mut out = std::io::stdout().lock();
    writeln!(out, "{} business figures among {amounts} amounts", lines.len())?;
    Ok(lines.iter().try_for_each(|(_, line)| writeln!(out, "{line}"))?)
}
