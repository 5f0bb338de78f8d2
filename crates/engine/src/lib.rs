//! The loop. It reads the state to learn what is left to do, so starting a run and
//! resuming one are the same code.

mod admit;
pub mod checking;
mod clock;
mod comparing;
mod config;
mod coordinator;
mod debrief;
mod fact_check;
mod fetching;
mod finding;
mod freshness;
mod interview;
mod journal;
mod llm_calls;
mod llm_reading;
mod llm_round;
mod manager;
mod merging;
mod monitor;
mod origins;
mod past;
mod policy_trust;
mod reading;
pub mod requests;
mod resources;
mod resuming;
mod routing;
mod searching;
mod services;
mod session;
mod steering;
mod synthesis;
pub mod threads;
mod trust;
mod updating;
mod waiting;
mod writing;

pub use config::{MAX_QUESTION_BYTES, RunConfig, RunRequest, check_url};
pub use journal::load;
pub use manager::RunManager;
pub use monitor::ProgressSnapshot;
pub use past::{Status, last_report, latest, replay, would_stop};
pub use policy_trust::{Consent, is_sensitive, load_trusted};
pub use resources::RunResources;
pub use resuming::{ResumeOptions, resume, resume_command};
pub use session::{start, start_with, submit};
pub use updating::update;

use clock::Clock;
use inquest_common::error::Result;
use inquest_common::progress::Progress;
use inquest_core::record::*;
use inquest_core::state::{Phase, State};
use journal::Journal;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A run that this process has the right to drive.
pub struct Run {
    journal: Journal,
    resources: RunResources,
    cache: RunCache,
    progress: Arc<dyn Progress>,
    clock: Clock,
    _lock: inquest_ledger::RunLock,
}

/// Working notes, which can all be made again from the state.
#[derive(Default)]
struct RunCache {
    keys: merging::Keys,
    provenances: origins::Provenances,
    claims: admit::ClaimIndex,
    query_terms: routing::QueryTerms,
    quantities: fact_check::Quantities,
}

impl Run {
    pub fn state(&self) -> &State {
        &self.journal.state
    }

    /// Goes on until the report is written or the run pauses. Nothing is left uncommitted
    /// at an await, so dropping this future loses only the calls in flight.
    pub async fn drive(&mut self) -> Result<()> {
        self.prepare().await;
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
                    if self.may_fetch() { self.begin_fetching()? } else { self.assign()? }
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

    /// Gives the network its deadline, and asks the language models' servers for their windows.
    async fn prepare(&self) {
        let left = (self.state().policy.budget.seconds - self.clock.seconds()).clamp(0.0, 1e9);
        let deadline = Instant::now() + Duration::from_secs_f64(left);
        self.resources.client.iter().for_each(|client| client.set_deadline(deadline));
        if let Some(team) = self.team().filter(|_| !self.state().paused) {
            team.measure().await;
        }
    }

    /// Reflects and decides in one commit, so that a resumed run does neither twice.
    async fn close_round(&mut self) -> Result<()> {
        let conference = self.confer().await?;
        self.reflect(conference)?;
        self.begin(StepKind::Decide, self.state().round)?;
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
        let decision = inquest_core::stop::decide(self.state(), &self.state().policy);
        self.progress.say(&inquest_report::round_line(self.state(), &decision));
        self.journal.record(Event::Decision(decision))
    }

    fn begin(&mut self, step: StepKind, round: u32) -> Result<()> {
        self.journal.record(Event::Step(Step { round, step, seconds: self.clock.seconds() }))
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
