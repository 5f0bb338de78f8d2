//! Folds a stored run: whole, only so far, or under other settings.

use crate::context::journal::load;
use inquest_common::error::Result;
use inquest_core::record::{Decision, EventId, StoredReport};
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

/// The latest report, with the run as it stood then, whatever has been asked of it since.
pub fn last_report(ledger: &Ledger, run: &str) -> Result<Option<(State, StoredReport)>> {
    let Some(at) = ledger.last_of_kind(run, "report")? else { return Ok(None) };
    let state = load_until(ledger, run, EventId(at.id.0 + 1))?;
    Ok(state.report.clone().map(|written| (state, written)))
}
