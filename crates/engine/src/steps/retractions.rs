//! Asks the services that the user named whether the cited records of their files are retracted.

use super::deferrals;
use super::routing::privacy;
use crate::context::Context;
use inquest_common::error::Result;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_http::Pausable;
use tokio::task::JoinSet;

/// A batch fits one page of OpenAlex, and Europe PMC's limit on the length of a query.
const MAX_DOIS: usize = 40;
const MAX_BYTES: usize = 1400;
/// What a query adds around each DOI.
const SYNTAX_BYTES: usize = 10;
/// A service whose look-ups have failed this often is left alone until the run is resumed.
const MAX_FAILURES: usize = 2;

/// Looks up the records that have been cited since the last call. True if any is retracted.
pub async fn check(cx: &mut Context) -> Result<bool> {
    let mut has_found = false;
    deferrals::end_elapsed(cx)?;
    for name in Vec::from_iter(cx.state().retraction_services().map(|it| it.name.clone())) {
        let Some(provider) = cx.resources.provider(&name) else { continue };
        while !cx.must_halt() && !cx.state().paused && may_ask(cx.state(), &name) {
            let mut works = next_batch(cx.state(), &name);
            if works.is_empty() {
                break;
            }
            let round = cx.state().round;
            cx.progress.working(&format!("Round {round}: checking for retractions"));
            let dois = Vec::from_iter(works.iter().map(|it| it.doi.clone()));
            let (provider, mut task) = (provider.clone(), JoinSet::new());
            task.spawn(async move { Pausable::default().run(provider.retractions(&dois)).await });
            let Some(reply) = cx.next(&mut task, None).await? else { break };
            if let Err(Failure { message, pause: Some(pause), .. }) = &reply {
                deferrals::defer(cx, &name, message, *pause)?;
                break;
            }
            for work in &mut works {
                // A service may have several records of one DOI.
                let known = reply.iter().flatten().filter(|it| it.0 == work.doi);
                work.retracted = known.map(|it| it.1).max();
                has_found |= work.retracted == Some(true);
            }
            let check =
                RetractionCheck { provider: name.clone(), round, works, failure: reply.err() };
            cx.journal.record(Event::RetractionCheck(check))?;
        }
    }
    Ok(has_found)
}

/// The paused services that have look-ups waiting.
pub fn put_off(state: &State) -> Vec<String> {
    let names = state.retraction_services().map(|it| &it.name);
    let waiting =
        names.filter(|it| state.deferral(it).is_some() && !next_batch(state, it).is_empty());
    waiting.cloned().collect()
}

/// A look-up that failed is tried again in a later round.
fn may_ask(state: &State, provider: &str) -> bool {
    let failed = state.failed_retraction_checks(provider);
    let is_final = |it: &&RetractionCheck| {
        it.round == state.round || it.failure.as_ref().is_some_and(|it| it.lasting)
    };
    state.deferral(provider).is_none()
        && failed.len() < MAX_FAILURES
        && !failed.iter().any(is_final)
}

fn next_batch(state: &State, provider: &str) -> Vec<CheckedWork> {
    let is_answered = |source: &SourceId| {
        state
            .retraction_checks_of(source)
            .any(|(it, _)| it.provider == provider && it.failure.is_none())
    };
    let mut bytes = 0;
    let fits = |it: &(&SourceId, String)| {
        bytes += it.1.len() + SYNTAX_BYTES;
        bytes <= MAX_BYTES
    };
    let due = privacy::dois_to_look_up(state).into_iter().filter(|it| !is_answered(it.0));
    let batch = due.take(MAX_DOIS).take_while(fits);
    batch
        .map(|(source, doi)| CheckedWork { source: source.clone(), doi, retracted: None })
        .collect()
}
