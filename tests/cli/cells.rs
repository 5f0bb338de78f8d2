//! Confirming and correcting a grid's cells, from the terminal and in the app. All is invented.

use crate::common::app::App;
use crate::common::*;
use crate::grid::part;
use serde_json::{Value, json};

/// The cells are q2 ($120), q3 ($48), q4 (empty) and q5 ($900).
pub fn prices(more: &[&str]) -> (Scratch, String) {
    let record = |id, title, text| json!({ "id": id, "title": title, "text": text });
    let scratch = Scratch::with(&[
        record("a", "Kelp tea", "Kelp tea eased cramp in rowers. The price was $120."),
        record("b", "Moss tea", "Moss tea did not ease cramp. The price was $48."),
        record("c", "Reed tea", "Reed tea eased cramp at night in most sleepers."),
        record("d", "Slate roofs", "Slate roofs outlast thatch. The price was $900."),
    ]);
    let args = ["table", "--corpus", "corpus", "--mind", "lexical", "--ask", "price", "--json"];
    let result = scratch.inquest(&[&args, more].concat()).exits(0).json();
    (scratch, text(&result["run"]).into())
}

pub fn check(scratch: &Scratch, args: &[&str]) -> Ran {
    scratch.inquest(&[&["cells", "--as", "Ana"], args].concat())
}

fn report(scratch: &Scratch) -> Value {
    scratch.inquest(&["report", "--format", "json"]).exits(0).json()
}

fn first(result: &Value, field: &str) -> Value {
    list(&result["grid"]["rows"]).iter().map(|row| row[field][0].clone()).collect()
}

#[test]
fn every_view_has_the_persons_value_and_none_lends_it_a_citation() {
    let (scratch, _) = prices(&[]);
    check(&scratch, &["q2", "--confirm"]).exits(0);
    check(&scratch, &["q3", "--correct", "$4.8 million", "--note", "see the erratum"]).exits(0);
    let last = check(&scratch, &["q5", "--clear"]).exits(0).out;
    assert_has(&last, "1 of 4 cells unchecked; 1 confirmed and 2 corrected.");

    let result = report(&scratch);
    let statuses = json!(["confirmed", "corrected", "not found", "corrected"]);
    assert_eq!((first(&result, "status"), &result["grid"]["unchecked"]), (statuses, &json!(1)));
    let (cells, checks) = (first(&result, "cells"), first(&result, "checks"));
    assert_eq!((&cells[1]["value"], &cells[1]["unit"]), (&json!(4_800_000.0), &json!("USD")));
    assert_eq!((&cells[1]["claims"], &cells[3]), (&json!([]), &Value::Null));
    assert_eq!((&checks[1]["machine"]["value"], &checks[1]["by"]), (&json!(48.0), &json!("Ana")));
    assert_eq!(result["answer"]["claims"], cells[0]["claims"]);
    assert!(!text(&result["answer"]["text"]).contains("900"));
    for phrase in ["120 [1] (confirmed) |", "4.8 million (corrected) |", "| no value (corrected) |"]
    {
        assert_has(text(&result["report"]), phrase);
    }
    for file in ["t.html", "t.docx", "t.xlsx", "t.csv"] {
        scratch.inquest(&["report", "-o", file]).exits(0);
    }
    let read = |name| std::fs::read_to_string(scratch.path(name)).unwrap();
    assert_has(&read("t.html"), "<td>$4.8 million (corrected)</td>");
    assert_has(&read("t.csv"), "\"Moss tea\",4800000,\"USD\",\"corrected\",\"\",");
    assert_has(&part(&scratch, "t.docx", "word/document.xml"), "The machine had “$48”");
    let sheet = part(&scratch, "t.xlsx", "xl/worksheets/sheet1.xml");
    assert!(sheet.contains("<v>4800000</v>") && !sheet.contains("<v>900</v>"), "{sheet}");
    assert_has(&part(&scratch, "t.xlsx", "xl/styles.xml"), " (corrected)");
    assert_has(&part(&scratch, "t.xlsx", "xl/sharedStrings.xml"), "see the erratum");
    for args in [&["show", "q3"][..], &["cells", "q3"], &["why"]] {
        assert_has(&scratch.inquest(args).exits(0).out, "Corrected by Ana to “$4.8 million”.");
    }
    assert_has(&scratch.inquest(&["log"]).out, "Moss tea, price: Ana corrected it to “$4.8");
    assert_eq!(scratch.inquest(&["cells", "--unchecked"]).out.lines().count(), 2);

    scratch.inquest(&["verify", "--seal", text(&result["seal"])]).exits(0);
    let resumed = scratch.inquest(&["resume", "--json"]).exits(0).json();
    assert_eq!(resumed["grid"], result["grid"]);
    check(&scratch, &["q3", "--undo"]).exits(0);
    assert_eq!(first(&report(&scratch), "cells")[1], checks[1]["machine"]);
    assert_eq!(scratch.count("events WHERE kind = 'cell_check'"), 4);
    scratch.assert_sound();
}

