//! Opens what a checked configuration names: the providers, the mind and the language models.

use super::config::RunConfig;
use super::services::{Opened, Opener};
use super::{extraction, grid, meaning};
use crate::context::resources::{HUMAN, LLM, RunResources};
use crate::{trust, workflows};
use inquest_analysis::llm::Team;
use inquest_common::error::{Error, Result};
use inquest_common::progress::Progress;
use inquest_core::policy::{Policy, Specialist};
use inquest_core::record::{Inputs, Kind, Request, RequestEvent, Requester, Setup};
use inquest_core::state::State;
use inquest_formats::Options;
use inquest_ledger::Ledger;
use inquest_search::corpus::{self, Corpus};
use inquest_search::{Provider, Unavailable, pages};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

type Providers = BTreeMap<String, Arc<dyn Provider>>;

/// Indexes files and fetches models. `before` is a stored run's setup: a provider that it had
/// and that cannot be opened now is kept as one that fails.
pub async fn open_resources(
    config: &RunConfig,
    ledger: &Path,
    before: Option<&Setup>,
    progress: &Arc<dyn Progress>,
) -> Result<RunResources> {
    // A file that is no ledger is refused now, and not after all the indexing.
    Ledger::exists(ledger)?;
    let (config, ledger, before, progress) =
        (config.clone(), ledger.to_path_buf(), before.cloned(), progress.clone());
    let opening =
        tokio::task::spawn_blocking(move || open(&config, &ledger, before.as_ref(), progress));
    opening.await.map_err(|error| {
        Error::new(format!("the run could not be set up: {error}"), "Please report this.")
    })?
}

/// Enough to steer or finish a stored run, with nothing searched and no model loaded.
pub fn offline_resources(state: &State, progress: Arc<dyn Progress>) -> RunResources {
    let inputs = Inputs { mind: "lexical".into(), ..state.start.inputs.clone() };
    // A question is worded against the files, unless a stranger's ledger names them.
    let adds = state.requests.iter().any(needs_planning);
    let is_trusted = |path: &String| trust::is_marked(&trust::read(path), Requester::Person);
    let may_open = adds && !inputs.corpus.is_empty() && inputs.corpus.iter().all(is_trusted);
    let corpus = may_open.then(|| index(&inputs, &*progress).ok()).flatten();
    let mind = workflows::of_run(state).open_mind(&inputs, &state.policy, progress);
    RunResources { corpus, ..RunResources::new(mind) }
}

pub(super) fn needs_planning(RequestEvent { request, .. }: &RequestEvent) -> bool {
    matches!(request, Request::Add { .. } | Request::Row { .. } | Request::Column { .. })
}

pub(super) fn index(inputs: &Inputs, progress: &dyn Progress) -> Result<Corpus> {
    let paths = Vec::from_iter(inputs.corpus.iter().map(PathBuf::from));
    let options = Options { columns: inputs.columns.clone(), publisher: inputs.publisher.clone() };
    Corpus::open(&paths, &options, progress)
}

fn open(
    config: &RunConfig,
    ledger: &Path,
    before: Option<&Setup>,
    progress: Arc<dyn Progress>,
) -> Result<RunResources> {
    let RunConfig { inputs, policy, .. } = config;
    let team = open_team(policy, before)?;
    let names_remote = !inputs.sources.is_empty() || !inputs.urls.is_empty();
    let needs_network = names_remote || inputs.corpus.is_empty() && inputs.review().is_none();
    let client = needs_network.then(|| inquest_http::connect(&policy.net)).transpose()?;
    let opener =
        client.as_ref().map(|client| Opener { client, policy, today: config.today, ledger });
    let Opened { mut providers, notices } = match (opener, before) {
        (Some(opener), Some(before)) => opener.for_resumed_run(before),
        // A custom provider replaces the default services, as any named source does.
        (Some(opener), None) if names_remote || config.custom_providers.is_empty() => {
            opener.for_new_run(inputs, &config.question)?
        }
        _ => Opened::default(),
    };
    let corpus = open_corpus(config, before, &mut providers, &*progress)?;
    for provider in &providers {
        tokio::runtime::Handle::current().block_on(provider.load_catalogue());
        inputs.grid.iter().try_for_each(|it| grid::check_collection(it, provider.info().works))?;
    }
    if let Some(before) = before.filter(|_| inputs.review().is_some()) {
        providers.extend(before.providers.iter().map(|it| extraction::provider(it.clone())));
    }
    if !inputs.urls.is_empty() {
        providers.push(Arc::new(pages::Named));
    }
    providers.extend(config.custom_providers.iter().map(|custom| custom.open(policy)));
    let mut providers = Providers::from_iter(providers.into_iter().map(|it| (it.info().name, it)));
    config.delegates.iter().try_for_each(|delegate| check_sources(delegate, &providers))?;

    let workflow = workflows::of(policy, inputs);
    let mut mind = workflow.open_mind(inputs, policy, progress.clone());
    let corpus = corpus.map(|it| it.with_model(meaning::model_of(&mind)));
    if let Some(corpus) = &corpus {
        providers.insert(corpus::NAME.into(), Arc::new(corpus.clone()));
    }
    mind.notices.extend(notices);
    mind.notices.extend(team.iter().flat_map(|team| team.price_notices()));
    if let Some(custom) = &config.custom_judge {
        mind.judge = custom.open(mind.judge);
    }
    let asks_person = inputs.judge.as_deref() == Some(HUMAN);
    let mut resources =
        RunResources { providers, client, team, asks_person, corpus, ..RunResources::new(mind) };
    workflow.add_resources(&mut resources, policy, &*progress)?;
    Ok(resources)
}

fn open_team(policy: &Policy, before: Option<&Setup>) -> Result<Option<Arc<Team>>> {
    let has_layers = before.is_some_and(|setup| setup.mind == LLM);
    policy.has_model().then(|| Team::open(policy, has_layers).map(Arc::new)).transpose()
}

/// Indexes the run's files, if it has any, and adds them to `providers`.
fn open_corpus(
    RunConfig { inputs, policy, today, .. }: &RunConfig,
    before: Option<&Setup>,
    providers: &mut Vec<Arc<dyn Provider>>,
    progress: &dyn Progress,
) -> Result<Option<Corpus>> {
    if inputs.corpus.is_empty() {
        return Ok(None);
    }
    let known = before.and_then(|setup| setup.providers.iter().find(|it| it.name == corpus::NAME));
    match (index(inputs, progress), known) {
        (Ok(corpus), _) => {
            let corpus = corpus.preferring(*today, policy.fresh.prefer_months);
            providers.push(Arc::new(corpus.clone()));
            Ok(Some(corpus))
        }
        (Err(error), Some(info)) => {
            let cause =
                format!("{}. If the files have moved, name them with --corpus", error.cause);
            providers.push(Arc::new(Unavailable { info: info.clone(), cause }));
            Ok(None)
        }
        (Err(error), None) => Err(error),
    }
}

/// A delegate may keep only to kinds of search, and to providers that the run has.
fn check_sources(delegate: &Specialist, providers: &Providers) -> Result<()> {
    let is_kind = |name: &str| serde_json::from_value::<Kind>(name.into()).is_ok();
    let mut sources = delegate.sources.iter();
    let Some(name) = sources.find(|name| !providers.contains_key(*name) && !is_kind(name)) else {
        return Ok(());
    };
    let known = Vec::from_iter(providers.keys().map(String::as_str)).join(", ");
    Err(Error::new(
        format!("the delegate `{}` names `{name}`, which this run does not search", delegate.name),
        format!("Name a kind of search, such as news, or one of: {known}."),
    ))
}
