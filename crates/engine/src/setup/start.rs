//! Records a new run.

use super::config::RunConfig;
use super::extraction::{self, Papers};
use super::open::open_resources;
use super::stored::already_driven;
use crate::context::journal::Journal;
use crate::context::resources::RunResources;
use crate::run::Run;
use crate::trust;
use inquest_analysis::studies::trials;
use inquest_common::error::Result;
use inquest_common::progress::Progress;
use inquest_core::Workflow;
use inquest_core::policy::Policy;
use inquest_core::record::*;
use inquest_ledger::Ledger;
use std::path::Path;
use std::sync::Arc;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Checks everything before it writes anything.
pub async fn start(ledger: &Path, config: RunConfig, progress: Arc<dyn Progress>) -> Result<Run> {
    let resources = open_resources(&config, ledger, None, &progress).await?;
    start_with(ledger, config, resources, progress)
}

/// Starts a run with providers and a mind that are open already.
pub fn start_with(
    ledger: &Path,
    config: RunConfig,
    resources: RunResources,
    progress: Arc<dyn Progress>,
) -> Result<Run> {
    create(ledger, config, resources, None, progress)
}

/// What a run takes over from a stored one.
#[derive(Default)]
pub struct Origin {
    pub updates: Option<Earlier>,
    pub follows: Option<Follows>,
    pub requests: Vec<RequestEvent>,
}

pub fn create(
    ledger: &Path,
    config: RunConfig,
    resources: RunResources,
    origin: Option<Origin>,
    progress: Arc<dyn Progress>,
) -> Result<Run> {
    let RunConfig { id, question, today, policy, inputs, by, .. } = config;
    let resources = resources.with_labels(&inputs, &question)?;
    let mut resources = resources.with_first_look(&inputs, &question, &policy)?;
    let ledger = Ledger::open_or_create(ledger)?;
    let papers = Papers::read(&ledger, &inputs)?;
    if let Some(Papers { info, .. }) = &papers {
        resources.providers.insert(info.name.clone(), extraction::provider(info.clone()));
    }
    // What a stored run reaches for is confirmed, and an assistant's page must not become a person's.
    if origin.is_none() {
        trust::remember(&trust::reach(&inputs, &policy, &[]), by);
    }
    let lock = ledger.lock(&id)?.ok_or_else(|| already_driven(&id))?;
    let Origin { updates, follows, requests } = origin.unwrap_or_default();
    let asked = follows.as_ref().and_then(|it| it.question.as_deref()).unwrap_or(&question);
    drop_unwanted_registries(&mut resources, asked, &inputs, &policy);
    let start = Start {
        question,
        today: today.to_string(),
        version: VERSION.into(),
        policy: policy.to_value(),
        inputs,
        setup: resources.setup(),
        updates,
        follows,
    };
    let mut journal = Journal::start(ledger, &id, start)?;
    super::pool_copy::keep(&mut journal, &resources)?;
    requests.into_iter().try_for_each(|it| journal.record(Event::Request(it)))?;
    if let Some(papers) = papers {
        resources.mind.notices.extend(papers.record(&mut journal)?);
    }
    Run::new(journal, resources, lock, progress)
}

/// A registry that was not named is among the services only for a question about an intervention.
fn drop_unwanted_registries(
    resources: &mut RunResources,
    question: &str,
    inputs: &Inputs,
    policy: &Policy,
) {
    let planner = &resources.mind.planner;
    let is_wanted = || {
        policy.workflow_for(inputs) == Workflow::Search
            && planner
                .plan(question, policy)
                .iter()
                .any(|it| trials::is_about_intervention(&it.topic))
    };
    let is_alone = resources.providers.len() == 1;
    resources.providers.retain(|name, provider| {
        !provider.info().is_registry() || inputs.sources.contains(name) || is_alone || is_wanted()
    });
}
