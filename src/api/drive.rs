//! Turns an investigation into a request to the engine, and drives the run.

use super::investigation::Listener;
use super::{Delegate, ErrorKind, Investigation, Report, judge, provider};
use inquest_common::error::{Error, Result};
use inquest_common::progress::Progress;
use inquest_core::record::{Event, Requester, Rule};
use inquest_engine::{FollowUp, ResumeOptions, Run, RunRequest, threads};
use inquest_ledger::Ledger;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;

impl Investigation {
    /// Runs it, and blocks until the report is written. A run that finds no answer still
    /// has a report.
    ///
    /// The work is done on threads of its own, so this may be called from inside an async
    /// runtime. There it holds up the calling thread, as any blocking call does.
    ///
    /// # Errors
    ///
    /// Input that cannot be used is refused before anything is searched. A run that is
    /// blocked or paused is an error too, so that it cannot pass for one that found nothing.
    /// [`Error::kind`](crate::Error::kind) tells these apart.
    pub fn run(self) -> Result<Report, super::Error> {
        let driver =
            threads::spawn(move || threads::block_on(async { Ok(investigate(&self).await) }));
        let outcome =
            driver.and_then(|it| it.join().map_err(|panic| threads::panicked(&*panic))?);
        outcome.map_err(|error| super::Error::new(ErrorKind::Failed, error, None))?
    }
}

async fn investigate(asked: &Investigation) -> Result<Report, super::Error> {
    let started = start(asked).await;
    let mut run = started.map_err(|error| super::Error::new(ErrorKind::Setup, error, None))?;
    let id = run.state().run.clone();
    let ended = |kind, error| super::Error::new(kind, error, Some(&id));
    let failed = |error| ended(ErrorKind::Failed, error);
    run.drive().await.map_err(failed)?;
    let state = run.state();
    let finished = state.report.as_ref().zip(state.stopped_by()).filter(|_| !state.paused);
    let Some((written, rule)) = finished else {
        let reason = pause_reason(&asked.ledger, &id).map_err(failed)?;
        let cause = format!("the run is paused: {reason}");
        return Err(ended(ErrorKind::Paused, Error::new(cause, next_step(asked, &id))));
    };
    let report = Report::new(state, run.markdown().map_err(failed)?, &written.seal, rule);
    if rule != Rule::BLOCKED {
        return Ok(report);
    }
    let last = state.searches.values().rev().find_map(|search| search.failure());
    let last = last.map(|failure| format!(" ({failure})")).unwrap_or_default();
    let cause = state.calls.failure.clone().or(state.overlong_pauses().next());
    let cause = cause.unwrap_or(format!("searches kept failing{last}"));
    let cause = format!("the run is blocked: {cause}");
    Err(ended(ErrorKind::Blocked, Error::new(cause, next_step(asked, &id))).with_report(report))
}

async fn start(asked: &Investigation) -> Result<Run> {
    let date = |text: &str| {
        let bad = |_| Error::new(format!("`{text}` is not a date"), "Write it as YYYY-MM-DD.");
        text.parse().map_err(bad)
    };
    let request = RunRequest {
        today: asked.today.as_deref().map(date).transpose()?,
        delegates: asked.delegates.iter().map(Delegate::specialist).collect::<Result<_>>()?,
        custom_providers: provider::adapt(&asked.providers)?,
        custom_judge: asked.judge.clone().map(judge::adapt).transpose()?,
        ..asked.request.clone()
    };
    let progress = Arc::new(Lines(asked.listener.clone()));
    match &asked.follows {
        Some(run) => follow_up(&asked.ledger, run, request)?.start(progress).await,
        None => {
            inquest_engine::start(&asked.ledger, request.check(Requester::Person)?, progress).await
        }
    }
}

fn follow_up(ledger: &Path, run: &str, request: RunRequest) -> Result<FollowUp> {
    if request.grid.is_some() {
        return Err(Error::new("a follow-up cannot be a grid", "Leave out `follows`."));
    }
    let given = [
        ("source", !request.sources.is_empty()),
        ("url", !request.urls.is_empty()),
        ("policy", request.policy.is_some()),
        ("mind", request.mind.is_some()),
        ("model", request.model.is_some()),
        ("provider", !request.custom_providers.is_empty()),
        ("judge", request.custom_judge.is_some()),
        ("delegate", !request.delegates.is_empty()),
    ];
    if let Some((name, _)) = given.iter().find(|it| it.1) {
        let cause = format!("a follow-up takes its `{name}` from the run that it follows");
        return Err(Error::new(cause, format!("Leave out `{name}` or `follows`.")));
    }
    let RunRequest { question, set, corpus, trust, today, .. } = request;
    let options = ResumeOptions { set, corpus, trust, by: Requester::Person };
    FollowUp::check(ledger, Some(run), &question, today, &options)
}

fn pause_reason(ledger: &Path, run: &str) -> Result<String> {
    let mut reason = String::new();
    Ledger::open(ledger)?.scan(run, 0, |entry| {
        if let Event::Pause(pause) = entry.event {
            reason = pause.reason;
        }
        Ok(())
    })?;
    Ok(reason)
}

/// The command does not have the caller's own parts, so it cannot go on with them.
fn next_step(asked: &Investigation, run: &str) -> String {
    if asked.judge.is_some() || !asked.providers.is_empty() {
        return "Mend that, and run the investigation again.".into();
    }
    format!("Once that is mended: {}", inquest_engine::hints::resume_command(run, &asked.ledger))
}

struct Lines(Listener);

impl Progress for Lines {
    fn say(&self, line: &str) {
        // A listener's panic must not end the run.
        let _ = catch_unwind(AssertUnwindSafe(|| (self.0)(line)));
    }
}
