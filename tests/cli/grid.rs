//! `inquest table`, on invented firms and trials.

use crate::common::app::App;
use crate::common::*;
use crate::mcp::Client;
use serde_json::{Value, json};
use std::io::Read;

const FILING: &str = include_str!("../../fixtures/documents/ferry-10-k.html");
const PEERS: [&str; 10] = [
    "--row",
    "Tarnvik Ferries",
    "--row",
    "Ostmere Lines",
    "--row",
    "Quillon Barges",
    "--ask",
    "revenue",
    "--ask",
    "Who is the auditor?",
];

/// Two invented filings, with revenues of $4,210 thousand and $980 thousand.
pub fn firms() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("corpus/tarnvik.html", FILING);
    let other = FILING.replace("Tarnvik Ferries", "Ostmere Lines").replace("Tarnvik", "Ostmere");
    scratch.write("corpus/ostmere.html", other.replace("ZZTF", "ZZOL").replace("4,210", "980"));
    scratch
}

fn trials() -> Scratch {
    let record = |id, title, text| json!({ "id": id, "title": title, "text": text });
    Scratch::with(&[
        record("a", "Kelp tea for cramp", "Kelp tea eased cramp in rowers. The price was $120."),
        record(
            "b",
            "=HYPERLINK(\"x\") kelp tea and cramp",
            "Kelp tea did not ease cramp. The price was $48.",
        ),
        record("c", "Kelp tea for night cramp", "Kelp tea eased cramp at night in most sleepers."),
        record("d", "Slate roofs", "Slate roofs outlast thatch. The price was $900."),
    ])
}

pub fn table(scratch: &Scratch, args: &[&str], more: &[&str]) -> Ran {
    scratch.inquest(&[&["table", "--corpus", "corpus", "--mind", "lexical"], args, more].concat())
}

pub fn values(result: &Value) -> Vec<Option<f64>> {
    list(&result["grid"]["rows"]).iter().map(|row| row["cells"][0]["value"].as_f64()).collect()
}

pub fn part(scratch: &Scratch, file: &str, name: &str) -> String {
    let mut book = zip::ZipArchive::new(std::fs::File::open(scratch.path(file)).unwrap()).unwrap();
    let mut xml = String::new();
    book.by_name(name).unwrap().read_to_string(&mut xml).unwrap();
    xml
}

#[test]
fn each_named_row_is_read_from_its_own_filing() {
    let scratch = firms();
    let result = table(&scratch, &PEERS, &["--json"]).exits(0).json();
    assert_eq!(result["grid"]["columns"], json!(["revenue", "Who is the auditor?"]));
    assert_eq!(values(&result), [Some(4_210_000.0), Some(980_000.0), None]);
    let first = &result["grid"]["rows"][0];
    assert_eq!((&first["name"], &first["source"]), (&json!("Tarnvik Ferries"), &Value::Null));
    assert_eq!((&first["cells"][1], &first["status"][1]), (&Value::Null, &json!("not found")));
    assert_eq!(result["answer"]["kind"], "summary");
    assert_eq!((&result["stop"]["round"], &result["usage"]["queries"]), (&json!(1), &json!(6)));
    assert_has(text(&result["report"]), "[2] | not found |");
    assert_has(&scratch.inquest(&["why"]).exits(0).out, "Who is Ostmere Lines's auditor?");
    scratch.assert_sound();

    let run = text(&result["run"]);
    let page = App::serve(&scratch).settled(&format!("/runs/{run}"));
    assert_has(&page, "Ostmere Lines");
    let follow_up = scratch.inquest(&["ask", "What was Ostmere Lines's revenue?", "--json"]);
    assert_eq!(follow_up.exits(0).json()["grid"], Value::Null);
    table(&scratch, &["--row", "Quillon Barges", "--ask", "revenue"], &[]).exits(1);
    let by_ticker = table(&scratch, &["--row", "ZZOL", "--ask", "revenue"], &["--json"]).exits(0);
    assert_eq!(by_ticker.json()["subquestions"][0]["text"], "What is Ostmere Lines's revenue?");
}

