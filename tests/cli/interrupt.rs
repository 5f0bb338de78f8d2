//! What happens to a live process: Ctrl-C, a request to stop, a rival.

use crate::common::*;
use crate::corpora::*;
use crate::harness::*;
use crate::stopping::assert_stopped_only_by;
use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStderr, Command};

/// A run held in mid-flight without a clock. It traces far more than a pipe holds, so it
/// cannot finish until the trace is read.
struct Live {
    child: Child,
    trace: Lines<BufReader<ChildStderr>>,
}

impl Live {
    /// A long run that has finished its first round.
    fn start(scratch: &Scratch) -> Self {
        let mut child = scratch.command(&long_args()).arg("-vvv").spawn().unwrap();
        let mut trace = BufReader::new(child.stderr.take().unwrap()).lines();
        assert!(trace.any(|line| line.unwrap().starts_with("Round 1")), "the run did not start");
        Self { child, trace }
    }

    fn press_ctrl_c(&self) {
        let status =
            Command::new("sh").arg("-c").arg(format!("kill -INT {}", self.child.id())).status();
        assert!(status.unwrap().success());
    }

    fn finish(self) -> Ran {
        let Self { child, trace } = self;
        // Both pipes are read at once, since either can fill.
        let lines = trace.map(|line| line.unwrap() + "\n");
        let err = std::thread::spawn(|| lines.filter(|line| !line.contains("TRACE")).collect());
        let ran = Ran::from(child.wait_with_output().unwrap());
        Ran { err: err.join().unwrap(), ..ran }
    }
}

fn many_trials() -> Scratch {
    Scratch::with(&trials(200))
}

fn long_args() -> Vec<&'static str> {
    run_args(MULCH, "corpus", &["budget.rounds=14"])
}

/// The findings of the same run, left alone, in another ledger.
fn unbroken(scratch: &Scratch) -> serde_json::Value {
    let args = [long_args(), vec!["--ledger", "unbroken.db"]].concat();
    findings(&scratch.inquest(&args).exits(0).json())
}

#[test]
fn ctrl_c_pauses_and_prints_a_command_that_resumes() {
    let scratch = many_trials();
    let live = Live::start(&scratch);
    live.press_ctrl_c();
    let paused = live.finish().exits(3);
    assert_eq!(paused.out, "");
    assert_eq!(scratch.inquest(&["runs", "--json"]).json()[0]["status"], "paused");

    let (_, printed) = paused.err.rsplit_once("inquest resume").expect("a resume command");
    let args: Vec<_> = ["resume", "--json"].into_iter().chain(printed.split_whitespace()).collect();
    assert_eq!(findings(&scratch.inquest(&args).exits(0).json()), unbroken(&scratch));
}

#[test]
fn human_ends_a_paused_run() {
    let scratch = many_trials();
    let live = Live::start(&scratch);
    live.press_ctrl_c();
    live.finish().exits(3);
    scratch.inquest(&["stop", "--reason", "seen enough"]).exits(0);
    assert_stopped_only_by(&scratch, "human");
}

#[test]
fn human_ends_a_live_run() {
    let scratch = many_trials();
    let live = Live::start(&scratch);
    scratch.inquest(&["stop", "--reason", "seen enough"]).exits(0);
    assert_eq!(scratch.count("reports"), 0, "only the driving process writes the report");
    assert_has(text(&live.finish().exits(0).json()["report"]), "seen enough");
    assert_stopped_only_by(&scratch, "human");
}

#[test]
fn a_run_goes_on_when_the_reader_of_its_trace_leaves() {
    let scratch = many_trials();
    let Live { child, trace } = Live::start(&scratch);
    drop(trace);
    let result = Ran::from(child.wait_with_output().unwrap()).exits(0).json();
    assert_eq!(findings(&result), unbroken(&scratch));
}

#[test]
fn a_second_process_may_read_a_live_run_but_not_drive_it() {
    let scratch = many_trials();
    let live = Live::start(&scratch);
    assert_has(&scratch.inquest(&["resume"]).exits(2).err, "another process");
    scratch.inquest(&["verify"]).exits(0);
    assert_eq!(findings(&live.finish().exits(0).json()), unbroken(&scratch));
}
