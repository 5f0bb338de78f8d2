//! A market brief is researched as a search is. Its report has tables, and takes its sections
//! from the request, within a limit of words.

use super::interface::Workflow;
use super::search::Search;
use crate::context::Context;
use crate::llm::prose;
use crate::steps::brief;
use async_trait::async_trait;
use inquest_analysis::llm::chapters;
use inquest_common::error::Result;

pub struct Brief;

#[async_trait(?Send)]
impl Workflow for Brief {
    async fn plan(&self, cx: &mut Context) -> Result<()> {
        Search.plan(cx).await
    }

    fn plan_by_rules(&self, cx: &mut Context) -> Result<()> {
        Search.plan_by_rules(cx)
    }

    fn add_question(&self, cx: &mut Context, text: &str) -> Result<()> {
        Search.add_question(cx, text)
    }

    async fn read(&self, cx: &mut Context) -> Result<()> {
        Search.read(cx).await
    }

    async fn answer(&self, cx: &mut Context) -> Result<()> {
        Search.answer(cx).await
    }

    async fn reflect(&self, cx: &mut Context) -> Result<()> {
        Search.reflect(cx).await
    }

    fn check_facts(&self, cx: &mut Context) -> Result<()> {
        Search.check_facts(cx)
    }

    async fn write(&self, cx: &mut Context) -> Result<()> {
        // A narrow question names no market, and gets a search's report.
        let Some(scope) = cx.state().market_scope().cloned() else {
            return Search.write(cx).await;
        };
        brief::record(cx, &scope).await?;
        prose::write(cx, async |cx, team, gate| {
            let sections = chapters::briefs(cx.state());
            let mut prose = prose::draft(cx, team, gate, sections).await?;
            chapters::trim(&mut prose, cx.state().policy.team.words);
            Ok(prose)
        })
        .await?;
        brief::fill(cx)
    }
}