#[test]
fn a_column_is_worded_as_a_question_about_its_row() {
    let pairs = [
        ("net margin", "What is Norvik's net margin?"),
        ("employees", "How many employees does Norvik have?"),
        ("comparator", "What did Norvik's control group receive?"),
        ("CEO", "Who is Norvik's CEO?"),
        ("competitors", "What are Norvik's competitors?"),
        ("does it pay a dividend", "Does Norvik pay a dividend?"),
        ("Where are its ships built?", "Where are Norvik's ships built?"),
        ("Who supplies {row}?", "Who supplies Norvik?"),
    ];
    let columns = Vec::from_iter(pairs.iter().flat_map(|it| ["--ask", it.0]));
    let result = table(&trials(), &columns, &["--row", "norvik", "--json"]).exits(1).json();
    let asked = Vec::from_iter(list(&result["subquestions"]).iter().map(|it| text(&it["text"])));
    assert_eq!(asked, pairs.map(|it| it.1));
}

#[test]
fn a_row_that_is_a_source_is_read_from_it_alone() {
    let scratch = trials();
    let all = table(&scratch, &["--ask", "price"], &["--json"]).exits(0).json();
    assert_eq!(values(&all), [Some(120.0), Some(48.0), None, Some(900.0)]);
    scratch.assert_sound();

    let topic = ["kelp tea for cramp", "--ask", "price", "--json"];
    let some = table(&scratch, &topic, &[]).exits(0).json();
    let rows = list(&some["grid"]["rows"]);
    assert_eq!(rows.len(), 3);
    assert!(!values(&some).contains(&Some(900.0)));
    let row = rows.iter().find(|row| row["cells"][0]["value"] == 48.0).unwrap();
    let claim = list(&some["claims"]).iter().find(|it| it["id"] == row["cells"][0]["claims"][0]);
    assert_eq!(claim.unwrap()["source"], row["source"]);

    scratch.inquest(&["steer", "--exclude", text(&row["source"]), "--reason", "a pilot"]).exits(0);
    let left = scratch.inquest(&["resume", "--json"]).exits(0).json();
    assert_eq!(values(&left).len(), 2);
    assert!(!values(&left).contains(&Some(48.0)));
    scratch.assert_sound();
}

#[test]
fn rows_are_sought_past_the_first_page_and_the_budget_grows() {
    let record = |n| {
        let text = format!("Kelp tea eased cramp. The price was ${}.", 100 + n);
        json!({ "id": format!("t{n}"), "title": format!("Kelp tea for cramp at site {n}"), "text": text })
    };
    let scratch = Scratch::with(&Vec::from_iter((0..90).map(record)));
    let result = table(&scratch, &["kelp tea for cramp", "--ask", "price"], &["--json"]);
    let mut found = Vec::from_iter(values(&result.exits(0).json()).into_iter().flatten());
    found.sort_by(f64::total_cmp);
    assert_eq!(found, Vec::from_iter((100..190).map(f64::from)));
}

#[test]
fn a_budget_that_was_set_holds_and_a_resume_fills_the_rest() {
    let scratch = firms();
    let cut = table(&scratch, &PEERS, &["--set", "budget.queries=2", "--json"]).exits(0).json();
    assert_eq!(cut["stop"]["rule"], "budget");
    assert_eq!(cut["grid"]["rows"][1]["status"], json!(["not searched", "not searched"]));
    assert_has(text(&cut["report"]), "| Ostmere Lines | not searched | not searched |");
    let whole = scratch.inquest(&["resume", "--set", "budget.queries=9", "--json"]).exits(0).json();
    assert_eq!(values(&whole), [Some(4_210_000.0), Some(980_000.0), None]);
    scratch.assert_sound();
}

#[test]
fn a_workbook_has_numbers_and_a_sheet_of_quotes() {
    let scratch = firms();
    table(&scratch, &PEERS, &["--row", "=1+1", "-o", "peers.xlsx"]).exits(0);
    let sheet = part(&scratch, "peers.xlsx", "xl/worksheets/sheet1.xml");
    assert_has(&sheet, "<v>4210000</v>");
    assert!(!sheet.contains("<f>"));
    assert_has(&part(&scratch, "peers.xlsx", "xl/styles.xml"), "&quot;$&quot;#,##0");
    assert_has(&part(&scratch, "peers.xlsx", "xl/workbook.xml"), "name=\"Quotes\"");
    let strings = part(&scratch, "peers.xlsx", "xl/sharedStrings.xml");
    for phrase in ["<t>=1+1</t>", "4,210", "tarnvik.html", "Item 8", "not found"] {
        assert_has(&strings, phrase);
    }
    let read = |name: &str| std::fs::read(scratch.path(name)).unwrap();
    for command in ["report", "export"] {
        scratch.inquest(&[command, "-o", "again.xlsx"]).exits(0);
        assert!(read("again.xlsx") == read("peers.xlsx"), "{command}");
    }
    scratch.ask("What was Ostmere Lines's revenue?", &[]).exits(0);
    scratch.inquest(&["export", "-o", "quotes.xlsx"]).exits(0);
    assert!(!part(&scratch, "quotes.xlsx", "xl/workbook.xml").contains("name=\"Grid\""));
}

