//! Gets a model's files from the cache, or else from the hub.

use super::pin::Pin;
use inquest_common::failure::Failure;
use inquest_common::progress::Progress;
use inquest_common::settings::Net;
use inquest_common::{hash, private};
use inquest_http::Client;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

const HUB: &str = "https://huggingface.co";
pub const CONFIG: &str = "config.json";
pub const TOKENIZER: &str = "tokenizer.json";
const WEIGHTS: &str = "model.safetensors";
/// The weights are kept in two parts, because a mapped payload must be aligned, and a
/// safetensors header can have any length. The graphs name the second.
const HEADER: &str = "weights.header";
pub const PAYLOAD: &str = "weights.data";

/// A model on the Hugging Face hub, pinned to exact files.
pub struct Checkpoint {
    pub repo: &'static str,
    pub revision: &'static str,
    /// Made by `models/export.py`. Its offsets fit the pinned weights and no others.
    pub graph: &'static [u8],
    pub max_tokens: usize,
    pub memory: Memory,
    pub weights: Pin,
    pub tokenizer: Pin,
    pub config: Pin,
}

/// What a model takes once it is loaded, in megabytes.
#[derive(Clone, Copy, PartialEq)]
pub enum Memory {
    /// Too little to count.
    Small,
    /// Its weights are used where they lie in the file, so it is quick to load again.
    Mapped(usize),
    Copied(usize),
}

impl Checkpoint {
    pub fn folder(&self) -> PathBuf {
        inquest_common::folders::cache().join("models").join(self.repo.replace('/', "--"))
    }

    /// rten maps only weights that lie beside a graph's file. Named by its hash, so that two
    /// versions of Inquest can share a cache.
    pub fn graph_file(&self) -> PathBuf {
        self.folder().join(format!("graph-{}.onnx", &hash::sha256(self.graph)[..16]))
    }

    fn files(&self) -> [(&str, &Pin); 3] {
        [(CONFIG, &self.config), (TOKENIZER, &self.tokenizer), (WEIGHTS, &self.weights)]
    }

    /// Where the cache keeps a file of the hub's.
    fn parts(&self, name: &str) -> Vec<PathBuf> {
        let names = if name == WEIGHTS { vec![HEADER, PAYLOAD] } else { vec![name] };
        names.into_iter().map(|name| self.folder().join(name)).collect()
    }

    /// Goes by the files' sizes, which is quick.
    pub fn is_downloaded(&self) -> bool {
        let size = |parts: &[PathBuf]| -> Option<u64> {
            parts.iter().map(|path| Some(path.metadata().ok()?.len())).sum()
        };
        self.files().into_iter().all(|(name, pin)| {
            [size(&self.parts(name)), size(&[self.folder().join(name)])].contains(&Some(pin.size))
        })
    }

    /// Makes sure that the cache holds its files. Only a file with the pinned hash enters the
    /// cache or is used.
    pub fn fetch(&self, net: &Net, progress: &dyn Progress) -> Result<(), Failure> {
        let (folder, graph) = (self.folder(), self.graph_file());
        let is_held = |name, pin: &Pin| pin.still_matches(&self.parts(name));
        let has_graph = || std::fs::read(&graph).is_ok_and(|bytes| bytes == self.graph);
        if has_graph() && self.files().into_iter().all(|(name, pin)| is_held(name, pin)) {
            return Ok(());
        }
        let unwritable =
            |error| Failure::lasting(format!("cannot write in {}: {error}", folder.display()));
        private::folder(&folder).map_err(unwritable)?;
        let _turn = self.take_turn(progress);
        let mut has_told = false;
        for (name, pin) in self.files().into_iter().filter(|(name, pin)| !is_held(name, pin)) {
            if !pin.matches(&[folder.join(name)]) {
                if !std::mem::replace(&mut has_told, true) {
                    progress.say(&format!(
                        "The model {} ({} MB) is downloaded once, into {}. `--mind lexical` needs none.",
                        self.repo,
                        self.weights.size / 1_000_000,
                        inquest_common::folders::cache().display()
                    ));
                }
                // A mirror may keep only the main branch.
                let from = |revision| self.download(revision, (name, pin), net, progress);
                let done = from(self.revision).or_else(|_| from("main"));
                done.map_err(|failure| {
                    Failure::lasting(format!("{}/{name}: {failure}", self.repo))
                })?;
            }
            if name == WEIGHTS {
                progress.working(&format!("Unpacking {}", self.repo));
                split_weights(&folder).map_err(unwritable)?;
            }
            if !is_held(name, pin) {
                return Err(Failure::lasting(format!("{}/{name} changed on disk", self.repo)));
            }
        }
        if !has_graph() {
            replace(&graph, self.graph).map_err(unwritable)?;
        }
        Ok(())
    }

    /// Keeps two runs from fetching one model at once, where a folder can be locked.
    fn take_turn(&self, progress: &dyn Progress) -> Option<File> {
        let folder = File::open(self.folder()).ok()?;
        if let Err(std::fs::TryLockError::WouldBlock) = folder.try_lock() {
            progress.say(&format!("Waiting for another run that is fetching {}.", self.repo));
            folder.lock().ok()?;
        }
        Some(folder)
    }

    fn download(
        &self,
        revision: &str,
        (name, pin): (&str, &Pin),
        net: &Net,
        progress: &dyn Progress,
    ) -> Result<(), Failure> {
        let folder = self.folder();
        let hub =
            std::env::var("HF_ENDPOINT").ok().filter(|hub| !hub.is_empty()).unwrap_or(HUB.into());
        let url = format!("{}/{}/resolve/{revision}/{name}", hub.trim_end_matches('/'), self.repo);
        let label = format!("{}/{name}", self.repo);
        let seen = |received| progress.download(&label, received, pin.size);
        // A thread and a runtime of its own, since any kind of thread may be first to need a model.
        let receive = || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            let download =
                async { Client::new(net)?.download(&url, pin.size, &folder, &seen).await };
            runtime.map_err(Failure::lasting)?.block_on(download)
        };
        let received = std::thread::scope(|scope| scope.spawn(receive).join());
        let file = received.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        if !pin.matches(&[file.path().into()]) {
            return Err(Failure::lasting("the download does not have the expected hash"));
        }
        file.persist(folder.join(name)).map(drop).map_err(Failure::lasting)
    }
}

/// A safetensors file is eight bytes of length, a header that long, then the payload.
fn split_weights(folder: &Path) -> io::Result<()> {
    let (mut whole, mut length) = (File::open(folder.join(WEIGHTS))?, [0; 8]);
    whole.read_exact(&mut length)?;
    whole.rewind()?;
    replace(&folder.join(HEADER), (&whole).take(8 + u64::from_le_bytes(length)))?;
    replace(&folder.join(PAYLOAD), whole)?;
    std::fs::remove_file(folder.join(WEIGHTS))
}

/// Never writes into a file that exists, since another run may have it mapped.
fn replace(path: &Path, mut content: impl Read) -> io::Result<()> {
    let new = path.with_extension("new");
    let copied = io::copy(&mut content, &mut private::file().truncate(true).open(&new)?);
    copied.and_then(|_| std::fs::rename(&new, path)).inspect_err(|_| {
        let _ = std::fs::remove_file(&new);
    })
}
