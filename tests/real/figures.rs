//! The fact check on the labelled cases, and a series from real earnings calls.

use crate::common::*;
use crate::{data, online};
use serde_json::Value;

#[test]
#[ignore = "needs real data and the models"]
fn every_labelled_case_comes_out_as_expected() {
    let cases = std::fs::read_to_string(data("figures.jsonl")).unwrap();
    let cases =
        Vec::from_iter(cases.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert!(cases.len() >= 10);
    for (case, mind) in cases.iter().flat_map(|case| [(case, "lexical"), (case, "local")]) {
        let scratch = online();
        let documents =
            String::from_iter(list(&case["documents"]).iter().map(|it| format!("{it}\n")));
        std::fs::write(scratch.path("corpus.jsonl"), documents).unwrap();
        let (question, today) = (text(&case["question"]), text(&case["today"]));
        let result = scratch
            .inquest(&[
                "run",
                question,
                "--corpus",
                "corpus.jsonl",
                "--policy",
                "market",
                "--mind",
                mind,
                "--today",
                today,
                "--json",
            ])
            .json();
        let (expected, value) = (&case["expect"], case["expect"]["value"].as_f64().unwrap());
        let apart = |it: &&Value| {
            ((it["low"].as_f64().unwrap() - value).abs(), it["unit"] != expected["unit"])
        };
        let figure =
            list(&result["figures"]).iter().min_by(|a, b| apart(a).partial_cmp(&apart(b)).unwrap());
        let figure = figure.unwrap_or_else(|| panic!("{}: no figure", case["name"]));
        assert!(apart(&figure).0 <= value / 100.0, "{}: {figure}", case["name"]);
        for field in
            ["unit", "verdict", "origins", "stale"].into_iter().filter(|it| !expected[it].is_null())
        {
            assert_eq!(
                figure[field], expected[field],
                "{field} of {} by {mind}: {figure}",
                case["name"]
            );
        }
    }
}

#[test]
#[ignore = "needs real data and the models"]
fn capital_expenditure_has_every_quarter_and_no_false_conflict() {
    let question = "How has Microsoft's capital expenditure changed since fiscal 2020, and why?";
    for (policy, mind) in [("market", "local"), ("market", "lexical"), ("default", "lexical")] {
        let scratch = online();
        let corpus = data("earnings-calls");
        let args = [
            "run",
            question,
            "--corpus",
            &corpus,
            "--policy",
            policy,
            "--mind",
            mind,
            "--today",
            "2026-12-01",
            "--json",
        ];
        let result = scratch.inquest(&args).exits(0).json();
        let (report, series) = (text(&result["report"]), list(&result["series"]));
        let opening = report.split("\n\n**Why?**").next().unwrap();
        for phrase in [
            "$4.8 billion in FY2020 Q1",
            "$19.0 billion in FY2024 Q4",
            "$14.2 billion",
            "2024-07-30",
        ] {
            assert_has(opening, phrase);
        }
        assert_has(text(&series[0]["label"]), "including finance leases");
        assert_eq!(list(&series[0]["points"]).len(), 20);
        let years = list(&series[0]["years"])
            .iter()
            .map(|it| (it["value"].as_f64().unwrap() / 1e8).round());
        assert_eq!(Vec::from_iter(years), [190.0, 242.0, 292.0, 319.0, 557.0]);
        assert_has(text(&series[1]["label"]), "cash paid");
        assert!(
            list(&result["figures"]).iter().all(|it| it["verdict"] != "conflicting"),
            "{report}"
        );
        assert!(!report.contains("STALE"), "the question is about that time");
        let reasons = report.split("The stated reasons, in date order").nth(1).unwrap();
        assert!(reasons.find("COVID-19").unwrap() < reasons.find("AI infrastructure").unwrap());
        scratch.inquest(&["replay"]).exits(0);
    }
}
