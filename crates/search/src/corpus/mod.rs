//! A user's own files, searched through a cached tantivy index.

pub mod cache;
mod files;
mod manifest;
mod merge;
mod query;
mod schema;
mod stream;
mod update;
mod work_cache;

pub use files::files_of;
pub use stream::Stream;

use super::{Provider, Reply};
use inquest_common::error::{Error, Result};
use inquest_common::progress::Progress;
use inquest_core::record::{Document, Failure, Proposal, ProviderInfo, Unread};
use inquest_document::freshness;
use jiff::civil::Date;
use manifest::Manifest;
use schema::Store;
use std::path::PathBuf;
use std::sync::Arc;

pub const NAME: &str = "corpus";
const MAX_RECENT_YEARS: usize = 20;

#[derive(Clone)]
pub struct Corpus {
    label: String,
    /// Of its index, in the cache.
    folder: PathBuf,
    store: Arc<Store>,
    manifest: Arc<Manifest>,
    works: Arc<work_cache::WorkCache>,
    /// Files that could not even be listed.
    unlisted: Vec<Unread>,
    /// The years that a search for what is current favours.
    recent: Vec<u16>,
}

impl Corpus {
    /// Opens the index of these paths, reading only the files that changed.
    pub fn open(
        paths: &[PathBuf],
        options: &inquest_formats::Options,
        progress: &dyn Progress,
    ) -> Result<Self> {
        cache::tidy(cache::Gone::Corpus);
        let listing = files::list(paths)?;
        let folder = cache::folder(&listing.roots);
        let names: Vec<_> = listing.roots.iter().map(|root| files::name(root)).collect();
        let label = names.join(", ");
        if listing.files.is_empty() {
            let _ = cache::remove(&folder);
            return Err(empty(&label, &listing.unread));
        }
        let (store, manifest) =
            update::run(&folder, &listing.roots, &listing.files, options, progress)?;
        let corpus = Self {
            label,
            folder,
            store: store.into(),
            manifest: manifest.into(),
            works: Arc::default(),
            unlisted: listing.unread,
            recent: Vec::new(),
        };
        if corpus.documents() == 0 {
            // An index of nothing is not worth keeping.
            let _ = cache::remove(&corpus.folder);
            return Err(empty(&corpus.label, &corpus.unread()));
        }
        Ok(corpus)
    }

    /// The index knows only a document's year, and a fiscal one may run ahead of the calendar.
    pub fn preferring(self, today: Date, months: u32) -> Self {
        let first = freshness::months_before(today, months).unwrap_or(today).year();
        let years = (first..=today.year() + 1).rev().take(MAX_RECENT_YEARS);
        Self { recent: years.filter_map(|year| year.try_into().ok()).collect(), ..self }
    }

    /// Records, before duplicates are merged.
    pub fn documents(&self) -> usize {
        self.manifest.files.values().map(|file| file.documents).sum()
    }

    pub fn duplicates(&self) -> usize {
        self.manifest.merges.values().map(Vec::len).sum()
    }

    /// Every work, for a review that has to account for them all. They come in the order of
    /// file names and records, whatever the index's layout.
    pub fn works(&self) -> impl Iterator<Item = Result<Document>> {
        let files = self.manifest.files.values();
        let records = files.flat_map(|file| (0..file.documents).map(|at| file.record(at)));
        let unreadable = |error| Error::new(self.discard_damaged(error), "Give the command again.");
        records
            .filter(|&record| !self.manifest.hides(record))
            .map(move |record| self.work(record).map_err(unreadable))
    }

    /// Damage that left no trace in the files' stamps shows only when they are read.
    fn discard_damaged(&self, error: impl std::fmt::Display) -> String {
        update::discard(&self.folder);
        format!("the index of {} cannot be read, and will be built anew: {error}", self.label)
    }

    /// A record with the keys of those folded into it.
    fn work(&self, record: u64) -> tantivy::Result<Document> {
        merge::work(&self.store, record, self.manifest.merges.get(&record))
    }

    pub fn unread(&self) -> Vec<Unread> {
        let in_files = self.manifest.files.values().flat_map(|file| &file.unread);
        self.unlisted.iter().chain(in_files).cloned().collect()
    }
}

fn empty(label: &str, unread: &[Unread]) -> Error {
    let reasons: String =
        unread.iter().take(10).map(|it| format!("\n  {}: {}", it.path, it.reason)).collect();
    let next = "Name files or folders that hold documents. docs/files.md lists the formats.";
    Error::new(format!("the corpus {label} is empty: it holds no readable document{reasons}"), next)
}

#[async_trait::async_trait]
impl Provider for Corpus {
    fn info(&self) -> ProviderInfo {
        ProviderInfo {
            name: NAME.into(),
            label: self.label.clone(),
            works: Some(self.documents().saturating_sub(self.duplicates())),
            duplicates: self.duplicates(),
            fingerprint: self.manifest.fingerprint(),
            unread: self.unread(),
            ..ProviderInfo::default()
        }
    }

    async fn search(&self, query: &Proposal) -> Reply {
        let (corpus, plan) = (self.clone(), query::Plan::new(query, &self.recent));
        let sent = plan.to_string();
        let found = match tokio::task::spawn_blocking(move || {
            plan.run(&corpus.store, &corpus.manifest, &corpus.works)
        })
        .await
        {
            Ok(found) => found.map_err(|error| self.discard_damaged(error)),
            Err(panic) => Err(self.discard_damaged(panic)),
        };
        Reply { sent, found: found.map_err(Failure::lasting) }
    }
}
