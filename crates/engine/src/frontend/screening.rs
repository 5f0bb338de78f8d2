//! Cards and answers for a front end that drives its runs in the background.

use super::duplicates::Choice;
use super::manager::RunManager;
use super::monitor::{locked, stale};
use super::screening_session::{ScreeningSession, VoteRequest};
use crate::setup::stored::{already_driven, can_conclude, conclusion};
use inquest_common::card::{Answer, Card};
use inquest_common::error::Result;
use inquest_core::record::{SourceId, Stage};
use inquest_ledger::Ledger;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

const KEPT_DESKS: usize = 4;
/// How long a request waits for the next batch, so that screening needs no reload between.
const PATIENCE: Duration = Duration::from_secs(2);
const POLL_INTERVAL: Duration = Duration::from_millis(3);

impl RunManager {
    /// Records an answer, or refuses it as stale. A review that nobody drives is taken up again.
    pub fn vote(&self, run: &str, ballot: VoteRequest) -> Result<()> {
        if !self.at_session(run, |session| Ok(session.check_review().is_ok()))? {
            return self.answer_search(run, ballot);
        }
        self.at_session(run, |session| session.vote(&ballot))?;
        if ballot.stage == Stage::FullText { Ok(()) } else { self.take_up(run) }
    }

    /// Records that two records are one work, or two, unless the choice is stale.
    pub fn deduplicate(&self, run: &str, choice: &Choice) -> Result<()> {
        self.at_session(run, |session| session.deduplicate(choice))?;
        self.take_up(run)
    }

    /// Drives a review that has changed, if nobody does.
    fn take_up(&self, run: &str) -> Result<()> {
        let (is_driven, resumes, concludes) = self.at_session(run, |session| {
            let state = session.state();
            let resumes = state.is_screened_by_people() && state.halt.is_none();
            Ok((session.is_driven(), resumes, can_conclude(state)))
        })?;
        if is_driven || self.snapshot(run).is_running {
            return Ok(());
        }
        // The answer is saved whatever comes of this, and the run's monitor shows a failure.
        let _ = match (resumes, concludes) {
            (true, _) => self.resume(run, Vec::new()),
            (_, true) => self.conclude(run),
            _ => Ok(()),
        };
        Ok(())
    }

    /// `None` if nothing waits for this screener, or if a batch is slow to be drawn.
    pub fn next_card(&self, run: &str, stage: Stage, screener: &str) -> Result<Option<Card>> {
        let began = Instant::now();
        loop {
            let snapshot = self.snapshot(run);
            if let Some((_, card)) = snapshot.card {
                return Ok(Some(card));
            }
            let (card, may_come) = self.at_session(run, |session| {
                if session.check_review().is_err() {
                    return Ok((None, false));
                }
                let is_driven = session.is_driven();
                let card = session.next_card(stage, screener)?;
                // A run that is being resumed is still paused.
                let is_busy = || {
                    session.has_work_for_driver() || session.state().paused && snapshot.is_running
                };
                let may_come = card.is_none() && (is_driven || snapshot.is_running) && is_busy();
                Ok((card, may_come && stage == Stage::Abstract))
            })?;
            if !may_come || began.elapsed() > PATIENCE {
                return Ok(card);
            }
            std::thread::sleep(POLL_INTERVAL);
        }
    }

    /// A record's card, with this screener's own answer if they have given one.
    pub fn card_for(
        &self,
        run: &str,
        stage: Stage,
        screener: &str,
        record: &SourceId,
    ) -> Result<Card> {
        self.at_session(run, |session| session.card_for(stage, screener, record))
    }

    /// Pauses a run that waits for a person.
    pub fn leave(&self, run: &str) -> Result<()> {
        let monitor = self.monitor(run);
        match monitor.as_ref().zip(self.snapshot(run).card) {
            Some((monitor, (number, _))) => monitor.answer(number, Answer::Leave)?,
            None => self.at_session(run, |session| session.pause("the person judging left"))?,
        }
        monitor.iter().for_each(|it| it.settle(PATIENCE));
        Ok(())
    }

    fn conclude(&self, run: &str) -> Result<()> {
        let (ledger, id) = (Ledger::open(&self.ledger)?, run.to_string());
        self.drive(run, async move |monitor| {
            conclusion(ledger, &id, monitor)?.ok_or_else(|| already_driven(&id))
        })
    }

    /// A search that a person judges has one card at a time, which its driver holds.
    fn answer_search(&self, run: &str, ballot: VoteRequest) -> Result<()> {
        let (monitor, (number, card)) =
            self.monitor(run).zip(self.snapshot(run).card).ok_or_else(stale)?;
        let is_shown = card.record == ballot.record.0 && card.earlier == ballot.seen;
        let reason =
            Some(inquest_common::text::one_line(&ballot.reason)).filter(|it| !it.is_empty());
        let answer = match ballot.verdict {
            Some(verdict) if is_shown => Answer::Verdict { verdict, reason },
            None if card.previous == Some(ballot.record.0) => Answer::Undo,
            _ => return Err(stale()),
        };
        monitor.answer(number, answer)?;
        monitor.settle(PATIENCE);
        Ok(())
    }

    fn at_session<T>(
        &self,
        run: &str,
        work: impl FnOnce(&mut ScreeningSession) -> Result<T>,
    ) -> Result<T> {
        let kept = locked(&self.sessions).get(run).cloned();
        let session = match kept {
            Some(session) => session,
            None => {
                let session =
                    Arc::new(Mutex::new(ScreeningSession::open(Ledger::open(&self.ledger)?, run)?));
                let mut sessions = locked(&self.sessions);
                if sessions.len() >= KEPT_DESKS {
                    sessions.clear();
                }
                sessions.entry(run.into()).or_insert(session).clone()
            }
        };
        work(&mut locked(&session))
    }
}
