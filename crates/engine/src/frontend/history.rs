//! Folds a stored run: whole, only so far, or under other settings.

use crate::context::journal::load;
use inquest_common::error::Result;
use inquest_core::Workflow;
use inquest_core::record::{Applied, Entry, Event, EventId, Request, StoredReport};
use inquest_core::state::{Phase, State};
use inquest_core::stop::{Ending, Replay, Trial};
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
        replay.see(state, entry.id, &entry.event);
        Ok(ControlFlow::Continue(()))
    })
}

/// What a run would have come to with some of its latest settings replaced. A stop comes with
/// the run as it stood there.
pub fn try_settings(
    ledger: &Ledger,
    latest: &State,
    overrides: &[String],
) -> Result<Ending<State>> {
    let (mut trial, mut last) = (Trial::new(&latest.policy, overrides)?, None);
    let state = load(ledger, &latest.run, |state, entry| {
        trial.see(state, entry.id, &entry.event);
        last = trial.is_over().then_some(entry.id);
        Ok(if last.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    Ok(match trial.ending(&state) {
        Ending::Stop(at, decision) if Some(at) == last => Ending::Stop(state, decision),
        Ending::Stop(at, decision) => Ending::Stop(load_until(ledger, &latest.run, at)?, decision),
        Ending::Departure(departure) => Ending::Departure(departure),
        Ending::PastRecord => Ending::PastRecord,
    })
}

/// The run as it stood just before an event.
fn load_until(ledger: &Ledger, run: &str, event: EventId) -> Result<State> {
    load(ledger, run, |_, entry| {
        Ok(if entry.id >= event { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })
}

/// A run's report, with the state that it shows.
pub struct LastReport {
    pub state: State,
    pub markdown: String,
    pub seal: String,
    /// What its reader must be told, if something in the stored text has been withdrawn.
    pub revision: Option<&'static str>,
}

/// What has happened to a run since its latest report.
struct Since {
    written: StoredReport,
    /// The hash of the latest event that the report shows, if the stored text is out of date.
    seal: Option<String>,
    /// The event with which the run went on, and the corrections since then.
    resumed: Option<(EventId, Vec<Event>)>,
}

impl Since {
    fn read(ledger: &Ledger, run: &str) -> Result<Option<Self>> {
        let Some(Entry { id, event: Event::Report(written), .. }) =
            ledger.last_of_kind(run, "report")?
        else {
            return Ok(None);
        };
        let mut since = Self { written, seal: None, resumed: None };
        ledger.scan(run, id.0, |Entry { id, hash, event, .. }| {
            let is_correction = event.is_correction() || matches!(event, Event::CellCheck(_));
            match (&mut since.resumed, &event) {
                (Some((_, corrections)), _) if is_correction => {
                    corrections.push(event);
                    since.seal = Some(hash);
                }
                (Some(_), _) | (None, Event::Request(_)) => {}
                (
                    None,
                    Event::Resume(_)
                    | Event::Applied(Applied { request: Request::Stop { .. }, .. }),
                ) => since.resumed = Some((id, Vec::new())),
                (None, Event::Applied(_) | Event::Review(_)) => since.seal = Some(hash),
                (None, _) if is_correction || since.seal.is_some() => since.seal = Some(hash),
                (None, _) => {}
            }
            Ok(())
        })?;
        Ok(Some(since))
    }
}

/// The seal that [`last_report`] gives a search, without folding it.
pub fn present_seal(ledger: &Ledger, run: &str) -> Result<Option<String>> {
    Ok(Since::read(ledger, run)?.map(|since| since.seal.unwrap_or(since.written.seal)))
}

/// The report of the run as it stands, which is what the exports and the app show. That is the
/// stored text until someone steers the run, reviews its stop or checks a cell. While a run goes
/// on, it is the report from before, with any corrections. A review's always shows its present
/// answers, so even a paused review has one.
pub fn last_report(ledger: &Ledger, run: &str) -> Result<Option<LastReport>> {
    if let Some(Entry { event: Event::Start(start), .. }) = ledger.last_of_kind(run, "run")?
        && State::new(run, start)?.workflow() == Workflow::Review
    {
        return review_report(ledger, run).map(Some);
    }
    let Some(Since { written, seal, resumed }) = Since::read(ledger, run)? else { return Ok(None) };
    let state = match resumed {
        None => latest(ledger, run)?,
        Some((event, corrections)) => {
            let mut state = load_until(ledger, run, event)?;
            corrections.iter().try_for_each(|event| state.apply(event))?;
            // The figures were checked again only together with what has been found since.
            if corrections.iter().any(Event::is_correction) {
                state.fact_check = Default::default();
            }
            state
        }
    };
    let (markdown, seal) = match seal {
        Some(seal) => (inquest_report::markdown(&state, &seal), seal),
        None => (ledger.text(&written.text)?, written.seal),
    };
    Ok(Some(LastReport { revision: inquest_report::withdrawal(&state), state, markdown, seal }))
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
