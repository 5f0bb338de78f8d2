//! Lends the mind's embedding model to the local index.

use inquest_analysis::Mind;
use inquest_common::error::{Error, Result};
use inquest_common::progress::Progress;
use inquest_core::policy::Policy;
use inquest_core::record::{Failure, sha256};
use inquest_inference::Models;
use inquest_search::corpus::{Corpus, Embed};
use std::sync::Arc;

struct Lent {
    models: Arc<Models>,
    id: String,
}

impl Embed for Lent {
    fn id(&self) -> &str {
        &self.id
    }

    fn question(&self, text: &str) -> Result<Vec<f32>, Failure> {
        let vectors =
            self.models.embedder().map_err(Clone::clone)?.embed_queries(&[text.into()])?;
        Ok(vectors.concat())
    }

    fn passages(&self, texts: &[String]) -> Result<Vec<Vec<f32>>, Failure> {
        self.models.embedder().map_err(Clone::clone)?.embed_passages(texts)
    }
}

fn lend(models: Arc<Models>) -> Arc<dyn Embed> {
    Arc::new(Lent { models, id: sha256(Models::embedder_name())[..8].into() })
}

/// The model is fetched only when a search first needs it.
pub fn model_of(mind: &Mind) -> Option<Arc<dyn Embed>> {
    mind.models.clone().map(lend)
}

/// Embeds all of a corpus ahead of any question, and says how many passages it has.
pub fn embed(corpus: &Corpus, policy: &Policy, progress: Arc<dyn Progress>) -> Result<usize> {
    let models = Models::open(&policy.net, false, progress.clone()).map_err(|failure| {
        let next = "Check the network, or leave out --embed: the files are indexed.";
        Error::new(format!("no model could be loaded: {failure}"), next)
    })?;
    corpus.embed(&*lend(Arc::new(models)), &*progress)
}
