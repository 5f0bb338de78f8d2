//! Waits for work in flight or for a person, with an eye on requests to stop and on the time.

use super::{Clock, Run};
use inquest_common::error::Result;
use inquest_common::progress::Progress;
use inquest_core::record::Request;
use inquest_core::state::Phase;
use std::time::{Duration, Instant};
use tokio::task::JoinSet;

/// How often a step that is waiting looks for a request to stop.
const LOOK_UP: Duration = Duration::from_millis(200);

impl Run {
    /// Whether no further call may be made: a person said stop, or the time is up.
    pub(super) fn must_halt(&self) -> bool {
        let state = self.state();
        let is_asked = state.requests.iter().any(|it| matches!(it.request, Request::Stop { .. }));
        // The time limit is the search's: the report is still written.
        let is_late =
            state.phase != Phase::Assemble && self.clock.seconds() >= state.policy.budget.seconds;
        is_asked || state.halt.is_some() || is_late
    }

    /// The next outcome of work in flight; `None` when all is in, or the run must halt,
    /// or `until` has passed.
    pub(super) async fn next<T: 'static>(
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

    /// The clock stands still while a person thinks.
    pub(super) async fn ask_person<T: Send + 'static>(
        &mut self,
        ask: impl FnOnce(&dyn Progress) -> T + Send + 'static,
    ) -> Option<T> {
        let (progress, active) = (self.progress.clone(), self.clock.seconds());
        let answer = tokio::task::spawn_blocking(move || ask(&*progress)).await;
        self.clock = Clock::at(active);
        answer.ok()
    }
}
