//! Companies by name, and the filings that are read for them. Every filing here is invented,
//! including those under a real company's name.

use crate::common::*;
use crate::harness::*;
use serde_json::Value;

fn filing(company: &str, ticker: &str, year: u16, vessels: u16) -> String {
    format!(
        "<p>UNITED STATES SECURITIES AND EXCHANGE COMMISSION<p>Washington, D.C.<p>FORM 10-K
        <p>For the fiscal year ended December 31, {year}<p>{company}
        <p>(Exact name of registrant as specified in its charter)<p>This filing is invented.
        <p>Our common stock trades under the symbol {ticker}.
        <table><tr><td><td>{year}<td>{}<tr><td>Vessels<td>{vessels}<td>{}
        <tr><td>Routes<td>{}<td>6</table>",
        year - 1,
        vessels - 1,
        vessels + 100
    )
}

fn collection() -> Scratch {
    let scratch = Scratch::new();
    for year in 2027..=2031 {
        let text = filing("Norvik Marine Inc.", "NRVK", year, year - 2000);
        scratch.write(&format!("corpus/norvik{year}.html"), text);
    }
    scratch.write("corpus/tarn.html", filing("Tarn Ferries Inc.", "ALL", 2031, 64));
    scratch.write("corpus/lund.html", filing("Lund &amp; Oskell Corp", "HD", 2031, 75));
    scratch.write("corpus/square.html", filing("Square, Inc.", "SQ", 2031, 86));
    scratch
}

/// The files that any search returned, which are those that the ledger stores.
fn returned(question: &str, settings: &[&str]) -> (Vec<String>, Value) {
    let scratch = collection();
    let result = scratch.ask(question, settings).json();
    let sql = "SELECT replace(body ->> '$.meta.key', '.html', '') FROM events WHERE kind = 'source' ORDER BY 1";
    (scratch.column(sql), result)
}

#[test]
fn a_company_is_known_by_name_ticker_initials_and_former_name() {
    for (question, file, vessels) in [
        ("how many vessels does nrvk have?", "norvik2031", 31.0),
        ("How many vessels does L&O have?", "lund", 75.0),
        ("How many vessels does Block (formerly known as Square) have?", "square", 86.0),
        ("How many vessels did HD have in 2031?", "lund", 75.0),
        ("How many vessels did ALL have in 2031?", "tarn", 64.0),
    ] {
        let (files, result) = returned(question, &[]);
        assert!(files.iter().all(|it| it[..4] == file[..4]), "{question}: {files:?}");
        assert!(files.iter().any(|it| it == file), "{question}: {files:?}");
        assert_eq!(result["answer"]["value"].as_f64(), Some(vessels), "{question}");
    }
}

#[test]
fn a_word_that_is_also_a_name_or_a_ticker_brings_in_no_company() {
    let question = "Do all of Norvik's vessels have HD radar and a square block of seats in 2031?";
    assert_eq!(returned(question, &[]).0, ["norvik2031"]);
}

#[test]
fn the_reports_of_the_periods_asked_are_returned_however_they_rank() {
    for (question, years) in [
        ("How many vessels did Norvik have in 2028?", &[2028, 2029][..]),
        ("What was Norvik Marine's quux from FY2028 to FY2030?", &[2028, 2029, 2030, 2031]),
        ("What was Norvik's average quux over the last two years?", &[2029, 2030, 2031]),
    ] {
        let wanted = Vec::from_iter(years.iter().map(|year| format!("norvik{year}")));
        assert_eq!(returned(question, &["search.results=1"]).0, wanted, "{question}");
    }
}

#[test]
fn a_company_with_no_filing_gets_no_other_s_answer() {
    for (question, company) in [
        ("How many vessels does Tesla have?", "Tesla"),
        ("msft vessels 2031", "Microsoft"),
        ("How many vessels does Norvik Marine Bottling Ltd have?", "Norvik Marine Bottling Ltd"),
    ] {
        let (files, result) = returned(question, &[]);
        assert!(result["answer"].is_null(), "{question}");
        assert_eq!(files, [""; 0], "{question}");
        assert_has(text(&result["report"]), &format!("No filing of {company} was found"));
    }
}

#[test]
fn a_policy_adds_aliases_and_other_documents_are_still_found() {
    let scratch = collection();
    scratch.write("corpus/note.txt", "An invented note: Tarn Ferries painted its vessels blue.");
    let known = r#"companies.known=[{ name = "Tarn Ferries", aliases = ["Blueboat"] }]"#;
    let result = scratch.ask("How many vessels does Blueboat have?", &[known]).exits(0).json();
    assert_eq!(result["answer"]["value"].as_f64(), Some(64.0));
    let sql = "SELECT body ->> '$.meta.key' FROM events WHERE kind = 'source' ORDER BY 1";
    assert_eq!(scratch.column::<String>(sql), ["note.txt", "tarn.html"]);
    scratch.assert_sound();
}

#[test]
fn a_cover_with_only_a_logo_takes_its_company_from_the_signatures() {
    let scratch = Scratch::new();
    let signed = "<p>The registrant has duly caused this report to be signed on its behalf by the \
        undersigned, thereunto duly authorized.<p>TARN FERRIES INC. (Registrant)<p>By: /s/ A. Holt";
    scratch.write("corpus/logo.html", filing("", "TRN", 2031, 64) + signed);
    let result =
        scratch.inquest(&run_args("How many vessels does TRN have?", "corpus", &[])).json();
    assert_eq!(result["sources"][0]["title"], "Tarn Ferries, Form 10-K for fiscal 2031");
}
