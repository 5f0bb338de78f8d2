//! Independent tools read the exports and the report: rispy, bibtexparser, pandoc, python-docx,
//! openpyxl and Graphviz.

use crate::common::*;
use crate::python;
use serde_json::Value;
use std::process::Command;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const AWKWARD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/common/awkward.jsonl");
const MULCH: &str = "Does mulch increase bean yield?";
const TITLE: &str = "Invented: mulch & bean_yield at 50% cover, $5 a bag -- #1 in Tromsø";

fn run(question: &str, corpus: &str, more: &[&str]) -> (Scratch, Value) {
    let scratch = Scratch::new();
    let args = ["run", question, "--corpus", corpus, "--mind=lexical", "--json"];
    let result = scratch.inquest(&[&args, more].concat()).exits(0).json();
    (scratch, result)
}

fn export(scratch: &Scratch, format: &str, file: &str) {
    scratch.inquest(&["export", "--format", format, "-o", file]).exits(0);
}

/// Runs a tool in the scratch folder. A warning is a failure.
#[track_caller]
fn tool(scratch: &Scratch, mut command: Command, args: &[&str]) -> Ran {
    let output = command.args(args).current_dir(scratch.path("")).output();
    let ran = Ran::from(output.unwrap_or_else(|error| panic!("{command:?}: {error}"))).exits(0);
    assert_eq!(ran.err, "", "{command:?}");
    ran
}

#[track_caller]
fn pandoc(scratch: &Scratch, args: &str) -> Ran {
    tool(scratch, Command::new("pandoc"), &Vec::from_iter(args.split(' ')))
}

fn find<'a>(items: &'a Value, key: &str, value: &str) -> &'a Value {
    let found = list(items).iter().find(|it| it[key] == value);
    found.unwrap_or_else(|| panic!("no {key} is `{value}` in {items:#}"))
}

#[test]
#[ignore = "needs the Python tools"]
fn rispy_and_bibtexparser_read_the_sources() {
    let (scratch, _) = run(MULCH, AWKWARD, &[]);
    let read = |format, file| {
        export(&scratch, format, file);
        tool(&scratch, python(), &[&format!("{ROOT}/tests/real/read_exports.py"), file]).json()
    };
    let (ris, bib) = (read("ris", "sources.ris"), read("bibtex", "sources.bib"));
    assert_eq!((list(&ris).len(), list(&bib).len()), (5, 5));
    let article = find(&ris, "doi", "10.5555/a_1");
    let fields = ["type_of_reference", "title", "year", "secondary_title", "accession_number"];
    let wanted = ["JOUR", TITLE, "2021", "Invented Soil & Water", "90000001"];
    assert_eq!(fields.map(|it| text(&article[it])), wanted);
    assert_eq!(article["authors"][0], "Møller, Inga");
    let entry = find(&bib, "ID", text(&article["id"]));
    assert_eq!(["ENTRYTYPE", "doi"].map(|it| text(&entry[it])), ["article", "10.5555/a_1"]);
}

#[test]
#[ignore = "needs pandoc"]
fn pandoc_cites_from_csl_json_and_bibtex() {
    let (scratch, _) = run(MULCH, AWKWARD, &[]);
    std::fs::write(scratch.path("all.md"), "---\nnocite: '@*'\n---\n").unwrap();
    for (format, file) in [("csl-json", "sources.json"), ("bibtex", "sources.bib")] {
        export(&scratch, format, file);
        let cite = format!("all.md --citeproc --bibliography {file} --wrap=none -t");
        let page = pandoc(&scratch, &format!("{cite} html")).out;
        assert_eq!(page.matches("class=\"csl-entry\"").count(), 5, "{page}");
        assert!(!page.to_lowercase().contains("<script"), "{page}");
        let references = pandoc(&scratch, &format!("{cite} plain")).out.to_lowercase();
        for part in [
            "mulch & bean_yield at 50% cover, $5 a bag",
            "møller, inga, tk reed, and bean trials and soil group. 2021",
            "\\input",
            "$x$",
            "10.5555/a_1",
            "https://invented.example/a_b?c=1&d=%20",
        ] {
            assert_has(&references, part);
        }
    }
}

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_draws_the_graph() {
    let (scratch, _) = run(DEMO, HARBOUR, &[]);
    scratch.inquest(&["steer", "--add", "Is <script> \"]; \\N &lt; dear?"]).exits(0);
    scratch.inquest(&["resume"]).exits(0);
    export(&scratch, "dot", "graph.dot");
    let picture = tool(&scratch, Command::new("dot"), &["-Tsvg", "graph.dot"]).out;
    for part in ["raised by", "cables cost", "Is &lt;script&gt; &quot;]; \\N &amp;lt; dear?"] {
        assert_has(&picture, part);
    }
}

