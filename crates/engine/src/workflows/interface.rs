//! What the setup and the loop ask of a workflow, in the order in which they ask it.

use crate::context::resources::RunResources;
use crate::context::{Context, QuoteRules};
use async_trait::async_trait;
use inquest_analysis::Mind;
use inquest_common::error::Result;
use inquest_common::progress::Progress;
use inquest_core::policy::Policy;
use inquest_core::record::{Event, Inputs};
use std::sync::Arc;

#[async_trait(?Send)]
pub trait Workflow: Sync {
    /// Refuses sources that it cannot work with, before any is opened.
    fn check_sources(&self, _inputs: &Inputs, _has_custom_providers: bool) -> Result<()> {
        Ok(())
    }

    /// Opens the planner and the judge. Blocks while models download.
    fn open_mind(&self, inputs: &Inputs, policy: &Policy, progress: Arc<dyn Progress>) -> Mind {
        Mind::open(&inputs.mind, policy, progress)
    }

    /// Adds what only this workflow needs to the opened resources. May block.
    fn add_resources(&self, _: &mut RunResources, _: &Policy, _: &dyn Progress) -> Result<()> {
        Ok(())
    }

    fn quote_rules(&self) -> QuoteRules {
        QuoteRules::default()
    }

    /// Records the subquestions and their first searches.
    async fn plan(&self, cx: &mut Context) -> Result<()>;

    /// Plans with no language model, for a run that is steered before it has a plan.
    fn plan_by_rules(&self, cx: &mut Context) -> Result<()>;

    /// Handles a person's request for another subquestion.
    fn add_question(&self, cx: &mut Context, text: &str) -> Result<()>;

    /// Plans the rows and columns that have been asked for, once the requests are applied.
    fn extend(&self, _cx: &mut Context) -> Result<()> {
        Ok(())
    }

    /// Makes the searches that were commanded this round.
    async fn search(&self, cx: &mut Context) -> Result<()> {
        crate::steps::search::search(cx).await
    }

    /// Judges the passages that were assigned this round.
    async fn read(&self, cx: &mut Context) -> Result<()>;

    /// Records what the evidence so far comes to.
    async fn answer(&self, _cx: &mut Context) -> Result<()> {
        Ok(())
    }

    /// Decides what to search next, once the round's quotes are claims.
    async fn reflect(&self, cx: &mut Context) -> Result<()>;

    /// Checks the claims before the stop rules see them.
    fn check_facts(&self, _cx: &mut Context) -> Result<()> {
        Ok(())
    }

    /// Records what the run needs to know of its files, each time that they are opened.
    fn record_collection(&self, _cx: &mut Context) -> Result<()> {
        Ok(())
    }

    /// Records the stop rules' decision.
    async fn decide(&self, cx: &mut Context) -> Result<()> {
        let decision = inquest_core::stop::decide(cx.state(), &cx.state().policy);
        cx.progress.say(&inquest_report::round_line(cx.state(), &decision));
        cx.journal.record(Event::Decision(decision))
    }

    /// Records what the report needs besides the claims, such as tables and prose.
    async fn write(&self, _cx: &mut Context) -> Result<()> {
        Ok(())
    }
}
