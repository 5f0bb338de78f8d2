//! Companies' reports from the SEC. Every company and filing here is invented.

use crate::common::catalogues::require;
use crate::common::server::{Answer, Request, Server};
use crate::common::shelf::Shelf;
use crate::common::*;
use crate::contract::{Service, contract, shelf};
use serde_json::{Value, json};

pub const CASE: (&str, &str, &str) = (
    "What was Tessary Networks' revenue in fiscal 2019?",
    "Revenue (in millions) — Year Ended December 31, 2019: $1019; Year Ended December 31, 2018: $1018.",
    "Form 10-K for fiscal 2019",
);
const REPORTS: Service = Service {
    name: "sec-filings",
    key: None,
    settings: &[
        "net.contact=grower@farm.example",
        "sources.sec-filings.tickers_url=/tickers.json",
        "sources.sec-filings.archive_url=/Archives",
    ],
    mock,
};

contract!(REPORTS; results_become_quotable_sources);

const COMPANIES: [(&str, &str); 7] = [
    ("TSRY", "TESSARY NETWORKS INC /DE/"),
    ("OSTR", "Ostrel Stores Corp"),
    ("GLP", "Gulf Lantern Partners LP"),
    ("PAVP", "Pavo Photonics Ltd"),
    ("PAVO", "Pavo, Inc."),
    ("GOOGL", "Alphabet Inc."),
    ("LNG", "Lund & Oskell A S"),
];

/// Each row is `form end filed size document`.
fn lists(rows: &[&str]) -> Value {
    let column = |at: usize| Vec::from_iter(rows.iter().map(|it| it.split(' ').nth(at).unwrap()));
    let sizes = Vec::from_iter(column(3).iter().map(|it| it.parse::<u64>().unwrap()));
    let accessions = Vec::from_iter(column(2).iter().map(|it| format!("0000000001-{it}")));
    json!({
        "form": column(0), "reportDate": column(1), "filingDate": column(2), "size": sizes,
        "primaryDocument": column(4), "accessionNumber": accessions,
    })
}

/// A year's revenue is 1,000 for each place in the ticker file, and the year's last digits.
fn report(cik: usize, name: &str) -> Option<String> {
    let company = ["Tessary Networks, Inc.", "Ostrel Stores Corp"].get(cik - 1)?;
    let year: usize = name.get(1..5)?.parse().ok()?;
    let (form, cover, heading, scale) = match name.starts_with('k') {
        true => ("10-K", "fiscal year ended December 31", "Year Ended December 31,", 1000),
        false => ("10-Q", "quarterly period ended March 31", "Three Months Ended March 31,", 300),
    };
    let (now, before) = (cik * scale + year % 100, year - 1);
    let risks = match form {
        "10-K" => "<p><b>Our cables may be cut by ships' anchors.</b><p>Repairs take weeks, and we lose their revenue.
            <p><b>We depend on one supplier of glass.</b><p>No other makes it to our standard.
            <p><b>Storms may flood our landing stations.</b><p>Our insurance would not cover all of the loss.",
        _ => "<p>There have been no material changes to the risk factors in our annual report.",
    };
    Some(format!(
        "<html><p>UNITED STATES SECURITIES AND EXCHANGE COMMISSION<p>Washington, D.C.<p>FORM {form}
        <p>For the {cover}, {year}<p>{company}
        <p>(Exact name of registrant as specified in its charter)<p>This filing is invented.
        <h2>Item 1A. Risk Factors</h2>{risks}<h2>Item 8. Financial Statements</h2>
        <p><b>Consolidated Statements of Operations</b><p>(In millions)
        <table><tr><td><td colspan=2>{heading}<tr><td><td>{year}<td>{before}
        <tr><td>Revenue<td>${now}<td>${}<tr><td>Net income<td>$256<td>$200</table>",
        now - 1
    ))
}

