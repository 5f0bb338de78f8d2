//! Gets a model's files from the cache, or else from the hub.

use super::pin::{self, Pin};
use inquest_common::failure::Failure;
use inquest_common::private;
use inquest_common::progress::Progress;
use inquest_common::settings::Net;
use inquest_http::Client;
use std::fs::File;
use std::path::PathBuf;

const HUB: &str = "https://huggingface.co";
pub const CONFIG: &str = "config.json";
pub const TOKENIZER: &str = "tokenizer.json";
const WEIGHTS: &str = "model.safetensors";
/// Changes whenever the quantized weights do.
pub const LAYOUT: u32 = 1;

/// A model on the Hugging Face hub, pinned to exact files.
pub struct Checkpoint {
    pub repo: &'static str,
    pub revision: &'static str,
    pub max_tokens: usize,
    /// The dimensions of its state with the largest root mean square on ordinary text, where that
    /// is several times the median. They are not rounded.
    pub outliers: &'static [u32],
    pub weights: Pin<'static>,
    pub tokenizer: Pin<'static>,
    pub config: Pin<'static>,
}

impl Checkpoint {
    pub fn folder(&self) -> PathBuf {
        inquest_common::folders::cache().join("models").join(self.repo.replace('/', "--"))
    }

    /// The weights in 8 bits, which replace the download.
    pub fn quantized(&self) -> PathBuf {
        self.folder().join(format!("weights-{}-{LAYOUT}.safetensors", &self.weights.sha256[..8]))
    }

    /// Goes by the files' presence, which is quick.
    pub fn is_downloaded(&self) -> bool {
        let has = |name, pin: &Pin| {
            self.folder().join(name).metadata().is_ok_and(|it| it.len() == pin.size)
        };
        let has_weights = self.quantized().exists() || has(WEIGHTS, &self.weights);
        has_weights && has(CONFIG, &self.config) && has(TOKENIZER, &self.tokenizer)
    }

    /// The hub's files that the cache lacks, or holds corrupted.
    fn missing(&self) -> Vec<(&str, &Pin<'_>)> {
        let mut files = vec![(CONFIG, &self.config), (TOKENIZER, &self.tokenizer)];
        files.retain(|(name, pin)| !pin.still_matches(&self.folder().join(name)));
        let written = std::fs::read_to_string(self.quantized().with_extension("sha256"));
        if !written
            .is_ok_and(|sha256| Pin { size: 0, sha256: &sha256 }.still_matches(&self.quantized()))
        {
            files.push((WEIGHTS, &self.weights));
        }
        files
    }

    /// Makes sure that the cache holds its files. Only a file with the pinned hash is used.
    pub fn fetch(&self, net: &Net, progress: &dyn Progress) -> Result<(), Failure> {
        if self.missing().is_empty() {
            return Ok(());
        }
        let folder = self.folder();
        let unwritable = |error: &dyn std::error::Error| {
            Failure::lasting(format!("cannot write in {}: {error}", folder.display()))
        };
        private::folder(&folder).map_err(|error| unwritable(&error))?;
        let _turn = self.take_turn(progress);
        let mut has_told = false;
        for (name, pin) in self.missing() {
            if !pin.matches(&folder.join(name)) {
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
                progress.working(&format!("Preparing {}", self.repo));
                self.quantize().map_err(|error| unwritable(&*error))?;
            }
        }
        match self.missing().first() {
            Some((name, _)) => {
                Err(Failure::lasting(format!("{}/{name} changed on disk", self.repo)))
            }
            None => Ok(()),
        }
    }

    fn quantize(&self) -> Result<(), inquest_transformers::Error> {
        let (source, target) = (self.folder().join(WEIGHTS), self.quantized());
        // Never into the file itself, since another run may have it mapped.
        let new = target.with_extension("new");
        private::write(&new, "")?;
        inquest_transformers::quantize(&source, self.outliers, &new).inspect_err(|_| {
            let _ = std::fs::remove_file(&new);
        })?;
        private::write(&target.with_extension("sha256"), pin::sha256(&new)?)?;
        std::fs::rename(new, target)?;
        Ok(std::fs::remove_file(source)?)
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
        if !pin.matches(file.path()) {
            return Err(Failure::lasting("the download does not have the expected hash"));
        }
        file.persist(folder.join(name)).map(drop).map_err(Failure::lasting)
    }
}
