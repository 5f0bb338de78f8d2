//! Opens what a run works with: its providers and its mind.

use super::RunConfig;
use super::interview::HUMAN;
use super::services::{Opened, Opener};
use inquest_analysis::llm::Team;
use inquest_analysis::screening::Pool;
use inquest_analysis::{Labelled, Mind};
use inquest_common::error::{Error, Result};
use inquest_common::progress::Progress;
use inquest_core::policy::{Net, Policy};
use inquest_core::record::{Inputs, Setup};
use inquest_formats::Options;
use inquest_http::Client;
use inquest_ledger::Ledger;
use inquest_search::corpus::{self, Corpus};
use inquest_search::{Provider, Unavailable, pages};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const LLM: &str = "llm";

#[derive(Clone)]
pub struct RunResources {
    pub providers: BTreeMap<String, Arc<dyn Provider>>,
    /// Missing until it is needed: making one reads the system's certificates, and fails
    /// where there are none.
    pub client: Option<Arc<Client>>,
    pub mind: Mind,
    pub team: Option<Arc<Team>>,
    /// The works that a review screens.
    pub pool: Option<Arc<Pool>>,
    /// Whether a person judges relevance, leaving the mind only the quoting.
    pub asks_person: bool,
    corpus: Option<Corpus>,
}

impl RunResources {
    /// Indexes files and fetches models. For a run that has `before`, a provider that cannot
    /// be opened is kept as one that fails.
    pub async fn equip(
        config: &RunConfig,
        ledger: &Path,
        before: Option<&Setup>,
        progress: &Arc<dyn Progress>,
    ) -> Result<Self> {
        // Some other file is refused now, and not after all the indexing.
        Ledger::exists(ledger)?;
        let (config, ledger, before, progress) =
            (config.clone(), ledger.to_path_buf(), before.cloned(), progress.clone());
        let opening = tokio::task::spawn_blocking(move || {
            Self::open(&config, &ledger, before.as_ref(), progress)
        });
        opening.await.map_err(|error| {
            Error::new(format!("the run could not be set up: {error}"), "Please report this.")
        })?
    }

    fn open(
        config: &RunConfig,
        ledger: &Path,
        before: Option<&Setup>,
        progress: Arc<dyn Progress>,
    ) -> Result<Self> {
        let RunConfig { inputs, policy, .. } = config;
        let is_local =
            inputs.sources.is_empty() && inputs.urls.is_empty() && !inputs.corpus.is_empty();
        if policy.review.screen && !is_local {
            let cause = "a review screens a fixed collection, and cannot use services or pages";
            return Err(Error::new(
                cause,
                "Export your searches, and give the files with --corpus alone.",
            ));
        }
        let names_model = !policy.llm.delegate_model.is_empty()
            || policy.team.specialists.iter().any(|it| !it.model.is_empty());
        if !policy.has_model() && (inputs.mind == LLM && before.is_none() || names_model) {
            let next =
                "Name one, as in --model ollama/qwen3 or --model anthropic/claude-haiku-4-5.";
            return Err(Error::new("no language model is named to lead", next));
        }
        let has_layers = before.is_some_and(|setup| setup.mind == LLM);
        let team =
            policy.has_model().then(|| Team::open(policy, has_layers)).transpose()?.map(Arc::new);
        let client = (!is_local).then(|| connect(&policy.net)).transpose()?;
        let opener =
            client.as_ref().map(|client| Opener { client, policy, today: config.today, ledger });
        let Opened { mut providers, notices } = match (opener, before) {
            (None, _) => Opened::default(),
            (Some(opener), Some(before)) => opener.for_resumed_run(before),
            (Some(opener), None) => opener.for_new_run(inputs)?,
        };
        let paths: Vec<PathBuf> = inputs.corpus.iter().map(PathBuf::from).collect();
        let options =
            Options { columns: inputs.columns.clone(), publisher: inputs.publisher.clone() };
        let opened = (!paths.is_empty()).then(|| Corpus::open(&paths, &options, &*progress));
        let corpus = opened.clone().and_then(Result::ok);
        let known =
            before.and_then(|setup| setup.providers.iter().find(|it| it.name == corpus::NAME));
        match (opened, known) {
            (None, _) => {}
            (Some(Ok(corpus)), _) => providers
                .push(Arc::new(corpus.preferring(config.today, policy.fresh.prefer_months))),
            (Some(Err(error)), Some(info)) => {
                let cause =
                    format!("{}. If the files have moved, name them with --corpus", error.cause);
                providers.push(Arc::new(Unavailable { info: info.clone(), cause }))
            }
            (Some(Err(error)), None) => return Err(error),
        }
        if !inputs.urls.is_empty() {
            providers.push(Arc::new(pages::Named));
        }
        let providers =
            providers.into_iter().map(|provider| (provider.info().name, provider)).collect();
        let pool = corpus.as_ref().filter(|_| policy.review.screen).map(|corpus| {
            progress.working("Preparing the records for screening");
            Pool::new(corpus::NAME, corpus.works().collect::<Result<_>>()?, &policy.review.known)
        });
        let pool = pool.transpose()?.map(Arc::new);
        // In a review that someone else judges, a model would have nothing to do.
        let mind =
            if policy.review.screen && inputs.judge.is_some() { "lexical" } else { &inputs.mind };
        let asks_person = inputs.judge.as_deref() == Some(HUMAN);
        let mut mind = open_mind(mind, policy, progress);
        mind.notices.extend(notices);
        mind.notices.extend(team.iter().flat_map(|team| team.price_notices()));
        Ok(Self { providers, client, mind, team, pool, asks_person, corpus })
    }

