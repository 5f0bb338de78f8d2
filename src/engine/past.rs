//! Folds a run again: under other settings, or only so far.

use super::load;
use crate::error::Result;
use crate::ledger::Ledger;
use crate::record::{EventId, Written};
use crate::state::State;
use crate::stop::Replay;
use std::ops::ControlFlow;

/// Folds a run under `replay`'s eyes.
pub fn replay(ledger: &Ledger, run: &str, replay: &mut Replay) -> Result<State> {
    load(ledger, run, |state, entry| {
        replay.see(state, entry.id, &entry.event).map(ControlFlow::Continue)
    })
}

/// The run as it stood just before an event.
pub fn load_until(ledger: &Ledger, run: &str, event: EventId) -> Result<State> {
    load(ledger, run, |_, entry| {
        Ok(if entry.id >= event { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })
}

/// The latest report, with the run as it stood then, whatever has been asked of it since.
pub fn last_report(ledger: &Ledger, run: &str) -> Result<Option<(State, Written)>> {
    let Some(at) = ledger.last_of_kind(run, "report")? else { return Ok(None) };
    let state = load_until(ledger, run, EventId(at.id.0 + 1))?;
    Ok(state.report.clone().map(|written| (state, written)))
}
