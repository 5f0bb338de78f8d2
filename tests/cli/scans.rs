//! Scanned pages, with a script in the place of Tesseract. All are invented.
#![cfg(unix)]

use crate::common::*;
use crate::documents::{page, pdf};
use std::os::unix::fs::PermissionsExt;

const FINDING: &str = "The Tarnvik ferry carried 4,200 passengers in March.";

/// An hOCR line.
fn line(top: usize, text: &str, confidence: impl Fn(&str) -> u32) -> String {
    let (bottom, mut left) = (top + 40, 300);
    let word = |word: &str| {
        let (start, end) = (left, left + word.len() * 20);
        left = end + 12;
        let title = format!("bbox {start} {top} {end} {bottom}; x_wconf {}", confidence(word));
        format!("<span class='ocrx_word' title='{title}'>{word}</span>\n")
    };
    let words = String::from_iter(text.split(' ').map(word));
    let title = format!("bbox 300 {top} {left} {bottom}; baseline 0 -8; x_size 40");
    format!("<span class='ocr_line' title=\"{title}\">\n{words}</span>\n")
}

fn install(scratch: &mut Scratch, script: &str) {
    scratch.write("bin/tesseract", format!("#!/bin/sh\n{script}\n"));
    std::fs::set_permissions(scratch.path("bin/tesseract"), PermissionsExt::from_mode(0o755))
        .unwrap();
    scratch.set("PATH", format!("{}:/usr/bin:/bin", scratch.path("bin").display()));
}

fn corpus() -> Scratch {
    let scratch = Scratch::new();
    let typed = page(&[(72, 500, 10, "The harbour board met twice.")]);
    let pixels = "x".repeat(850 * 1100);
    let scan = format!("q 612 0 0 792 0 0 cm BI /W 850 /H 1100 /BPC 8 /CS /G ID {pixels} EI Q\n");
    let stamped = scan + &page(&[(72, 20, 8, "Copied by the town library")]);
    scratch.write("corpus/minutes.pdf", pdf(&[typed, stamped], ""));
    scratch
}

#[test]
fn a_scan_is_listed_until_tesseract_is_installed_and_then_read() {
    let mut scratch = corpus();
    assert_has(&scratch.inquest(&["doctor"]).out, "install Tesseract");
    let listed = scratch.inquest(&["index", "corpus"]).exits(0).out;
    assert_has(&listed, "page 2");
    assert_has(&listed, "install Tesseract");

    let hocr = line(300, FINDING, |_| 95)
        + &line(600, "It lost 38 crates on the way to the island.", |word| {
            if word == "38" { 40 } else { 95 }
        })
        + &line(900, "ee wn ae", |_| 20);
    scratch.write("page.html", hocr);
    let script = format!("cat '{}'", scratch.path("page.html").display());
    install(&mut scratch, &script);
    assert_has(&scratch.inquest(&["doctor"]).out, "Tesseract is installed");
    let index = scratch.inquest(&["index", "corpus", "--json"]).exits(0).json();
    assert!(list(&index["skipped"]).is_empty(), "{index}");
    let result =
        scratch.ask("How many passengers has the Tarnvik ferry carried?", &[]).exits(0).json();
    assert_eq!(claims(&result, "support")[0]["quote"], FINDING);
    assert_eq!(claims(&result, "support")[0]["page"], 2);
    assert_has(text(&result["report"]), "OCR");
    let stored: String = scratch.one("SELECT text FROM claims JOIN texts USING (sha256)");
    assert_has(&stored, "It lost [illegible] crates");
    assert!(!stored.contains("ee wn"), "{stored}");
}

#[test]
fn a_scan_that_tesseract_cannot_read_costs_that_page() {
    for (script, cause) in [("exit 1", "Tesseract failed"), ("true", "OCR finds none")] {
        let mut scratch = corpus();
        install(&mut scratch, script);
        let index = scratch.inquest(&["index", "corpus", "--json"]).exits(0).json();
        assert_eq!(index["documents"], 1);
        assert_has(&index["skipped"].to_string(), cause);
    }
}
