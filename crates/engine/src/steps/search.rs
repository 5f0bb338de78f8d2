//! The delegates' searches, made side by side.

use super::command::reserved_searches;
use super::{deferrals, filings, reports};
use crate::context::Context;
use inquest_analysis::screening::{Ranking, TrainingSet};
use inquest_common::error::Result;
use inquest_core::record::*;
use inquest_http::Pausable;
use inquest_search::{Found, Reply, corpus, pages};
use std::collections::{BTreeMap, HashSet};
use std::time::{Duration, Instant};
use tokio::task::JoinSet;

/// Makes the commanded searches that have no outcome yet, committing each as it comes.
pub async fn search(cx: &mut Context) -> Result<()> {
    reports::recall(cx).await?;
    deferrals::end_elapsed(cx)?;
    send(cx).await?;
    while deferrals::wait_in_round(cx).await? {
        send(cx).await?;
    }
    Ok(())
}

/// Those of a provider that asks for a pause are left with no outcome.
async fn send(cx: &mut Context) -> Result<()> {
    let state = cx.state();
    let pending =
        reserved_searches(state).filter(|search| search.outcome.is_none() && !search.query.held);
    let pending = pending.filter(|search| state.deferral(&search.query.provider).is_none());
    let mut pausables = BTreeMap::<_, Pausable>::new();
    let mut tasks = JoinSet::new();
    let mut waiting: BTreeMap<_, _> = pending.map(|it| (it.query.id, it.query.clone())).collect();
    for query in waiting.values().filter(|_| !cx.must_halt()).cloned() {
        // With the files gone, the ledger's copy answers a person's search too.
        let lacks_files = cx.resources.corpus.is_none() && query.provider == corpus::NAME;
        let is_for_pool = query.proposal.purpose.screens() || lacks_files;
        if let Some(pool) = cx.resources.pool.clone().filter(|_| is_for_pool) {
            let training = TrainingSet::new(state, &query.proposal);
            let look = cx.resources.first_look.as_ref();
            let look = look.filter(|_| query.proposal.purpose == Purpose::Screening);
            let ready = look.map(|it| it.next(query.proposal.limit, state));
            tasks.spawn_blocking(move || {
                let Ranking { method, records } =
                    ready.unwrap_or_else(|| pool.search(&query.proposal, &training));
                let found = |(document, passage, score)| Found { document, passage, score };
                (query, Reply { sent: method, found: Ok(records.into_iter().map(found).collect()) })
            });
            continue;
        }
        let selection = filings::narrowed(cx, &query).unwrap_or_default();
        let provider = cx.resources.provider(&query.provider);
        let lists_all = state.grid().is_some_and(GridRequest::takes_every_source)
            && (query.subquestion, query.proposal.purpose) == (SubId::ROOT, Purpose::Opening);
        let proposal = reports::with_question(cx.state(), &query);
        let pausable = pausables.entry(query.provider.clone()).or_default().clone();
        tasks.spawn(async move {
            let reply = match provider {
                Some(provider) if lists_all => pausable.run(provider.list(&proposal)).await,
                Some(provider) => pausable.run(provider.search_within(&proposal, selection)).await,
                None => Reply {
                    sent: String::new(),
                    found: Err(Failure::lasting("the provider is not set up")),
                },
            };
            (query, reply)
        });
    }
    cx.progress.working(&format!("Round {}: searching", state.round));
    let patience = Duration::from_secs_f64(state.policy.net.patience_seconds);
    let mut answering = HashSet::new();
    loop {
        // A provider that is still silent when the others are done does not hold the round up.
        let is_held_up =
            !answering.is_empty() && waiting.values().all(|it| !answering.contains(&it.provider));
        let Some((query, reply)) =
            cx.next(&mut tasks, is_held_up.then(|| Instant::now() + patience)).await?
        else {
            break;
        };
        answering.extend(
            reply.found.is_ok().then(|| query.provider.clone()).filter(|name| name != pages::NAMED),
        );
        waiting.remove(&query.id);
        match &reply.found {
            Err(Failure { message, pause: Some(pause), .. }) => {
                deferrals::defer(cx, &query.provider, message, *pause)?
            }
            _ => record_reply(cx, &query, reply)?,
        }
    }
    for notice in Vec::from_iter(cx.resources.providers.values().flat_map(|it| it.notices())) {
        cx.notice(notice)?;
    }
    if let Some(failure) = cx.resources.corpus.as_ref().and_then(|it| it.model_failure()) {
        cx.notice(format!(
            "The files were searched by their words alone, and not by meaning: {failure}."
        ))?;
    }
    if cx.must_halt() || cx.state().paused {
        return Ok(());
    }
    waiting.retain(|_, query| cx.state().deferral(&query.provider).is_none());
    for query in waiting.into_values() {
        let found =
            Err(Failure::passing("no answer within net.patience_seconds of the other providers"));
        record_reply(cx, &query, Reply { sent: query.proposal.text.clone(), found })?;
    }
    Ok(())
}

fn record_reply(cx: &mut Context, query: &Query, Reply { sent, found }: Reply) -> Result<()> {
    let mut outcome = Outcome {
        query: query.id,
        round: cx.state().round,
        sent,
        hits: Vec::new(),
        failure: found.as_ref().err().cloned(),
    };
    for found in found.into_iter().flatten() {
        let source = cx.journal.add_source(&query.provider, found.document)?;
        if query.provider == pages::NAMED && cx.state().is_registration(query.subquestion, &source)
        {
            let page = &query.proposal.text;
            cx.notice(format!(
                "{page} is a trial's registration, so it is no evidence of an effect."
            ))?;
        }
        outcome.hits.push(Hit { source, passage: found.passage, score: found.score });
    }
    tracing::info!(query = %query.id, text = query.proposal.text, hits = outcome.hits.len(), "searched");
    cx.journal.record(Event::Outcome(outcome))?;
    cx.journal.commit()
}
