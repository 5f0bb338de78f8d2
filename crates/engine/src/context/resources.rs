//! The providers and models that a run has open.

use inquest_analysis::llm::Team;
use inquest_analysis::screening::{FirstLook, Pool};
use inquest_analysis::{Labelled, Mind};
use inquest_common::error::Result;
use inquest_core::policy::{Net, Policy};
use inquest_core::record::*;
use inquest_document::Filing;
use inquest_http::Client;
use inquest_search::corpus::{self, Corpus};
use inquest_search::services::{REPORTS, Reports};
use inquest_search::{Provider, pages};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

pub const HUMAN: &str = "human";

/// The mind of a run that has a language model.
pub const LLM: &str = "llm";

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
    /// Set if a program screens them with no language model, in an order of its own.
    pub first_look: Option<Arc<FirstLook>>,
    /// Whether a person judges relevance, leaving the mind only the quoting.
    pub asks_person: bool,
    pub(crate) corpus: Option<Corpus>,
}

impl RunResources {
    /// A mind with nothing to search.
    pub(crate) fn new(mind: Mind) -> Self {
        Self {
            providers: BTreeMap::new(),
            client: None,
            mind,
            team: None,
            pool: None,
            first_look: None,
            asks_person: false,
            corpus: None,
        }
    }

    /// Hands the judging to the labels that the inputs name for this question, if any.
    pub(crate) fn with_labels(mut self, inputs: &Inputs, question: &str) -> Result<Self> {
        if let Some(path) = inputs.labels() {
            // A label may name what a service returns, which is not known beforehand.
            let corpus = self.corpus.as_ref().filter(|_| self.providers.len() == 1);
            let works = corpus.map(Corpus::works);
            self.mind.judge =
                Arc::new(Labelled::open(Path::new(path), question, works, self.mind.judge)?);
        }
        Ok(self)
    }

    /// Hands the judging to a first look, in a review that nobody else judges.
    pub(crate) fn with_first_look(
        mut self,
        inputs: &Inputs,
        question: &str,
        policy: &Policy,
    ) -> Result<Self> {
        let is_wanted = self.pool.is_some() && inputs.judge.is_none();
        if let Some(corpus) = self.corpus.as_ref().filter(|_| is_wanted) {
            let works = corpus.works().collect::<Result<_>>()?;
            let look =
                Arc::new(FirstLook::new(corpus::NAME, works, question, policy, self.mind.judge));
            self.mind.judge = look.clone();
            // A language model overrules its verdicts, and so has something to teach the ranker.
            self.first_look = self.team.is_none().then_some(look);
        }
        Ok(self)
    }

    /// A person may name a page at any time, so that provider is always at hand.
    pub(crate) fn provider(&self, name: &str) -> Option<Arc<dyn Provider>> {
        match name {
            pages::NAMED => Some(Arc::new(pages::Named)),
            _ => self.providers.get(name).cloned(),
        }
    }

    /// Those of the user's files, which may be open with no provider, and of their own index.
    pub(crate) fn filings(&self) -> Vec<&Filing> {
        let others = self.providers.iter().filter(|it| it.0 != corpus::NAME);
        let files = self.corpus.iter().flat_map(Corpus::filings);
        files.chain(others.flat_map(|it| it.1.filings())).collect()
    }

    pub(crate) fn reports(&self) -> Option<&Reports> {
        self.providers.get(REPORTS)?.as_reports()
    }

    /// The client, which a run with only a corpus first needs when a page is named.
    pub(crate) fn connected(&mut self, settings: &Net) -> Result<Arc<Client>> {
        let client = self.client.take().map_or_else(|| inquest_http::connect(settings), Ok)?;
        Ok(self.client.insert(client).clone())
    }

    /// How many passages are judged, and committed, together.
    pub(crate) fn batch_size(&self) -> usize {
        if self.asks_person { 1 } else { self.mind.judge.batch_size() }
    }

    pub(crate) fn setup(&self) -> Setup {
        let providers = self.providers.values().map(|provider| provider.info()).collect();
        let judge = if self.asks_person { HUMAN.into() } else { self.mind.judge.name() };
        let mind = if self.team.is_some() { LLM.into() } else { self.mind.name.clone() };
        Setup { providers, mind, judge }
    }
}
