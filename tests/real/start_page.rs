//! The start form in real Chromium. `start_page.py` has the steps.

use crate::common::app::App;
use crate::common::*;
use crate::python;

#[test]
#[ignore = "needs Chromium"]
fn chromium_drops_files_mends_a_mistake_and_starts_one_run() {
    let scratch = Scratch::new();
    let app = App::serve(&scratch);
    let mut script = python();
    script.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/real/start_page.py"));
    script.args([&app.link, DEMO, HARBOUR]).current_dir(scratch.path(""));
    Ran::from(script.output().unwrap()).exits(0);
    assert_eq!(scratch.column::<String>("SELECT question FROM runs").len(), 2);
    scratch.inquest(&["verify"]).exits(0);
}