#[test]
fn a_typed_number_is_a_number_and_all_else_stays_text() {
    let (scratch, _) = prices(&[]);
    for (typed, value) in [
        ("1,200", json!(1200.0)),
        ("-0.5", json!(-0.5)),
        ("12.5%", json!(12.5)),
        ("118 women", json!(118.0)),
        ("007", Value::Null),
        ("3,4", Value::Null),
        ("12 to 14", Value::Null),
        ("=1+1", Value::Null),
    ] {
        check(&scratch, &["q4", "--correct", typed]).exits(0);
        let cell = &first(&report(&scratch), "cells")[2];
        assert_eq!((text(&cell["text"]), &cell["value"]), (typed, &value));
    }
    assert_has(&scratch.inquest(&["report", "--format", "csv"]).out, "\"'=1+1\"");
    scratch.inquest(&["report", "-o", "t.xlsx"]).exits(0);
    assert!(!part(&scratch, "t.xlsx", "xl/worksheets/sheet1.xml").contains("<f>"));
    assert_has(&part(&scratch, "t.xlsx", "xl/sharedStrings.xml"), "<t>=1+1</t>");
}

#[test]
fn a_value_that_a_resume_finds_does_not_replace_a_persons() {
    let (scratch, _) = prices(&["--set", "budget.queries=2"]);
    assert_eq!(first(&report(&scratch), "status")[1], "not searched");
    check(&scratch, &["q3", "--correct", "$50"]).exits(0);
    let whole = scratch.inquest(&["resume", "--set", "budget.queries=9", "--json"]).exits(0).json();
    assert_eq!(first(&whole, "cells")[1]["value"], 50.0);
    assert_eq!(first(&whole, "checks")[1]["machine"]["value"], 48.0);
    scratch.assert_sound();
}

#[test]
fn a_check_that_cannot_be_made_records_nothing() {
    let (scratch, _) = prices(&[]);
    check(&scratch, &["q3", "--correct", "$50"]).exits(0);
    let long = "x".repeat(2001);
    for (args, phrase) in [
        (&["q2", "q1", "--confirm"][..], "no cell `q1`"),
        (&["q2", "q3", "--confirm"], "Ana has corrected q3"),
        (&["q2", "--undo"], "nothing to take back"),
        (&["q2", "--correct", " "], "the value is empty"),
        (&["q2", "--correct", &long], "longer than 2,000"),
        (&["q2", "--confirm", "--clear"], "cannot be used with"),
        (&["--confirm"], "<CELL>"),
    ] {
        assert_has(&check(&scratch, args).exits(2).err, phrase);
    }
    assert_has(&scratch.inquest(&["cells", "q2", "--confirm"]).exits(2).err, "--as");
    assert_eq!(scratch.count("events WHERE kind = 'cell_check'"), 1);
    scratch.ask("What was the price of kelp tea?", &[]);
    assert_has(&scratch.inquest(&["cells"]).exits(2).err, "is not a table");
}

#[test]
fn the_app_refuses_a_stale_form_and_keeps_what_was_typed() {
    let (scratch, run) = prices(&[]);
    let (app, table) = (App::serve(&scratch), format!("/runs/{run}/table"));
    let page = app.get(&format!("{table}?cell=q3")).body;
    assert_has(&page, "4 of 4 cells unchecked");
    assert_has(&page, "<mark>The price was ");
    let seen = page.split("name=\"seen\" value=\"").nth(1).unwrap().split('"').next().unwrap();
    let send = |verdict, value| {
        let fields = [("cell", "q3"), ("seen", seen), ("as", "<Bo>"), ("verdict", verdict)];
        app.post(&table, &[&fields[..], &[("value", value)]].concat())
    };
    assert_has(&send("confirm", "$49").body, "you typed another value");
    assert_has(&send("correct", "<b>$49</b>").leads_to(), "cell=q4");
    for (verdict, value) in [("correct", "$51"), ("clear", "$48"), ("undo", "$48")] {
        let stale = send(verdict, value);
        assert_eq!(stale.status, 409);
        assert_has(&stale.body, "this cell has changed");
        assert_has(&stale.body, &format!("value=\"{value}\""));
    }
    assert_eq!(scratch.count("events WHERE kind = 'cell_check'"), 1);
    for path in ["table?cell=q3", "report", "download?format=html"] {
        let page = app.get(&format!("/runs/{run}/{path}")).body;
        assert_has(&page, "Corrected by &lt;Bo&gt; to “&lt;b&gt;$49&lt;/b&gt;”");
    }
}
