//! Folds a stored run: whole, only so far, or under other settings.

use crate::context::journal::load;
use inquest_common::error::Result;
use inquest_core::Workflow;
use inquest_core::record::{Decision, Entry, Event, EventId, Request};
use inquest_core::state::{Phase, State};
use inquest_core::stop::Replay;
use inquest_ledger::Ledger;
use std::ops::ControlFlow;

/// How a run stands, as `runs`, the app and the assistants' tools name it.
#[derive(Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// Its sources and models are being opened, and it is not in the ledger yet.
    Starting,
    Running,
    Finished,
    Paused,
    /// Nobody drives it: its process ended, or it was asked something after its report.
    Unfinished,
    /// This process could not set it up or drive it.
    Failed,
    /// Its events cannot be read.
    Damaged,
}

impl Status {
    /// Ask `is_driven` before the fold, so that a run that is seen to have ended is seen whole.
    pub fn of(state: &State, is_driven: bool) -> Self {
        match () {
            () if is_driven => Self::Running,
            () if state.paused => Self::Paused,
            () if state.phase == Phase::Done && state.requests.is_empty() => Self::Finished,
            () => Self::Unfinished,
        }
    }
}

/// The run as it stands now.
pub fn latest(ledger: &Ledger, run: &str) -> Result<State> {
    load(ledger, run, |_, _| Ok(ControlFlow::Continue(())))
}

/// Folds a run, passing each event to `replay`.
pub fn replay(ledger: &Ledger, run: &str, replay: &mut Replay) -> Result<State> {
    load(ledger, run, |state, entry| {
        replay.see(state, entry.id, &entry.event).map(ControlFlow::Continue)
    })
}

/// The run as it stood where a replay's settings would have stopped it, with that decision.
pub fn would_stop(ledger: &Ledger, run: &str, replay: Replay) -> Result<Option<(State, Decision)>> {
    let Some(stop) = replay.would_stop else { return Ok(None) };
    Ok(Some((load_until(ledger, run, stop.event)?, stop.decision)))
}

/// The run as it stood just before an event.
fn load_until(ledger: &Ledger, run: &str, event: EventId) -> Result<State> {
    load(ledger, run, |_, entry| {
        Ok(if entry.id >= event { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })
}

/// A run's latest report, with the run as it stood then.
pub struct LastReport {
    pub state: State,
    pub markdown: String,
    pub seal: String,
    /// Why it is not the stored text, if it is not.
    pub revision: Option<&'static str>,
}

/// It stays as it was written, whatever has been asked since, unless that withdraws an answer
/// or checks a cell. A review's always shows its present answers, so even a paused review
/// has one.
pub fn last_report(ledger: &Ledger, run: &str) -> Result<Option<LastReport>> {
    if let Some(Entry { event: Event::Start(start), .. }) = ledger.last_of_kind(run, "run")?
        && State::new(run, start)?.workflow() == Workflow::Review
    {
        return review_report(ledger, run).map(Some);
    }
    let Some(Entry { id, event: Event::Report(written), .. }) =
        ledger.last_of_kind(run, "report")?
    else {
        return Ok(None);
    };
    let load = || load_until(ledger, run, EventId(id.0 + 1));
    let mut corrections = Vec::new();
    ledger.scan(run, id.0, |entry| {
        corrections.extend(is_correction(&entry.event).then_some(entry));
        Ok(())
    })?;
    if let Some(last) = corrections.last() {
        let mut state = load()?;
        let given = state.subquestions().filter_map(|(sub, _)| state.answer(sub.id));
        let given = Vec::from_iter(given.cloned());
        corrections.iter().try_for_each(|entry| state.apply(&entry.event))?;
        if !given.iter().all(|answer| state.upholds(answer)) {
            return Ok(Some(revised(state, last.hash.clone())));
        }
        if corrections.iter().any(|it| matches!(it.event, Event::CellCheck(_))) {
            let (markdown, seal) =
                (inquest_report::markdown(&state, &last.hash), last.hash.clone());
            return Ok(Some(LastReport { state, markdown, seal, revision: None }));
        }
    }
    let markdown = ledger.text(&written.text)?;
    Ok(Some(LastReport { state: load()?, markdown, seal: written.seal, revision: None }))
}

fn review_report(ledger: &Ledger, run: &str) -> Result<LastReport> {
    let (mut stored, mut head) = (None, String::new());
    let state = load(ledger, run, |_, entry| {
        head.clone_from(&entry.hash);
        match &entry.event {
            Event::Report(written) => stored = Some(written.clone()),
            // These change nothing that the report shows.
            Event::Review(_) | Event::Request(_) => {}
            _ => stored = None,
        }
        Ok(ControlFlow::Continue(()))
    })?;
    let (markdown, seal) = match stored {
        Some(written) => (ledger.text(&written.text)?, written.seal),
        None => (inquest_report::markdown(&state, &head), head),
    };
    Ok(LastReport { state, markdown, seal, revision: None })
}

fn is_correction(event: &Event) -> bool {
    match event {
        Event::Applied(it) => matches!(it.request, Request::Exclude { .. } | Request::Drop { .. }),
        event => matches!(event, Event::Overruling(_) | Event::CellCheck(_)),
    }
}

fn revised(mut state: State, seal: String) -> LastReport {
    const WITHDRAWN: &str = "An answer is left out, because a quote behind it was withdrawn after \
        the report was written. Resume the run to read for an answer again.";
    // Each of these may repeat it.
    (state.prose, state.changes, state.tables, state.fact_check) = Default::default();
    state.notices.push(WITHDRAWN.into());
    let markdown = inquest_report::markdown(&state, &seal);
    LastReport { state, markdown, seal, revision: Some(WITHDRAWN) }
}
