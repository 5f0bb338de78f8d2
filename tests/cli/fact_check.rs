//! Figures against each other: verdicts, follow-up searches, series and arithmetic.

use crate::common::*;
use crate::harness::*;
use serde_json::{Value, json};

const KILNS: &str = "How big was the electric kiln market in 2025?";

/// Each text is a recent page of its own site.
fn pages(texts: &[&str]) -> Vec<Value> {
    let page = |(at, text): (usize, &&str)| json!({ "id": format!("p{at}"), "title": "An invented page", "text": text, "url": format!("https://site{at}.example/page"), "date": "2026-03-01" });
    texts.iter().enumerate().map(page).collect()
}

fn check(question: &str, records: &[Value]) -> (Scratch, Value) {
    let scratch = Scratch::with(records);
    let args =
        [run_args(question, "corpus", &[]), vec!["--policy", "market", "--today", "2026-06-01"]]
            .concat();
    let result = scratch.inquest(&args).json();
    scratch.assert_sound();
    (scratch, result)
}

/// The verdict and origins of the figure with this value.
#[track_caller]
fn verdict(result: &Value, value: f64) -> (&str, u64) {
    let holds =
        |it: &&Value| (it["low"].as_f64().unwrap()..=it["high"].as_f64().unwrap()).contains(&value);
    let figure = list(&result["figures"]).iter().find(holds);
    let figure = figure.unwrap_or_else(|| panic!("no {value} in {}", text(&result["report"])));
    (text(&figure["verdict"]), figure["origins"].as_u64().unwrap())
}

#[test]
fn three_origins_in_other_words_triangulate_and_need_no_follow_up() {
    let (scratch, result) = check(
        KILNS,
        &pages(&[
            "Our panel shows that the electric kiln market totalled €1.26 billion in 2025.",
            "In 2025, the market for electric kilns stood at roughly EUR 1.3bn.",
            "We estimate the 2025 electric kiln market at 1,260 million euros.",
        ]),
    );
    assert_eq!(verdict(&result, 1.26e9), ("triangulated", 3));
    assert_eq!(result["subquestions"][0]["status"], "covered");
    assert_eq!(scratch.count("queries WHERE purpose = 'verify'"), 0);
    assert_has(text(&result["report"]), "| Figure | Range | Origins | Dates | Verdict |");
    assert_has(text(&result["report"]), "| 2026-03-01 | triangulated |");
}

#[test]
fn one_firm_credited_by_all_is_one_origin_in_every_policy() {
    let records = pages(&[
        "Data from Quillon Analytics show that the electric kiln market was worth $2.7 billion in 2025.",
        "Potters spent more. The electric kiln market reached $2.7 billion in 2025, Quillon Analytics estimates.",
        "A report by Quillon Analytics valued the electric kiln market at $2.7 billion in 2025.",
    ]);
    let (scratch, result) = check(KILNS, &records);
    assert_eq!(verdict(&result, 2.7e9), ("unconfirmed", 1));
    assert_has(text(&result["report"]), "credited to Quillon Analytics");
    assert!(scratch.count("queries WHERE purpose = 'verify' AND outcome = 'found'") > 0);
    let plain = scratch.ask(KILNS, &["stop.coverage.fact_origins=2"]).json();
    assert_eq!(plain["subquestions"][0]["status"], "gap");
}

#[test]
fn only_like_figures_conflict() {
    let base = "The electric kiln market was worth $2.0 billion in 2025.";
    for (other, expected) in [
        ("Sales in the electric kiln market came to $3.4 billion in 2025.", "conflicting"),
        ("The electric kiln market was worth $3.4 billion in 2024.", "unconfirmed"),
        ("The electric kiln market in Europe was worth $0.9 billion in 2025.", "unconfirmed"),
        ("The electric kiln market was worth £3.4 billion in 2025.", "unconfirmed"),
        (
            "The gas kiln market was worth $3.4 billion in 2025, more than the electric one.",
            "unconfirmed",
        ),
        ("The electric kiln market is expected to reach $3.4 billion in 2025.", "unconfirmed"),
    ] {
        let (scratch, result) = check(KILNS, &pages(&[base, other]));
        assert_eq!(verdict(&result, 2e9), (expected, 1), "{other}");
        assert_eq!(result["subquestions"][0]["status"] == "contested", expected == "conflicting");
        assert!(scratch.count("queries WHERE purpose = 'verify'") > 0);
    }
}

