//! What a run would read and whom it would contact. Nothing is contacted or recorded here.

use super::config::RunConfig;
use super::grid;
use super::open::index;
use super::services::Opener;
use inquest_analysis::llm::{Team, server_address};
use inquest_analysis::screening::Pool;
use inquest_common::error::Result;
use inquest_common::progress::Quiet;
use inquest_core::record::ProviderInfo;
use inquest_search::Provider;
use inquest_search::corpus;
use std::path::Path;

/// Indexes the run's files, if it has any, and says what they gave.
pub fn files(config: &RunConfig) -> Result<Option<ProviderInfo>> {
    if config.inputs.corpus.is_empty() {
        return Ok(None);
    }
    let info = index(&config.inputs, &Quiet)?.info();
    config.inputs.grid.iter().try_for_each(|it| grid::check_collection(it, info.works))?;
    Ok(Some(info))
}

/// Refuses a review's known paper that is not exactly one of its records.
pub fn known_papers(config: &RunConfig) -> Result<()> {
    let known = &config.policy.review.known;
    if !known.is_empty() {
        let works = index(&config.inputs, &Quiet)?.works().collect::<Result<_>>()?;
        Pool::new(corpus::NAME, works, known)?;
    }
    Ok(())
}

/// The services that the run would search: those named, or with nothing named, the defaults.
pub fn services(config: &RunConfig, ledger: &Path) -> Result<Vec<ProviderInfo>> {
    let RunConfig { inputs, policy, today, .. } = config;
    if inputs.sources.is_empty() && !inputs.corpus.is_empty() {
        return Ok(Vec::new());
    }
    let client = inquest_http::connect(&policy.net)?;
    let opener = Opener { client: &client, policy, today: *today, ledger };
    let opened = opener.for_new_run(inputs, &config.question)?;
    Ok(opened.providers.iter().map(|it| it.info()).collect())
}

/// Each language model of the run, with the address of its server.
pub fn models(RunConfig { policy, .. }: &RunConfig) -> Result<Vec<(String, String)>> {
    if !policy.has_model() {
        return Ok(Vec::new());
    }
    let with_address = |model: &str| Ok((model.into(), server_address(model, &policy.llm)?.into()));
    Team::open(policy, false)?.models().map(with_address).collect()
}
