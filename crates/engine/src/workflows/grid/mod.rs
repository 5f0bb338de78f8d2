//! A grid asks each column's question of each row. A cell is a subquestion with one search, and
//! is answered as any other is.

mod answer;
mod plan;
pub mod request;
mod search;

use super::interface::Workflow;
use super::search::Search;
use crate::context::Context;
use crate::steps::command::reserved_searches;
use crate::steps::{reflect, routing};
use async_trait::async_trait;
use inquest_analysis::Mind;
use inquest_analysis::grid::GridJudge;
use inquest_common::error::{Error, Result};
use inquest_common::progress::Progress;
use inquest_core::policy::Policy;
use inquest_core::record::*;
use inquest_search::services::OPENSEARCH;
use std::sync::Arc;

pub struct Grid;

#[async_trait(?Send)]
impl Workflow for Grid {
    fn check_sources(&self, inputs: &Inputs, has_custom_providers: bool) -> Result<()> {
        let is_open = has_custom_providers || !inputs.urls.is_empty();
        let has_files = !inputs.corpus.is_empty() || inputs.review().is_some();
        let is_one_collection =
            if has_files { inputs.sources.is_empty() } else { inputs.sources == [OPENSEARCH] };
        if takes_every_source(inputs) && (is_open || !is_one_collection) {
            return Err(Error::new(
                "a grid with no topic and no rows has a row for each of your files' sources",
                "Give the files with --corpus alone or as an OpenSearch index, or add a topic, or name each --row.",
            ));
        }
        Ok(())
    }

    fn open_mind(&self, inputs: &Inputs, policy: &Policy, progress: Arc<dyn Progress>) -> Mind {
        let mind = Mind::open(&inputs.mind, policy, progress);
        let request = inputs.grid.clone().unwrap_or_default();
        let judge = GridJudge { inner: mind.judge, models: mind.models.clone(), request };
        Mind { judge: Arc::new(judge), ..mind }
    }

    async fn plan(&self, cx: &mut Context) -> Result<()> {
        self.plan_by_rules(cx)
    }

    fn plan_by_rules(&self, cx: &mut Context) -> Result<()> {
        plan::plan(cx)
    }

    fn add_question(&self, cx: &mut Context, _text: &str) -> Result<()> {
        cx.notice("A subquestion was not added: a grid asks only its columns.".into())
    }

    fn extend(&self, cx: &mut Context) -> Result<()> {
        plan::extend(cx)
    }

    async fn search(&self, cx: &mut Context) -> Result<()> {
        search::search(cx).await
    }

    async fn read(&self, cx: &mut Context) -> Result<()> {
        Search.read(cx).await
    }

    async fn answer(&self, cx: &mut Context) -> Result<()> {
        plan::add_source_rows(cx)?;
        answer::answer(cx).await
    }

    /// Only a search that failed is made again.
    async fn reflect(&self, cx: &mut Context) -> Result<()> {
        let failed = reserved_searches(cx.state()).filter_map(|search| {
            let cause = search.failure()?.message.clone();
            Some(Blocker { failed: vec![search.query.id], cause })
        });
        for blocker in Vec::from_iter(failed) {
            routing::retry_failed(cx, &blocker)?;
        }
        plan::seek_more_rows(cx)?;
        reflect::collect_finished(cx)
    }
}

fn takes_every_source(inputs: &Inputs) -> bool {
    inputs.grid.as_ref().is_some_and(GridRequest::takes_every_source)
}