#[test]
fn a_csv_file_has_numbers_and_no_formula() {
    let scratch = trials();
    table(&scratch, &["--ask", "price"], &["-o", "trials.csv"]).exits(0);
    let written = std::fs::read_to_string(scratch.path("trials.csv")).unwrap();
    let mut reader = csv::Reader::from_reader(written.as_bytes());
    assert_eq!(&reader.headers().unwrap()[3], "price: status");
    let rows = Vec::from_iter(reader.records().map(Result::unwrap));
    assert_eq!((&rows[1][0], &rows[1][1]), ("'=HYPERLINK(\"x\") kelp tea and cramp", "48"));
    assert_eq!((&rows[2][1], &rows[2][3]), ("", "not found"));
    assert_eq!(scratch.inquest(&["export", "--format", "csv"]).exits(0).out, written);
    assert_has(&scratch.inquest(&["export", "--format", "evidence"]).exits(0).out, "query_id");
}

#[test]
fn a_grid_that_cannot_be_made_is_refused_before_anything_is_stored() {
    let scratch = trials();
    let names = Vec::from_iter((0..2001).map(|n| format!("--row=Firm {n}")));
    let many = Vec::from_iter(names.iter().map(String::as_str).chain(["--ask", "revenue"]));
    for (args, phrase) in [
        (&["--row", "A1"][..], "--ask"),
        (&["--ask", "revenue", "--ask", "Revenue?"], "`Revenue?` is given twice"),
        (&["--ask", "revenue", "--row", "Norvik", "--row", " norvik"], "given twice"),
        (&["--ask", "revenue", "--ask", " "], "column 2 is empty"),
        (&["--ask", "revenue", "--row", ""], "row 1 is empty"),
        (&[" ", "--ask", "revenue"], "the topic is empty"),
        (&["--ask", "revenue", "--policy", "review"], "cannot be a review"),
        (&many, "2,001 cells"),
    ] {
        assert_has(&table(&scratch, args, &[]).exits(2).err, phrase);
    }
    let lines =
        (0..1001).map(|n| format!("{}\n", json!({ "id": n, "text": format!("Note {n}.") })));
    scratch.write("corpus/records.jsonl", String::from_iter(lines));
    assert_has(
        &table(&scratch, &["--ask", "size", "--ask", "age"], &[]).exits(2).err,
        "Add a topic",
    );
    assert!(!scratch.path("inquest.db").exists());
}

#[test]
fn an_assistant_starts_a_grid_and_reads_its_cells() {
    let scratch = firms();
    let mut client = Client::start(&scratch, &[]);
    let wish = json!({ "ask": ["revenue"], "rows": ["Ostmere Lines"], "corpus": ["corpus"] });
    let run = client.call("start_table", wish)["run"].clone();
    client.call("follow_investigation", json!({ "run": run, "wait_seconds": 50 }));
    assert_eq!(values(&client.call("read_report", json!({ "run": run }))), [Some(980_000.0)]);
    client.leave();
}

#[test]
fn a_grid_that_is_saved_among_the_files_is_not_evidence() {
    let scratch = trials();
    for file in ["grid.csv", "grid.xlsx"] {
        table(&scratch, &["--ask", "price"], &["-o", file]).exits(0);
    }
    for file in ["grid.csv", "grid.xlsx"] {
        std::fs::rename(scratch.path(file), scratch.path("corpus").join(file)).unwrap();
    }
    let result = table(&scratch, &["--ask", "price"], &["--json"]).exits(0).json();
    assert_eq!(list(&result["grid"]["rows"]).len(), 4);
}
