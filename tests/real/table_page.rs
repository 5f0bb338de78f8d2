//! A review's study table in real Chromium. `table_page.py` has the steps.

use crate::common::app::App;
use crate::common::*;
use crate::python;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[test]
#[ignore = "needs Chromium"]
fn chromium_extracts_a_study_table_and_checks_its_cells_by_keyboard() {
    let scratch = Scratch::new();
    let corpus = format!("--corpus={ROOT}/fixtures/orchards/export.ris");
    let judge = format!("--judge=labels:{ROOT}/fixtures/orchards/labels.tsv");
    let asked = ["run", "Do flower strips increase fruit set?", "--policy=review"];
    let args = [&asked[..], &["--mind=lexical", "--json", &corpus, &judge]].concat();
    let review = scratch.inquest(&args).exits(0).json();
    let (app, script) = (App::serve(&scratch), format!("{ROOT}/tests/real/table_page.py"));
    Ran::from(python().args([&script, &app.link, text(&review["run"])]).output().unwrap()).exits(0);
    let verdicts: Vec<String> = scratch.column(
        "SELECT json_extract(body, '$.verdict') FROM events WHERE kind = 'cell_check' ORDER BY seq",
    );
    assert_eq!(verdicts, ["confirmed", "corrected", "corrected", "taken_back", "corrected"]);
    scratch.inquest(&["verify"]).exits(0);
}

#[test]
#[ignore = "needs Chromium"]
fn chromium_sorts_a_grid_and_adds_to_it_while_it_fills() {
    let scratch = Scratch::new();
    let filing = include_str!("../../fixtures/documents/ferry-10-k.html");
    let other = filing.replace("Tarnvik Ferries", "Ostmere Lines").replace("Tarnvik", "Ostmere");
    let other = other.replace("ZZTF", "ZZOL").replace("4,210", "980");
    std::fs::create_dir_all(scratch.path("corpus")).unwrap();
    std::fs::write(scratch.path("corpus/tarnvik.html"), filing).unwrap();
    std::fs::write(scratch.path("corpus/ostmere.html"), other).unwrap();
    let rows = ["--row=Quillon Barges", "--row=Tarnvik Ferries", "--ask=revenue"];
    let args = [&["table", "--corpus=corpus", "--mind=lexical", "--json"], &rows[..]].concat();
    let grid = scratch.inquest(&args).exits(0).json();
    let (app, script) = (App::serve(&scratch), format!("{ROOT}/tests/real/grid_page.py"));
    Ran::from(python().args([&script, &app.link, text(&grid["run"])]).output().unwrap()).exits(0);
    let kinds: Vec<String> = scratch
        .column("SELECT kind FROM events WHERE kind IN ('request', 'cell_check') ORDER BY seq");
    assert_eq!(kinds, ["request", "request", "cell_check"]);
    scratch.inquest(&["verify"]).exits(0);
}
