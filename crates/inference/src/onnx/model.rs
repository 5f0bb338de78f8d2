//! A downloaded model. It is loaded into memory when it is first run.

use super::checkpoint::{CONFIG, Checkpoint, Memory};
use super::score_cache::ScoreCache;
use super::session::Session;
use crate::traits::Pair;
use inquest_common::failure::Failure;
use inquest_common::progress::Progress;
use inquest_common::settings::Net;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

/// What the large models may hold together, so that a run stays within 2.2 GB.
const ROOM_MEGABYTES: usize = 1400;

/// Loaded models, the one last used at the end. One runs at a time, since each uses every core.
type Room = Mutex<Vec<Session>>;

/// What a run's models share.
pub struct Runtime {
    pub net: Net,
    pub progress: Arc<dyn Progress>,
    pub scores: ScoreCache,
    pub large: Arc<Room>,
}

pub struct Model {
    pub checkpoint: &'static Checkpoint,
    runtime: Arc<Runtime>,
    room: Arc<Room>,
}

impl Model {
    /// Blocks while its files are downloaded and checked.
    pub fn open(checkpoint: &'static Checkpoint, runtime: Arc<Runtime>) -> Result<Self, Failure> {
        timed(checkpoint, "checked", || checkpoint.fetch(&runtime.net, &*runtime.progress))?;
        let room =
            if checkpoint.memory == Memory::Small { Arc::default() } else { runtime.large.clone() };
        Ok(Self { checkpoint, runtime, room })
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
        let id = format!("{} {}", self.checkpoint.weights.sha256, self.checkpoint.max_tokens);
        self.runtime.scores.get_or_compute(&id, pairs, compute)
    }

    pub fn with_session<T>(
        &self,
        work: impl FnOnce(&Session) -> Result<T, tokenizers::Error>,
    ) -> Result<T, Failure> {
        let checkpoint = self.checkpoint;
        let failed =
            |error| Failure::lasting(format!("the model {} failed: {error}", checkpoint.repo));
        let mut room = self.room.lock().unwrap_or_else(PoisonError::into_inner);
        let session = match room.iter().position(|it| it.checkpoint.repo == checkpoint.repo) {
            Some(at) => room.remove(at),
            None => {
                make_room(&mut room, checkpoint);
                self.runtime.progress.working(&format!("Loading {}", checkpoint.repo));
                timed(checkpoint, "loaded", || Session::load(checkpoint)).map_err(failed)?
            }
        };
        let done = timed(checkpoint, "scored", || work(&session));
        room.push(session);
        done.map_err(failed)
    }
}

fn make_room(room: &mut Vec<Session>, newcomer: &Checkpoint) {
    let size = |checkpoint: &Checkpoint| match checkpoint.memory {
        Memory::Small => 0,
        Memory::Mapped(size) | Memory::Copied(size) => size,
    };
    let held = |room: &[Session]| room.iter().map(|it| size(it.checkpoint)).sum::<usize>();
    while !room.is_empty() && held(room) + size(newcomer) > ROOM_MEGABYTES {
        let mapped = room.iter().position(|it| matches!(it.checkpoint.memory, Memory::Mapped(_)));
        room.remove(mapped.unwrap_or_default());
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
