//! The local models of one run.

use crate::local::{ALL, Entry, Task};
use crate::onnx::{Model, Runtime, ScoreCache};
use crate::traits::{Entailer, Reranker};
use inquest_common::failure::Failure;
use inquest_common::progress::Progress;
use inquest_common::settings::Net;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

/// Each model's name, and whether the cache holds it.
pub fn downloads() -> impl Iterator<Item = (&'static str, bool)> {
    ALL.iter().map(|it| (it.checkpoint.repo, it.checkpoint.is_downloaded()))
}

/// Each model's name, and its folder in the cache.
pub fn model_folders() -> impl Iterator<Item = (&'static str, PathBuf)> {
    ALL.iter().map(|it| (it.checkpoint.repo, it.checkpoint.folder()))
}

pub struct Models {
    reranker: Box<dyn Reranker>,
    entailer: OnceLock<Result<Box<dyn Entailer>, Failure>>,
    runtime: Arc<Runtime>,
}

impl Models {
    /// Blocks while the reranker downloads.
    pub fn open(
        net: &Net,
        cache_scores: bool,
        progress: Arc<dyn Progress>,
    ) -> Result<Self, Failure> {
        let scores = ScoreCache::open(cache_scores);
        let runtime = Arc::new(Runtime { net: net.clone(), progress, scores });
        let reranker = open_first(&runtime, |task| match task {
            Task::Rerank(new) => Some(new),
            _ => None,
        })?;
        Ok(Self { reranker, entailer: OnceLock::new(), runtime })
    }

    pub fn reranker(&self) -> &dyn Reranker {
        &*self.reranker
    }

    /// Many runs never need it, so the first call downloads it, and blocks.
    pub fn entailer(&self) -> Result<&dyn Entailer, &Failure> {
        let opened = self.entailer.get_or_init(|| {
            open_first(&self.runtime, |task| match task {
                Task::Entail(new) => Some(new),
                _ => None,
            })
        });
        opened.as_deref()
    }
}

/// Opens the first registered model for whose task `constructor` gives one.
fn open_first<T, New: Fn(Model) -> Result<T, Failure>>(
    runtime: &Arc<Runtime>,
    constructor: impl Fn(&'static Task) -> Option<New>,
) -> Result<T, Failure> {
    let usable = |entry: &'static Entry| Some((&entry.checkpoint, constructor(&entry.task)?));
    let (checkpoint, new) = ALL.iter().find_map(usable).expect("each task has a registered model");
    new(Model::open(checkpoint, runtime.clone())?)
}
