//! The loop. It reads the state to learn what is left to do, so starting a run and resuming
//! one are the same code.

use crate::context::Context;
use crate::context::clock::Clock;
use crate::context::journal::Journal;
use crate::context::resources::RunResources;
use crate::steps::{
    admit, assemble, assign, command, deferrals, disclose, fetch, relax, retractions, routing,
    steer,
};
use crate::workflows::{self, Workflow};
use inquest_common::error::Result;
use inquest_common::progress::Progress;
use inquest_core::record::*;
use inquest_core::state::{Phase, State};
use inquest_ledger::RunLock;
use std::sync::Arc;

/// A run that this process has the right to drive.
pub struct Run {
    pub(crate) cx: Context,
    workflow: &'static dyn Workflow,
    /// Whether it only takes up changed answers, and has nothing open to draw records from.
    pub(crate) only_concludes: bool,
    _lock: RunLock,
}

impl Run {
    /// Goes on until the report is written or the run pauses. Nothing is left uncommitted
    /// at an await, so dropping this future loses only the calls in flight.
    pub async fn drive(&mut self) -> Result<()> {
        let (cx, workflow) = (&mut self.cx, self.workflow);
        cx.prepare().await;
        cx.journal.catch_up()?;
        while !cx.state().paused {
            // A request may name subquestions, so the plan comes first.
            if cx.state().phase != Phase::Plan {
                apply_requests(cx, workflow)?;
            }
            tracing::debug!(round = cx.state().round, phase = ?cx.state().phase, "step");
            match cx.state().phase {
                Phase::Command if self.only_concludes => cx.pause("there is more to screen")?,
                Phase::Plan => workflow.plan(cx).await?,
                Phase::Command => {
                    deferrals::end_elapsed(cx)?;
                    command::command(cx)?;
                }
                Phase::Search => {
                    workflow.search(cx).await?;
                    while relax::relax(cx)? {
                        workflow.search(cx).await?;
                    }
                    if fetch::has_links(cx) { fetch::begin(cx)? } else { assign::assign(cx)? }
                }
                Phase::Fetch => {
                    fetch::fetch(cx).await?;
                    assign::assign(cx)?;
                }
                Phase::Read => {
                    workflow.read(cx).await?;
                    if !cx.state().paused {
                        admit::admit(cx)?;
                        close_round(cx, workflow).await?;
                    }
                }
                Phase::Reflect => close_round(cx, workflow).await?,
                Phase::Decide => {
                    answer(cx, workflow).await?;
                    decide(cx, workflow).await?;
                }
                Phase::Assemble => {
                    assemble::begin(cx)?;
                    workflow.write(cx).await?;
                    assemble::finish(cx)?;
                }
                Phase::Done => break,
            }
            cx.journal.commit()?;
            cx.journal.catch_up()?;
        }
        cx.journal.ledger.checkpoint()
    }

    pub(crate) fn new(
        journal: Journal,
        resources: RunResources,
        lock: RunLock,
        progress: Arc<dyn Progress>,
    ) -> Result<Self> {
        let workflow = workflows::of_run(&journal.state);
        let mut cx = Context::new(journal, resources, workflow.quote_rules(), progress);
        workflow.record_collection(&mut cx)?;
        disclose::disclose(&cx);
        routing::recheck_held(&mut cx)?;
        if let Some(team) = cx.resources.team.clone().filter(|team| !team.layers.is_empty()) {
            cx.journal.record(Event::Prompts(Prompts { layers: team.layers.clone() }))?;
        }
        cx.resources.mind.notices.clone().into_iter().try_for_each(|text| cx.notice(text))?;
        cx.journal.commit()?;
        Ok(Self { cx, workflow, only_concludes: false, _lock: lock })
    }

    pub fn state(&self) -> &State {
        self.cx.state()
    }

    pub fn pause(&mut self, reason: &str) -> Result<()> {
        self.cx.pause(reason)
    }

    pub fn markdown(&self) -> Result<String> {
        let report = self.state().report.as_ref();
        report.map_or(Ok(String::new()), |report| self.cx.journal.ledger.text(&report.text))
    }

    /// Plans, if that is still to do, and searches nothing. Time spent waiting for a person
    /// before this call is not counted as active.
    pub async fn make_plan(&mut self) -> Result<()> {
        self.cx.clock = Clock::at(self.state().seconds);
        if self.state().phase == Phase::Plan {
            self.cx.prepare().await;
            self.workflow.plan(&mut self.cx).await?;
        }
        self.cx.journal.commit()
    }

    /// Records and applies a request from the person who is driving the run.
    pub fn request(&mut self, request: Request) -> Result<()> {
        self.cx.journal.record(Event::Request(RequestEvent { request, by: Requester::Person }))?;
        self.commit_requests()
    }

    pub(crate) fn commit_requests(&mut self) -> Result<()> {
        apply_requests(&mut self.cx, self.workflow)?;
        self.cx.journal.commit()
    }
}

fn apply_requests(cx: &mut Context, workflow: &dyn Workflow) -> Result<()> {
    if cx.state().phase == Phase::Plan && !cx.state().requests.is_empty() {
        workflow.plan_by_rules(cx)?;
    }
    let corrects = cx.state().requests.iter().any(|it| it.request.is_correction());
    steer::apply_requests(cx, |cx, text| workflow.add_question(cx, text))?;
    workflow.extend(cx)?;
    // The run may never be resumed, and no verdict on a figure may outlast its claims.
    if corrects && !cx.state().decisions.is_empty() {
        workflow.check_facts(cx)?;
    }
    Ok(())
}

/// Reflects and decides in one commit, so that a resumed run does neither twice.
async fn close_round(cx: &mut Context, workflow: &dyn Workflow) -> Result<()> {
    answer(cx, workflow).await?;
    workflow.reflect(cx).await?;
    cx.begin(StepKind::Decide, cx.state().round)?;
    cx.journal.catch_up()?;
    if !cx.state().requests.is_empty() {
        apply_requests(cx, workflow)?;
        answer(cx, workflow).await?;
    }
    decide(cx, workflow).await?;
    if cx.is_team_set_aside() {
        cx.notice("The language model's replies could not be used, so rules took over.".into())?;
    }
    Ok(())
}

/// An answer cites records, which may prove to be retracted, and is then worked out again.
async fn answer(cx: &mut Context, workflow: &dyn Workflow) -> Result<()> {
    workflow.answer(cx).await?;
    while retractions::check(cx).await? {
        workflow.answer(cx).await?;
    }
    Ok(())
}

async fn decide(cx: &mut Context, workflow: &dyn Workflow) -> Result<()> {
    workflow.check_facts(cx)?;
    // The phase stays, so after a wait the loop takes any requests and comes here again.
    let look_ups = retractions::put_off(cx.state());
    if deferrals::wait_before_stop(cx, &look_ups).await? {
        return Ok(());
    }
    workflow.decide(cx).await
}
