//! Company facts from the SEC, for invented companies.

use crate::common::catalogues::require;
use crate::common::server::{Answer, Request, Server};
use crate::common::shelf::Shelf;
use crate::common::*;
use crate::contract::{Service, contract, shelf};
use serde_json::{Value, json};

pub const CASE: (&str, &str, &str) = (
    "What was Tessary Networks' revenue in fiscal 2023?",
    "Tessary Networks, Inc. reported revenue of $1,905 million for fiscal year 2023, which ended 2023-09-30 (10-K, filed 2024-11-01).",
    "CIK0000000077.json",
);
const FACTS: Service = Service {
    name: "sec-facts",
    key: None,
    settings: &["net.contact=grower@farm.example", "sources.sec-facts.tickers_url=/tickers.json"],
    mock,
};

contract!(@ FACTS,
    results_become_quotable_sources
    syntax_in_a_question_is_not_sent_as_syntax
    finding_nothing_is_no_failure
    a_refusal_blocks_until_recovery
    a_server_error_blocks_until_recovery
    rubbish_blocks_until_recovery
    json_of_another_shape_blocks_until_recovery
    xml_of_another_shape_blocks_until_recovery
    an_endless_body_blocks_until_recovery
    silence_blocks_until_recovery
);

/// Each row is `start end millions form filed fy`.
fn concept(unit: &str, rows: &[&str]) -> Value {
    let row = |row: &&str| {
        let [start, end, value, form, filed, fy] = row.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        json!({
            "start": start, "end": end, "val": value.parse::<f64>().unwrap() * 1e6, "form": form,
            "filed": filed, "fy": fy.parse::<u16>().unwrap(), "accn": format!("0000000077-{filed}"),
        })
    };
    json!({ "label": null, "units": { unit: Vec::from_iter(rows.iter().map(row)) } })
}

fn mock(request: &Request, shelf: &Shelf) -> Result<Answer, String> {
    let agent = request.header("user-agent").unwrap();
    require(
        agent.contains('@') && !agent.contains('(') && request.params.is_empty(),
        "undeclared",
    )?;
    let body = match request.path.trim_start_matches("/api/xbrl/companyfacts") {
        "/tickers.json" => json!({
            "0": { "cik_str": 77, "ticker": "TSRY", "title": "TESSARY NETWORKS INC /DE/" },
            "1": { "cik_str": 78, "ticker": "AI", "title": "Ostrel Stores Corp" },
            "2": { "cik_str": 79, "ticker": "PAVO", "title": "Pavo Photonics Ltd" },
        }),
        _ if shelf.get("1").is_none() => return Ok(Answer::new(404, "text/xml", "<Error/>")),
        "/CIK0000000077.json" => {
            json!({ "cik": 77, "entityName": "Tessary Networks, Inc.", "facts": { "us-gaap": {
                "SalesRevenueNet": concept("USD", &["2021-09-26 2022-09-24 1700 10-K 2023-11-03 2023"]),
                "RevenueFromContractWithCustomerExcludingAssessedTax": concept("USD", &[
                    "2022-09-25 2023-09-30 1900 10-K 2023-11-03 2023",
                    "2022-09-25 2023-09-30 1905 10-K 2024-11-01 2024",
                    "2023-10-01 2024-09-28 2200 10-K 2024-11-01 2024",
                    "2023-10-01 2024-06-29 1610 10-Q 2024-08-02 2024",
                    "2023-07-02 2024-06-29 2100 10-Q 2024-08-02 2024",
                    "2024-03-31 2024-06-29 560 10-Q 2024-08-02 2024",
                    "2024-09-29 2024-12-28 610 10-Q 2025-01-31 2025",
                ]),
                "NetIncomeLoss": concept("USD", &["2023-10-01 2024-09-28 -12.5 10-K 2024-11-01 2024"]),
                "OperatingIncomeLoss": concept("USD", &["2023-10-01 2024-09-28 40 10-K 2024-11-01 2024"]),
            }}})
        }
        "/CIK0000000078.json" => {
            json!({ "cik": "0000000078", "entityName": "Ostrel Stores Corp", "facts": { "ifrs-full": {
                "Revenue": concept("EUR", &["2024-02-04 2025-02-01 830 20-F 2025-03-12 2024"]),
            }}})
        }
        _ => return Ok(Answer::new(404, "text/xml", "<Error/>")),
    };
    Ok(Answer::json(200, &body))
}

