//! A review screens a fixed collection for one question, likeliest records first, until enough
//! of those that belong have been found. It checks no figures and writes no prose.

use super::interface::Workflow;
use crate::context::resources::RunResources;
use crate::context::{Context, QuoteRules};
use crate::setup::duplicate_list;
use crate::steps::{plan, read, reflect, screeners};
use async_trait::async_trait;
use inquest_analysis::Mind;
use inquest_analysis::screening::Pool;
use inquest_common::error::{Error, Result};
use inquest_common::progress::Progress;
use inquest_core::policy::Policy;
use inquest_core::record::{Document, Inputs};
use inquest_search::corpus;
use std::sync::Arc;

pub struct Review;

#[async_trait(?Send)]
impl Workflow for Review {
    fn check_sources(&self, inputs: &Inputs, has_custom_providers: bool) -> Result<()> {
        if has_custom_providers {
            return Err(Error::new(
                "a review screens a fixed collection, and cannot use a provider",
                "Export your records, and give the files as the corpus alone.",
            ));
        }
        if inputs.corpus.is_empty() || !inputs.sources.is_empty() || !inputs.urls.is_empty() {
            return Err(Error::new(
                "a review screens a fixed collection, and cannot use services or pages",
                "Export your searches, and give the files with --corpus alone.",
            ));
        }
        Ok(())
    }

    fn open_mind(&self, _: &Inputs, policy: &Policy, progress: Arc<dyn Progress>) -> Mind {
        // Whoever judges, a local model would have nothing to do.
        Mind::open("lexical", policy, progress).for_screening()
    }

    fn add_resources(
        &self,
        resources: &mut RunResources,
        policy: &Policy,
        progress: &dyn Progress,
    ) -> Result<()> {
        let Some(corpus) = &resources.corpus else { return Ok(()) };
        progress.working("Preparing the records for screening");
        let works = corpus.works().collect::<Result<_>>()?;
        resources.pool = Some(pool(works, policy)?);
        Ok(())
    }

    fn record_collection(&self, cx: &mut Context) -> Result<()> {
        let opened = cx.resources.corpus.as_ref().zip(cx.resources.pool.as_ref());
        let Some((corpus, pool)) = opened else { return Ok(()) };
        duplicate_list::record(&mut cx.journal, corpus, pool.ids())
    }

    /// Each included study gets its finding, however like another's it reads.
    fn quote_rules(&self) -> QuoteRules {
        QuoteRules { keep_repeats: true, overruled_is_direct: true }
    }

    async fn plan(&self, cx: &mut Context) -> Result<()> {
        self.plan_by_rules(cx)
    }

    fn plan_by_rules(&self, cx: &mut Context) -> Result<()> {
        plan::adopt(cx, plan::by_rules(cx))
    }

    fn add_question(&self, cx: &mut Context, _text: &str) -> Result<()> {
        cx.notice("A subquestion was not added: a review screens for one question.".into())
    }

    async fn read(&self, cx: &mut Context) -> Result<()> {
        if cx.resources.asks_person {
            return screeners::read(cx, &|cx, text| self.add_question(cx, text)).await;
        }
        read::read(cx).await
    }

    async fn reflect(&self, cx: &mut Context) -> Result<()> {
        reflect::debrief_delegates(cx)?;
        reflect::collect_finished(cx)
    }

    async fn decide(&self, cx: &mut Context) -> Result<()> {
        screeners::decide(cx, &|cx, text| self.add_question(cx, text)).await
    }
}

pub fn pool(works: Vec<Document>, policy: &Policy) -> Result<Arc<Pool>> {
    Pool::new(corpus::NAME, works, &policy.review.known).map(Arc::new)
}