fn mock(request: &Request, shelf: &Shelf) -> Result<Answer, String> {
    let agent = request.header("user-agent").unwrap();
    require(
        agent.contains('@') && !agent.contains('(') && request.params.is_empty(),
        "undeclared",
    )?;
    let missing = Answer::new(404, "text/xml", "<Error/>");
    let body = match Vec::from_iter(request.path.split('/'))[1..] {
        ["tickers.json"] => Value::from_iter(COMPANIES.iter().enumerate().map(|(at, it)| {
            (at.to_string(), json!({ "cik_str": at + 1, "ticker": it.0, "title": it.1 }))
        })),
        _ if shelf.get("1").is_none() => return Ok(missing),
        ["submissions", "CIK0000000001.json" | "CIK0000000002.json"] => json!({ "filings": {
            "recent": lists(&[
                "10-Q 2025-03-31 2025-05-02 400 q2025.htm",
                "10-K/A 2024-12-31 2025-04-20 20 signatures.htm",
                "8-K 2025-03-01 2025-03-01 10 news.htm",
                "10-K 2024-12-31 2025-02-10 900 k2024.htm",
                "10-Q 2024-03-31 2024-05-02 400 q2024.htm",
                "10-K 2023-12-31 2024-02-10 900 k2023.htm",
                "10-K 2022-12-31 2023-02-10 900 ../../k2022.htm",
            ]),
            "files": [{ "name": "older.json", "filingFrom": "2015-01-05", "filingTo": "2020-06-01" }],
        }}),
        ["submissions", "older.json"] => lists(&[
            "10-K 2019-12-31 2020-02-10 900 k2019.htm",
            "10-K 2015-12-31 2016-02-10 900 lost.htm",
        ]),
        ["Archives", cik, _, name] => {
            let text = report(cik.parse().unwrap(), name);
            return Ok(text.map_or(missing, |it| Answer::new(200, "text/html", it)));
        }
        _ => return Ok(missing),
    };
    Ok(Answer::json(200, &body))
}

fn ask(scratch: &Scratch, server: &Server, words: &[&str], today: &str) -> Ran {
    let mut command = scratch.command(words);
    command.args(["--mind=lexical", "--json", "--today", today]);
    command.args(searching::source_args(&[(REPORTS.name, server)], REPORTS.settings));
    command.output().unwrap().into()
}

/// The last part of each path that was asked for under a folder.
fn fetched(server: &Server, folder: &str) -> String {
    let paths = server.requests().into_iter().map(|it| it.path).filter(|it| it.starts_with(folder));
    Vec::from_iter(paths.map(|it| it.rsplit('/').next().unwrap().to_string())).join(" ")
}

#[test]
fn the_period_and_the_runs_date_choose_the_reports_and_each_is_fetched_once() {
    for (asked, today, value, files) in [
        ("revenue", "2025-06-01", Some(1024e6), "k2024.htm q2025.htm"),
        ("revenue", "2024-03-01", Some(1023e6), "k2023.htm"),
        ("revenue in 2023", "2025-06-01", Some(1023e6), "k2024.htm k2023.htm"),
        ("revenue in Q1 2025", "2025-06-01", Some(325e6), "k2024.htm q2025.htm"),
        ("revenue in 2019", "2025-06-01", Some(1019e6), "k2019.htm"),
        ("revenue in 2021", "2025-06-01", None, ""),
    ] {
        let (scratch, server) = (Scratch::new(), REPORTS.serve(shelf()));
        let question = format!("What was Tessary's {asked}?");
        let result = ask(&scratch, &server, &["run", &question], today).json();
        let got = (result["answer"]["value"].as_f64(), fetched(&server, "/Archives"));
        assert_eq!(got, (value, files.into()), "{question} {}", result["report"]);
        assert_eq!(fetched(&server, "/tickers"), "tickers.json");
        scratch.assert_sound();
    }
}