#[test]
fn an_outlier_does_not_undo_three_that_agree() {
    let (_, result) = check(
        "What share of the electric kiln market did Emberline have in 2025?",
        &pages(&[
            "Emberline took 18.4% of the electric kiln market in 2025.",
            "Dealers give Emberline an electric kiln market share of 18 percent for 2025.",
            "In 2025 Emberline accounted for around 18% of the electric kiln market.",
            "Emberline held 40% of the electric kiln market in 2025.",
        ]),
    );
    assert_eq!(verdict(&result, 18.0), ("triangulated", 3));
    assert_eq!(verdict(&result, 40.0), ("conflicting", 1));
}

#[test]
fn a_company_s_own_figure_covers_and_sends_no_follow_up() {
    let release = json!({
        "id": "own", "title": "Emberline reports its 2025 results (invented)", "publisher": "Emberline",
        "url": "https://emberline.example/results", "date": "2026-02-01", "text": "Our revenue was $310 million in 2025.",
    });
    let (scratch, result) = check("What was Emberline's revenue in 2025?", &[release]);
    assert_eq!(verdict(&result, 310e6), ("unconfirmed", 1));
    assert_has(text(&result["report"]), "company-reported");
    assert_eq!(result["subquestions"][0]["status"], "covered");
    assert_eq!(scratch.count("queries WHERE purpose = 'verify'"), 0);
}

#[test]
fn a_stale_source_is_labelled_and_neither_covers_nor_confirms() {
    let mut records = pages(&[
        "The electric kiln market was worth $2.0 billion in 2023.",
        "We put the electric kiln market at $2.0 billion in 2023.",
        "Sales in the electric kiln market totalled $2.0 billion in 2023.",
    ]);
    records[0]["date"] = "2024-01-10".into();
    let (_, result) = check("How large is the electric kiln market?", &records);
    assert_eq!(verdict(&result, 2e9), ("unconfirmed", 2));
    assert_eq!(result["subquestions"][0]["status"], "gap");
    assert_has(text(&result["report"]), "STALE");
}

#[test]
fn a_stated_cagr_is_checked_against_its_own_end_points() {
    for (stated, is_flagged) in [("14.9%", false), ("15%", false), ("21%", true)] {
        let page = format!(
            "The electric kiln market was worth $2.0 billion in 2025. It is forecast to reach $4.0 billion by 2030, a CAGR of {stated}."
        );
        let (_, result) = check(KILNS, &pages(&[&page]));
        let report = text(&result["report"]);
        assert_has(report, "`($4.0 billion ÷ $2.0 billion)^(1/5) − 1` = **14.9%** [1]");
        assert_eq!(report.contains("Does not add up"), is_flagged, "{report}");
    }
}

#[test]
fn a_share_shows_its_formula_and_inputs() {
    let question =
        "1. How big was the electric kiln market in 2025? 2. What was Emberline's revenue in 2025?";
    let records = pages(&[
        "The electric kiln market was worth $2.0 billion in 2025.",
        "Emberline had revenue of $310 million in 2025.",
    ]);
    let (_, result) = check(question, &records);
    let share = &result["calculations"][0];
    assert_eq!(
        (&share["value"], &share["formula"]),
        (&json!(15.5), &json!("$310 million ÷ $2.0 billion"))
    );
    assert_eq!(list(&share["inputs"]).len(), 2);
}

#[test]
fn a_series_has_a_table_a_chart_and_sums_and_keeps_guidance_apart() {
    let call = |quarter: usize| {
        let guidance = if quarter == 4 {
            " We expect revenue of $90 million in the first quarter of fiscal 2026."
        } else {
            ""
        };
        let text = format!(
            "Our revenue was ${} million, driven by orders from school number {quarter}.{guidance}",
            40 + 10 * quarter
        );
        json!({ "id": format!("call{quarter}"), "title": format!("Emberline FY25 Q{quarter} earnings call (invented)"), "publisher": "Emberline", "date": format!("2025-{:02}-20", quarter * 3), "text": text })
    };
    let (_, result) = check(
        "How has Emberline's revenue changed since fiscal 2025?",
        &Vec::from_iter((1..=4).map(call)),
    );
    let report = text(&result["report"]);
    for phrase in [
        "rose from $50 million in FY2025 Q1 to $80 million in FY2025 Q4",
        "$30 million, or 60%",
        "The latest source for it is dated 2025-12-20",
        "| FY2026 Q1 | $90 million (forecast, not a result)",
        "█ $80 million",
        "= **$260 million**",
        "- FY2025 Q2: “… driven by orders from school number 2",
    ] {
        assert_has(report, phrase);
    }
    assert!(!report.contains("conflicting"));
    let change = "Emberline revenue rose from $50 million in FY2025 Q1 to $80 million in FY2025 Q4";
    assert_eq!(result["answer"]["text"], change);
    assert_eq!(list(&result["answer"]["claims"]).len(), 2);
}

