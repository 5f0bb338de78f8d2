//! The study table of a review. The trials are invented.

use crate::cells::check;
use crate::common::app::App;
use crate::common::*;
use serde_json::{Value, json};

const KELP: &str = "Kelp tea for night cramp in rowers: a randomised trial";

/// A finished review that has included the first two of three records, and its id.
fn review(labels: &str) -> (Scratch, String) {
    let record = |id: &str, title: &str, size: u32| {
        let text =
            format!("We randomised {size} adults to tea or placebo. Cramp was less frequent.");
        json!({ "id": id, "title": title, "text": text, "doi": format!("10.5555/{id}") })
    };
    let scratch = Scratch::with(&[
        record("kelp", KELP, 120),
        record("moss", "Moss tea for cramp in swimmers: a randomised trial", 48),
        record("slate", "Slate roofs and tea breaks", 900),
    ]);
    scratch.write("labels.tsv", labels);
    let asked = crate::harness::run_args("Does tea ease cramp?", "corpus", &[]);
    let more = ["--policy", "review", "--judge", "labels:labels.tsv"];
    let run = text(&scratch.inquest(&[&asked[..], &more].concat()).json()["run"]).to_string();
    (scratch, run)
}

const TWO: &str = "q\tkelp\t1\nq\tmoss\t1\nq\tslate\t0\n";

fn extract(scratch: &Scratch, review: &str, more: &[&str]) -> Ran {
    scratch.inquest(&[&["review", "extract", "--run", review, "--json"], more].concat())
}

fn column(result: &Value, at: usize) -> Value {
    list(&result["grid"]["rows"]).iter().map(|row| row["cells"][at]["value"].clone()).collect()
}

#[test]
fn each_included_paper_is_read_from_the_ledger_and_from_its_full_text_if_it_has_one() {
    let (scratch, review) = review(TWO);
    let full = format!(
        "# {KELP}\n\ndoi:10.5555/kelp\n\nWe randomised 124 adults to tea or placebo. The price was $35.\n"
    );
    scratch.write("papers/kelp.md", full);
    scratch.inquest(&["review", "attach", "papers"]).exits(0);
    for folder in ["corpus", "papers", "cache"] {
        std::fs::remove_dir_all(scratch.path(folder)).unwrap();
    }
    let result = extract(&scratch, &review, &[]).exits(0).json();
    assert_eq!(
        (list(&result["grid"]["columns"]).len(), text(&result["grid"]["review"])),
        (7, &*review)
    );
    assert_eq!(
        (column(&result, 1), text(&result["grid"]["rows"][0]["name"])),
        (json!([124.0, 48.0]), KELP)
    );
    assert_has(text(&result["report"]), "1 read from an attached full text, and 1 from the record");
    let excluded = scratch.inquest(&["export", "--format=ris", "--excluded"]).exits(0);
    assert_has(&excluded.out, "Slate roofs");
    scratch.inquest(&["export", "-o", "flow.svg"]).exits(0);
    assert_has(&scratch.inquest(&["report"]).exits(0).err, "For its review: inquest report");
    let own = extract(&scratch, &review, &["--ask", "price"]).exits(0).json();
    assert_eq!(column(&own, 0), json!([35.0, null]));

    assert_has(&scratch.inquest(&["ask", "Who paid?"]).exits(2).err, "is the table of a review");
    scratch.inquest(&["delete", &review, "--yes"]).exits(0);
    scratch.inquest(&["steer", "--query", "price of tea"]).exits(0);
    assert_eq!(scratch.inquest(&["resume", "--json"]).exits(0).json()["grid"], own["grid"]);
    scratch.assert_sound();
}

