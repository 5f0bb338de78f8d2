//! Checks an investigation, wires the caller's parts into the engine, and drives the run.

use super::foreign::said;
use super::investigation::Listener;
use super::{ErrorKind, Investigation, Report, judge, provider};
use crate::engine::{self, Order, Run};
use crate::error::{Error, Result};
use crate::evidence::{normalise, one_line, words};
use crate::ledger::Ledger;
use crate::progress::Progress;
use crate::record::{Event, Inputs, Rule};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;

/// What the command has on its main thread.
const STACK_BYTES: usize = 8 << 20;

type Ending = Result<Report, super::Error>;

/// A runtime cannot be started on a thread that is in one, as the caller's may be.
pub fn run(asked: Investigation) -> Ending {
    let failed = |cause, next| super::Error::new(ErrorKind::Failed, Error::new(cause, next), None);
    let no_threads = move |error: std::io::Error| {
        failed(format!("cannot start threads: {error}"), "Close other programs and try again.")
    };
    let driver = move || {
        let runtime = tokio::runtime::Runtime::new().map_err(no_threads)?;
        let ending = catch_unwind(AssertUnwindSafe(|| runtime.block_on(investigate(&asked))));
        // A provider that never answered is left behind.
        runtime.shutdown_background();
        ending.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    };
    let thread = std::thread::Builder::new().name("inquest".into()).stack_size(STACK_BYTES);
    thread.spawn(driver).map_err(no_threads)?.join().unwrap_or_else(|panic| {
        let cause = format!("the run panicked: {}", said(&*panic));
        Err(failed(cause, "Unless that came from your own code, please report it."))
    })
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
    if rule != Rule::Blocked {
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
    let mut order = order(asked)?;
    let own = provider::adapt(&asked.providers, &order.policy)?;
    let judge_name = asked.judge.as_deref().map(judge::checked_name).transpose()?;
    order.inputs.judge = judge_name.as_ref().map(|name| format!("library:{name}"));
    if order.policy.review.screen && !own.is_empty() {
        return Err(Error::new(
            "a review screens a fixed collection, and cannot use a provider",
            "Export your records, and give the files as the corpus alone.",
        ));
    }
    Ledger::exists(&asked.ledger)?;
    let progress: Arc<dyn Progress> = Arc::new(Lines(asked.listener.clone()));
    let mut outfit = engine::equip(&order, &asked.ledger, None, &progress).await?;
    let Inputs { corpus, sources, urls, .. } = &order.inputs;
    if !own.is_empty() && [corpus, sources, urls].iter().all(|named| named.is_empty()) {
        // These are the default services, which have been opened but not contacted.
        outfit.providers.clear();
    }
    outfit.providers.extend(own);
    let names: Vec<_> = outfit.providers.keys().map(String::as_str).collect();
    asked.delegates.iter().try_for_each(|delegate| delegate.check_sources(&names))?;
    if let Some((name, judge)) = judge_name.zip(asked.judge.clone()) {
        outfit.mind.judge = Arc::new(judge::Adapter { name, judge, reader: outfit.mind.judge });
    }
    engine::start_with(&asked.ledger, order, outfit, progress)
}

fn order(asked: &Investigation) -> Result<Order> {
    // The engine would say so too, but only after files were indexed and models fetched.
    if words::spans(&normalise(&asked.question)).next().is_none() {
        return Err(Error::new("the question is empty", "Ask it in words."));
    }
    if !crate::mind::NAMES.contains(&asked.mind.as_str()) {
        let next = format!("The minds are: {}.", crate::mind::NAMES.join(", "));
        return Err(Error::new(format!("there is no mind `{}`", asked.mind), next));
    }
    asked.urls.iter().try_for_each(|url| engine::check_url(url))?;
    let date = |text: &str| {
        let bad = |_| Error::new(format!("`{text}` is not a date"), "Write it as YYYY-MM-DD.");
        text.parse::<jiff::civil::Date>().map_err(bad)
    };
    let mut policy = crate::policy::load(&asked.policy, &asked.settings)?;
    if let Some(model) = &asked.model {
        policy.llm.model = one_line(model);
        if policy.llm.model.is_empty() {
            return Err(Error::new("a model's name is empty", "Give it as PROVIDER/NAME."));
        }
    }
    for delegate in &asked.delegates {
        policy.team.specialists.push(delegate.specialist()?);
    }
    Ok(Order {
        id: None,
        question: asked.question.clone(),
        today: asked.today.as_deref().map(date).transpose()?,
        policy,
        inputs: Inputs {
            corpus: asked.corpus.iter().map(|it| engine::absolute(it)).collect::<Result<_>>()?,
            sources: asked.sources.clone(),
            urls: asked.urls.clone(),
            mind: asked.mind.clone(),
            ..Default::default()
        },
    })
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
    let ledger = asked.ledger.to_string_lossy();
    let ledger = shlex::try_quote(&ledger).unwrap_or_default();
    format!("Once that is mended: inquest resume {run} --ledger {ledger}")
}

struct Lines(Listener);

impl Progress for Lines {
    fn say(&self, line: &str) {
        // Nothing rests on a listener, so its panic need not cost the run.
        let _ = catch_unwind(AssertUnwindSafe(|| (self.0)(line)));
    }
}
