//! Gets a model's files from the cache, or else from the hub.

use crate::net::Client;
use crate::policy;
use crate::progress::Progress;
use crate::record::{Failure, sha256};
use std::path::{Path, PathBuf};

const HUB: &str = "https://huggingface.co";

pub struct Spec {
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

impl Spec {
    fn folder(&self) -> PathBuf {
        crate::folders::cache().join("models").join(self.repo.replace('/', "--"))
    }

    /// Goes by the files' sizes. Their hashes are checked when they are loaded.
    pub fn is_downloaded(&self) -> bool {
        let files = std::fs::read_dir(self.folder()).into_iter().flatten().flatten();
        let sizes: Vec<_> =
            files.filter_map(|file| Some(std::fs::metadata(file.path()).ok()?.len())).collect();
        [&self.weights, &self.tokenizer, &self.config].iter().all(|pin| sizes.contains(&pin.size))
    }

    /// The bytes of one file. Only a file with the pinned hash enters or leaves the cache.
    pub fn file(
        &self,
        name: &str,
        pin: &Pin,
        net: &policy::Net,
        progress: &dyn Progress,
    ) -> Result<Vec<u8>, Failure> {
        let folder = self.folder();
        let checked =
            |path: &Path| std::fs::read(path).ok().filter(|bytes| sha256(bytes) == pin.sha256);
        if let Some(bytes) = checked(&folder.join(name)) {
            return Ok(bytes);
        }
        std::fs::create_dir_all(&folder).map_err(Failure::lasting)?;
        let hub =
            std::env::var("HF_ENDPOINT").ok().filter(|hub| !hub.is_empty()).unwrap_or(HUB.into());
        let client = Client::new(net)?;
        let label = format!("{}/{name}", self.repo);
        let from = |revision: &str| {
            let url =
                format!("{}/{}/resolve/{revision}/{name}", hub.trim_end_matches('/'), self.repo);
            let seen = |received| progress.download(&label, received, pin.size);
            let file = tokio::runtime::Handle::current()
                .block_on(client.download(&url, pin.size, &folder, &seen))?;
            let bytes = checked(file.path())
                .ok_or_else(|| Failure::lasting("the download does not have the expected hash"))?;
            file.persist(folder.join(name)).map_err(Failure::lasting)?;
            Ok(bytes)
        };
        // A mirror may keep only the main branch.
        from(self.revision)
            .or_else(|_: Failure| from("main"))
            .map_err(|failure| Failure::lasting(format!("{label}: {failure}")))
    }
}
