//! Starts a new run that goes on from an earlier one, with its inputs, policy and subject.

use super::config::RunConfig;
use super::open::open_resources;
use super::resume::ResumeOptions;
use super::start::{Origin, create};
use super::stored::{append_verified, exclusions};
use crate::context::journal::load;
use crate::run::Run;
use crate::steps::routing::learnt;
use crate::steps::wording;
use inquest_common::error::{Error, Result};
use inquest_common::progress::Progress;
use inquest_core::Workflow;
use inquest_core::record::Follows;
use inquest_core::state::State;
use inquest_document::words;
use inquest_ledger::Ledger;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A follow-up that has passed every check that needs nothing opened.
pub struct FollowUp {
    pub config: RunConfig,
    earlier: State,
    ledger: PathBuf,
}

impl FollowUp {
    /// `run` is an id or the start of one. The default is the latest run.
    pub fn check(
        path: &Path,
        run: Option<&str>,
        question: &str,
        today: Option<jiff::civil::Date>,
        options: &ResumeOptions,
    ) -> Result<Self> {
        let mut ledger = Ledger::open(path)?;
        let id = ledger.find_run(run)?;
        append_verified(&mut ledger, &id, &[])?;
        let earlier = load(&ledger, &id, |_, _| Ok(ControlFlow::Continue(())))?;
        // It has no files of its own, and the question must not go to the default services.
        if let Some(review) = earlier.start.inputs.review() {
            let cause = format!("run {} is the table of a review", earlier.short_id());
            return Err(Error::new(cause, format!("Ask of the review itself: run {review:.8}.")));
        }
        let mut config = options.config(&earlier, today, &[])?.asking(question)?;
        (config.inputs.grid, config.inputs.draft) = (None, None);
        // Labels belong to one question, and a question about a review is not screened for.
        let is_review = earlier.workflow() == Workflow::Review;
        if is_review || config.inputs.labels().is_some() {
            config.inputs.judge = None;
        }
        if is_review {
            let own = config.policy;
            config.policy = inquest_search::load_policy("default", &options.set)?;
            config.policy.net = own.net;
        }
        Ok(Self { config, earlier, ledger: path.into() })
    }

    pub async fn start(self, progress: Arc<dyn Progress>) -> Result<Run> {
        let Self { config, earlier, ledger } = self;
        // The same services as before: a key that was set since then adds none.
        let resources = open_resources(&config, &ledger, Some(&earlier.setup), &progress).await?;
        let question = wording::resolve(&config.question, &earlier, resources.corpus.as_ref());
        let borrowed = &words::term_set(question.as_deref().unwrap_or_default())
            - &words::term_set(&config.question);
        let private = Vec::from_iter(&borrowed & &learnt::private_answers(&earlier));
        let follows = Some(Follows { run: earlier.run.clone(), question, private });
        let origin = Origin { updates: None, follows, requests: exclusions(&earlier).collect() };
        create(&ledger, config, resources, Some(origin), progress)
    }
}
