//! A search splits a question into subquestions, and searches for each until a stop rule fires.
//! A language model, if there is one, adds to the plan, steers each round and writes the prose.

use super::interface::Workflow;
use crate::context::Context;
use crate::llm::{lead, prose, round};
use crate::steps::{answer, fact_check, person, plan, read, reflect};
use async_trait::async_trait;
use inquest_analysis::Draft;
use inquest_common::error::Result;
use inquest_core::state::State;

pub struct Search;

#[async_trait(?Send)]
impl Workflow for Search {
    async fn plan(&self, cx: &mut Context) -> Result<()> {
        let drafts = lead::extend_plan(cx, plan::by_rules(cx)).await?;
        adopt(cx, drafts)
    }

    fn plan_by_rules(&self, cx: &mut Context) -> Result<()> {
        adopt(cx, plan::by_rules(cx))
    }

    fn add_question(&self, cx: &mut Context, text: &str) -> Result<()> {
        plan::add_question(cx, text)
    }

    async fn read(&self, cx: &mut Context) -> Result<()> {
        if cx.resources.asks_person {
            return person::judge(cx).await;
        }
        read::read(cx).await
    }

    async fn answer(&self, cx: &mut Context) -> Result<()> {
        answer::answer(cx).await
    }

    async fn reflect(&self, cx: &mut Context) -> Result<()> {
        let review = round::review(cx).await?;
        reflect::debrief_delegates(cx)?;
        round::apply_rulings(cx, review)?;
        reflect::collect_finished(cx)
    }

    fn check_facts(&self, cx: &mut Context) -> Result<()> {
        fact_check::check_facts(cx)
    }

    async fn write(&self, cx: &mut Context) -> Result<()> {
        prose::write_search(cx).await
    }
}

fn adopt(cx: &mut Context, mut drafts: Vec<Draft>) -> Result<()> {
    let State { start, policy, .. } = cx.state();
    inquest_analysis::assign_specialists(&mut drafts, start.asked(), policy);
    plan::adopt(cx, drafts)
}