#[test]
fn only_the_subject_is_looked_up_and_a_doubtful_name_gets_a_message() {
    for (question, companies, message) in [
        ("What is Tessary's GLP-1 revenue?", "1", ""),
        ("What was the LNG revenue of Ostrel Stores?", "2", ""),
        ("How much revenue does Ostrel get from Tessary Networks?", "2", ""),
        ("Compare the revenue of Lund & Oskell and ticker GLP", "7 3", ""),
        ("What are Google's risks?", "6", "lists no annual or quarterly report of Alphabet"),
        ("How large is the LNG market?", "", ""),
        (
            "What was Pavo's revenue?",
            "",
            "“Pavo” may mean Pavo Photonics Ltd (ticker PAVP), or Pavo, Inc.",
        ),
        ("What was the revenue of Pavo Inc?", "5", ""),
        ("What was Tessary University's revenue?", "", "no company called “Tessary University”"),
    ] {
        let (scratch, server) = (Scratch::new(), REPORTS.serve(shelf()));
        let result = ask(&scratch, &server, &["run", question], "2025-06-01").json();
        let lists =
            fetched(&server, "/submissions").replace("CIK000000000", "").replace(".json", "");
        assert_eq!(lists, companies, "{question}");
        assert_has(text(&result["report"]), message);
    }
}

#[test]
fn risks_and_a_grid_need_no_files() {
    let (scratch, server) = (Scratch::new(), REPORTS.serve(shelf()));
    let ran = ask(&scratch, &server, &["run", "What are Tessary's main risks?"], "2025-06-01");
    assert_has(text(&ran.exits(0).json()["answer"]["text"]), "one supplier of glass");
    let grid =
        ["table", "--row=Tessary", "--row=OSTR", "--row=Pavo", "--ask=revenue", "--ask=net margin"];
    let result = ask(&scratch, &server, &grid, "2025-06-01").exits(0).json();
    let cell = |row: usize, at: usize| result["grid"]["rows"][row]["cells"][at]["value"].as_f64();
    assert_eq!([cell(0, 0), cell(0, 1), cell(1, 0)], [Some(1024e6), Some(25.0), Some(2024e6)]);
    assert_eq!([cell(2, 0), cell(2, 1)], [None, None]);
}

#[test]
fn a_report_that_is_missing_is_a_failure() {
    let (scratch, server) = (Scratch::new(), REPORTS.serve(shelf()));
    ask(&scratch, &server, &["run", "What was Tessary's revenue in 2015?"], "2025-06-01").exits(3);
    assert_has(&scratch.failures()[0], "filed 2016-02-10, could not be read");
    assert_eq!(fetched(&server, "/Archives"), "lost.htm");
}

#[test]
fn a_resumed_run_searches_the_ledgers_reports() {
    let (scratch, server) = (Scratch::new(), REPORTS.serve(shelf()));
    let words = ["run", "Who painted Tessary's hangar?", "--set=budget.queries=1"];
    ask(&scratch, &server, &words, "2025-06-01");
    let searches = || scratch.one::<i64>("SELECT count(*) FROM queries WHERE results");
    let (reports, before) = (fetched(&server, "/Archives"), searches());
    scratch.inquest(&["resume", "--set=budget.queries=9"]);
    assert!(searches() > before && before > 0);
    // A new lead may name another company, so the lists may be asked for again.
    assert_eq!((fetched(&server, "/Archives"), scratch.failures().len()), (reports, 0));
}

#[test]
fn with_no_source_named_a_contact_is_the_one_step() {
    let server = REPORTS.serve(shelf());
    let reference = Server::start(|_| Answer::json(200, &json!({ "batchcomplete": true })));
    let run = |question: &str, settings: &[&str]| {
        let own = [
            "route.sources=['wikipedia']".to_string(),
            format!("sources.wikipedia.base_url={}", reference.url),
            format!("sources.sec-filings.base_url={}", server.url),
        ];
        let settings = own.iter().map(String::as_str).chain(settings.iter().copied());
        let scratch = Scratch::new();
        let mut command = scratch.command(&["run", question, "--mind=lexical", "--json"]);
        command.args(settings.map(|it| format!("--set={it}")));
        Ran::from(command.output().unwrap()).json()
    };
    let (company, other) = ("What was Tessary's revenue in 2024?", "Who built Tessary's harbour?");
    assert_has(text(&run(company, &REPORTS.settings[1..])["report"]), "--set net.contact=");
    assert!(!text(&run(other, &REPORTS.settings[1..])["report"]).contains("net.contact"));
    run(other, REPORTS.settings);
    assert!(server.requests().is_empty());
    assert_eq!(run(company, REPORTS.settings)["answer"]["value"], 1024e6);
}
