//! The stop review in real Chromium. `stop_page.py` has the steps.

use crate::common::app::App;
use crate::common::*;
use crate::python;

#[test]
#[ignore = "needs Chromium"]
fn chromium_tries_settings_and_searches_on_once() {
    let scratch = Scratch::new();
    let run =
        ["run", DEMO, "--corpus", HARBOUR, "--mind=lexical", "--set=budget.rounds=1", "--json"];
    let result = scratch.inquest(&run).json();
    let app = App::serve(&scratch);
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/real/stop_page.py");
    Ran::from(python().args([script, &app.link, text(&result["run"])]).output().unwrap()).exits(0);
    let reviews: Vec<bool> =
        scratch.column("SELECT body ->> 'accepted' FROM events WHERE kind = 'review'");
    assert_eq!(reviews, [false]);
}
