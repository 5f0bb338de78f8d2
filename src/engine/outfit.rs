//! Opens what a run works with: its providers and its mind.

use super::interview::HUMAN;
use crate::error::{Error, Result};
use crate::mind::screen::Pool;
use crate::mind::{Labelled, Mind};
use crate::policy::Policy;
use crate::progress::Progress;
use crate::record::{Inputs, Setup};
use crate::search::corpus::{self, Corpus};
use crate::search::{Provider, Unavailable};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone)]
pub struct Outfit {
    pub providers: BTreeMap<String, Arc<dyn Provider>>,
    pub mind: Mind,
    /// The works that a review screens.
    pub pool: Option<Arc<Pool>>,
    /// Whether a person judges relevance, leaving the mind only the quoting.
    pub asks_person: bool,
    corpus: Option<Corpus>,
}

impl Outfit {
    /// Blocks while files are indexed and models fetched. For a run that has `before`, a
    /// provider that cannot be opened is kept as one that fails.
    pub fn open(
        inputs: &Inputs,
        policy: &Policy,
        before: Option<&Setup>,
        progress: Arc<dyn Progress>,
    ) -> Result<Self> {
        let paths: Vec<PathBuf> = inputs.corpus.iter().map(PathBuf::from).collect();
        let options = crate::read::Options {
            columns: inputs.columns.clone(),
            publisher: inputs.publisher.clone(),
        };
        let known = before.and_then(|setup| setup.providers.first());
        let opened = Corpus::open(&paths, &options, &*progress);
        let corpus = opened.clone().ok();
        let provider: Arc<dyn Provider> = match (opened, known) {
            (Ok(corpus), _) => Arc::new(corpus),
            (Err(error), Some(info)) => {
                Arc::new(Unavailable { info: info.clone(), cause: error.cause })
            }
            (Err(error), None) => return Err(error),
        };
        let providers = BTreeMap::from([(provider.info().name, provider)]);
        let pool = corpus.as_ref().filter(|_| policy.review.screen).map(|corpus| {
            progress.working("Preparing the records for screening");
            Pool::new(corpus::NAME, corpus.works().collect::<Result<_>>()?, &policy.review.known)
        });
        let pool = pool.transpose()?.map(Arc::new);
        // In a review that someone else judges, a model would have nothing to do.
        let mind =
            if policy.review.screen && inputs.judge.is_some() { "lexical" } else { &inputs.mind };
        let asks_person = inputs.judge.as_deref() == Some(HUMAN);
        Ok(Self { providers, mind: Mind::open(mind, policy, progress), pool, asks_person, corpus })
    }

    /// Hands the judging to the labels that the inputs name for this question, if any.
    pub fn with_labels(mut self, inputs: &Inputs, question: &str) -> Result<Self> {
        if let Some(path) = inputs.labels() {
            let works = self.corpus.as_ref().map(Corpus::works);
            self.mind.judge =
                Arc::new(Labelled::open(Path::new(path), question, works, self.mind.judge)?);
        }
        Ok(self)
    }

    /// How many passages are judged, and committed, together.
    pub fn batch_size(&self) -> usize {
        if self.asks_person { 1 } else { self.mind.judge.batch_size() }
    }

    /// Enough to wind a run up, with nothing searched and no model loaded.
    pub fn bare(policy: &Policy, progress: Arc<dyn Progress>) -> Self {
        let mind = Mind::open("lexical", policy, progress);
        Self { providers: BTreeMap::new(), mind, pool: None, asks_person: false, corpus: None }
    }

    pub fn setup(&self) -> Setup {
        let providers = self.providers.values().map(|provider| provider.info()).collect();
        let judge = if self.asks_person { HUMAN.into() } else { self.mind.judge.name() };
        Setup { providers, mind: self.mind.name.clone(), judge }
    }
}

/// A path as the ledger stores it, so that a run can be resumed from any folder.
pub fn absolute(path: &Path) -> Result<String> {
    let real = path.canonicalize().map_err(|error| Error::file("read", path, &error))?;
    let not_unicode =
        |_| Error::new(format!("the path {} is not valid Unicode", path.display()), "Rename it.");
    real.into_os_string().into_string().map_err(not_unicode)
}
