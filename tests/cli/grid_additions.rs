//! Adding rows and columns to a grid, and sorting its page. All is invented.

use crate::cells::{check, prices};
use crate::common::app::App;
use crate::common::*;
use crate::grid::{firms, table, values};
use serde_json::{Value, json};

const FIRST: [&str; 4] = ["--row", "Tarnvik Ferries", "--ask", "revenue"];
const AUDITOR: &str = "Who is the auditor?";

fn cells(result: &Value) -> Vec<Vec<Value>> {
    let texts = |row: &Value| list(&row["cells"]).iter().map(|it| it["text"].clone()).collect();
    list(&result["grid"]["rows"]).iter().map(texts).collect()
}

/// The events that worked a cell out.
fn work_on(scratch: &Scratch, cell: &str) -> Vec<String> {
    scratch.column(&format!(
        "SELECT kind FROM events WHERE json_extract(body, '$.subquestion') = '{cell}' ORDER BY seq"
    ))
}

#[test]
fn only_the_added_cells_are_worked_out_and_they_equal_those_of_a_whole_grid() {
    let scratch = firms();
    table(&scratch, &FIRST, &[]).exits(0);
    check(&scratch, &["q2", "--confirm"]).exits(0);
    let before = work_on(&scratch, "q2");
    assert!(before.contains(&"answer".into()), "{before:?}");
    let more = ["--row", "Ostmere Lines", "--ask", AUDITOR];
    let told = scratch.inquest(&[&["steer"], &more[..]].concat()).exits(0).out;
    assert_has(&told, "Adding the row “Ostmere Lines”.");
    assert_eq!(scratch.inquest(&["cells"]).out.matches("not searched").count(), 3);
    let grown = scratch.inquest(&["resume", "--json"]).exits(0).json();
    assert_eq!(values(&grown), [Some(4_210_000.0), Some(980_000.0)]);
    assert_eq!(grown["grid"]["rows"][0]["status"][0], "confirmed");
    assert_eq!(work_on(&scratch, "q2"), before);
    assert_has(&scratch.inquest(&["log"]).out, "added      the row “Ostmere Lines”, the column");
    assert_eq!(cells(&scratch.inquest(&["update", "--json"]).exits(0).json()), cells(&grown));
    let whole = table(&scratch, &[&FIRST[..], &more].concat(), &["--json"]).exits(0).json();
    assert_eq!((cells(&whole), &whole["question"]), (cells(&grown), &grown["question"]));
    scratch.inquest(&["replay", text(&grown["run"])]).exits(0);
    scratch.assert_sound();
}

#[test]
fn the_usual_limits_grow_with_a_grid_and_a_chosen_one_holds() {
    let scratch = firms();
    table(&scratch, &FIRST, &["--set", "budget.rounds=1"]).exits(0);
    let rows = Vec::from_iter((0..90).map(|n| format!("--row=Firm {n}")));
    let args = ["steer"].into_iter().chain(rows.iter().map(String::as_str));
    scratch.inquest(&Vec::from_iter(args)).exits(0);
    scratch.inquest(&["resume"]).exits(0);
    assert!(!scratch.inquest(&["cells"]).out.contains("not searched"));

    table(&scratch, &FIRST, &["--set", "budget.queries=1"]).exits(0);
    scratch.inquest(&["steer", "--row", "Ostmere Lines"]).exits(0);
    let held = scratch.inquest(&["resume", "--json"]).exits(0).json();
    assert_eq!(held["grid"]["rows"][1]["status"], json!(["not searched"]));
}

#[test]
fn a_bad_addition_records_nothing() {
    let (scratch, _) = prices(&[]);
    let long = "x ".repeat(300);
    let many = Vec::from_iter((0..100).map(|n| format!("--ask=size {n}")));
    for (args, phrase) in [
        (&["--ask", "Price?"][..], "already has the column “price”"),
        (&["--ask", "size", "--ask", "SIZE"], "already has the column “size”"),
        (&["--ask", " ? "], "has no words"),
        (&["--ask", &long], "longer than 500"),
        (&["--row", "Norvik"], "rows are its sources"),
        (&Vec::from_iter(many.iter().map(String::as_str)), "at most 100 columns"),
    ] {
        assert_has(&scratch.inquest(&[&["steer"], args].concat()).exits(2).err, phrase);
    }
    scratch.ask("What was the price of kelp tea?", &[]);
    assert_has(&scratch.inquest(&["steer", "--ask", "size"]).exits(2).err, "is not a table");
    assert_eq!(scratch.count("events WHERE kind = 'request'"), 0);
}

#[test]
fn the_app_adds_each_once_and_refuses_beside_the_field() {
    let scratch = firms();
    let run = table(&scratch, &FIRST, &["--json"]).exits(0).json()["run"].clone();
    let (app, home) = (App::serve(&scratch), format!("/runs/{}/", text(&run)));
    let add = |what, typed| app.post(&format!("{home}table"), &[("add", what), (what, typed)]);
    let next = add("row", "Ostmere Lines").leads_to();
    let again = add("row", "ostmere lines");
    add("column", AUDITOR).leads_to();
    let form = again.body.split("id=\"add-row\"").nth(1).unwrap().split("</form>").next().unwrap();
    assert_has(form, "value=\"ostmere lines\"");
    assert_has(form, "already has the row “Ostmere Lines”");
    let page = app.settled(&next);
    assert_has(&page, "4 of 4 cells unchecked");
    assert!(!page.contains("not searched") && !page.contains("waiting"), "{page}");
    assert_has(&app.get(&home).body, "Download for Excel");
    assert_eq!(scratch.count("events WHERE kind = 'request'"), 2);
    scratch.assert_sound();
}

#[test]
fn the_page_sorts_amounts_by_value_with_empty_cells_last() {
    let (scratch, run) = prices(&[]);
    let app = App::serve(&scratch);
    let order = |query: &str| {
        let page = app.get(&format!("/runs/{run}/table?{query}")).body;
        let mut cells = ["q2", "q3", "q4", "q5"];
        cells.sort_by_key(|id| page.find(&format!("id=\"{id}\"")).unwrap());
        cells.join(" ")
    };
    assert_eq!(order("sort=1"), "q3 q2 q5 q4");
    assert_eq!(order("sort=1&order=descending"), "q5 q2 q3 q4");
    assert_eq!(order("sort=0&order=descending"), "q5 q4 q3 q2");
    assert_eq!(order("sort=9"), "q2 q3 q4 q5");
    check(&scratch, &["q3", "--correct", "$1.1 million"]).exits(0);
    check(&scratch, &["q2", "--correct", "free"]).exits(0);
    assert_eq!(order("sort=1"), "q5 q3 q2 q4");
    for (values, sorted) in [
        (["1 year", "8 weeks", "10 days", "3 months"], "q4 q3 q5 q2"),
        (["$5", "¥300", "$900", "¥2"], "q5 q3 q2 q4"),
        (["118 women", "90", "40 men", "200 adults"], "q4 q3 q2 q5"),
    ] {
        for (cell, value) in ["q2", "q3", "q4", "q5"].into_iter().zip(values) {
            check(&scratch, &[cell, "--correct", value]).exits(0);
        }
        assert_eq!(order("sort=1"), sorted, "{values:?}");
    }
}
