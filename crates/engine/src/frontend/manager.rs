//! Drives runs in the background, for front ends that must answer at once.

use super::monitor::{ProgressSnapshot, RunMonitor, locked};
use super::screening_session::ScreeningSession;
use super::threads;
use crate::context::journal::Journal;
use crate::run::Run;
use crate::setup::config::{RunConfig, RunRequest};
use crate::setup::follow_up::FollowUp;
use crate::setup::resume::{ResumeOptions, resume};
use crate::setup::start::start;
use crate::setup::stored::{append_verified, submit};
use inquest_common::error::{Error, Result};
use inquest_common::progress::{Progress, Quiet};
use inquest_core::record::{Event, Request, Requester, Review};
use inquest_ledger::Ledger;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

pub struct RunManager {
    pub ledger: PathBuf,
    /// The front end that makes the requests.
    by: Requester,
    monitors: Mutex<HashMap<String, Arc<RunMonitor>>>,
    pub(super) sessions: Mutex<HashMap<String, Arc<Mutex<ScreeningSession>>>>,
}

impl RunManager {
    pub fn new(ledger: &Path, by: Requester) -> Result<Self> {
        Ledger::exists(ledger)?;
        Ok(Self {
            ledger: ledger.into(),
            by,
            monitors: Mutex::default(),
            sessions: Mutex::default(),
        })
    }

    /// The monitor of a run that this manager has driven, by its whole id.
    pub fn monitor(&self, run: &str) -> Option<Arc<RunMonitor>> {
        locked(&self.monitors).get(run).cloned()
    }

    pub fn snapshot(&self, run: &str) -> ProgressSnapshot {
        self.monitor(run).map(|monitor| monitor.snapshot()).unwrap_or_default()
    }

    /// Returns the id at once. The run is in the ledger once its sources and models are open;
    /// if they cannot be, its monitor has the error.
    pub fn start(&self, request: RunRequest) -> Result<String> {
        self.start_checked(request.check(self.by)?)
    }

    /// As `start`, for a front end that has looked at the configuration first.
    pub fn start_checked(&self, config: RunConfig) -> Result<String> {
        let (id, ledger) = (config.id.clone(), self.ledger.clone());
        self.drive(&id, async move |monitor| start(&ledger, config, monitor).await)?;
        Ok(id)
    }

    /// Starts a follow-up to a run, as `start` does. It opens only what `resume` would.
    pub fn ask(&self, run: &str, question: &str, set: Vec<String>) -> Result<String> {
        let options = ResumeOptions { set, corpus: Vec::new(), trust: false, by: self.by };
        let follow_up = FollowUp::check(&self.ledger, Some(run), question, None, &options)?;
        let id = follow_up.config.id.clone();
        self.drive(&id, async move |monitor| follow_up.start(monitor).await)?;
        Ok(id)
    }

    /// What a stranger's ledger names is not opened: that takes `inquest resume --trust`.
    pub fn resume(&self, run: &str, set: Vec<String>) -> Result<()> {
        let (ledger, id) = (Ledger::open(&self.ledger)?, run.to_string());
        let options = ResumeOptions { set, corpus: Vec::new(), trust: false, by: self.by };
        self.drive(run, async move |monitor| resume(ledger, &id, &options, monitor).await)
    }

    /// Records what a person makes of a stop, having seen `earlier` reviews of the run. False,
    /// with nothing recorded, if there has been another decision or review since.
    pub fn review(&self, run: &str, review: Review, earlier: usize) -> Result<bool> {
        let mut ledger = Ledger::open(&self.ledger)?;
        append_verified(&mut ledger, run, &[])?;
        let mut journal = Journal::open(ledger, run)?;
        let state = &journal.state;
        let is_current = state.stopped_by().is_some()
            && (state.decisions.len(), state.reviews.len()) == (review.decision, earlier);
        Ok(is_current && journal.commit_if_current(vec![Event::Review(review)], &[])?)
    }

    /// Appends requests. A stop for a run that nobody drives also writes its report.
    pub fn submit(&self, run: &str, requests: Vec<Request>) -> Result<()> {
        let stops = requests.iter().any(|request| matches!(request, Request::Stop { .. }));
        match submit(Ledger::open(&self.ledger)?, run, requests, self.by, Arc::new(Quiet))? {
            Some(idle) if stops => self.drive(run, async move |_| Ok(idle)),
            Some(mut idle) if idle.state().is_reopened() => {
                idle.only_concludes = true;
                self.drive(run, async move |_| Ok(idle))
            }
            _ => Ok(()),
        }
    }

    /// Removes a run for good. False, with nothing removed, if it is being driven.
    pub fn delete(&self, run: &str) -> Result<bool> {
        let mut ledger = Ledger::open(&self.ledger)?;
        let Some(lock) = ledger.lock(run)? else { return Ok(false) };
        locked(&self.sessions).remove(run);
        locked(&self.monitors).remove(run);
        ledger.delete(run, &lock).map(|_| true)
    }

    /// Each run has a thread and a runtime, so that none can hold up another or the front end.
    pub(super) fn drive(
        &self,
        run: &str,
        open: impl AsyncFnOnce(Arc<dyn Progress>) -> Result<Run> + Send + 'static,
    ) -> Result<()> {
        let mut monitors = locked(&self.monitors);
        if monitors.get(run).is_some_and(|monitor| monitor.snapshot().is_running) {
            return Err(Error::new(
                format!("run {run} is running already"),
                "Wait for it, or stop it.",
            ));
        }
        let monitor = Arc::new(RunMonitor::running());
        let own = monitor.clone();
        threads::spawn(move || {
            let driven = threads::block_on(async { open(own.clone()).await?.drive().await });
            own.end(driven.err());
        })?;
        monitors.insert(run.into(), monitor);
        Ok(())
    }
}