    /// Hands the judging to the labels that the inputs name for this question, if any.
    pub fn with_labels(mut self, inputs: &Inputs, question: &str) -> Result<Self> {
        if let Some(path) = inputs.labels() {
            // A label may name what a service returns, which is not known beforehand.
            let corpus = self.corpus.as_ref().filter(|_| self.providers.len() == 1);
            let works = corpus.map(Corpus::works);
            self.mind.judge =
                Arc::new(Labelled::open(Path::new(path), question, works, self.mind.judge)?);
        }
        Ok(self)
    }

    /// A person may name a page at any time, so that provider is always at hand.
    pub fn provider(&self, name: &str) -> Option<Arc<dyn Provider>> {
        match name {
            pages::NAMED => Some(Arc::new(pages::Named)),
            _ => self.providers.get(name).cloned(),
        }
    }

    /// The client, which a run with only a corpus first needs when a page is named.
    pub fn connected(&mut self, settings: &Net) -> Result<Arc<Client>> {
        let client = self.client.take().map_or_else(|| connect(settings), Ok)?;
        Ok(self.client.insert(client).clone())
    }

    /// How many passages are judged, and committed, together.
    pub fn batch_size(&self) -> usize {
        if self.asks_person { 1 } else { self.mind.judge.batch_size() }
    }

    /// Enough to wind a run up, with nothing searched and no model loaded.
    pub fn bare(policy: &Policy, progress: Arc<dyn Progress>) -> Self {
        let mind = open_mind("lexical", policy, progress);
        Self {
            providers: BTreeMap::new(),
            client: None,
            mind,
            team: None,
            pool: None,
            asks_person: false,
            corpus: None,
        }
    }

    pub fn setup(&self) -> Setup {
        let providers = self.providers.values().map(|provider| provider.info()).collect();
        let judge = if self.asks_person { HUMAN.into() } else { self.mind.judge.name() };
        let mind = if self.team.is_some() { LLM.into() } else { self.mind.name.clone() };
        Setup { providers, mind, judge }
    }
}

fn open_mind(name: &str, policy: &Policy, progress: Arc<dyn Progress>) -> Mind {
    let mind = Mind::open(name, policy, progress);
    if policy.review.screen { mind.for_screening() } else { mind }
}

fn connect(settings: &Net) -> Result<Arc<Client>> {
    Client::new(settings).map(Arc::new).map_err(|failure| {
        let cause = format!("the network cannot be set up: {failure}");
        Error::new(cause, "Check net.contact, your proxy settings and the system's certificates.")
    })
}
