//! A brief from annual reports. Every company and figure here is invented.

use crate::common::model::{Model, Prompt, action, sentence};
use crate::common::*;
use serde_json::{Value, json};

const DRONES: &str = "We build kelp drones for sea farms.";

/// `revenue` is that of the report's year and of the two before. Profits are fixed shares of it.
fn report(company: &str, year: u16, trade: &str, rivals: &str, revenue: [u32; 3]) -> String {
    let tag = |name: &str, value: &str| {
        format!(r#"<ix:nonNumeric name="dei:{name}" contextRef="c">{value}</ix:nonNumeric>"#)
    };
    let cover = [
        tag("DocumentType", "10-K"),
        tag("EntityRegistrantName", company),
        tag("DocumentFiscalYearFocus", &year.to_string()),
        tag("DocumentFiscalPeriodFocus", "FY"),
    ]
    .join(" ");
    let cells = |cells: [String; 3]| String::from_iter(cells.map(|it| format!("<td>{it}</td>")));
    let row = |label: &str, percent: u32| {
        let cells = cells(revenue.map(|it| format!("${}", it * percent / 100)));
        format!("<tr><td>{label}</td>{cells}</tr>")
    };
    let years = cells([0, 1, 2].map(|back| (year - back).to_string()));
    let operating = if company.starts_with("Norvik") { 10 } else { 25 };
    let rows = [row("Net sales", 100), row("Operating income", operating), row("Net income", 5)];
    let (rows, last) = (rows.concat(), year - 1);
    format!(
        r#"<html xmlns:ix="http://www.xbrl.org/2013/inlineXBRL"><body><p>FORM 10-K</p><p>{cover}</p>
        <p><b>Item 1. Business</b></p><p>{trade}</p>
        <p>We own the leading brands in our field: SeaSprite and Frondo.</p>
        <p><b>Competition</b></p>
        <p>Our industry is highly competitive. {rivals}</p>
        <p>We meet competitors in markets such as Chile and Japan.</p>
        <p>Our competitive strengths include a dealer in each port.</p>
        <p><b>Item 1A. Risk Factors</b></p>
        <p><b><i>Storms in {year} could keep the boats of {company} in port.</i></b></p><p>It has happened before.</p>
        <p><b><i>We depend on one maker of batteries.</i></b></p><p>We keep a stock.</p>
        <p><b>Item 7. Management's Discussion and Analysis</b></p>
        <p>Net sales increased in {year} compared with {last}, driven by orders from {company}'s new farms.</p>
        <p><b>Item 8. Financial Statements and Supplementary Data</b></p>
        <p><b>Consolidated Statements of Income</b></p><p>(In millions)</p>
        <table><tr><td>Year ended December 31,</td>{years}</tr>{rows}</table></body></html>"#
    )
}

fn brief(request: &str) -> (Value, String) {
    brief_with(request, &[])
}

fn brief_with(request: &str, more: &[&str]) -> (Value, String) {
    let scratch = Scratch::new();
    let of_norvik = "Tarn Marine, Inc. is our main competitor. Other competitors include Alder Lines, Inc., Birch Underwater Robots Co. Ltd., or BUR, and Chilean yards.";
    let of_tarn = "We compete with Norvik Ltd and Cole Tugs.";
    for (company, year, trade, rivals, revenue) in [
        ("Norvik Ltd", 2031, DRONES, of_norvik, [900, 800, 640]),
        ("Norvik Ltd", 2028, DRONES, of_norvik, [500, 400, 300]),
        ("Tarn Marine, Inc.", 2030, DRONES, of_tarn, [240, 200, 160]),
        (
            "Oda Bakeries Ltd",
            2031,
            "We bake bread.",
            "Our competitors include Pell Mills.",
            [70, 60, 50],
        ),
    ] {
        let file = format!("corpus/{}{year}.html", &company[..3]);
        scratch.write(&file, report(company, year, trade, rivals, revenue));
    }
    let usual = ["--policy=market", "--mind=lexical", "--today=2032-03-01", "--json"];
    let args = [&["run", request, "--corpus", "corpus"][..], &usual[..], more];
    let result = scratch.inquest(&args.concat()).exits(0).json();
    scratch.assert_sound();
    let report = text(&result["report"]).to_string();
    (result, report)
}

/// The cells of the first row that has these words, without their citations.
#[track_caller]
fn row(report: &str, words: [&str; 2]) -> Vec<String> {
    let is_it = |line: &&str| line.starts_with('|') && words.iter().all(|it| line.contains(it));
    let line = report.lines().find(is_it).unwrap_or_else(|| panic!("no {words:?} in {report}"));
    let cells = line.trim_matches('|').split('|').skip(1);
    cells.map(|it| it.split(" [").next().unwrap().trim().replace('\\', "")).collect()
}

#[test]
fn peers_are_compared_in_like_years_and_named_rivals_have_no_figures() {
    let (result, report) =
        brief("Write a brief on the kelp drone market: its size, competitors and risks.");
    let first_page = report.split("\n## 1.").next().unwrap();
    assert_eq!(row(first_page, ["Norvik", "2030"]), ["$800 million", "+25.0%", "10.0%", "5.0%"]);
    assert_eq!(row(first_page, ["Tarn", "2030"]), ["$240 million", "+20.0%", "25.0%", "5.0%"]);
    assert_eq!(row(first_page, ["Norvik", "2031"])[..2], ["$900 million", "+12.5%"]);
    assert_eq!(result["answer"]["kind"], "summary");
    let answer = text(&result["answer"]["text"]);
    assert_has(answer, "had the larger revenue ($800 million, against");
    assert_has(answer, "had the higher operating margin (25.0%, against");
    assert_has(
        answer,
        "3 other competitors: Alder Lines, Birch Underwater Robots (BUR) and Cole Tugs.",
    );
    assert_has(answer, "no figures for them");
    for heading in ["## 1. Size", "## 2. Competitors", "## 3. Risks"] {
        assert_has(&report, heading);
    }
    for said in
        ["Storms in 2031", "driven by orders", "a dealer in each port", "highly competitive"]
    {
        assert_has(&report, said);
    }
    // Another trade, brands, places, an older report's risks, and a column that would be empty.
    for stray in ["Oda", "Pell", "SeaSprite", "Japan", "Storms in 2028", "| Gross margin"] {
        assert!(!report.contains(stray), "{stray} in {report}");
    }
    let (body, missing) = report.split_once("## What is missing").unwrap();
    assert_has(missing, "The size of the market");
    assert_has(missing, "gross margin");
    assert!(!body.contains("no evidence"), "{body}");
}

#[test]
fn the_last_years_are_counted_and_those_that_are_lacking_are_named() {
    for (years, first) in [("five", 2027), ("2", 2030)] {
        let (_, report) =
            brief(&format!("Write a brief on kelp drones over the last {years} years"));
        let table =
            report.split("### Results by year").nth(1).unwrap().split("\n#").next().unwrap();
        let own = Vec::from_iter(table.lines().filter(|it| it.starts_with("| Norvik")));
        assert_eq!(own.len(), 2032 - first, "{table}");
        assert_has(own.last().unwrap(), &first.to_string());
        let missing = report.split_once("## What is missing").unwrap().1;
        assert!(missing.lines().any(|it| it.contains("Tarn") && it.contains("2031")), "{missing}");
    }
}

#[test]
fn a_past_year_is_read_from_the_report_of_that_year() {
    let (_, report) = brief("Prepare an overview of the kelp drone market in 2028.");
    assert_eq!(row(&report, ["Norvik", "2028"])[..2], ["$500 million", "+25.0%"]);
    assert_has(&report, "Storms in 2028");
    assert!(!report.contains("$900") && !report.contains("Storms in 2031"), "{report}");
}

const REQUEST: &str = "Write a brief on the kelp drone market";

#[test]
fn a_model_may_quote_what_it_opens_in_words_that_the_request_lacks() {
    const OPENED: &str = "We keep a stock.";
    let model = Model::start(|prompt| {
        let parts = prompt.part("Subquestions");
        let risks = parts.iter().find(|it| text(&it["question"]).starts_with("Risks"));
        let risks = risks.filter(|_| prompt.task == "investigate")?;
        let opened = prompt.passage(OPENED).filter(|_| !prompt.part("Actions so far").is_empty());
        let Some(passage) = opened else {
            let from = prompt.passage("kelp drones")?;
            return Some(prompt.acts(&[action("find", &from, "batteries stock")], &[]));
        };
        let finding = json!({ "passage": passage, "subquestion": risks["id"], "quote": OPENED, "stance": "support" });
        Some(prompt.reply(&json!({ "findings": [finding] })))
    });
    let (result, _) = brief_with(REQUEST, &model.args());
    let found = Vec::from_iter(list(&result["claims"]).iter().filter(|it| it["quote"] == OPENED));
    assert!(found.iter().any(|it| it["stance"] == "support"), "{found:?}");
}

#[test]
fn a_written_brief_puts_its_lists_of_quotes_last_and_gives_no_refused_cells_quote_twice() {
    const STRENGTH: &str = "a dealer in each port";
    let model = Model::start(|prompt| {
        let form = prompt.part("Tables to fill");
        let form = form.iter().find(|it| text(&it["title"]).starts_with("SWOT"))?;
        let cell = &form["cells"][0];
        let cell = json!({ "row": cell["row"], "column": cell["column"], "text": "It has 90 dealers.", "claims": cell["claims"] });
        let mut reply = prompt.sections(|section| match section["id"] == "answer" {
            true => Vec::new(),
            false => prompt.copied_for(section, 1),
        });
        reply["tables"] = json!([{ "section": "s1", "title": form["title"], "cells": [cell] }]);
        Some(prompt.reply(&reply))
    });
    let (_, report) = brief_with(REQUEST, &model.args());
    let (body, last) = report.split_once("## In the companies' own words").expect(&report);
    assert!(last.contains("### Stated risks") && !body.contains("### Stated risks"), "{report}");
    assert!(report.contains(STRENGTH) && !report.contains("90 dealers"), "{report}");
    assert!(!body.lines().any(|it| it.contains("Quote:") && it.contains(STRENGTH)), "{report}");
}

#[test]
fn a_calculation_costs_a_brief_no_turn_and_its_working_is_shown() {
    for (said, shown) in [
        ("Norvik's net sales were $900 million in 2031.", "## The calculations behind the text"),
        ("Zorvex grew 12.50%.", "## 1."),
    ] {
        let model = Model::start(move |prompt| {
            if prompt.task == "write" {
                let row = prompt.claim("$900")?;
                let own = |it: &Value| (it["id"] == "s1").then(|| sentence("fact", said, &[&row]));
                return Some(prompt.reply(&prompt.sections(|it| match own(it) {
                    Some(own) => vec![own],
                    None => prompt.copied(1),
                })));
            }
            let part = prompt.part("Subquestions").into_iter().next()?;
            (prompt.task == "investigate" && text(&part["question"]).starts_with("Market size"))
                .then_some(())?;
            let rows = prompt.passage("$900").filter(|_| !prompt.part("Actions so far").is_empty());
            let Some(row) = rows else {
                return Some(
                    prompt.acts(&[action("look_up", "Norvik", "revenue; fiscal 2031")], &[]),
                );
            };
            let quote =
                prompt.part("Passages").into_iter().find(|it| it["id"] == *row)?["text"].clone();
            let finding = json!({ "passage": row, "subquestion": part["id"], "quote": quote, "stance": "support" });
            let growth =
                action("calculate", "k1", &format!("([900 {row}] / [800 {row}] - 1) * 100"));
            Some(prompt.reply(&json!({ "findings": [finding], "actions": [growth] })))
        });
        let (_, report) = brief_with(REQUEST, &model.args());
        let (_, after) = report.split_once(shown).expect(&report);
        let section = after.split("\n## ").next().unwrap();
        assert!(section.contains("× 100 = 12.50%") && !report.contains("Zorvex"), "{report}");
        let is_idle = |it: &Prompt| it.user.contains("12.50%") && it.part("Passages").is_empty();
        assert!(!model.asked("investigate").iter().any(is_idle));
    }
}