/// The sentences that one search gives, up to the word "which".
fn said(question: &str, today: &str) -> Vec<String> {
    let (scratch, server) = (Scratch::new(), FACTS.serve(shelf()));
    let mut command = scratch.command(&["run", question, "--mind=lexical", "--today", today]);
    let settings = [FACTS.settings, &["budget.queries=1"]].concat();
    command.args(searching::source_args(&[(FACTS.name, &server)], &settings)).output().unwrap();
    assert_eq!(scratch.failures(), [""; 0]);
    let short = |it: &Value| {
        let (_, rest) = text(&it["text"]).split_once(" reported ").unwrap();
        rest.split_once(", which").unwrap().0.to_string()
    };
    scratch.results().iter().map(short).collect()
}

#[test]
fn periods_come_from_their_dates_and_values_from_the_latest_filing() {
    assert_eq!(
        said("What is the revenue of TSRY?", "2025-06-01"),
        [
            "revenue of $610 million for the first quarter of fiscal 2025",
            "revenue of $2,200 million for fiscal year 2024",
            "revenue of $560 million for the third quarter of fiscal 2024",
            "revenue of $1,905 million for fiscal year 2023",
            "revenue of $1,700 million for fiscal year 2022",
        ]
    );
    let earlier = said("What was Tessary's revenue in fiscal 2023?", "2024-01-01");
    assert_eq!(earlier, ["revenue of $1,900 million for fiscal year 2023"]);
}

#[test]
fn the_querys_words_choose_the_company_the_measure_and_the_period() {
    for (question, expected) in [
        (
            "What was Tessary's profit in 2024?",
            &["a net loss of $12,500,000 for fiscal year 2024"][..],
        ),
        (
            "What was Tessary's operating profit?",
            &["operating income of $40 million for fiscal year 2024"],
        ),
        (
            "What were Tessary's sales in Q3 FY2024?",
            &["revenue of $560 million for the third quarter of fiscal 2024"],
        ),
        (
            "What was the revenue of Ostrel Stores?",
            &["revenue of EUR 830 million for fiscal year 2024"],
        ),
        ("What was the revenue of Pavo Photonics?", &[]),
        ("What was the revenue from AI?", &[]),
        ("Who founded Tessary Networks?", &[]),
    ] {
        assert_eq!(said(question, "2025-06-01"), expected, "{question}");
    }
}

#[test]
fn each_file_is_fetched_once_and_each_period_stays_a_source_of_one_origin() {
    let (scratch, server) = (Scratch::new(), FACTS.serve(shelf()));
    let question = "How has Tessary Networks' revenue changed since fiscal 2022?";
    let result = scratch.search(question, &[(FACTS.name, &server)], FACTS.settings).exits(0).json();
    assert!(scratch.count("queries WHERE sent IS NOT NULL") > 1);
    assert_eq!(server.requests().len(), 2);
    let sources = list(&result["sources"]);
    assert_eq!(claims(&result, "support").len(), 5, "{}", text(&result["report"]));
    assert!(sources.iter().all(|it| it["origin"] == sources[0]["origin"]));
    assert_has(text(&sources[0]["title"]), "worded from XBRL data");
    scratch.assert_sound();
}

#[test]
fn it_needs_a_contact_and_does_not_call_during_a_block() {
    let server =
        Server::start(|_| Answer::new(403, "text/html", "Request Rate Threshold Exceeded"));
    let (scratch, source) = (Scratch::new(), [(FACTS.name, &server)]);
    assert_has(&scratch.search(CASE.0, &source, &FACTS.settings[1..]).exits(2).err, "net.contact");
    let two = "What was Tessary's revenue? What was Ostrel's revenue?";
    scratch.search(two, &source, FACTS.settings).exits(3);
    assert_has(&scratch.failures()[1], "ten minutes");
    assert_eq!(server.requests().len(), 1);
}
