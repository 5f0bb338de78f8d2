//! Takes up a run: a new one, a paused one, or one that a person has asked something of.

use super::journal::Journal;
use super::outfit::Outfit;
use super::{Run, trust};
use crate::error::{Error, Result};
use crate::evidence::{normalise, words};
use crate::ledger::{Ledger, RunLock};
use crate::policy::Policy;
use crate::progress::Progress;
use crate::record::*;
use crate::search::services::Service;
use crate::search::{corpus, pages};
use crate::state::State;
use std::collections::HashSet;
use std::hash::BuildHasher;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

const VERSION: &str = env!("CARGO_PKG_VERSION");
const MAX_QUESTION_BYTES: usize = 20_000;

/// What a user asks to have investigated.
#[derive(Clone)]
pub struct Order {
    /// A new one, if not given.
    pub id: Option<String>,
    pub question: String,
    /// The real date, if not given.
    pub today: Option<jiff::civil::Date>,
    pub policy: Policy,
    pub inputs: Inputs,
}

impl Order {
    pub fn today(&self) -> jiff::civil::Date {
        self.today.unwrap_or_else(|| jiff::ZonedDateTime::now().date())
    }
}

/// Checks everything before it writes anything.
pub async fn start(ledger: &Path, order: Order, progress: Arc<dyn Progress>) -> Result<Run> {
    checked(&order.question)?;
    Ledger::exists(ledger)?;
    order.inputs.urls.iter().try_for_each(|url| check_url(url))?;
    let outfit = equip(&order, ledger, None, &progress).await?;
    start_with(ledger, order, outfit, progress)
}

/// Starts a run with providers and a mind that are open already.
pub fn start_with(
    ledger: &Path,
    order: Order,
    outfit: Outfit,
    progress: Arc<dyn Progress>,
) -> Result<Run> {
    open(ledger, order, outfit, None, progress)
}

/// An update starts with the report that it follows, and what people asked of that run.
pub(super) fn open(
    ledger: &Path,
    order: Order,
    outfit: Outfit,
    update: Option<(Earlier, Vec<Request>)>,
    progress: Arc<dyn Progress>,
) -> Result<Run> {
    let (updates, requests) = update.unzip();
    let today = order.today().to_string();
    let Order { id, question, policy, inputs, .. } = order;
    let question = checked(&question)?;
    let outfit = outfit.with_labels(&inputs, &question)?;
    let ledger = Ledger::open_or_create(ledger)?;
    trust::remember(&trust::reach(&inputs, &policy, &[]));
    let id = id.unwrap_or_else(new_id);
    let lock = lock(&ledger, &id)?;
    let start = Start {
        question,
        today,
        version: VERSION.into(),
        policy: policy.to_value(),
        inputs,
        setup: outfit.setup(),
        updates,
    };
    let mut journal = Journal::start(ledger, &id, start)?;
    requests.into_iter().flatten().try_for_each(|it| journal.record(Event::Request(it)))?;
    Run::new(journal, outfit, lock, progress)
}

pub async fn resume(
    ledger: Ledger,
    id: &str,
    overrides: &[String],
    trusted: bool,
    progress: Arc<dyn Progress>,
) -> Result<Run> {
    let lock = lock(&ledger, id)?;
    let mut journal = open_sound(ledger, id)?;
    let state = &journal.state;
    if has_own_parts(state) {
        return Err(Error::new(
            format!("run {id} used a program's own provider or judge, which is not at hand"),
            "Run that program again, or end the run with `inquest stop --reason …`.",
        ));
    }
    let policy = state.policy.with(overrides)?;
    let (was, now) = (&state.policy.review, &policy.review);
    if (was.screen, &was.known) != (now.screen, &now.known) {
        return Err(Error::new(
            "review.screen and review.known cannot change once a run has begun",
            "Start a new run with them.",
        ));
    }
    let pages = trust::named_pages(state);
    trust::confirm(&trust::reach(&state.start.inputs, &policy, &pages), overrides, trusted)?;
    let Start { question, today, inputs, .. } = state.start.clone();
    let order =
        Order { id: None, question, today: today.parse().ok(), policy: policy.clone(), inputs };
    let outfit = equip(&order, journal.ledger.path(), Some(&state.setup), &progress).await?;
    let outfit = outfit.with_labels(&state.start.inputs, &state.start.question)?;
    let mut setup = outfit.setup();
    if let Some((pool, provider)) = outfit.pool.as_ref().zip(setup.providers.first_mut()) {
        // A record that was drawn and has since left the collection stays in the review.
        let works: HashSet<_> = pool.ids().iter().chain(state.sources.keys()).collect();
        provider.works = Some(works.len());
    }
    let settings = state.policy.differences(&policy).into_iter();
    let mut changes: Vec<_> =
        settings.map(|(key, old, new)| format!("{key} is now {new} (was {old})")).collect();
    let differences = differences(&state.setup, &setup);
    changes.extend(differences.clone());
    journal.record(Event::Resume(Resumption {
        version: VERSION.into(),
        policy: policy.to_value(),
        setup,
        changes,
    }))?;
    let mut run = Run::new(journal, outfit, lock, progress)?;
    differences
        .iter()
        .try_for_each(|change| run.notice(format!("When the run was resumed, {change}.")))?;
    run.journal.commit()?;
    Ok(run)
}

