//! Verifies and locks a stored run, and appends requests to it.

use super::open::{needs_planning, offline_resources};
use crate::context::journal::Journal;
use crate::context::resources::HUMAN;
use crate::run::Run;
use crate::steps::screeners;
use crate::trust;
use inquest_common::error::{Error, Result};
use inquest_common::progress::Progress;
use inquest_core::Workflow;
use inquest_core::record::*;
use inquest_core::state::{Phase, State};
use inquest_ledger::{Ledger, RunLock};
use inquest_search::services::OPENSEARCH;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(2);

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
    let path = ledger.path().to_owned();
    let Some((journal, lock)) = lock_stored(ledger, id, &Vec::from_iter(events))? else {
        return await_overrulings(&path, id).map(|()| None);
    };
    let resources = offline_resources(&journal.state, progress.clone());
    // A question is planned against an index's filings, so it waits for the run to be resumed.
    let State { setup, requests, .. } = &journal.state;
    let waits = setup.providers.iter().any(|it| it.name == OPENSEARCH)
        && requests.iter().all(needs_planning);
    let mut run = Run::new(journal, resources, lock, progress)?;
    if !waits {
        run.commit_requests()?;
    }
    Ok(Some(run))
}

/// A driver that waits for a person takes an overruling up at once, so whoever asked for it
/// waits a moment, and then sees it.
fn await_overrulings(ledger: &Path, id: &str) -> Result<()> {
    let ledger = Ledger::open(ledger)?;
    let Some(Entry { event: Event::Start(start), .. }) = ledger.last_of_kind(id, "run")? else {
        return Ok(());
    };
    if start.setup.judge != HUMAN {
        return Ok(());
    }
    let (mut journal, began) = (Journal::open(ledger, id)?, Instant::now());
    let corrects =
        |it: &RequestEvent| matches!(it.request, Request::Overrule(_) | Request::Exclude { .. });
    while journal.state.requests.iter().any(corrects) && began.elapsed() < PATIENCE {
        std::thread::sleep(PATIENCE / 100);
        journal.catch_up()?;
    }
    Ok(())
}

/// Whether a review that nobody drives has had the answers that its stop was waiting for.
pub fn can_conclude(state: &State) -> bool {
    let is_settled = || state.unanswered().is_empty() && state.unsettled().is_empty();
    let may_decide = || !state.is_screened_by_people() || state.halt.is_some() || is_settled();
    // A crash may have come between its stop and its report.
    state.workflow() == Workflow::Review
        && (state.phase == Phase::Decide && may_decide() || state.phase == Phase::Assemble)
}

/// Such a review, to be driven to its new report, or to a pause if it no longer stops. It opens
/// no file. `None` if it is not such a one, which only gets the findings of its newly included records.
pub fn conclusion(ledger: Ledger, id: &str, progress: Arc<dyn Progress>) -> Result<Option<Run>> {
    let Some((mut journal, lock)) = lock_stored(ledger, id, &[])? else { return Ok(None) };
    if !can_conclude(&journal.state) {
        if !screeners::unquoted(&journal.state).is_empty() {
            let resources = offline_resources(&journal.state, progress.clone());
            let Run { cx, .. } = &mut Run::new(journal, resources, lock, progress)?;
            screeners::quote_included(cx)?;
            cx.journal.commit()?;
            cx.journal.ledger.checkpoint()?;
        }
        return Ok(None);
    }
    if journal.state.paused {
        let (policy, setup) = (journal.state.policy.to_value(), journal.state.setup.clone());
        let (version, changes, corpus) = (env!("CARGO_PKG_VERSION").into(), Vec::new(), Vec::new());
        journal.record(Event::Resume(Resumption { version, policy, setup, changes, corpus }))?;
    }
    let resources = offline_resources(&journal.state, progress.clone());
    let mut run = Run::new(journal, resources, lock, progress)?;
    run.only_concludes = true;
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
        format!("Wait for it, or end it with `inquest stop {id:.8} --reason …`."),
    )
}
