//! Questions about companies' figures, on invented filings.

use crate::common::*;
use serde_json::Value;

/// An annual report for the year to `end`, with two years of each row, in millions.
fn annual_report(
    company: &str,
    end: &str,
    year: u16,
    currency: &str,
    rows: [[i32; 2]; 6],
) -> String {
    let before = year - 1;
    let table = |title: &str, span: &str, rows: &[(&str, [i32; 2])]| {
        let row = |(label, [now, then]): &(&str, [i32; 2])| {
            format!("<tr><td>{label}<td>{currency}{now}<td>{currency}{then}")
        };
        format!(
            "<h2>{title}</h2><p>(In millions)</p><table>
            <tr><td><td>{span}{end}, {year}<td>{span}{end}, {before}{}</table>",
            String::from_iter(rows.iter().map(row))
        )
    };
    let [revenue, income, assets, operations, capex, marine] = rows;
    let rail = [revenue[0] - marine[0], revenue[1] - marine[1]];
    let capex = [-capex[0], -capex[1]];
    let flows = [
        ("Net cash provided by operating activities", operations),
        ("Capital expenditures", capex),
    ];
    format!(
        "<html><body><p>UNITED STATES SECURITIES AND EXCHANGE COMMISSION</p>
        <p>Washington, D.C. 20549</p><p>FORM 10-K</p>
        <p>For the fiscal year ended {end}, {year}</p><p>{company}, Inc.</p>
        <p>(Exact name of registrant as specified in its charter)</p>
        <p>The company and every figure are invented.</p>{}{}{}{}</body></html>",
        table(
            "Consolidated Statements of Income",
            "Year ended ",
            &[("Total revenue", revenue), ("Net income", income)]
        ),
        table("Consolidated Balance Sheets", "", &[("Total assets", assets)]),
        table("Consolidated Statements of Cash Flows", "Year ended ", &flows),
        table(
            "Revenue by segment",
            "Year ended ",
            &[("Marine", marine), ("Rail", rail), ("Total revenue", revenue)]
        ),
    )
}

fn filings() -> Scratch {
    let scratch = Scratch::new();
    let reports = [
        (
            "Norvik",
            "June 30",
            2031,
            "$",
            [[800, 640], [80, 96], [900, 700], [150, 120], [40, 30], [600, 500]],
        ),
        (
            "Norvik",
            "June 30",
            2029,
            "$",
            [[500, 400], [45, 30], [610, 560], [90, 70], [25, 20], [380, 310]],
        ),
        (
            "Ostrel",
            "December 31",
            2031,
            "$",
            [[300, 290], [45, 29], [410, 400], [60, 50], [12, 11], [100, 95]],
        ),
        (
            "Tarnvik",
            "December 31",
            2031,
            "€",
            [[700, 690], [35, 31], [810, 800], [70, 65], [15, 14], [200, 195]],
        ),
    ];
    for (company, end, year, currency, rows) in reports {
        scratch.write(
            &format!("corpus/{company}-{year}.html"),
            annual_report(company, end, year, currency, rows),
        );
    }
    scratch
}

#[track_caller]
fn answer(scratch: &Scratch, question: &str) -> Value {
    let result = scratch.ask(question, &[]).exits(0).json();
    assert_eq!(list(&result["subquestions"]).len(), 1, "{question}");
    result
}

#[test]
fn an_amount_is_looked_up_or_worked_out_in_any_wording() {
    let scratch = filings();
    for (question, value) in [
        ("norvik marine rev fy31", 600e6),
        ("How much did Norvik's net income change between 2030 and 2031?", -16e6),
        ("Norvik revenue growth", 25.0),
        ("What was Norvik's revenue CAGR from FY2028 to FY2031?", 26.0),
        ("Norvik's average capex over the last four years?", 28.75e6),
        ("What share of Norvik's 2031 revenue came from Rail?", 25.0),
        ("By how many points did Norvik's net margin move in fiscal 2031?", -5.0),
        (
            "You are a credit analyst. Using only the cash flow statement, what was Norvik's free cash flow in FY2031? Answer in USD millions.",
            110e6,
        ),
        ("What was Norvik's return on assets in 2031? Round to two decimal places.", 0.1),
        // The built-in formula would give 10%.
        (
            "What was Norvik's ROA in 2031, in per cent? Define ROA as net income divided by total assets.",
            8.9,
        ),
    ] {
        assert_eq!(
            answer(&scratch, question)["answer"]["value"].as_f64(),
            Some(value),
            "{question}"
        );
    }
    scratch.assert_sound();
}

#[test]
fn a_comparison_shows_its_inputs_its_formula_and_the_year_ends() {
    let result = answer(&filings(), "Who had the better net margin in 2031, Norvik or Ostrel?");
    assert_eq!(result["answer"]["text"], "Ostrel");
    let report = text(&result["report"]);
    assert_has(report, "Ostrel had the higher net margin in fiscal 2031, by 5.0 percentage points");
    assert_has(report, "Net margin is net income ÷ revenue.");
    assert_has(report, "Ostrel on 31 December 2031, Norvik on 30 June 2031");
    assert_has(report, "| Norvik: net income, fiscal 2031 | $80 million");
}

#[test]
fn a_direction_is_a_verdict_and_a_series_joins_filings() {
    let scratch = filings();
    for (question, said) in [
        ("Did Norvik's revenue fall in 2031?", "no"),
        ("Has Ostrel's net margin improved?", "yes"),
        (
            "Norvik revenue for the last three years",
            "fiscal 2029: $500 million; fiscal 2030: $640 million; fiscal 2031: $800 million",
        ),
    ] {
        assert_eq!(answer(&scratch, question)["answer"]["text"], said, "{question}");
    }
}

#[test]
fn what_is_missing_is_named_and_nothing_is_guessed() {
    let scratch = filings();
    for (question, said) in [
        ("What was Norvik's revenue in 2019?", "The nearest is $"),
        (
            "How much revenue did Norvik make from airships in 2031?",
            "No source gives Norvik's revenue for “airships”",
        ),
        (
            "What was Norvik's current ratio in 2031?",
            "No source gives Norvik's total current assets",
        ),
        ("Which had more revenue in 2031, Norvik or Tarnvik?", "in USD and in EUR"),
    ] {
        let result = scratch.ask(question, &[]).exits(1).json();
        assert!(result["answer"].is_null(), "{question}");
        assert_has(text(&result["report"]), said);
    }
}