/// Has a command write Markdown and Word, compares pandoc's readings, and returns Word's text.
fn through_word(scratch: &Scratch, command: &[&str], file: &str) -> String {
    for file in ["in.md", file] {
        scratch.inquest(&[command, &["-o", file]].concat()).exits(0);
    }
    let markdown = std::fs::read_to_string(scratch.path("in.md")).unwrap();
    let nodes = |tree: &str, kind: &str| tree.matches(&format!("\"t\":\"{kind}\"")).count();
    let plain = pandoc(scratch, "-f markdown-smart in.md -t json").out;
    for kind in ["Math", "RawInline", "RawBlock", "Cite", "Span", "Image", "Note", "Subscript"] {
        assert_eq!(nodes(&plain, kind), 0, "{kind} in:\n{markdown}");
    }
    assert_eq!(nodes(&plain, "Link"), markdown.matches("<http").count());
    let tree = pandoc(scratch, &format!("{file} -t json")).out;
    for kind in ["Table", "Header"] {
        assert_eq!(nodes(&tree, kind), nodes(&plain, kind), "{kind} in:\n{markdown}");
    }
    let word = pandoc(scratch, &format!("{file} -t plain --wrap=none --columns=10000")).out;
    let charts = regex::Regex::new("(?s)```text.*?```").unwrap();
    let markdown = charts.replace_all(&markdown, "").replace("\\]", "]");
    for pattern in [r"\[[0-9]+\]", r"\$[0-9][0-9.,]*"] {
        let pattern = regex::Regex::new(pattern).unwrap();
        let all =
            |text: &str| Vec::from_iter(pattern.find_iter(text).map(|it| it.as_str().to_owned()));
        assert_eq!(all(&word), all(&markdown));
    }
    word
}

/// Every quote that the report holds must be in the Word file, letter for letter.
fn converts(scratch: &Scratch, result: &Value) -> String {
    let report = text(&result["report"]);
    let word = through_word(scratch, &["report"], "report.docx");
    let letters = |text: &str| text.replace("&lt;", "").replace(|c: char| !c.is_alphanumeric(), "");
    let quotes = list(&result["claims"]).iter().map(|claim| text(&claim["quote"]));
    let shown: Vec<_> = quotes.filter(|it| letters(report).contains(&letters(it))).collect();
    assert!(shown.len() > 2, "{report}");
    for quote in shown {
        assert_has(&word, &Vec::from_iter(quote.split_whitespace()).join(" "));
    }
    through_word(scratch, &["export", "--format=appendix"], "appendix.docx");
    word
}

#[test]
#[ignore = "needs pandoc and the Python tools"]
fn other_programs_read_the_word_files_intact() {
    let (scratch, result) = run(DEMO, HARBOUR, &[]);
    assert_has(&converts(&scratch, &result), "[1]");

    let (scratch, result) = run(MULCH, AWKWARD, &["--set=report.quotes=9"]);
    assert_has(&converts(&scratch, &result), "at $5 a bag or 40 US$ a plot");

    let request = "Investigate the frost sensor market: 1) market size and growth; \
        2) top competitors with their latest financials; 3) buyers and their criteria.";
    let market = format!("{ROOT}/fixtures/frost-sensors");
    let (scratch, result) = run(request, &market, &["--policy=market", "--today=2026-11-20"]);
    for part in ["\n| --- ", "█", "$"] {
        assert_has(text(&result["report"]), part);
    }
    converts(&scratch, &result);

    let script = format!("{ROOT}/tests/real/read_word.py");
    let read = tool(&scratch, python(), &[&script, "report.docx"]).json();
    assert_has(text(&read["title"]), "frost sensor");
    for style in ["Heading 1", "Heading 2", "List Bullet", "Bibliography"] {
        assert!(list(&read["styles"]).contains(&style.into()), "{style} in {read}");
    }
    assert!(
        list(&read["table_widths"]).iter().all(|it| it.as_u64() <= read["text_width"].as_u64())
    );
    assert_eq!(list(&read["charts"]).len(), text(&result["report"]).matches("```text").count());
    for chart in list(&read["charts"]) {
        assert!(list(&chart["drawn"]).len() > 1);
        assert_eq!(chart["drawn"], chart["data"]);
    }
}
