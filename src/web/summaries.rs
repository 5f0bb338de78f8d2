//! Each run's status and answer in a few words. They take a fold, so they are made in the
//! background, which also has a large run ready before it is opened.

use super::runs::{History, Runs};
use inquest_common::error::Result;
use inquest_common::text::{count, grouped};
use inquest_core::Workflow;
use inquest_core::record::{Form, SubId};
use inquest_core::state::State;
use inquest_engine::{Status, threads};
use inquest_ledger::Ledger;
use inquest_report::cells::overall_answer;
use inquest_report::{draft_counts, gist};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Duration;

const GIST_CHARS: usize = 140;
/// How long the list waits for summaries before it is shown without them.
const PATIENCE: Duration = Duration::from_millis(200);

pub fn status(state: &State, history: &History, is_running: bool) -> &'static str {
    let by_people = state.is_screened_by_people();
    let is_asked = !matches!(state.workflow(), Workflow::Review | Workflow::Draft);
    match Status::of(state, is_running) {
        Status::Running if by_people => "screening",
        Status::Running => "running",
        Status::Paused => "paused",
        Status::Finished if by_people && history.has_work_left(state) => "screening",
        Status::Finished if is_asked && state.seeks_answers() && answer(state).is_none() => {
            "no answer"
        }
        Status::Finished => "finished",
        _ => "unfinished",
    }
}

/// As the report's heading has it, where a question about change is answered by its series.
fn answer(state: &State) -> Option<String> {
    let trend = state.graph.get(SubId::ROOT).filter(|it| it.topic.form == Form::Trend);
    if let Some(change) = trend.and_then(|it| state.change(it)) {
        return Some(format!("Answer: {}", change.text));
    }
    let answer = overall_answer(state)?;
    let hedge = if answer.is_sure() { "Answer" } else { "Probably" };
    Some(format!("{hedge}: {}", gist(&answer, GIST_CHARS)))
}

fn outcome(state: &State) -> String {
    match state.workflow() {
        Workflow::Review => {
            let kept = grouped(state.included().len());
            let verb = if state.is_first_look() { "picked" } else { "included" };
            format!("A review: {kept} {verb}, of {} read", count(state.read.len(), "record"))
        }
        Workflow::Grid => {
            let cells = state.cells();
            let filled = grouped(cells.iter().filter(|it| it.value().is_some()).count());
            format!("A table: {filled} of {} filled", count(cells.len(), "cell"))
        }
        Workflow::Draft => format!("A check of a draft: {}", draft_counts(state)),
        Workflow::Search | Workflow::Brief => answer(state).unwrap_or_default(),
    }
}

#[derive(Clone)]
pub struct Summary {
    pub status: &'static str,
    pub outcome: String,
    pub is_driven: bool,
    /// How many events it sums up. `None` if they cannot be read.
    length: Option<usize>,
}

impl Summary {
    fn of(ledger: &Ledger, runs: &Runs, run: &str) -> Self {
        let is_driven = ledger.is_driven(run);
        let made = runs.with(ledger, run, |it| {
            let status = status(&it.state, &it.history, is_driven);
            Ok((status, outcome(&it.state), Some(it.history.length)))
        });
        let (status, outcome, length) = made.unwrap_or(("damaged", String::new(), None));
        Self { status, outcome, is_driven, length }
    }

    fn is_current(&self, ledger: &Ledger, run: &str) -> bool {
        let is_whole = |length| {
            let mut is_whole = true;
            let scanned = ledger.scan(run, length, |_| {
                is_whole = false;
                Ok(())
            });
            scanned.is_ok() && is_whole
        };
        self.is_driven == ledger.is_driven(run) && self.length.is_none_or(is_whole)
    }
}

#[derive(Default)]
struct Shared {
    made: HashMap<String, Summary>,
    is_working: bool,
}

#[derive(Default, Clone)]
pub struct Summaries(Arc<Mutex<Shared>>);

impl Summaries {
    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, run: &str) -> Option<Summary> {
        self.shared().made.get(run).cloned()
    }

    pub fn forget(&self, run: &str) {
        self.shared().made.remove(run);
    }

    /// Brings those of `wanted` up to date. False if that is still going on.
    pub fn refresh(&self, ledger: &Ledger, runs: &Runs, mut wanted: Vec<String>) -> Result<bool> {
        wanted.retain(|run| !self.get(run).is_some_and(|it| it.is_current(ledger, run)));
        if wanted.is_empty() {
            return Ok(true);
        }
        let (own, ledger, runs) = (self.clone(), Ledger::open(ledger.path())?, runs.clone());
        let (done, ended) = mpsc::channel();
        let mut shared = self.shared();
        if shared.is_working {
            return Ok(false);
        }
        threads::spawn(move || {
            for run in wanted {
                let summary = Summary::of(&ledger, &runs, &run);
                own.shared().made.insert(run, summary);
            }
            drop(ledger);
            own.shared().is_working = false;
            // The page may have stopped waiting.
            let _ = done.send(());
        })?;
        shared.is_working = true;
        drop(shared);
        Ok(ended.recv_timeout(PATIENCE).is_ok())
    }
}