#[test]
fn a_period_that_a_series_skips_is_searched_for() {
    let years = [2021, 2022, 2024]
        .map(|year| format!("Emberline had revenue of ${} million in {year}.", year - 1900));
    let (scratch, _) = check(
        "How has Emberline's revenue changed since 2021?",
        &pages(&years.each_ref().map(String::as_str)),
    );
    assert_eq!(
        scratch.count("queries WHERE text = 'Emberline revenue 2023' AND purpose = 'verify'"),
        1
    );
}

#[test]
fn a_credit_is_read_however_it_is_worded() {
    let records = pages(&[
        "The electric kiln market was worth $2.4 billion in 2025, Brandt Advisory wrote in a note.",
        "Figures supplied by Brandt Advisory put the electric kiln market at $2.4 billion in 2025.",
        "The electric kiln market hit $2.4 billion in 2025 (Brandt Advisory).",
        "On Brandt Advisory's numbers, the electric kiln market was $2.4 billion in 2025.",
    ]);
    assert_eq!(verdict(&check(KILNS, &records).1, 2.4e9), ("unconfirmed", 1));
}

#[test]
fn a_question_may_name_a_product_in_place_of_its_company() {
    let call = json!({
        "id": "call", "title": "Emberline FY26 Q1 earnings call (invented)", "date": "2026-03-01",
        "text": "Revenue was $90 million. Glazeworks and other studio services revenue was $30 million.",
    });
    let (_, result) = check("What was Glazeworks revenue in Q1 FY26?", &[call]);
    assert_eq!(verdict(&result, 30e6), ("unconfirmed", 1));
    assert_eq!(result["subquestions"][0]["status"], "covered");
}

#[test]
fn a_filed_loss_is_company_reported_under_the_whole_name() {
    let name = "Ember Kilns of the Highlands";
    let fact = json!({
        "id": "fact", "title": "An invented filing", "publisher": name, "date": "2026-03-01",
        "text": format!("{name} reported a net loss of $19,426,051 for fiscal year 2025, which ended 2025-12-31 (20-F, filed 2026-03-01)."),
    });
    let (_, result) = check(&format!("What was the net loss in 2025 of {name}?"), &[fact]);
    assert_has(text(&result["report"]), &format!("| {name} net profit, FY2025 |"));
    assert_has(text(&result["report"]), "company-reported");
    assert_eq!(result["subquestions"][0]["status"], "covered");
}

#[test]
fn a_segment_with_only_growth_rates_gets_those_and_not_the_whole() {
    let texts = [
        "Revenue was $13 million, with a strong quarter in Gaming.",
        "In Gaming, revenue increased 44% with 48 points of net impact from an acquisition.",
        "In Gaming, revenue declined 3% on fewer consoles.",
    ];
    let call = |(at, text): (usize, &&str)| {
        let title = format!("Emberline FY25 Q{} earnings call (invented)", at + 1);
        json!({ "id": title, "title": title, "publisher": "Emberline", "text": text })
    };
    let question = "How has Emberline's gaming revenue changed since fiscal 2025?";
    let (_, result) = check(question, &Vec::from_iter(texts.iter().enumerate().map(call)));
    let report = text(&result["report"]);
    assert_has(report, "gaming revenue growth fell from 44% in FY2025 Q2 to -3% in FY2025 Q3");
    assert_has(report, "█ 44%");
    assert_eq!(result["subquestions"][0]["status"], "covered");
}

/// The calls of an invented firm, one for each quarter of its fiscal 2026.
fn calls(texts: &[&str]) -> Vec<Value> {
    let call = |(at, text): (usize, &&str)| {
        let title = format!("Emberline FY26 Q{} earnings call (invented)", at + 1);
        json!({ "id": title, "title": title, "publisher": "Emberline", "text": text })
    };
    texts.iter().enumerate().map(call).collect()
}

