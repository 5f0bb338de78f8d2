//! Company facts from the SEC, for invented companies.

use crate::common::catalogues::require;
use crate::common::server::{Answer, Request, Server};
use crate::common::shelf::Shelf;
use crate::common::*;
use crate::contract::{Service, contract, shelf};
use serde_json::{Value, json};

pub const CASE: (&str, &str, &str) = (
    "What was Tessary Networks' revenue in fiscal 2022?",
    "Revenue — FY2023, ended 2023-09-30: $1,900 million; FY2022, ended 2022-09-24: $1,700 million.",
    "CIK0000000077.json",
);
const FACTS: Service = Service {
    name: "sec-facts",
    key: None,
    settings: &["net.contact=grower@farm.example", "sources.sec-facts.tickers_url=/tickers.json"],
    mock,
};

contract!(FACTS; results_become_quotable_sources);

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

fn answer(question: &str, today: &str) -> Value {
    let (scratch, server) = (Scratch::new(), FACTS.serve(shelf()));
    let mut command =
        scratch.command(&["run", question, "--mind=lexical", "--json", "--today", today]);
    let ran =
        command.args(searching::source_args(&[(FACTS.name, &server)], FACTS.settings)).output();
    assert_eq!(scratch.failures(), [""; 0]);
    serde_json::from_slice::<Value>(&ran.unwrap().stdout).unwrap()["answer"].take()
}

#[test]
fn a_value_is_that_of_the_latest_filing_up_to_the_runs_date() {
    let question = "What was Tessary's revenue in fiscal 2023?";
    assert_eq!(answer(question, "2025-06-01")["value"], 1905e6);
    assert_eq!(answer(question, "2024-01-01")["value"], 1900e6);
}

#[test]
fn the_querys_words_choose_the_company_the_measure_and_the_period() {
    let cases = [
        ("What is the revenue of Tessary Networks?", Some(2200e6)),
        ("What was Tessary's profit in 2024?", Some(-12.5e6)),
        ("What was Tessary's operating profit?", Some(40e6)),
        ("What were Tessary's sales in Q3 FY2024?", Some(560e6)),
        ("What were Tessary's sales in Q4 FY2024?", Some(590e6)),
        ("What was the revenue of Ostrel Stores in fiscal 2024?", Some(830e6)),
        ("What was the revenue of Pavo Photonics?", None),
        ("What was the revenue from AI?", None),
        ("Who founded Tessary Networks?", None),
    ];
    assert_eq!(cases.map(|it| (it.0, answer(it.0, "2025-06-01")["value"].as_f64())), cases);
}

#[test]
fn each_file_is_fetched_once_and_each_filing_is_a_source_of_one_origin() {
    let (scratch, server) = (Scratch::new(), FACTS.serve(shelf()));
    let question = "How has Tessary Networks' revenue changed since fiscal 2022?";
    let result = scratch.search(question, &[(FACTS.name, &server)], FACTS.settings).exits(0).json();
    assert_eq!(server.requests().len(), 2);
    let sources = list(&result["sources"]);
    assert_eq!(sources.len(), 4, "{}", text(&result["report"]));
    assert!(sources.iter().all(|it| it["origin"] == sources[0]["origin"]));
    assert_has(text(&sources[0]["title"]), "(XBRL data)");
    assert_has(
        text(&result["report"]),
        "from $1,700 million in fiscal 2022 to $2,200 million in fiscal 2024",
    );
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
