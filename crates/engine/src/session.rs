//! Takes up a run, new or stored, with the right to drive it.

use super::journal::Journal;
use super::{Run, RunConfig, RunResources, trust};
use inquest_common::error::{Error, Result};
use inquest_common::progress::Progress;
use inquest_core::record::*;
use inquest_ledger::{Ledger, RunLock};
use inquest_search::pages;
use std::path::Path;
use std::sync::Arc;

pub(super) const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Checks everything before it writes anything.
pub async fn start(ledger: &Path, config: RunConfig, progress: Arc<dyn Progress>) -> Result<Run> {
    let resources = RunResources::equip(&config, ledger, None, &progress).await?;
    start_with(ledger, config, resources, progress)
}

/// Starts a run with providers and a mind that are open already.
pub fn start_with(
    ledger: &Path,
    config: RunConfig,
    resources: RunResources,
    progress: Arc<dyn Progress>,
) -> Result<Run> {
    create(ledger, config, resources, None, progress)
}

/// An update starts with the report that it follows, and what was asked of that run.
pub(super) fn create(
    ledger: &Path,
    config: RunConfig,
    resources: RunResources,
    update: Option<(Earlier, Vec<RequestEvent>)>,
    progress: Arc<dyn Progress>,
) -> Result<Run> {
    let (updates, requests) = update.unzip();
    let RunConfig { id, question, today, policy, inputs, by } = config;
    let resources = resources.with_labels(&inputs, &question)?;
    let ledger = Ledger::open_or_create(ledger)?;
    // An update has confirmed what it reaches for, and must not make an assistant's page a person's.
    if updates.is_none() {
        trust::remember(&trust::reach(&inputs, &policy, &[]), by);
    }
    let lock = ledger.lock(&id)?.ok_or_else(|| taken(&id))?;
    let start = Start {
        question,
        today: today.to_string(),
        version: VERSION.into(),
        policy: policy.to_value(),
        inputs,
        setup: resources.setup(),
        updates,
    };
    let mut journal = Journal::start(ledger, &id, start)?;
    requests.into_iter().flatten().try_for_each(|it| journal.record(Event::Request(it)))?;
    Run::new(journal, resources, lock, progress)
}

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
    let Some((journal, lock)) = take_up(ledger, id, &Vec::from_iter(events))? else {
        return Ok(None);
    };
    let resources = RunResources::bare(&journal.state.policy, progress.clone());
    let mut run = Run::new(journal, resources, lock, progress)?;
    run.apply_requests()?;
    run.journal.commit()?;
    Ok(Some(run))
}

/// A stored run with these events added, or `None` while another process drives it.
pub(super) fn take_up(
    mut ledger: Ledger,
    id: &str,
    events: &[Event],
) -> Result<Option<(Journal, RunLock)>> {
    build_on(&mut ledger, id, events)?;
    let Some(lock) = ledger.lock(id)? else { return Ok(None) };
    Ok(Some((Journal::open(ledger, id)?, lock)))
}

/// Nothing is added to a run that does not verify, and nothing is made from one.
pub(super) fn build_on(ledger: &mut Ledger, id: &str, events: &[Event]) -> Result<()> {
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

pub(super) fn taken(id: &str) -> Error {
    Error::new(
        format!("another process is driving run {id}"),
        "Wait for it, or end it with `inquest stop --reason …`.",
    )
}

impl Run {
    pub(super) fn new(
        journal: Journal,
        resources: RunResources,
        lock: RunLock,
        progress: Arc<dyn Progress>,
    ) -> Result<Self> {
        let clock = super::Clock::at(journal.state.seconds);
        let mut run =
            Self { journal, resources, cache: Default::default(), progress, clock, _lock: lock };
        run.disclose();
        run.review_held()?;
        if let Some(team) = run.resources.team.clone().filter(|team| !team.layers.is_empty()) {
            run.journal.record(Event::Prompts(Prompts { layers: team.layers.clone() }))?;
        }
        run.resources.mind.notices.clone().into_iter().try_for_each(|text| run.notice(text))?;
        run.journal.commit()?;
        Ok(run)
    }

    /// Says who will see what.
    fn disclose(&self) {
        let state = self.state();
        let is_remote = |it: &&ProviderInfo| {
            it.works.is_none()
                && ![pages::NAMED, "ledger"].contains(&it.name.as_str())
                && self.resources.providers.contains_key(&it.name)
        };
        let has_private = state.setup.providers.iter().any(|it| !state.is_outside(&it.name));
        let remote = state.setup.providers.iter().filter(is_remote);
        let (restricted, trusted): (Vec<_>, Vec<_>) = remote.partition(|it| {
            !has_private || super::routing::privacy::is_restricted(state, &it.name)
        });
        for (providers, origin) in [(restricted, "public"), (trusted, "private and public")] {
            let labels = Vec::from_iter(providers.iter().map(|it| it.label.as_str())).join(", ");
            if !labels.is_empty() {
                self.progress.say(&format!(
                    "These will see the question's words: {labels}. They will also see your steering, and words from {origin} sources."
                ));
            }
        }
        if let Some(team) = &self.resources.team {
            let models = Vec::from_iter(team.models()).join(", ");
            self.progress
                .say(&format!("These will see the question and the passages read: {models}"));
        }
    }
}
