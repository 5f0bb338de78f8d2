//! A downloaded model. It is loaded into memory when it is first run.

use super::checkpoint::{CONFIG, Checkpoint, LAYOUT};
use super::score_cache::ScoreCache;
use super::session::{Session, on_all_cores};
use crate::traits::Pair;
use inquest_common::failure::Failure;
use inquest_common::progress::Progress;
use inquest_common::settings::Net;
use inquest_transformers::Weights;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

/// What a run's models share.
pub struct Runtime {
    pub net: Net,
    pub progress: Arc<dyn Progress>,
    pub scores: ScoreCache,
}

pub struct Model {
    pub checkpoint: &'static Checkpoint,
    runtime: Arc<Runtime>,
}

/// Holds a model's session from when it is first run.
pub type Loaded<Network> = OnceLock<Result<Session<Network>, tokenizers::Error>>;

impl Model {
    /// Blocks while its files are downloaded and checked.
    pub fn open(checkpoint: &'static Checkpoint, runtime: Arc<Runtime>) -> Result<Self, Failure> {
        timed(checkpoint, "checked", || checkpoint.fetch(&runtime.net, &*runtime.progress))?;
        Ok(Self { checkpoint, runtime })
    }

    /// Its `config.json`.
    pub fn config<T: DeserializeOwned>(&self) -> Result<T, Failure> {
        let config = std::fs::read(self.checkpoint.folder().join(CONFIG));
        serde_json::from_slice(&config.map_err(Failure::lasting)?).map_err(Failure::lasting)
    }

    /// The result for each pair; `compute` is given the places of those that are not remembered.
    pub fn cached<T: Serialize + DeserializeOwned + Clone + Default>(
        &self,
        pairs: &[Pair],
        compute: impl FnOnce(&[usize]) -> Result<Vec<T>, Failure>,
    ) -> Result<Vec<T>, Failure> {
        let Checkpoint { weights, max_tokens, .. } = self.checkpoint;
        let id = format!("{} {max_tokens} {LAYOUT}", weights.sha256);
        self.runtime.scores.get_or_compute(&id, pairs, compute)
    }

    /// `new` makes the network from its weights and `config.json`, unless it is `loaded`.
    pub fn with_session<Network: Send + Sync, Config: DeserializeOwned + Send, T: Send>(
        &self,
        loaded: &Loaded<Network>,
        new: fn(Weights, Config) -> Network,
        work: impl FnOnce(&Session<Network>) -> Result<T, tokenizers::Error> + Send,
    ) -> Result<T, Failure> {
        let checkpoint = self.checkpoint;
        let failed = |error: &tokenizers::Error| {
            Failure::lasting(format!("the model {} failed: {error}", checkpoint.repo))
        };
        let session = loaded.get_or_init(|| {
            self.runtime.progress.working(&format!("Loading {}", checkpoint.repo));
            let config = self.config().map_err(|failure| failure.to_string())?;
            let load = || Session::load(checkpoint, |weights| new(weights, config));
            timed(checkpoint, "loaded", || on_all_cores(load))
        });
        let session = session.as_ref().map_err(failed)?;
        timed(checkpoint, "scored", || on_all_cores(|| work(session)))
            .map_err(|error| failed(&error))
    }
}

/// So that a recorded score is short, and the same on most processors.
pub fn rounded(score: f32) -> f64 {
    (f64::from(score) * 1e3).round() / 1e3
}

/// `benches/speed.py` reads these times from the trace.
fn timed<T>(checkpoint: &Checkpoint, what: &str, work: impl FnOnce() -> T) -> T {
    let (began, done) = (Instant::now(), work());
    tracing::debug!(model = checkpoint.repo, seconds = began.elapsed().as_secs_f64(), "{what}");
    done
}
