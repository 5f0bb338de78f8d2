//! A model whose files are at hand. It is loaded when the first pair needs it.

use super::Pair;
use super::fetch::{CONFIG, Spec};
use super::network::Network;
use inquest_common::failure::Failure;
use inquest_common::progress::Progress;
use inquest_core::policy;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

pub struct Encoder {
    /// Names the weights and how they are used, for the score cache.
    pub id: String,
    spec: &'static Spec,
    folder: PathBuf,
    labels: BTreeMap<usize, String>,
    progress: Arc<dyn Progress>,
    network: Mutex<Option<Network>>,
}

#[derive(serde::Deserialize)]
struct Config {
    id2label: BTreeMap<usize, String>,
}

impl Encoder {
    pub fn open(
        spec: &'static Spec,
        net: &policy::Net,
        progress: Arc<dyn Progress>,
    ) -> Result<Self, Failure> {
        let folder = timed(spec, "checked", || spec.fetch(net, &*progress))?;
        let config = std::fs::read(folder.join(CONFIG)).map_err(Failure::lasting)?;
        let config: Config = serde_json::from_slice(&config).map_err(Failure::lasting)?;
        let id = format!("{} {}", spec.weights.sha256, spec.max_tokens);
        Ok(Self { id, spec, folder, labels: config.id2label, progress, network: Mutex::new(None) })
    }

    pub fn label(&self, name: &str) -> Option<usize> {
        self.labels.iter().find(|(_, label)| *label == name).map(|(at, _)| *at)
    }

    /// One call at a time, since each uses every core.
    pub fn logits(&self, pairs: &[&Pair]) -> Result<Vec<Vec<f64>>, Failure> {
        if pairs.is_empty() {
            return Ok(Vec::new());
        }
        let spec = self.spec;
        let failed = |error| Failure::lasting(format!("the model {} failed: {error}", spec.repo));
        let mut network = self.network.lock().unwrap_or_else(PoisonError::into_inner);
        let network = match &mut *network {
            Some(network) => network,
            empty => {
                self.progress.working(&format!("Loading {}", spec.repo));
                let network = timed(spec, "loaded", || Network::load(spec, &self.folder));
                empty.insert(network.map_err(failed)?)
            }
        };
        tracing::trace!(model = spec.repo, pairs = %serde_json::json!(pairs), "scoring");
        timed(spec, "scored", || network.logits(pairs)).map_err(failed)
    }
}

/// `benches/speed.py` reads these times from the trace.
fn timed<T>(spec: &Spec, what: &str, work: impl FnOnce() -> T) -> T {
    let (began, done) = (Instant::now(), work());
    tracing::debug!(model = spec.repo, seconds = began.elapsed().as_secs_f64(), "{what}");
    done
}
