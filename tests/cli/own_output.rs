//! Inquest's own reports and exports are never evidence.

use crate::common::*;
use crate::corpora::*;
use serde_json::{Value, json};
use std::io::Write;

const NOTE: &str =
    "# Mulch increases bean yield\n\nMulch increased bean yield by 12% on the invented farm.\n";

fn after_a_run(policy: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("corpus/note.md", NOTE);
    let run = ["run", MULCH, "--corpus", "corpus", "--mind", "lexical", "--policy", policy];
    scratch.inquest(&run).exits(0);
    scratch
}

fn printed(scratch: &Scratch, command: &str) -> String {
    scratch.inquest(&Vec::from_iter(command.split(' '))).exits(0).out
}

/// Asserts that the note alone is read, and that each other file is listed as our own.
#[track_caller]
fn assert_skipped(scratch: &Scratch, names: &[String]) {
    let index = scratch.inquest(&["index", "corpus", "--json"]).exits(0).json();
    for name in names {
        let entry = list(&index["skipped"]).iter().find(|it| it["path"] == **name);
        let entry = entry.unwrap_or_else(|| panic!("{name} is not listed: {index}"));
        assert_has(text(&entry["reason"]), "Inquest's own output");
    }
    assert_eq!(index["documents"], 1, "{index}");
}

fn docx(markdown: &str) -> Vec<u8> {
    let paragraph = |line: &str| {
        let line = line.trim_start_matches(['#', '>', '-', ' ']).replace(['*', '`'], "");
        format!("<w:p><w:r><w:t>{}</w:t></w:r></w:p>", html_escape::encode_text(&line))
    };
    let body = String::from_iter(markdown.lines().map(paragraph));
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    zip.start_file("word/document.xml", zip::write::SimpleFileOptions::default()).unwrap();
    write!(zip, "<w:document xmlns:w='w'><w:body>{body}</w:body></w:document>").unwrap();
    zip.finish().unwrap().into_inner()
}

#[test]
fn no_output_is_read_however_it_was_saved() {
    for policy in ["default", "review"] {
        let scratch = after_a_run(policy);
        let source: String = scratch.one("SELECT source FROM claims");
        let mut names = Vec::new();
        for command in [
            "report",
            "report --format html",
            "report --format json",
            "export --format appendix",
            "export --format csv",
            "export --format dot",
            "why",
            "log",
            "log --json",
            "runs",
            "replay",
            "show c1",
            "show q1",
            "show s1",
            "show e1",
            &format!("show {source}"),
        ] {
            let output = printed(&scratch, command);
            let resaved = format!("\u{feff}{}", output.trim_start_matches('\u{feff}'));
            let resaved = resaved.replace('\n', "\r\n");
            let utf16 = Vec::from_iter(resaved.encode_utf16().flat_map(u16::to_le_bytes));
            let mut copies = vec![output.clone().into_bytes(), resaved.into_bytes(), utf16];
            if ["report", "export --format appendix", "why"].contains(&command) {
                copies.push(docx(&output));
            }
            for (at, copy) in copies.into_iter().enumerate() {
                names.push(format!("{command} {at}.txt"));
                scratch.write(&format!("corpus/{command} {at}.txt"), copy);
            }
        }
        assert_skipped(&scratch, &names);
        let again = scratch.ask(MULCH, &[]).exits(0).json();
        assert_eq!(quoted(&again, "support"), ["note.md"]);
    }
}

#[test]
fn nor_is_an_excerpt_of_a_log() {
    let scratch = after_a_run("default");
    let lines = |command, word| {
        let output = printed(&scratch, command);
        Vec::from_iter(output.lines().filter(|line| line.contains(word))).join("\n")
    };
    scratch.write("corpus/claims", lines("log", "claim  "));
    scratch.write("corpus/searches", lines("export --format appendix", " UTC, round "));
    assert_skipped(&scratch, &["claims".into(), "searches".into()]);
}

#[test]
fn nor_are_the_reports_of_the_first_release() {
    let (scratch, mut names) = (Scratch::new(), Vec::new());
    scratch.write("corpus/note.md", NOTE);
    for name in ["search", "review", "market", "web"] {
        let fixture = format!("{}/fixtures/format-1/{name}", env!("CARGO_MANIFEST_DIR"));
        scratch.write("old.db", std::fs::read(format!("{fixture}.db")).unwrap());
        scratch.write(&format!("corpus/{name}"), printed(&scratch, "report --ledger old.db"));
        names.push(name.into());
    }
    assert_skipped(&scratch, &names);
}

#[test]
fn a_document_that_quotes_any_one_paragraph_of_a_report_is_read() {
    let scratch = after_a_run("default");
    let report = printed(&scratch, "report");
    let paragraphs = Vec::from_iter(report.split("\n\n"));
    for (at, paragraph) in paragraphs.iter().enumerate() {
        let memo =
            format!("# Memo {at}\n\nI tried `inquest run`, and Inquest said:\n\n{paragraph}");
        scratch.write(&format!("corpus/memo-{at}.md"), memo);
    }
    let index = scratch.inquest(&["index", "corpus", "--json"]).exits(0).json();
    assert_eq!(
        (&index["documents"], &index["skipped"]),
        (&json!(paragraphs.len() + 1), &json!([]))
    );
}

#[test]
fn a_list_of_references_imports_as_its_records_and_adds_no_source() {
    const FINDING: &str = "Mulch increased bean yield by 30% in the hills.";
    for format in ["ris", "bibtex", "csl-json"] {
        let scratch = Scratch::with(&[json!({ "id": "untitled", "text": FINDING })]);
        scratch.write("corpus/note.md", NOTE);
        let sources = |result: Value| list(&result["sources"]).len();
        assert_eq!(sources(scratch.ask(MULCH, &[]).exits(0).json()), 2);
        let references = printed(&scratch, &format!("export --format {format}"));
        scratch.write("corpus/references", &references);
        assert_eq!(sources(scratch.ask(MULCH, &[]).exits(0).json()), 2, "{format}");

        let elsewhere = Scratch::new();
        elsewhere.write("corpus/references", references);
        assert_eq!(sources(elsewhere.ask(MULCH, &[]).exits(0).json()), 2, "{format}");
        let texts: Vec<String> = elsewhere.column("SELECT text FROM texts");
        assert!(texts.contains(&FINDING.into()), "{texts:?}");
        assert!(texts.iter().all(|it| !it.contains("Judged relevant")), "{texts:?}");
    }
}
