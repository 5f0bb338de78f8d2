//! The local models of one run.

use crate::local::{ALL, Entry, New, Task};
use crate::runtime::{Model, Runtime, ScoreCache};
use crate::traits::{Embedder, Entailer, Reranker, SpanReader, TextToText};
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

type Opened<T> = Result<Box<T>, Failure>;

/// Many runs need only the reranker. The first call for any other model downloads it, and blocks.
pub struct Models {
    reranker: Box<dyn Reranker>,
    entailer: OnceLock<Opened<dyn Entailer>>,
    embedder: OnceLock<Opened<dyn Embedder>>,
    span_reader: OnceLock<Opened<dyn SpanReader>>,
    text_to_text: OnceLock<Opened<dyn TextToText>>,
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
            Task::Rerank(new) => Some(*new),
            _ => None,
        })?;
        Ok(Self {
            reranker,
            entailer: OnceLock::new(),
            embedder: OnceLock::new(),
            span_reader: OnceLock::new(),
            text_to_text: OnceLock::new(),
            runtime,
        })
    }

    pub fn reranker(&self) -> &dyn Reranker {
        &*self.reranker
    }

    pub fn entailer(&self) -> Result<&dyn Entailer, &Failure> {
        self.on_demand(&self.entailer, |task| match task {
            Task::Entail(new) => Some(*new),
            _ => None,
        })
    }

    pub fn embedder(&self) -> Result<&dyn Embedder, &Failure> {
        self.on_demand(&self.embedder, |task| match task {
            Task::Embed(new) => Some(*new),
            _ => None,
        })
    }

    /// Which model `embedder` gives, since stored vectors fit no other.
    pub fn embedder_name() -> &'static str {
        let entry = ALL.iter().find(|it| matches!(it.task, Task::Embed(_)));
        entry.map_or("", |it| it.checkpoint.repo)
    }

    pub fn span_reader(&self) -> Result<&dyn SpanReader, &Failure> {
        self.on_demand(&self.span_reader, |task| match task {
            Task::ReadSpans(new) => Some(*new),
            _ => None,
        })
    }

    pub fn text_to_text(&self) -> Result<&dyn TextToText, &Failure> {
        self.on_demand(&self.text_to_text, |task| match task {
            Task::Reply(new) => Some(*new),
            _ => None,
        })
    }

    fn on_demand<'a, T: ?Sized>(
        &self,
        slot: &'a OnceLock<Opened<T>>,
        constructor: fn(&Task) -> Option<New<T>>,
    ) -> Result<&'a T, &'a Failure> {
        slot.get_or_init(|| open_first(&self.runtime, constructor)).as_deref()
    }
}

/// Opens the first registered model for whose task `constructor` gives one.
fn open_first<T: ?Sized>(
    runtime: &Arc<Runtime>,
    constructor: fn(&Task) -> Option<New<T>>,
) -> Opened<T> {
    let usable = |entry: &'static Entry| Some((&entry.checkpoint, constructor(&entry.task)?));
    let (checkpoint, new) = ALL.iter().find_map(usable).expect("each task has a registered model");
    new(Model::open(checkpoint, runtime.clone())?)
}
