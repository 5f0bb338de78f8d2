//! Makes calls to language models: within the budget, each recorded, and none twice.

use crate::context::Context;
use inquest_analysis::llm::Team;
use inquest_analysis::llm::prompt::{self, Job};
use inquest_common::error::Result;
use inquest_core::record::*;
use inquest_inference::llm::{Call, Completion, decode};
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::task::JoinSet;

/// A prompt that is too long is sent this often in all. Any other fault gets one more try.
const TRIES: usize = 3;

/// The share of a window that is tried after a server has found a prompt too long.
const SHRINK: f64 = 0.7;

/// A call that is ready, with the text that the ledger knows it by.
struct PreparedRequest {
    job: Job,
    call: Call,
    transcript: String,
}

/// Asks during the search, leaving the report's share of the budget unspent.
pub async fn ask<T: DeserializeOwned>(cx: &mut Context, jobs: Vec<Job>) -> Result<Vec<Option<T>>> {
    ask_reserving(cx, cx.state().policy.llm.report_share, jobs).await
}

/// One reply for each job, or `None` where none could be had or used. The share `kept` of
/// the budget stays unspent.
pub async fn ask_reserving<T: DeserializeOwned>(
    cx: &mut Context,
    kept: f64,
    jobs: Vec<Job>,
) -> Result<Vec<Option<T>>> {
    let mut replies: Vec<Option<T>> = jobs.iter().map(|_| None).collect();
    let Some(team) = cx.resources.team.clone().filter(|_| !cx.is_team_set_aside()) else {
        return Ok(replies);
    };
    let sized = |(at, job): (usize, Job)| (at, team.window(cx.state(), &job.model), job);
    let mut open: Vec<_> = jobs.into_iter().enumerate().map(sized).collect();
    for attempt in 0..TRIES {
        let mut requests = Vec::new();
        for (at, window, job) in open.drain(..) {
            let Some(call) = job.fit(cx.state(), window) else {
                cx.notice(format!("The window of {} is too small to use.", job.model))?;
                continue;
            };
            let transcript = prompt::transcript(&job.model, &call);
            requests.push((at, PreparedRequest { job, call, transcript }, window));
        }
        send_all(cx, &team, kept, requests.iter().map(|it| &it.1).collect()).await?;
        for (at, PreparedRequest { job, call, transcript }, window) in requests {
            let Some(exchange) = cx.state().calls.answer_to(&sha256(transcript)) else {
                continue;
            };
            let Some(fault) = &exchange.fault else {
                let value = decode(&cx.journal.ledger.text(&exchange.reply)?, &call.schema);
                replies[at] = value.ok().and_then(|it| serde_json::from_value(it).ok());
                continue;
            };
            match fault.kind {
                ModelFaultKind::TooLong => {
                    let sent = prompt::size(&call) + call.max_tokens;
                    let told = fault.window.filter(|told| *told < sent);
                    open.push((at, told.unwrap_or((sent as f64 * SHRINK) as usize), job));
                }
                ModelFaultKind::Refused => {}
                _ if attempt > 0 => {}
                kind => {
                    let complaint = format!(
                        "It could not be used ({}). Give only the JSON object, and keep it short.",
                        name_of(kind)
                    );
                    open.push((at, window, job.with("Your last reply", [complaint])));
                }
            }
        }
    }
    Ok(replies)
}

/// Sends, in order, those that have no recorded answer. A call that does not fit the budget
/// waits for those in flight, so whether it is made does not depend on their speed.
async fn send_all(
    cx: &mut Context,
    team: &Team,
    kept: f64,
    requests: Vec<&PreparedRequest>,
) -> Result<()> {
    let is_new =
        |it: &&PreparedRequest| cx.state().calls.answer_to(&sha256(&it.transcript)).is_none();
    let requests: Vec<_> = requests.into_iter().filter(is_new).collect();
    let (mut tasks, mut next) = (JoinSet::new(), 0);
    loop {
        while let Some(PreparedRequest { job, call, .. }) = requests.get(next) {
            let state = cx.state();
            let is_over = state.calls.failure.is_some() || state.paused || cx.must_halt();
            let Some(server) = team.server(&job.model).filter(|_| !is_over) else { break };
            let (input, output) = (prompt::size(call), call.max_tokens);
            let cost =
                Cost { tokens: input + output, usd: server.usd(input, output).unwrap_or(0.0) };
            let fits = can_afford(cx, cost, kept);
            if !fits && tasks.is_empty() {
                cx.journal.record(Event::Shortfall(Shortfall { task: job.task.into(), cost }))?;
                return cx.journal.commit();
            }
            if !fits || tasks.len() >= state.policy.llm.parallel {
                break;
            }
            let id = state.calls.next_id();
            cx.journal.record(Event::Reservation(Reservation { id, cost }))?;
            cx.journal.commit()?;
            cx.progress.working(&format!("Asking {} ({}, {id})", job.model, job.task));
            let (server, call) = (server.clone(), call.clone());
            tasks.spawn(async move { (id, next, server.complete(&call).await) });
            next += 1;
        }
        let Some((id, at, completion)) = cx.next(&mut tasks, None).await? else {
            return Ok(());
        };
        record_exchange(cx, team, id, requests[at], completion)?;
    }
}

pub fn can_afford(cx: &Context, cost: Cost, kept: f64) -> bool {
    let (due, budget) = (cx.state().calls.spent() + cost, &cx.state().policy.budget);
    let fits = |due: f64, most: f64| due + most * kept <= most;
    fits(due.tokens as f64, budget.tokens as f64)
        && budget.dollars().is_none_or(|most| fits(due.usd, most))
}

fn record_exchange(
    cx: &mut Context,
    team: &Team,
    id: CallId,
    PreparedRequest { job, call, transcript }: &PreparedRequest,
    Completion { text, usage, fault }: Completion,
) -> Result<()> {
    let fault = remaining_fault(&text, &call.schema, fault);
    let was_refused = fault
        .as_ref()
        .is_some_and(|it| matches!(it.kind, ModelFaultKind::Failed | ModelFaultKind::TooLong));
    let estimate = if was_refused {
        (0, 0)
    } else {
        (prompt::size(call), prompt::tokens(&text).min(call.max_tokens))
    };
    let (input_tokens, output_tokens) = usage.unwrap_or(estimate);
    let usd = team.server(&job.model).and_then(|it| it.usd(input_tokens, output_tokens));
    let exchange = ModelCall {
        id,
        round: cx.state().round,
        task: job.task.into(),
        member: job.member().into(),
        model: job.model.clone(),
        prompt: cx.journal.store(transcript.clone()),
        reply: cx.journal.store(text.replace('\0', "")),
        input_tokens,
        output_tokens,
        usd: usd.unwrap_or(0.0),
        fault,
    };
    cx.journal.record(Event::ModelCall(exchange))?;
    cx.journal.commit()
}

/// Why a reply cannot be used, if it cannot. A cut-off reply is used if it still decodes.
fn remaining_fault(text: &str, schema: &Value, fault: Option<ModelFault>) -> Option<ModelFault> {
    match (fault, decode(text, schema)) {
        (None, Err(reason)) => Some(ModelFault::new(ModelFaultKind::Malformed, reason)),
        (Some(ModelFault { kind: ModelFaultKind::CutOff, .. }), Ok(_)) => None,
        (fault, _) => fault,
    }
}
