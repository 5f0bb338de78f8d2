//! Workbooks and archives through the real binary. All are invented.

use crate::common::*;
use crate::documents::{page, pdf};
use std::io::Write;

#[test]
fn an_uncompressed_zip_of_two_pdfs_is_two_sources() {
    let stored =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, sentence) in [
        ("a.pdf", "The goats were fed at dawn on the farm."),
        ("b.pdf", "The Tarnvik ferry carried 4,200 passengers in March."),
    ] {
        zip.start_file(name, stored).unwrap();
        zip.write_all(&pdf(&[page(&[(72, 650, 10, sentence)])], "")).unwrap();
    }
    zip.start_file("plan.svg", stored).unwrap();
    zip.write_all(b"<svg><text>Ferry</text></svg>").unwrap();
    let scratch = Scratch::new();
    scratch.write("corpus/papers.zip", zip.finish().unwrap().into_inner());
    let listed = scratch.inquest(&["index", "corpus"]).exits(0).out;
    assert_has(&listed, "2 records");
    assert_has(&listed, "papers.zip/plan.svg: it is an SVG picture");
    let result =
        scratch.ask("How many passengers has the Tarnvik ferry carried?", &[]).exits(0).json();
    assert_quoted(&result, "support", "papers.zip/b.pdf");
}

#[test]
fn a_quote_from_a_workbook_has_its_headers_and_number_format() {
    let scratch = Scratch::new();
    scratch.write("corpus/churn.xls", include_bytes!("../../crates/fuzz/seeds/xls/churn.xls"));
    let result = scratch.ask("What was the churn of Ash in 2030?", &[]).exits(0).json();
    assert_has(text(&result["claims"][0]["quote"]), "Churn 2030: 8.5%");
    scratch.inquest(&["verify"]).exits(0);
}
