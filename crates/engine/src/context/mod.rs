//! What every step works on: the run's journal, its resources and its clock.

pub mod cache;
pub mod clock;
pub mod journal;
pub mod resources;

use cache::RunCache;
use clock::Clock;
use inquest_analysis::llm::Team;
use inquest_common::error::Result;
use inquest_common::progress::Progress;
use inquest_core::record::*;
use inquest_core::state::{Phase, State};
use journal::Journal;
use resources::RunResources;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tokio::task::JoinSet;

/// How often a step that is waiting looks for a request to stop.
pub const POLL_INTERVAL: Duration = Duration::from_millis(200);
/// After this many unusable replies in a row from a language model, the rules take over.
const MAX_UNUSABLE_REPLIES: usize = 8;

pub struct Context {
    pub journal: Journal,
    pub resources: RunResources,
    pub cache: RunCache,
    pub quote_rules: QuoteRules,
    pub progress: Arc<dyn Progress>,
    pub clock: Clock,
}

/// How a workflow wants quotes turned into claims.
#[derive(Default)]
pub struct QuoteRules {
    /// Whether a quote is admitted even if it repeats an earlier claim.
    pub keep_repeats: bool,
    /// Whether a source that a person overrules to relevant is direct evidence. Where a stance
    /// says which side a quote takes it is not, since nobody has read the quote for that.
    pub overruled_is_direct: bool,
}

impl Context {
    pub fn new(
        journal: Journal,
        resources: RunResources,
        quote_rules: QuoteRules,
        progress: Arc<dyn Progress>,
    ) -> Self {
        let clock = Clock::at(journal.state.seconds);
        Self { journal, resources, cache: RunCache::default(), quote_rules, progress, clock }
    }

    pub fn state(&self) -> &State {
        &self.journal.state
    }

    /// Gives the network its deadline, and asks the language models' servers for their windows.
    pub async fn prepare(&self) {
        let left = (self.state().policy.budget.seconds - self.clock.seconds()).clamp(0.0, 1e9);
        let deadline = Instant::now() + Duration::from_secs_f64(left);
        self.resources.client.iter().for_each(|client| client.set_deadline(deadline));
        // A plan needs to know which of the question's names are listed companies.
        let may_plan = self.state().phase == Phase::Plan || !self.state().requests.is_empty();
        if let Some(reports) = self.resources.reports().filter(|_| may_plan && !self.must_halt()) {
            reports.prepare().await;
        }
        if let Some(team) = self.team().filter(|_| !self.state().paused) {
            team.measure().await;
        }
    }

    pub fn begin(&mut self, step: StepKind, round: u32) -> Result<()> {
        self.journal.record(Event::Step(Step { round, step, seconds: self.clock.seconds() }))
    }

    /// Shows and records a notice, unless the run has it already.
    pub fn notice(&mut self, text: String) -> Result<()> {
        if self.state().notices.contains(&text) {
            return Ok(());
        }
        self.progress.say(&text);
        self.journal.record(Event::Notice(Notice { text }))
    }

    pub fn send(&mut self, from: Party, to: Party, body: Body) -> Result<()> {
        self.journal.record(Event::Message(Message { round: self.state().round, from, to, body }))
    }

    pub fn pause(&mut self, reason: &str) -> Result<()> {
        self.journal.record(Event::Pause(Pause { reason: reason.into() }))?;
        self.journal.commit()?;
        self.journal.ledger.checkpoint()
    }

    /// The language models, unless they have failed or keep giving unusable replies.
    pub fn team(&self) -> Option<Arc<Team>> {
        let calls = &self.state().calls;
        self.resources.team.clone().filter(|_| calls.failure.is_none() && !self.is_team_set_aside())
    }

    pub fn is_team_set_aside(&self) -> bool {
        self.state().calls.unusable_in_a_row >= MAX_UNUSABLE_REPLIES
    }

    /// Whether no further call may be made: a person said stop, or the time is up.
    pub fn must_halt(&self) -> bool {
        let state = self.state();
        let is_asked = state.requests.iter().any(|it| matches!(it.request, Request::Stop { .. }));
        // The time limit is the search's: the report is still written.
        let is_late =
            state.phase != Phase::Assemble && self.clock.seconds() >= state.policy.budget.seconds;
        is_asked || state.halt.is_some() || is_late
    }

    /// Waits for the next task to finish. `None` when all have, or the run must halt, or `until`
    /// has passed.
    pub async fn next<T: 'static>(
        &mut self,
        tasks: &mut JoinSet<T>,
        until: Option<Instant>,
    ) -> Result<Option<T>> {
        loop {
            match tokio::time::timeout(POLL_INTERVAL, tasks.join_next()).await {
                Ok(None) => return Ok(None),
                Ok(Some(Ok(outcome))) => return Ok(Some(outcome)),
                Ok(Some(Err(error))) => {
                    self.pause(&format!("a task failed: {error}"))?;
                    return Ok(None);
                }
                Err(_) => self.journal.catch_up()?,
            }
            if self.must_halt() || until.is_some_and(|until| Instant::now() >= until) {
                return Ok(None);
            }
        }
    }

    /// Waits until someone else has appended to the run, and folds that. The wait does not count
    /// against the time budget.
    pub async fn await_events(&mut self) -> Result<()> {
        let (head, active) = (self.journal.head.clone(), self.clock.seconds());
        let mut appended = journal::APPENDED.subscribe();
        self.journal.catch_up()?;
        while self.journal.head == head {
            let _ = tokio::time::timeout(POLL_INTERVAL, appended.changed()).await;
            self.clock.set(active);
            self.journal.catch_up()?;
        }
        Ok(())
    }

    /// Waits for a person. The wait does not count against the time budget.
    pub async fn ask_person<T: Send + 'static>(
        &mut self,
        ask: impl FnOnce(&dyn Progress) -> T + Send + 'static,
    ) -> Option<T> {
        let (progress, active) = (self.progress.clone(), self.clock.seconds());
        let answer = tokio::task::spawn_blocking(move || ask(&*progress)).await;
        self.clock.set(active);
        answer.ok()
    }
}
