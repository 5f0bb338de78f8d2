//! Makes calls to language models: within the budget, each recorded, and none twice.

use super::Run;
use inquest_analysis::llm::Team;
use inquest_analysis::llm::prompt::{self, Job};
use inquest_common::error::Result;
use inquest_core::record::*;
use inquest_inference::llm::{Call, Completion, decode};
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::sync::Arc;
use tokio::task::JoinSet;

/// After this many unusable replies in a row, the rules take over.
const PATIENCE: usize = 8;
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

impl Run {
    /// The team, while it may be asked.
    pub(super) fn team(&self) -> Option<Arc<Team>> {
        let calls = &self.state().calls;
        self.resources.team.clone().filter(|_| calls.failure.is_none() && !self.is_team_set_aside())
    }

    pub(super) fn is_team_set_aside(&self) -> bool {
        self.state().calls.unusable_in_a_row >= PATIENCE
    }

    /// Asks during the search, which leaves the report its share of the budget.
    pub(super) async fn consult<T: DeserializeOwned>(
        &mut self,
        jobs: Vec<Job>,
    ) -> Result<Vec<Option<T>>> {
        self.consult_keeping(self.state().policy.llm.report_share, jobs).await
    }

    /// One reply for each job, or `None` where none could be had or used. The share `kept` of
    /// the budget stays unspent.
    pub(super) async fn consult_keeping<T: DeserializeOwned>(
        &mut self,
        kept: f64,
        jobs: Vec<Job>,
    ) -> Result<Vec<Option<T>>> {
        let mut replies: Vec<Option<T>> = jobs.iter().map(|_| None).collect();
        let Some(team) = self.resources.team.clone().filter(|_| !self.is_team_set_aside()) else {
            return Ok(replies);
        };
        let sized = |(at, job): (usize, Job)| (at, team.window(self.state(), &job.model), job);
        let mut open: Vec<_> = jobs.into_iter().enumerate().map(sized).collect();
        for attempt in 0..TRIES {
            let mut letters = Vec::new();
            for (at, window, job) in open.drain(..) {
                let Some(call) = job.fit(self.state(), window) else {
                    self.notice(format!("The window of {} is too small to use.", job.model))?;
                    continue;
                };
                let transcript = prompt::transcript(&job.model, &call);
                letters.push((at, PreparedRequest { job, call, transcript }, window));
            }
            self.post(&team, kept, letters.iter().map(|it| &it.1).collect()).await?;
            for (at, PreparedRequest { job, call, transcript }, window) in letters {
                let Some(exchange) = self.state().calls.answer_to(&sha256(transcript)) else {
                    continue;
                };
                let Some(fault) = &exchange.fault else {
                    let value = decode(&self.journal.ledger.text(&exchange.reply)?, &call.schema);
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
    async fn post(&mut self, team: &Team, kept: f64, letters: Vec<&PreparedRequest>) -> Result<()> {
        let is_new =
            |it: &&PreparedRequest| self.state().calls.answer_to(&sha256(&it.transcript)).is_none();
        let letters: Vec<_> = letters.into_iter().filter(is_new).collect();
        let (mut tasks, mut next) = (JoinSet::new(), 0);
        loop {
            while let Some(PreparedRequest { job, call, .. }) = letters.get(next) {
                let state = self.state();
                let is_over = state.calls.failure.is_some() || state.paused || self.must_halt();
                let Some(server) = team.server(&job.model).filter(|_| !is_over) else { break };
                let (input, output) = (prompt::size(call), call.max_tokens);
                let cost =
                    Cost { tokens: input + output, usd: server.usd(input, output).unwrap_or(0.0) };
                let fits = self.can_afford(cost, kept);
                if !fits && tasks.is_empty() {
                    self.journal
                        .record(Event::Shortfall(Shortfall { task: job.task.into(), cost }))?;
                    return self.journal.commit();
                }
                if !fits || tasks.len() >= state.policy.llm.parallel {
                    break;
                }
                let id = state.calls.next_id();
                self.journal.record(Event::Reservation(Reservation { id, cost }))?;
                self.journal.commit()?;
                self.progress.working(&format!("Asking {} ({}, {id})", job.model, job.task));
                let (server, call) = (server.clone(), call.clone());
                tasks.spawn(async move { (id, next, server.complete(&call).await) });
                next += 1;
            }
            let Some((id, at, completion)) = self.next(&mut tasks, None).await? else {
                return Ok(());
            };
            self.record_exchange(team, id, letters[at], completion)?;
        }
    }

    pub(super) fn can_afford(&self, cost: Cost, kept: f64) -> bool {
        let (due, budget) = (self.state().calls.spent() + cost, &self.state().policy.budget);
        let fits = |due: f64, most: f64| due + most * kept <= most;
        fits(due.tokens as f64, budget.tokens as f64)
            && budget.dollars().is_none_or(|most| fits(due.usd, most))
    }

    fn record_exchange(
        &mut self,
        team: &Team,
        id: CallId,
        PreparedRequest { job, call, transcript }: &PreparedRequest,
        Completion { text, usage, fault }: Completion,
    ) -> Result<()> {
        let fault = judged(&text, &call.schema, fault);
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
            round: self.state().round,
            task: job.task.into(),
            member: job.member().into(),
            model: job.model.clone(),
            prompt: self.journal.store(transcript.clone()),
            reply: self.journal.store(text.replace('\0', "")),
            input_tokens,
            output_tokens,
            usd: usd.unwrap_or(0.0),
            fault,
        };
        self.journal.record(Event::ModelCall(exchange))?;
        self.journal.commit()
    }
}

/// What is whole in a cut-off reply is used.
fn judged(text: &str, schema: &Value, fault: Option<ModelFault>) -> Option<ModelFault> {
    match (fault, decode(text, schema)) {
        (None, Err(reason)) => Some(ModelFault::new(ModelFaultKind::Malformed, reason)),
        (Some(ModelFault { kind: ModelFaultKind::CutOff, .. }), Ok(_)) => None,
        (fault, _) => fault,
    }
}
