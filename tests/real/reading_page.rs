//! Reading an answer in real Chromium. `reading_page.py` has the steps.

use crate::common::app::App;
use crate::common::*;
use crate::python;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[test]
#[ignore = "needs Chromium"]
fn chromium_opens_a_cell_in_its_table_and_asks_one_follow_up_on_a_double_click() {
    let scratch = Scratch::new();
    let corpus = format!("--corpus={ROOT}/fixtures/documents/ferry-10-k.html");
    let asked = ["run", "What was the revenue in 2031?", "--mind=lexical"];
    let result = scratch.inquest(&[&asked[..], &["--json", &corpus]].concat()).exits(0).json();
    let (app, script) = (App::serve(&scratch), format!("{ROOT}/tests/real/reading_page.py"));
    Ran::from(python().args([&script, &app.link, text(&result["run"])]).output().unwrap()).exits(0);
    assert_eq!(scratch.column::<String>("SELECT question FROM runs").len(), 2);
}
