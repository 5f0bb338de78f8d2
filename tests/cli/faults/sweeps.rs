//! A fault at each commit in turn. `tests/real/faults.rs` has one at each write.

use super::*;
use crate::common::faults::{EIO, ENOSPC, Fault, Grain, Sweep};
use crate::common::model::Model;

#[test]
fn a_run_is_killed_at_each_commit() {
    assert!(Sweep::new(&small(), SMALL_RUN).each(Fault::Kill, Grain::Commit) > 20);
}

#[test]
fn a_resume_is_killed_at_each_commit() {
    assert!(Sweep::new(&small(), SMALL_RUN).after_a_kill().each(Fault::Kill, Grain::Commit) > 10);
}

#[test]
fn each_commit_fails_once() {
    assert!(Sweep::new(&small(), SMALL_RUN).briefly().each(Fault::Once(EIO), Grain::Commit) > 20);
}

#[test]
fn the_disk_fills_at_each_commit() {
    assert!(
        Sweep::new(&small(), SMALL_RUN).briefly().each(Fault::Lasting(ENOSPC), Grain::Commit) > 20
    );
}

#[test]
fn a_run_with_a_model_is_killed_at_each_commit_and_pays_for_no_recorded_answer_again() {
    let (scratch, model) = (small(), Model::honest());
    let run =
        [SMALL_RUN, &model.args(), &["--set=llm.parallel=1", "--set=budget.rounds=1"]].concat();
    let sweep = Sweep::new(&scratch, &run).briefly();
    let unbroken = model.prompts().len();
    let (mut asked, mut resumed) = (unbroken, 0);
    for has_ended in sweep.positions(Fault::Kill, Grain::Commit) {
        let calls = model.prompts().len() - asked;
        if has_ended {
            // The kill may take the one answer that was being recorded. It counts as spent.
            assert!((unbroken..=unbroken + 1).contains(&calls), "{calls} calls for {unbroken}");
            assert!(scratch.count("events WHERE kind = 'reservation'") >= calls as i64);
            resumed += 1;
        }
        asked += calls;
    }
    assert!(resumed > 2 * unbroken && unbroken > 3);
}

#[test]
fn the_disk_fills_at_each_commit_of_a_calculation() {
    let question = "How much more revenue did Tarnvik Ferries have than Ostmere Lines?";
    let (scratch, run) = (crate::grid::firms(), run_args(question, "corpus", &[]));
    let sweep = Sweep::new(&scratch, &run).briefly();
    assert_eq!(sweep.answer()["value"], 3_230_000.0);
    assert!(sweep.each(Fault::Lasting(ENOSPC), Grain::Commit) > 20);
}

#[test]
fn a_grid_is_killed_at_each_commit() {
    let scratch =
        Scratch::with(&[record("a", "The price was $120."), record("b", "The price was $48.")]);
    let grid = ["table", "--ask=price", "--corpus=corpus", "--mind=lexical", "--json"];
    let sweep = Sweep::new(&scratch, &grid).briefly();
    assert_has(text(&sweep.answer()["text"]), "$48");
    assert!(sweep.each(Fault::Kill, Grain::Commit) > 20);
}
