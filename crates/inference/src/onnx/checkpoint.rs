//! Gets a model's files from the cache, or else from the hub.

use inquest_common::failure::Failure;
use inquest_common::progress::Progress;
use inquest_common::settings::Net;
use inquest_http::Client;
use sha2::{Digest, Sha256};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

const HUB: &str = "https://huggingface.co";
pub const CONFIG: &str = "config.json";
pub const TOKENIZER: &str = "tokenizer.json";
pub const WEIGHTS: &str = "model.safetensors";

/// A model on the Hugging Face hub, pinned to exact files.
pub struct Checkpoint {
    pub repo: &'static str,
    pub revision: &'static str,
    /// Made by `models/export.py`. Its offsets fit the pinned weights and no others.
    pub graph: &'static [u8],
    pub max_tokens: usize,
    pub weights: Pin,
    pub tokenizer: Pin,
    pub config: Pin,
}

pub struct Pin {
    pub size: u64,
    pub sha256: &'static str,
}

impl Checkpoint {
    pub fn folder(&self) -> PathBuf {
        inquest_common::folders::cache().join("models").join(self.repo.replace('/', "--"))
    }

    fn files(&self) -> [(&str, &Pin); 3] {
        [(CONFIG, &self.config), (TOKENIZER, &self.tokenizer), (WEIGHTS, &self.weights)]
    }

    /// Goes by the files' sizes, which is quick.
    pub fn is_downloaded(&self) -> bool {
        let size = |name| Some(std::fs::metadata(self.folder().join(name)).ok()?.len());
        self.files().into_iter().all(|(name, pin)| size(name) == Some(pin.size))
    }

    /// Makes sure that the cache holds its files, and returns their folder. Only a file with
    /// the pinned hash enters the cache or is used.
    pub fn fetch(&self, net: &Net, progress: &dyn Progress) -> Result<PathBuf, Failure> {
        let folder = self.folder();
        let mut missing = self
            .files()
            .into_iter()
            .filter(|(name, pin)| !pin.matches(&folder.join(name)))
            .peekable();
        if missing.peek().is_some() {
            progress.say(&format!(
                "The model {} ({} MB) is downloaded once, into {}. `--mind lexical` needs none.",
                self.repo,
                self.weights.size / 1_000_000,
                inquest_common::folders::cache().display()
            ));
        }
        for (name, pin) in missing {
            // A mirror may keep only the main branch.
            let from = |revision| self.download(revision, (name, pin), net, progress);
            let done = from(self.revision).or_else(|_| from("main"));
            done.map_err(|failure| Failure::lasting(format!("{}/{name}: {failure}", self.repo)))?;
        }
        Ok(folder)
    }

    fn download(
        &self,
        revision: &str,
        (name, pin): (&str, &Pin),
        net: &Net,
        progress: &dyn Progress,
    ) -> Result<(), Failure> {
        let (folder, client) = (self.folder(), Client::new(net)?);
        inquest_common::private::folder(&folder).map_err(Failure::lasting)?;
        let hub =
            std::env::var("HF_ENDPOINT").ok().filter(|hub| !hub.is_empty()).unwrap_or(HUB.into());
        let url = format!("{}/{}/resolve/{revision}/{name}", hub.trim_end_matches('/'), self.repo);
        let label = format!("{}/{name}", self.repo);
        let seen = |received| progress.download(&label, received, pin.size);
        let file = tokio::runtime::Handle::current()
            .block_on(client.download(&url, pin.size, &folder, &seen))?;
        if !pin.matches(file.path()) {
            return Err(Failure::lasting("the download does not have the expected hash"));
        }
        file.persist(folder.join(name)).map(drop).map_err(Failure::lasting)
    }
}

impl Pin {
    /// Reads the file a piece at a time, since it may never need to be in memory.
    fn matches(&self, path: &Path) -> bool {
        let Ok(mut file) = File::open(path) else { return false };
        let (mut hasher, mut piece) = (Sha256::new(), vec![0; 1 << 18]);
        while let Ok(length @ 1..) = file.read(&mut piece) {
            hasher.update(&piece[..length]);
        }
        hex::encode(hasher.finalize()) == self.sha256
    }
}
