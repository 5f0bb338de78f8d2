//! Draws figures from real calls and filings, to be checked against their text.

use inquest_analysis::companies::figures;
use inquest_core::record::{Metric, sha256};
use inquest_document::sentences;
use inquest_formats::{Contents, Options, Reading};
use std::path::PathBuf;

/// Prints every business figure in an order that `SEED` shuffles. The first 50 are a sample.
#[test]
#[ignore = "needs the collections"]
fn draw() {
    let data = PathBuf::from(std::env::var("INQUEST_DATA").unwrap_or("../shared/data".into()));
    let seed = std::env::var("SEED").unwrap_or_default();
    let calls =
        std::fs::read_dir(data.join("earnings-calls")).unwrap().map(|it| it.unwrap().path());
    let filings = ["ULTABEAUTY_2023Q4_EARNINGS.pdf", "BESTBUY_2023_10K.pdf"];
    let mut documents = Contents::default();
    for path in calls.chain(filings.map(|name| data.join("files").join(name))) {
        let name = path.file_name().unwrap().to_str().unwrap();
        inquest_formats::file(
            &path,
            &mut Reading { name, options: &Options::default(), sink: &mut documents },
        )
        .unwrap();
    }
    let (mut lines, mut amounts) = (Vec::new(), 0);
    for document in &documents.documents {
        for span in sentences::all(&document.text) {
            let figures = figures::read(document, span);
            amounts += figures.len();
            for (at, figure) in figures.iter().enumerate().filter(|it| it.1.metric != Metric::Other)
            {
                let place = format!("{}@{}#{at}", document.meta.key, span.start);
                let sentence = inquest_common::text::one_line(span.of(&document.text));
                let line = format!("{place}\t{}\t{sentence}", serde_json::json!(figure));
                lines.push((sha256(format!("{seed}{place}")), line));
            }
        }
    }
    assert!(lines.len() >= 50);
    lines.sort();
    println!("{} business figures among {amounts} amounts", lines.len());
    lines.iter().for_each(|(_, line)| println!("{line}"));
}
