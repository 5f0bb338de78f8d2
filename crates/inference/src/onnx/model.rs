//! A downloaded model. It is loaded into memory when it is first run.

use super::checkpoint::{CONFIG, Checkpoint};
use super::score_cache::ScoreCache;
use super::session::Session;
use inquest_common::failure::Failure;
use inquest_common::progress::Progress;
use inquest_common::settings::Net;
use serde::de::DeserializeOwned;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

/// What a run's models share.
pub struct Runtime {
    pub net: Net,
    pub progress: Arc<dyn Progress>,
    pub scores: ScoreCache,
}

pub struct Model {
    pub checkpoint: &'static Checkpoint,
    pub runtime: Arc<Runtime>,
    folder: PathBuf,
    session: Mutex<Option<Session>>,
}

impl Model {
    /// Blocks while its files are downloaded and checked.
    pub fn open(checkpoint: &'static Checkpoint, runtime: Arc<Runtime>) -> Result<Self, Failure> {
        let fetch = || checkpoint.fetch(&runtime.net, &*runtime.progress);
        let folder = timed(checkpoint, "checked", fetch)?;
        Ok(Self { checkpoint, runtime, folder, session: Mutex::new(None) })
    }

    /// Its `config.json`.
    pub fn config<T: DeserializeOwned>(&self) -> Result<T, Failure> {
        let config = std::fs::read(self.folder.join(CONFIG)).map_err(Failure::lasting)?;
        serde_json::from_slice(&config).map_err(Failure::lasting)
    }

    /// One call at a time, since each uses every core.
    pub fn with_session<T>(
        &self,
        work: impl FnOnce(&Session) -> Result<T, tokenizers::Error>,
    ) -> Result<T, Failure> {
        let checkpoint = self.checkpoint;
        let failed =
            |error| Failure::lasting(format!("the model {} failed: {error}", checkpoint.repo));
        let mut session = self.session.lock().unwrap_or_else(PoisonError::into_inner);
        let session = match &mut *session {
            Some(session) => session,
            empty => {
                self.runtime.progress.working(&format!("Loading {}", checkpoint.repo));
                let session =
                    timed(checkpoint, "loaded", || Session::load(checkpoint, &self.folder));
                empty.insert(session.map_err(failed)?)
            }
        };
        timed(checkpoint, "scored", || work(session)).map_err(failed)
    }
}

/// `benches/speed.py` reads these times from the trace.
fn timed<T>(checkpoint: &Checkpoint, what: &str, work: impl FnOnce() -> T) -> T {
    let (began, done) = (Instant::now(), work());
    tracing::debug!(model = checkpoint.repo, seconds = began.elapsed().as_secs_f64(), "{what}");
    done
}
