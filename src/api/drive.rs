//! Checks an investigation, wires the caller's parts into the engine, and drives the run.

use super::investigation::Listener;
use super::{Delegate, ErrorKind, Investigation, Report, judge, provider};
use inquest_common::error::{Error, Result};
use inquest_common::progress::Progress;
use inquest_core::record::{Event, Inputs, Requester, Rule};
use inquest_engine::{Run, RunConfig, RunRequest, RunResources, threads};
use inquest_ledger::Ledger;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;

type Ending = Result<Report, super::Error>;

pub fn run(asked: Investigation) -> Ending {
    let driver = threads::apart(move || threads::block_on(async { Ok(investigate(&asked).await) }));
    let ending = driver.and_then(|it| it.join().map_err(|panic| threads::panicked(&*panic))?);
    ending.map_err(|error| super::Error::new(ErrorKind::Failed, error, None))?
}

async fn investigate(asked: &Investigation) -> Ending {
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
        return Err(ended(ErrorKind::Paused, Error::new(cause, way_on(asked, &id))));
    };
    let report = Report::new(state, run.markdown().map_err(failed)?, &written.seal, rule);
    if rule != Rule::BLOCKED {
        return Ok(report);
    }
    let last = state.searches.values().rev().find_map(|search| search.failure());
    let last = last.map(|failure| format!(" ({failure})")).unwrap_or_default();
    let cause = state.calls.failure.clone().unwrap_or(format!("searches kept failing{last}"));
    let cause = format!("the run is blocked: {cause}");
    Err(ended(ErrorKind::Blocked, Error::new(cause, way_on(asked, &id))).with_report(report))
}

/// Checks everything before it writes anything.
async fn start(asked: &Investigation) -> Result<Run> {
    let mut config = config(asked)?;
    let own = provider::adapt(&asked.providers, &config.policy)?;
    let judge_name = asked.judge.as_deref().map(judge::checked_name).transpose()?;
    config.inputs.judge = judge_name.as_ref().map(|name| format!("library:{name}"));
    if config.policy.review.screen && !own.is_empty() {
        return Err(Error::new(
            "a review screens a fixed collection, and cannot use a provider",
            "Export your records, and give the files as the corpus alone.",
        ));
    }
    let progress: Arc<dyn Progress> = Arc::new(Lines(asked.listener.clone()));
    let mut resources = RunResources::equip(&config, &asked.ledger, None, &progress).await?;
    let Inputs { corpus, sources, urls, .. } = &config.inputs;
    if !own.is_empty() && [corpus, sources, urls].iter().all(|named| named.is_empty()) {
        // These are the default services, which have been opened but not contacted.
        resources.providers.clear();
    }
    resources.providers.extend(own);
    let names: Vec<_> = resources.providers.keys().map(String::as_str).collect();
    asked.delegates.iter().try_for_each(|delegate| delegate.check_sources(&names))?;
    if let Some((name, judge)) = judge_name.zip(asked.judge.clone()) {
        resources.mind.judge =
            Arc::new(judge::Adapter { name, judge, reader: resources.mind.judge });
    }
    inquest_engine::start_with(&asked.ledger, config, resources, progress)
}

fn config(asked: &Investigation) -> Result<RunConfig> {
    let date = |text: &str| {
        let bad = |_| Error::new(format!("`{text}` is not a date"), "Write it as YYYY-MM-DD.");
        text.parse().map_err(bad)
    };
    let request = RunRequest {
        today: asked.today.as_deref().map(date).transpose()?,
        delegates: asked.delegates.iter().map(Delegate::specialist).collect::<Result<_>>()?,
        ..asked.request.clone()
    };
    request.check(Requester::Person)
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
fn way_on(asked: &Investigation, run: &str) -> String {
    if asked.judge.is_some() || !asked.providers.is_empty() {
        return "Mend that, and run the investigation again.".into();
    }
    format!("Once that is mended: {}", inquest_engine::resume_command(run, &asked.ledger))
}

struct Lines(Listener);

impl Progress for Lines {
    fn say(&self, line: &str) {
        // Nothing rests on a listener, so its panic need not cost the run.
        let _ = catch_unwind(AssertUnwindSafe(|| (self.0)(line)));
    }
}
