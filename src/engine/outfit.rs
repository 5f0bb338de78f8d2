//! Opens what a run works with: its providers and its mind.

use crate::error::{Error, Result};
use crate::mind::Mind;
use crate::policy::Policy;
use crate::progress::Progress;
use crate::record::{Inputs, Setup};
use crate::search::corpus::Corpus;
use crate::search::{Provider, Unavailable};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone)]
pub struct Outfit {
    pub providers: BTreeMap<String, Arc<dyn Provider>>,
    pub mind: Mind,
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
        let corpus: Arc<dyn Provider> = match (Corpus::open(&paths, &options, &*progress), known) {
            (Ok(corpus), _) => Arc::new(corpus),
            (Err(error), Some(info)) => {
                Arc::new(Unavailable { info: info.clone(), cause: error.cause })
            }
            (Err(error), None) => return Err(error),
        };
        let providers = BTreeMap::from([(corpus.info().name, corpus)]);
        Ok(Self { providers, mind: Mind::open(&inputs.mind, policy, progress) })
    }

    /// Enough to wind a run up, with nothing searched and no model loaded.
    pub fn bare(policy: &Policy, progress: Arc<dyn Progress>) -> Self {
        Self { providers: BTreeMap::new(), mind: Mind::open("lexical", policy, progress) }
    }

    pub fn setup(&self) -> Setup {
        let providers = self.providers.values().map(|provider| provider.info()).collect();
        Setup { providers, mind: self.mind.name.clone(), judge: self.mind.judge.name() }
    }
}

/// A path as the ledger stores it, so that a run can be resumed from any folder.
pub fn absolute(path: &Path) -> Result<String> {
    let real = path.canonicalize().map_err(|error| Error::file("read", path, &error))?;
    let not_unicode =
        |_| Error::new(format!("the path {} is not valid Unicode", path.display()), "Rename it.");
    real.into_os_string().into_string().map_err(not_unicode)
}
