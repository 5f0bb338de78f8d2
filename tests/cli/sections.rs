//! Sections, covers and citations. The companies and the paper are invented.

use crate::common::*;
use crate::forge::{COPY, forge_and_rehash};
use serde_json::json;

const FILING: &str = r#"<html><head><title>nrv-20250630</title></head><body>
<p><b>UNITED STATES SECURITIES AND EXCHANGE COMMISSION</b></p><p>Washington, D.C. 20549</p>
<p><b>FORM 10-K</b></p><p>For the fiscal year ended June 30, 2025</p>
<p><b>NORVIK CORPORATION</b></p><p>(Exact name of registrant as specified in its charter)</p>
<p><b>PART I</b></p><p><b>Item 1. Business</b></p><p>Norvik makes buoys for harbours.</p>
<p><b>Item 1A. Risk Factors</b></p><p><b>Weather</b></p>
<p>Winter storms damage the buoys that Norvik leases to harbours.</p>
<p><b>PART II</b></p><p><b>Item 8. Financial Statements and Supplementary Data</b></p>
<p><b>Consolidated Statements of Income</b></p><p>(In millions)</p>
<table><tr><th></th><th>Year ended June 30, 2025</th><th>Year ended June 30, 2024</th></tr>
<tr><td>Revenue</td><td>$4,298</td><td>$3,761</td></tr>
<tr><td>Net income</td><td>$512</td><td>$430</td></tr></table></body></html>"#;
const STORMS: &str = "What damages the buoys that Norvik leases?";

fn filing() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("corpus/report.html", FILING);
    scratch
}

#[test]
fn a_citation_names_its_filing_and_its_section_everywhere() {
    let scratch = filing();
    let result = scratch.ask(STORMS, &[]).json();
    let path = "PART I > Item 1A. Risk Factors > Weather";
    assert_eq!(result["claims"][0]["section"], path);
    let source = &result["sources"][0];
    assert_eq!(source["title"], "Norvik, Form 10-K for fiscal 2025");
    assert_eq!(source["filing"]["period"], "FY2025");
    assert_has(text(&result["report"]), "Weather)");
    assert!(!text(&result["report"]).contains("Undated"));
    let claim = text(&result["claims"][0]["id"]);
    for args in [&["show", claim][..], &["export", "--format", "csv"]] {
        assert_has(&scratch.inquest(args).exits(0).out, path);
    }
    let page = scratch.inquest(&["report", "--format", "html"]).exits(0).out;
    assert_has(&page, "Item 1A &gt; Weather)");
    scratch.assert_sound();
}

#[test]
fn a_figure_is_read_from_its_cell_with_the_covers_company_and_period() {
    let result = filing().ask("What was Norvik's revenue in fiscal 2024?", &[]).exits(0).json();
    assert_has(text(&result["claims"][0]["quote"]), "3,761");
    assert_eq!(result["claims"][0]["period"], "FY2024");
    let figure = &result["figures"][0];
    assert_eq!(figure["label"], "Norvik revenue, FY2024");
    assert_eq!((figure["low"].as_f64(), text(&figure["unit"])), (Some(3.761e9), "USD"));
}

#[test]
fn references_are_never_found_and_an_appendix_after_them_is() {
    let scratch = Scratch::new();
    let cited = "Holt JP, Marn A. Kelp lowers blood pressure in adults. J Kelp. 2011;4:10-19.\n\n";
    let paper = format!(
        "# Salt\n\n## Results\n\nSalt did no harm to the mice.\n\n## References\n\n{cited}\
         ## Appendix\n\nThe cages were made of recycled steel.\n"
    );
    scratch.write("corpus/paper.md", paper);
    scratch.write("corpus/reading.txt", cited.repeat(5));
    let result = scratch.ask("Does kelp lower blood pressure in adults?", &[]).exits(1).json();
    assert_eq!(result["sources"], json!([]));
    let result = scratch.ask("What were the cages made of?", &[]).json();
    assert_eq!(result["claims"][0]["section"], "Appendix");
}

