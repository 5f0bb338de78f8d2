//! Figures that are alike in meaning and not in wording. Every firm and figure is invented.

use crate::common::*;
use crate::harness::*;
use serde_json::{Value, json};

const SIZE: &str = "How large was the heat pump dryer market in 2025?";
const PLAIN: &str = "The heat pump dryer market was worth $4.2 billion in 2025.";

fn check(question: &str, texts: &[&str], policy: &str) -> Value {
    let page = |(at, text): (usize, &&str)| json!({ "id": format!("p{at}"), "title": "An invented page", "text": text, "url": format!("https://site{at}.example/page"), "date": format!("2026-0{}-01", at + 1) });
    let scratch = Scratch::with(&Vec::from_iter(texts.iter().enumerate().map(page)));
    let flags = vec!["--policy", policy, "--today", "2026-06-01"];
    scratch.inquest(&[run_args(question, "corpus", &[]), flags].concat()).json()
}

fn verdicts(result: &Value) -> Vec<(&str, u64)> {
    let each = list(&result["figures"]).iter();
    each.map(|it| (text(&it["verdict"]), it["origins"].as_u64().unwrap())).collect()
}

#[test]
fn a_market_s_sales_are_one_figure_in_any_phrasing() {
    for pair in [
        [
            "Heat-pump dryer sales totalled USD 4,200 million in 2025.",
            "Households spent US$4.2bn on heat pump dryers in 2025.",
        ],
        [
            "In 2025, $4.2 billion worth of heat pump dryers were sold.",
            "Shipments of heat pump driers were worth 4.2 billion dollars in 2025.",
        ],
        [
            "Makers of heat pump dryers booked revenue of $4.2 billion in 2025.",
            "Heat pump dryers brought in $4,200m in 2025.",
        ],
        [
            "Shops rang up $4.2 billion in heat pump dryer sales in 2025.",
            "Revenue from heat pump dryers was $4.2B last year.",
        ],
        [
            "Heat pump dryers are selling well. Our audit sizes the market at $4.2 billion for 2025.",
            "For heat pump dryers, we put the market at $4.2bn in 2025.",
        ],
        [
            "Customs records show that sales of heat pump dryers reached $4.2 billion in 2025.",
            "Tax data show heat pump dryer sales of $4.2bn in 2025.",
        ],
    ] {
        let result = check(SIZE, &[PLAIN, pair[0], pair[1]], "market");
        assert_eq!(verdicts(&result), [("triangulated", 3)], "{pair:?}");
    }
}

#[test]
fn abbreviations_and_aliases_name_the_same_thing() {
    let texts = [
        "The electric vehicle charger market was worth $9.1 billion in 2025.",
        "Sales of EV chargers came to $9.1bn in 2025.",
    ];
    let result = check("How big was the EV charger market in 2025?", &texts, "market");
    assert_eq!(verdicts(&result), [("unconfirmed", 2)]);
    let texts =
        ["Coca-Cola's revenue was $7 million in 2025.", "Coke had revenue of $9 million in 2025."];
    let result = check("What was Coca-Cola's revenue in 2025?", &texts, "market");
    assert_eq!(verdicts(&result), [("conflicting", 1); 2]);
}

#[test]
fn a_limit_stays_a_limit() {
    let limit = "The heat pump dryer market surpassed $4 billion in 2025.";
    let result = check(SIZE, &[limit], "market");
    assert_eq!(result["figures"][0]["bound"], "above");
    assert_has(text(&result["report"]), "over $4 billion");
    assert!(!text(&result["report"]).contains("$4.0 billion"));
    let result = check(SIZE, &[limit, PLAIN], "market");
    assert_eq!(verdicts(&result), [("unconfirmed", 2)]);
    assert_eq!(
        (result["figures"][0]["low"].as_f64(), result["figures"][0].get("bound")),
        (Some(4.2e9), None)
    );
    for (other, verdict) in [("$9.0 billion", "unconfirmed"), ("$2.0 billion", "conflicting")] {
        let result = check(SIZE, &[limit, &PLAIN.replace("$4.2 billion", other)], "market");
        assert_eq!(verdicts(&result), [(verdict, 1); 2], "{other}");
    }
}

#[test]
fn another_basis_is_no_conflict() {
    for other in [
        "Norvik's revenue rose 11% at constant exchange rates in 2025.",
        "On an adjusted basis, Norvik's revenue rose 11% in 2025.",
    ] {
        let texts = ["Norvik's revenue rose 8% in 2025.", other];
        let result = check("How did Norvik's revenue change in 2025?", &texts, "market");
        assert_eq!(verdicts(&result), [("unconfirmed", 1); 2], "{other}");
    }
}

#[test]
fn a_rise_and_a_fall_in_one_year_are_a_conflict_and_no_trend() {
    let texts = [
        "Heat pump dryer sales rose 8% in 2025.",
        "Sales of heat pump dryers fell 8% in 2025.",
        "Sales of heat pump dryers rose 3% in 2024.",
    ];
    for (question, texts, policy) in [
        ("How did heat pump dryer sales change in 2025?", &texts[..2], "market"),
        ("How did heat pump dryer sales change in 2025?", &texts[..2], "default"),
        ("How have heat pump dryer sales changed since 2024?", &texts[..], "default"),
    ] {
        let result = check(question, texts, policy);
        let report = text(&result["report"]);
        assert_has(report.lines().next().unwrap(), "2025: the sources disagree");
        assert_has(text(&result["answer"]["text"]), "the sources disagree, giving");
        assert!(!report.contains("in date order") && !report.contains("a change of"), "{report}");
    }
}
