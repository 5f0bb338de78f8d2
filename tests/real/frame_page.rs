//! The app's frame in real Chromium. `frame_page.py` has the steps.

use crate::common::*;
use crate::python;

#[test]
#[ignore = "needs Chromium"]
fn chromium_follows_a_run_across_a_restart_then_downloads_and_deletes() {
    let scratch = Scratch::new();
    let (inquest, mut script) = (scratch.command(&[]), python());
    script.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/real/frame_page.py"));
    script.arg(inquest.get_program()).args([DEMO, HARBOUR]).current_dir(scratch.path(""));
    script.envs(inquest.get_envs().filter_map(|(name, value)| Some((name, value?))));
    Ran::from(script.output().unwrap()).exits(0);
    assert_eq!(scratch.column::<String>("SELECT question FROM runs"), [DEMO]);
}