/// Appends requests. If no process is driving the run, returns it with them applied.
pub fn submit(
    mut ledger: Ledger,
    id: &str,
    requests: Vec<Request>,
    progress: Arc<dyn Progress>,
) -> Result<Option<Run>> {
    trust::remember(
        &requests.iter().filter_map(trust::page_of).map(trust::fetch).collect::<Vec<_>>(),
    );
    let events: Vec<_> = requests.into_iter().map(Event::Request).collect();
    ledger.append(id, &events, &[""; 0])?;
    let Some(lock) = ledger.lock(id)? else { return Ok(None) };
    let journal = open_sound(ledger, id)?;
    let outfit = Outfit::bare(&journal.state.policy, progress.clone());
    let mut run = Run::new(journal, outfit, lock, progress)?;
    run.apply_requests()?;
    run.journal.commit()?;
    Ok(Some(run))
}

impl Run {
    fn new(
        journal: Journal,
        outfit: Outfit,
        lock: RunLock,
        progress: Arc<dyn Progress>,
    ) -> Result<Self> {
        let clock = (Instant::now(), journal.state.seconds);
        let mut run = Self {
            journal,
            outfit,
            admission: Default::default(),
            quantities: Default::default(),
            progress,
            clock,
            _lock: lock,
        };
        let is_remote = |it: &&ProviderInfo| {
            it.works.is_none()
                && it.name != pages::NAMED
                && run.outfit.providers.contains_key(&it.name)
        };
        let remote: Vec<_> = run
            .state()
            .setup
            .providers
            .iter()
            .filter(is_remote)
            .map(|it| it.label.as_str())
            .collect();
        if !remote.is_empty() {
            run.progress
                .say(&format!("These will see the question's words: {}", remote.join(", ")));
        }
        if let Some(team) = run.outfit.team.clone() {
            let models = Vec::from_iter(team.models()).join(", ");
            run.progress
                .say(&format!("These will see the question and the passages read: {models}"));
            if !team.layers.is_empty() {
                run.journal.record(Event::Prompts(Prompts { layers: team.layers.clone() }))?;
            }
        }
        run.outfit.mind.notices.clone().into_iter().try_for_each(|text| run.notice(text))?;
        run.journal.commit()?;
        Ok(run)
    }
}

pub(super) fn has_own_parts(state: &State) -> bool {
    let is_built_in =
        |name: &str| [corpus::NAME, pages::NAMED].contains(&name) || Service::find(name).is_ok();
    state.start.inputs.judge.as_ref().is_some_and(|judge| judge.starts_with("library:"))
        || state.setup.providers.iter().any(|provider| !is_built_in(&provider.name))
}

pub(super) fn new_id() -> String {
    // The standard hasher is seeded by the operating system.
    format!("{:016x}", std::hash::RandomState::new().hash_one(()))
}

pub(super) fn checked(question: &str) -> Result<String> {
    let question = normalise(question).trim().to_string();
    if words::spans(&question).next().is_none() {
        return Err(Error::new(
            "the question is empty",
            "Put it in quotes, as in: inquest run \"Does it work?\"",
        ));
    }
    if question.len() > MAX_QUESTION_BYTES {
        let cause = format!("the question is longer than {MAX_QUESTION_BYTES} bytes");
        return Err(Error::new(cause, "Shorten it, and give documents with --corpus."));
    }
    Ok(question)
}

/// A page that a person names is stored, so it may hold no password.
pub fn check_url(link: &str) -> Result<()> {
    match url::Url::parse(link) {
        Ok(url) if url.password().is_some() => Err(Error::new(
            "a --url may not hold a password",
            "Save the page, and give it with --corpus.",
        )),
        Ok(url) if matches!(url.scheme(), "http" | "https") => Ok(()),
        _ => Err(Error::new(
            format!("`{link}` is not an http or https address"),
            "For a local file, use --corpus.",
        )),
    }
}

pub async fn equip(
    order: &Order,
    ledger: &Path,
    before: Option<&Setup>,
    progress: &Arc<dyn Progress>,
) -> Result<Outfit> {
    let (order, ledger, before, progress) =
        (order.clone(), ledger.to_path_buf(), before.cloned(), progress.clone());
    let opening = tokio::task::spawn_blocking(move || {
        Outfit::open(&order, &ledger, before.as_ref(), progress)
    });
    opening.await.map_err(|error| {
        Error::new(format!("the run could not be set up: {error}"), "Please report this.")
    })?
}

fn lock(ledger: &Ledger, id: &str) -> Result<RunLock> {
    ledger.lock(id)?.ok_or_else(|| {
        Error::new(
            format!("another process is driving run {id}"),
            "Wait for it, or end it with `inquest stop --reason …`.",
        )
    })
}

fn open_sound(ledger: Ledger, id: &str) -> Result<Journal> {
    check_sound(&ledger, id)?;
    Journal::open(ledger, id)
}

/// Nothing is built on a record that does not verify.
pub(super) fn check_sound(ledger: &Ledger, id: &str) -> Result<()> {
    if let Some(fault) = ledger.verify(id, None)?.faults.first() {
        return Err(Error::new(
            format!("run {id} is damaged: {fault}"),
            "Restore the ledger from a copy, or start a new run.",
        ));
    }
    Ok(())
}

fn differences(old: &Setup, new: &Setup) -> Vec<String> {
    let is_changed = |now: &&ProviderInfo| {
        old.providers.iter().any(|was| was.name == now.name && was.fingerprint != now.fingerprint)
    };
    let mut changes: Vec<_> = new
        .providers
        .iter()
        .filter(is_changed)
        .map(|it| format!("{} had changed", it.label))
        .collect();
    if old.mind != new.mind {
        changes.push(format!("the mind changed from {} to {}", old.mind, new.mind));
    }
    changes
}
