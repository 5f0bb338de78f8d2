//! The app in real Chromium. `browser.py` has the steps.

use crate::common::app::App;
use crate::common::*;
use crate::python;
use serde_json::json;

#[test]
#[ignore = "needs Chromium"]
fn chromium_goes_from_a_question_to_searching_on_and_screens_by_keyboard() {
    let scratch = Scratch::new();
    let title = "Shore power <script>document.title='run'</script><img src=x onerror=\"document.title='run'\"> (invented)";
    let hostile = json!({ "id": "x", "title": title, "text": "Shore power reduced air pollution at an invented pier." });
    std::fs::write(scratch.path("hostile.jsonl"), hostile.to_string()).unwrap();
    let app = App::serve(&scratch);
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/real/browser.py");
    Ran::from(python().args([script, &app.link, DEMO, HARBOUR]).output().unwrap()).exits(0);
    let reviews: Vec<bool> =
        scratch.column("SELECT json_extract(body, '$.accepted') FROM events WHERE kind = 'review'");
    assert_eq!(reviews, [false, true]);
    let reasons: Vec<String> =
        scratch.column("SELECT relevant || ' ' || reason FROM judgments WHERE judge = 'human'");
    assert_eq!(reasons, ["1 no reason given", "0 another port"]);
    scratch.inquest(&["verify"]).exits(0);
}

#[test]
#[ignore = "needs Chromium"]
fn chromium_screens_a_review_in_two_tabs_across_a_restart_and_as_a_team() {
    let scratch = Scratch::new();
    let (serve, root) = (scratch.command(&[]), env!("CARGO_MANIFEST_DIR"));
    let mut script = python();
    script.arg(format!("{root}/tests/real/browser_screening.py")).arg(serve.get_program());
    script.arg(format!("{root}/fixtures/orchards/export.ris")).current_dir(scratch.path(""));
    script.envs(serve.get_envs().filter_map(|(name, value)| Some((name, value?))));
    Ran::from(script.output().unwrap()).exits(0);
    let answers: Vec<String> = scratch.column(
        "SELECT trim(coalesce(body ->> 'screener', '') || ' ' || coalesce(body ->> 'verdict', 'undo')
                || ' ' || coalesce(body ->> 'reason', ''))
         FROM events WHERE kind = 'vote' ORDER BY body ->> 'at'",
    );
    let alone = "include, exclude not an orchard, undo, maybe not an orchard, \
        exclude wrong intervention, include, exclude too small, include large enough, \
        exclude no control";
    let team = "Ana exclude a secret, Ana include, Ben include, Ben exclude, Ben include, \
        Ben include typed first, Ana exclude wrong population";
    assert_eq!(answers.join(", "), format!("{alone}, {team}"));
    scratch.inquest(&["verify"]).exits(0);
}
