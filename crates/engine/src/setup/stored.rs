//! Verifies and locks a stored run, and appends requests to it.

use super::open::offline_resources;
use crate::context::journal::Journal;
use crate::run::Run;
use crate::trust;
use inquest_common::error::{Error, Result};
use inquest_common::progress::Progress;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_ledger::{Ledger, RunLock};
use std::sync::Arc;

/// Appends requests. If no process is driving the run, returns it with them applied.
pub fn submit(
    ledger: Ledger,
    id: &str,
    requests: Vec<Request>,
    by: Requester,
    progress: Arc<dyn Progress>,
) -> Result<Option<Run>> {
    trust::remember(
        &Vec::from_iter(requests.iter().filter_map(trust::page_of).map(trust::fetch)),
        by,
    );
    let events = requests.into_iter().map(|request| Event::Request(RequestEvent { request, by }));
    let Some((journal, lock)) = lock_stored(ledger, id, &Vec::from_iter(events))? else {
        return Ok(None);
    };
    let resources = offline_resources(&journal.state, progress.clone());
    let mut run = Run::new(journal, resources, lock, progress)?;
    run.commit_requests()?;
    Ok(Some(run))
}

/// A stored run with these events added, or `None` while another process drives it.
pub fn lock_stored(
    mut ledger: Ledger,
    id: &str,
    events: &[Event],
) -> Result<Option<(Journal, RunLock)>> {
    append_verified(&mut ledger, id, events)?;
    let Some(lock) = ledger.lock(id)? else { return Ok(None) };
    Ok(Some((Journal::open(ledger, id)?, lock)))
}

/// Appends events to a run, and refuses one that does not verify.
pub fn append_verified(ledger: &mut Ledger, id: &str, events: &[Event]) -> Result<()> {
    if let Some(fault) = ledger.verify(id, None)?.faults.first() {
        return Err(Error::new(
            format!("run {id} is damaged: {fault}"),
            "Restore the ledger from a copy, or start a new run.",
        ));
    }
    if !events.is_empty() {
        ledger.append(id, events, &[""; 0])?;
    }
    Ok(())
}

/// The requests that leave out of another run the sources that were left out of this one.
pub fn exclusions(state: &State) -> impl Iterator<Item = RequestEvent> {
    state.excluded.clone().into_iter().map(|(source, reason)| RequestEvent {
        by: inquest_report::excluder(state, &source),
        request: Request::Exclude { source, reason },
    })
}

pub fn already_driven(id: &str) -> Error {
    Error::new(
        format!("another process is driving run {id}"),
        "Wait for it, or end it with `inquest stop --reason …`.",
    )
}