fn values(result: &Value) -> Vec<f64> {
    let material = list(&result["figures"]).iter().filter(|it| it["material"] == true);
    material.map(|it| it["low"].as_f64().unwrap()).collect()
}

#[test]
fn a_long_report_is_read_whole_for_a_trend_and_a_silent_one_is_owned_up_to() {
    let chatter =
        "We talk of Harbor revenue, and Harbor revenue growth, as Emberline does.\n\n".repeat(400);
    let call = |rate: u8| {
        format!("{chatter}{}Harbor revenue grew {rate}%.", "The tide came in.\n\n".repeat(90))
    };
    let calls = calls(&[&call(40), &chatter, &call(30), &call(20)]);
    let (_, result) =
        check("How has Emberline's Harbor revenue changed since fiscal 2026?", &calls);
    let report = text(&result["report"]);
    assert_has(report, "growth fell from 40% in FY2026 Q1 to 20% in FY2026 Q4");
    assert_has(report, "No figure was found for 1 quarter in between.");
    assert_has(report, "1 independent source");
}

#[test]
fn a_firm_s_total_does_not_answer_for_its_product() {
    let calls = calls(&["Revenue was $90 million. Emberline Harbor revenue was $20 million."]);
    for (name, value) in [("Emberline Harbor", 20e6), ("Harbor", 20e6), ("Emberline Systems", 90e6)]
    {
        let (_, result) = check(&format!("What was {name} revenue in Q1 FY26?"), &calls);
        assert_eq!(values(&result), [value], "{name}");
    }
    let (_, result) = check("What was Emberline Dock revenue in Q1 FY26?", &calls);
    assert_eq!(values(&result), [0.0; 0]);
}

#[test]
fn a_product_s_revenue_does_not_dispute_its_maker_s() {
    let texts = [
        "Emberline's revenue was $90 million in 2025.",
        "Emberline Harbor revenue was $20 million in 2025.",
    ];
    let (_, result) = check("What was Emberline's revenue in 2025?", &pages(&texts));
    assert_eq!(verdict(&result, 90e6), ("unconfirmed", 1));
}

#[test]
fn a_year_s_total_in_a_fourth_quarter_s_report_has_the_year_and_one_value() {
    let year = "For the full year, revenue was $1.2 billion. In fiscal 2026, revenue came to $1,214 million.";
    let (_, result) = check(
        "What was Emberline's revenue in fiscal 2026?",
        &calls(&["Hello.", "Hello.", "Hello.", year]),
    );
    let report = text(&result["report"]);
    assert_has(report, "Emberline revenue, FY2026: **$1.214 billion**");
    assert_has(report, "” (FY2026) [1]");
    assert!(!report.contains("FY2026 Q4"), "{report}");
}

#[test]
fn a_brief_on_a_firm_s_business_sizes_it_by_its_revenue() {
    let calls = calls(&[
        "Harbor revenue was $20 million. Dock revenue was $7 million.",
        "Harbor revenue was $25 million. Dock revenue was $8 million.",
    ]);
    let (_, result) =
        check("Investigate Emberline's Harbor business: size, competitors, customers", &calls);
    let report = text(&result["report"]);
    assert_has(report, "revenue rose from $20 million in FY2026 Q1 to $25 million in FY2026 Q2");
    assert_has(report, "**Customers** These searches found no direct evidence");
    assert!(!report.contains("dock revenue"), "{report}");
}

#[test]
fn a_call_that_is_non_gaap_by_default_says_so_of_its_figures() {
    let calls = calls(&[
        "Unless otherwise noted, we refer to non-GAAP metrics.\n\nOperating income was $9 million.",
        "Operating income was $12 million.",
    ]);
    for (quarter, label) in [(1, "profit (non-GAAP), FY2026 Q1"), (2, "profit, FY2026 Q2")] {
        let question = format!("What was Emberline's operating income in Q{quarter} FY26?");
        assert_has(text(&check(&question, &calls).1["report"]), label);
    }
    let (_, result) = check("How has Emberline's operating income changed, and why?", &calls);
    assert_has(
        text(&result["answer"]["text"]),
        "(partly non-GAAP) rose from $9 million in FY2026 Q1 to $12 million",
    );
}