#[test]
fn a_new_table_keeps_the_checks_of_earlier_ones() {
    let (scratch, review) = review(TWO);
    extract(&scratch, &review, &["--ask", "participants"]).exits(0);
    check(&scratch, &["q2", "q3", "--correct", "118"]).exits(0);
    check(&scratch, &["q3", "--undo"]).exits(0);
    let again = extract(&scratch, &review, &[]).exits(0).json();
    assert_eq!(
        (column(&again, 1), &again["grid"]["unchecked"]),
        (json!([118.0, 48.0]), &json!(13))
    );
    let updated = scratch.inquest(&["update", "--json"]).exits(0).json();
    assert_eq!(updated["grid"], again["grid"]);
    scratch.assert_sound();
}

#[test]
fn there_is_no_table_without_an_included_paper() {
    let (scratch, review) = review("q\tkelp\t0\nq\tmoss\t0\nq\tslate\t0\n");
    assert_has(&extract(&scratch, &review, &[]).exits(2).err, "has included no paper");
    assert_eq!(scratch.count("runs"), 1);
}

#[test]
fn the_app_starts_the_table_and_lists_it() {
    let (scratch, review) = review(TWO);
    let (app, start) = (App::serve(&scratch), format!("/runs/{review}/table"));
    assert_has(&app.get(&start).body, "has included 2 papers");
    assert_has(&app.post(&start, &[("columns", "size\nSize")]).body, "is given twice");
    let table = app.post(&start, &[("columns", "design\nparticipants")]).leads_to();
    let page = app.settled(&table);
    assert_has(&page, "4 of 4 cells unchecked");
    assert_has(&page, "48 adults");
    assert_has(&app.get(&start).body, &table);
}

#[test]
fn a_column_is_added_to_a_study_table_from_the_terminal_and_in_the_app() {
    let (scratch, review) = review(TWO);
    let first = extract(&scratch, &review, &["--ask", "design"]).exits(0).json();
    check(&scratch, &["q2", "--confirm"]).exits(0);
    scratch.inquest(&["steer", "--ask", "outcome"]).exits(0);
    scratch.inquest(&["resume"]).exits(0);
    let (app, table) = (App::serve(&scratch), format!("/runs/{}/table", text(&first["run"])));
    let next = app.post(&table, &[("add", "column"), ("column", "participants")]).leads_to();
    assert_has(&app.settled(&next), "5 of 6 cells unchecked; 1 confirmed");
    let grown = scratch.inquest(&["report", "--format", "json"]).exits(0).json();
    assert_eq!(column(&grown, 2), json!([120.0, 48.0]));
    assert_has(&app.get(&format!("/runs/{review}/table")).body, "design, outcome, participants");
    scratch.assert_sound();
}

#[test]
fn a_merge_carries_checked_cells_and_names_those_that_have_no_place() {
    let (scratch, review) = review(TWO);
    scratch.inquest(&["export", "--format", "ledger", "-o", "ben.db"]).exits(0);
    extract(&scratch, &review, &["--ask=design", "--ask=participants", "--ledger=ben.db"]).exits(0);
    let ben = |args: &[&str]| {
        scratch.inquest(&[&["cells", "--as=Ben", "--ledger=ben.db"], args].concat()).exits(0);
    };
    let merge = || scratch.inquest(&["review", "merge", "ben.db", "--run", &review]).exits(0).out;
    ben(&["q2", "--confirm"]);
    ben(&["q3", "q5", "--correct", "118"]);
    assert_has(&merge(), "Not merged: 3 checked cells");

    extract(&scratch, &review, &["--ask", "Participants"]).exits(0);
    check(&scratch, &["q3", "--correct", "47"]).exits(0);
    let told = merge();
    for phrase in ["Merged 1 checked cell.", "The later check, by Ana", "those columns (design)"] {
        assert_has(&told, phrase);
    }
    let sizes = || column(&scratch.inquest(&["report", "--format", "json"]).json(), 0);
    assert_eq!(sizes(), json!([118.0, 47.0]));
    assert_has(&merge(), "no answer that this ledger lacks");
    ben(&["q3", "--undo"]);
    merge();
    assert_eq!(sizes(), json!([120.0, 47.0]));
    scratch.assert_sound();
}