#[test]
fn a_structured_abstract_is_cited_by_its_label() {
    let summary = "BACKGROUND: Kelp is common. RESULTS: Kelp lowered blood pressure in adults.";
    let scratch = Scratch::with(&[json!({ "id": "k1", "title": "Kelp", "text": summary })]);
    let result = scratch.ask("Does kelp lower blood pressure in adults?", &[]).exits(0).json();
    assert_eq!(result["claims"][0]["section"], "Results");
}

#[test]
fn forged_spans_in_a_structure_break_no_command() {
    let scratch = filing();
    scratch.ask("What was Norvik's revenue in fiscal 2025?", &[]).exits(0);
    forge_and_rehash(
        &scratch,
        "UPDATE events SET body = json_set(body,
           '$.structure.sections[0].span.end', 9000000,
           '$.structure.tables[0].rows[0].span.end', 9000000,
           '$.structure.tables[0].rows[0].cells[0].span.start', 9000000,
           '$.structure.tables[0].rows[1].cells[0].column', 99) WHERE kind = 'source'",
    );
    for command in [&["verify"][..], &["report"], &["show", "c1"], &["update"]] {
        let ran = scratch.inquest(&[command, &["--ledger", COPY]].concat());
        assert!(!ran.err.contains("panicked"), "{}", ran.err);
    }
}

#[test]
fn a_statements_row_is_found_though_other_passages_repeat_its_words() {
    let scratch = Scratch::new();
    let note = "<p><b>Comparable revenue</b></p><p>In fiscal 2025, revenue from Norvik depots that \
        were closed for 14 full months was left out of Norvik revenue for fiscal 2025.</p>";
    let filing = FILING.replace("<p><b>PART II", &format!("{}<p><b>PART II", note.repeat(5)));
    scratch.write("corpus/report.html", filing);
    let result = scratch.ask("What was Norvik's revenue in fiscal 2025?", &[]).exits(0).json();
    let support = claims(&result, "support");
    assert_eq!(support.len(), 1, "{support:?}");
    assert_has(text(&support[0]["quote"]), "$4,298");
    assert_eq!(support[0]["speaker"], json!(null));
}

#[test]
fn a_tagged_total_is_found_though_a_segments_untagged_row_has_the_same_label() {
    let scratch = Scratch::new();
    let header = r#"<body><div style="display:none"><ix:header><ix:resources>
        <xbrli:context id="year"><xbrli:period><xbrli:startDate>2024-07-01</xbrli:startDate>
        <xbrli:endDate>2025-06-30</xbrli:endDate></xbrli:period></xbrli:context>
        <xbrli:unit id="usd"><xbrli:measure>iso4217:USD</xbrli:measure></xbrli:unit>
        </ix:resources></ix:header></div>"#;
    let total = r#"$<ix:nonFraction name="us-gaap:Revenues" contextRef="year" unitRef="usd"
        scale="6" format="ixt:num-dot-decimal">4,298</ix:nonFraction>"#;
    let segment = "<p><b>Moorings</b></p><p>(In millions)</p><table>\
        <tr><th></th><th>Year ended June 30, 2025</th><th>Year ended June 30, 2024</th></tr>\
        <tr><td>Revenue</td><td>$1,100</td><td>$900</td></tr></table><p><b>Review</b></p>\
        <p>In fiscal 2025, Norvik revenue rose by $537 million, as revenue in fiscal 2025 \
        gained from new Norvik depots.</p><p><b>PART II";
    let filing = FILING.replace("<body>", header).replace("$4,298", total);
    scratch.write("corpus/report.html", filing.replace("<p><b>PART II", segment));
    let result = scratch.ask("What was Norvik's revenue in fiscal 2025?", &[]).exits(0).json();
    let support = claims(&result, "support");
    assert_eq!(support.len(), 1, "{support:?}");
    assert_has(text(&support[0]["quote"]), "$4,298");
}

#[test]
fn bare_words_with_a_year_get_a_figure_or_nothing_from_a_filing() {
    let result = filing().ask("Norvik buoys storms 2025", &[]).exits(1).json();
    assert_eq!(result["answer"], serde_json::Value::Null);
    let result = filing().ask("Norvik revenue 2025", &[]).exits(0).json();
    assert_eq!(result["answer"]["value"], 4_298_000_000.0);
}
