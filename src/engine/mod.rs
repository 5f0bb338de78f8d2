//! The loop. It reads the state to learn what is left to do, so starting a run and
//! resuming one are the same code.

mod admit;
pub mod checking;
mod comparing;
mod conferring;
mod consulting;
mod coordinator;
mod debrief;
mod delegate;
mod desk;
mod fact_check;
mod fetching;
mod finding;
mod freshness;
mod interview;
mod journal;
mod order;
mod origins;
mod outfit;
mod past;
pub mod requests;
mod rereading;
mod resuming;
mod routing;
mod services;
mod session;
mod steering;
mod synthesis;
pub mod threads;
mod trust;
mod updating;
mod watch;
mod writing;

pub use desk::Desk;
pub use journal::load;
pub use order::{Order, Wish, check_url};
pub use outfit::Outfit;
pub use past::{Status, last_report, latest, replay, would_stop};
pub use resuming::{Terms, resume, resume_command};
pub use session::{start, start_with, submit};
pub use updating::update;
pub use watch::Glance;

use crate::error::Result;
use crate::progress::Progress;
use crate::record::*;
use crate::state::{Phase, State};
use journal::Journal;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tokio::task::JoinSet;

/// How often a step that is waiting looks for a request to stop.
const LOOK_UP: Duration = Duration::from_millis(200);

/// A run that this process has the right to drive.
pub struct Run {
    journal: Journal,
    outfit: Outfit,
    admission: admit::Admission,
    quantities: fact_check::Quantities,
    progress: Arc<dyn Progress>,
    /// When this process took the run up, and the active time before that.
    clock: (Instant, f64),
    _lock: crate::ledger::RunLock,
}

impl Run {
    pub fn state(&self) -> &State {
        &self.journal.state
    }

    /// Goes on until the report is written or the run pauses. Nothing is left uncommitted
    /// at an await, so dropping this future loses only the calls in flight.
    pub async fn drive(&mut self) -> Result<()> {
        let left = Duration::from_secs_f64(
            (self.state().policy.budget.seconds - self.seconds()).clamp(0.0, 1e9),
        );
        self.outfit.client.iter().for_each(|client| client.set_deadline(Instant::now() + left));
        if let Some(team) = self.team().filter(|_| !self.state().paused) {
            team.measure().await;
        }
        while !self.state().paused {
            self.journal.catch_up()?;
            // A request may name subquestions, so the plan comes first.
            if self.state().phase != Phase::Plan {
                self.apply_requests()?;
            }
            tracing::debug!(round = self.state().round, phase = ?self.state().phase, "step");
            match self.state().phase {
                Phase::Plan => self.plan().await?,
                Phase::Command => self.command()?,
                Phase::Search => {
                    self.search().await?;
                    if self.may_fetch() {
                        self.begin(StepKind::Fetch, self.state().round)?;
                        self.merge_new_sources()?;
                    } else {
                        self.assign()?;
                    }
                }
                Phase::Fetch => {
                    self.fetch().await?;
                    self.assign()?;
                }
                Phase::Read => {
                    self.read().await?;
                    if !self.state().paused {
                        self.admit()?;
                        self.close_round().await?;
                    }
                }
                Phase::Reflect => self.close_round().await?,
                Phase::Decide => self.decide()?,
                Phase::Assemble => self.assemble().await?,
                Phase::Done => break,
            }
            self.journal.commit()?;
        }
        self.journal.ledger.checkpoint()
    }

    pub fn pause(&mut self, reason: &str) -> Result<()> {
        self.journal.record(Event::Pause(Pause { reason: reason.into() }))?;
        self.journal.commit()?;
        self.journal.ledger.checkpoint()
    }

    pub fn markdown(&self) -> Result<String> {
        self.state()
            .report
            .as_ref()
            .map_or(Ok(String::new()), |report| self.journal.ledger.text(&report.text))
    }

    /// Reflects and decides in one commit, so that a resumed run does neither twice.
    async fn close_round(&mut self) -> Result<()> {
        let conference = self.confer().await?;
        self.reflect(conference)?;
        if self.outfit.team.is_some() {
            // The decision must see the time that conferring took.
            self.begin(StepKind::Reflect, self.state().round)?;
        }
        self.journal.catch_up()?;
        self.apply_requests()?;
        self.decide()?;
        if self.is_team_set_aside() {
            self.notice(
                "The language model's replies could not be used, so rules took over.".into(),
            )?;
        }
        Ok(())
    }

    fn decide(&mut self) -> Result<()> {
        self.check_facts()?;
        let decision = crate::stop::decide(self.state(), &self.state().policy);
        self.progress.say(&crate::report::round_line(self.state(), &decision));
        self.journal.record(Event::Decision(decision))
    }

    fn seconds(&self) -> f64 {
        ((self.clock.1 + self.clock.0.elapsed().as_secs_f64()) * 1e3).ceil() / 1e3
    }

    fn begin(&mut self, step: StepKind, round: u32) -> Result<()> {
        self.journal.record(Event::Step(Step { round, step, seconds: self.seconds() }))
    }

    /// Whether no further call may be made: a person said stop, or the time is up.
    fn must_halt(&self) -> bool {
        let state = self.state();
        let is_asked = state.requests.iter().any(|it| matches!(it.request, Request::Stop { .. }));
        // The time limit is the search's: the report is still written.
        let is_late =
            state.phase != Phase::Assemble && self.seconds() >= state.policy.budget.seconds;
        is_asked || state.halt.is_some() || is_late
    }

    /// The next outcome of work in flight; `None` when all is in, or the run must halt,
    /// or `until` has passed.
    async fn next<T: 'static>(
        &mut self,
        tasks: &mut JoinSet<T>,
        until: Option<Instant>,
    ) -> Result<Option<T>> {
        loop {
            match tokio::time::timeout(LOOK_UP, tasks.join_next()).await {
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

    fn notice(&mut self, text: String) -> Result<()> {
        if self.state().notices.contains(&text) {
            return Ok(());
        }
        self.progress.say(&text);
        self.journal.record(Event::Notice(Notice { text }))
    }

    fn send(&mut self, from: Party, to: Party, body: Body) -> Result<()> {
        self.journal.record(Event::Message(Message { round: self.state().round, from, to, body }))
    }
}
