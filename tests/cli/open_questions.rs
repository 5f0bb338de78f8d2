//! Lists, reasons and summaries, with no model. Every filing and study here is invented.

use crate::common::*;
use serde_json::{Value, json};

fn filing(company: &str, year: u16, risk: &str) -> String {
    let tag = |name: &str, value: &str| {
        format!(r#"<ix:nonNumeric name="dei:{name}" contextRef="c">{value}</ix:nonNumeric>"#)
    };
    let cover = [
        tag("DocumentType", "10-K"),
        tag("EntityRegistrantName", company),
        tag("DocumentFiscalYearFocus", &year.to_string()),
        tag("DocumentFiscalPeriodFocus", "FY"),
    ];
    let (cover, last) = (cover.join(" "), year - 1);
    format!(
        r#"<html xmlns:ix="http://www.xbrl.org/2013/inlineXBRL"><body><p>FORM 10-K</p><p>{cover}</p>
        <p><b>Item 1. Business</b></p>
        <p>We have two segments:</p><p>• Ferries; and</p><p>• Harbour Services.</p>
        <p>Our competitors include Alder Lines, Inc., Birch Marine and Cole Tugs.</p>
        <p><b>Item 1A. Risk Factors</b></p>
        <p><b>Risks of Operations</b></p>
        <p><b><i>{risk}</i></b></p><p>It has happened before. It may again.</p>
        <p><b><i>A cyberattack could stop our booking system.</i></b></p><p>We keep copies.</p>
        <p><b>Financial Risks</b></p>
        <p><b><i>Dearer fuel could reduce our earnings.</i></b></p><p>We buy some in advance.</p>
        <p><b>Item 7. Management's Discussion and Analysis</b></p>
        <p><b>Operating Margin</b></p>
        <p>Harbour Services operating margin increased in {year} due to higher berth fees.</p>
        <p>Operating margin was 8% in {year}, compared to 11% in {last}. The decrease was due to
        dearer fuel. This was partly offset by higher fares.</p>
        <p><b>Net Sales</b></p>
        <p>Net sales increased in {year} compared with {last}, driven by a new route.</p>
        <p>Net sales decreased in {last} because of a strike.</p></body></html>"#
    )
}

fn filings() -> Scratch {
    let scratch = Scratch::new();
    for (file, company, year, risk) in [
        ("a", "Norvik Ltd", 2030, "Ice could close our northern routes."),
        ("b", "Norvik Ltd", 2031, "Storms could keep our boats in port."),
        ("c", "Tarn Ltd", 2031, "Drought could lower the lake too far."),
    ] {
        scratch.write(&format!("corpus/{file}.html"), filing(company, year, risk));
    }
    scratch
}

fn items(result: &Value) -> Vec<&str> {
    list(&result["answer"]["items"]).iter().map(|it| text(&it["text"])).collect()
}

#[test]
fn risks_are_the_headings_of_the_right_company_s_latest_filing() {
    let scratch = filings();
    let result = scratch.ask("What are the main risks for Norvik?", &[]).exits(0).json();
    assert_eq!(result["answer"]["kind"], "list");
    let risks = [
        "Storms could keep our boats in port.",
        "A cyberattack could stop our booking system.",
        "Dearer fuel could reduce our earnings.",
    ];
    assert_eq!(items(&result), risks);
    assert_eq!(result["answer"]["items"][2]["label"], "Financial Risks");
    assert_eq!(result["stop"]["round"], 1);
    scratch.assert_sound();
    let result = scratch.ask("What were Norvik's risks in 2030?", &[]).exits(0).json();
    assert_has(items(&result)[0], "Ice");
    let result = scratch.ask("what cyber risks does norvik face", &[]).exits(0).json();
    assert_eq!(items(&result), [risks[1]]);
}

#[test]
fn bullets_and_a_sentence_s_items_are_lists() {
    let scratch = filings();
    let result = scratch.ask("Which segments does Tarn have?", &[]).exits(0).json();
    assert_eq!(items(&result), ["Ferries", "Harbour Services"]);
    let result = scratch.ask("Who are Tarn's rivals?", &[]).exits(0).json();
    assert_eq!(items(&result), ["Alder Lines, Inc.", "Birch Marine", "Cole Tugs"]);
}

#[test]
fn a_reason_is_of_the_measure_part_and_period_that_were_asked() {
    let scratch = filings();
    for (question, cause) in [
        ("Why did Tarn's operating margin fall in 2031?", "dearer fuel"),
        ("Why did Tarn's Harbour Services operating margin rise?", "berth fees"),
        ("What drove Tarn's revenue growth?", "a new route"),
        ("Why did Tarn's revenue drop in 2030?", "a strike"),
    ] {
        assert_has(text(&scratch.ask(question, &[]).exits(0).json()["answer"]["text"]), cause);
    }
}

#[test]
fn a_false_premise_or_another_company_gets_no_answer() {
    let scratch = filings();
    let result = scratch.ask("Why did Tarn's operating margin rise in 2031?", &[]).exits(1).json();
    assert_has(text(&result["report"]), "does not report that change");
    for question in [
        "Why did Tarn's revenue fall in 2020?",
        "Why did Birch Marine's operating margin fall?",
        "Why did operating margin fall?",
        "who are birch's competitors",
        "What are the main risks?",
    ] {
        assert_eq!(scratch.ask(question, &[]).json()["answer"], Value::Null, "{question}");
    }
}

#[test]
fn a_question_in_another_language_gets_the_list_under_its_heading() {
    let scratch = Scratch::new();
    let page = "# Apfelkuchen\n\nDas ist ein erfundenes Rezept.\n\n## Zutaten\n\n- Mehl\n- Äpfel\n";
    scratch.write("corpus/kuchen.md", page);
    let result = scratch.ask("Welche Zutaten hat der Apfelkuchen?", &[]).exits(0).json();
    assert_eq!(items(&result), ["Mehl", "Äpfel"]);
}

#[test]
fn a_summary_opens_with_a_synthesis_and_a_later_part_keeps_the_subject() {
    let study = |id: &str, title: &str, conclusion: &str| {
        let text = format!("METHODS: We enrolled adults at site {id}1. CONCLUSIONS: {conclusion}");
        json!({ "id": id, "title": title, "text": text })
    };
    let scratch = Scratch::with(&[
        study("a", "Zorvatin and sleep", "Zorvatin improved sleep, and sleep lasted longer."),
        study(
            "b",
            "Zorvatin: a meta-analysis",
            "Across nine trials zorvatin helped sleep a little.",
        ),
    ]);
    let result = scratch.ask("What are the effects of zorvatin on sleep?", &[]).exits(0).json();
    assert_eq!(result["answer"]["kind"], "summary");
    assert_has(items(&result)[0], "nine trials");
    assert_eq!(list(&result["subquestions"]).len(), 1);
    let result = scratch.ask("Which zorvatin works best, and what are the harms?", &[]).json();
    assert_eq!(result["subquestions"][1]["queries"][0], "harms zorvatin");
}
