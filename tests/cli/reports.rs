//! A report opens with its answer, and a short one holds little else. Every record is invented.

use crate::common::*;
use crate::corpora::*;
use crate::harness::*;
use serde_json::json;

const STAFF: &str = "How many employees does Norvik have?";

fn staff() -> Scratch {
    Scratch::with(&[record("a", "Norvik has 412 employees.")])
}

#[test]
fn a_fact_is_the_heading_and_is_bold_in_its_quote() {
    let scratch = staff();
    let result = scratch.ask(STAFF, &[]).exits(0).json();
    let (report, answer) = (text(&result["report"]), text(&result["answer"]["text"]));
    let confidence = result["answer"]["confidence"].as_f64().unwrap();
    let (lead, word) = if confidence >= 0.8 { ("", "Sure") } else { ("Probably ", "Probably") };
    let opening = format!("# {lead}{answer} [1]\n\nAsked: {STAFF}\n\n**{word}** (confidence 0.");
    assert!(report.starts_with(&opening), "{report}");
    assert_has(report, "> “Norvik has **412");
    let page = scratch.inquest(&["report", "--format=html"]).exits(0).out;
    assert_has(&page, &format!(r##"<h1>{lead}{answer} <a class="cite" href="#source-1">"##));
    assert_has(&page, "“Norvik has <strong>412");
}

#[test]
fn a_source_that_was_outweighed_is_named_and_not_cited_for_the_answer() {
    let result = Scratch::with(&trials_and_a_null_result()).ask(MULCH, &[]).exits(0).json();
    let report = text(&result["report"]);
    let (heading, rest) = report.split_once('\n').unwrap();
    let against = rest.split_once("**But the sources disagree:** see ").unwrap().1;
    let against = against.split_once('.').unwrap().0;
    assert!(heading.starts_with("# Yes [1]") && !heading.contains(against), "{report}");
    assert_has(report, "Mulch failed to increase");
}

#[test]
fn a_short_report_leaves_its_method_to_why() {
    let scratch = staff();
    let report = text(&scratch.ask(STAFF, &[]).exits(0).json()["report"]).to_string();
    let headings = Vec::from_iter(report.lines().filter(|line| line.starts_with("##")));
    assert_eq!(headings, ["## Sources"]);
    assert_has(&report, "\nStopped after ");
    let page = scratch.inquest(&["report", "--format=html"]).exits(0).out;
    let why = scratch.inquest(&["why"]).exits(0).out;
    let terms: String = scratch.one("SELECT text FROM queries WHERE sent IS NOT NULL");
    for method in [terms.as_str(), "can be wrong", "and nothing else"] {
        assert_has(&why, method);
        assert!(!report.contains(method) && !page.contains(method), "{method}: {report}");
    }
}

#[test]
fn an_unsure_guess_is_not_stated() {
    let result = staff().ask(STAFF, &["answer.confidence=1"]).json();
    let report = text(&result["report"]);
    assert!(report.starts_with(&format!("# Not found: {STAFF}\n")), "{report}");
    assert_has(report, "do not settle it:\n\n> “Norvik has 412 employees.” [1]");
    // The seal may hold the same digits by chance.
    let body = report.split("## Sources").next().unwrap();
    assert_eq!(body.matches("412").count(), 1, "{report}");
}

#[test]
fn an_unread_file_is_not_passed_off_as_nothing_found() {
    let scratch = staff();
    scratch.write("corpus/torn.pdf", "%PDF-1.4 torn");
    let result = scratch.ask("Who audits Halden?", &[]).exits(1).json();
    for phrase in ["# Not found: ", "Not everything could be searched or read", "torn.pdf"] {
        assert_has(text(&result["report"]), phrase);
    }
}

#[test]
fn a_row_is_shown_as_a_table_with_its_cell_marked() {
    let scratch = Scratch::new();
    let page = "<html><title>Norvik results (invented)</title><h1>Norvik results</h1>
        <p>(in thousands)</p><table><tr><td><td>2031<td>2030
        <tr><td>Revenue | all<td>$310<td>$290<tr><td>Wages<td>$70<td>$60</table>";
    scratch.write("corpus/page.html", page);
    let result = scratch.ask("What was the revenue of Norvik in 2030?", &[]).exits(0).json();
    assert_has(
        text(&result["report"]),
        "in thousands) | 2031 | 2030 |\n| --- | --- | --- |\n| Revenue \\| all | $310 | **$290** |",
    );
    let page = scratch.inquest(&["report", "--format=html"]).exits(0).out;
    assert_has(&page, "<td>$310</td><td><strong>$290</strong></td>");
}

#[test]
fn a_short_report_names_the_retracted_source_that_it_did_not_count() {
    let mut records = trials(2);
    let said = "Mulch increased bean yield by 90% in the marsh.";
    records.push(json!({ "id": "bad", "title": "RETRACTED: Mulch in a marsh", "text": said }));
    let args = run_args(MULCH, "corpus", &[]);
    let result = Scratch::with(&records).inquest(&args).exits(0).json();
    assert_has(text(&result["report"]), "**Not counted, because retracted:** [");
    assert!(!text(&result["report"]).contains(said));
}
