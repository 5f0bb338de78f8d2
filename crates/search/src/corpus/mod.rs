//! A user's own files, searched through a cached tantivy index.

pub mod cache;
mod definitions;
mod duplicates;
mod files;
mod imports;
mod manifest;
mod meaning;
mod memory;
mod merge;
mod original;
mod query;
mod ranking;
mod reword;
mod schema;
mod search;
mod selection;
mod stream;
mod update;
mod vectors;
mod vocabulary;
mod work_cache;
mod works;

pub use duplicates::Merged;
pub use files::files_of;
pub use meaning::Embed;
pub(crate) use memory::PassageIndex;
pub use original::{Original, original};
pub use reword::Reworded;
pub use stream::Stream;

use super::{Found, Provider, Reply, Selection};
use inquest_common::error::{Error, Result};
use inquest_common::progress::Progress;
use inquest_core::record::{Document, Failure, Import, Proposal, ProviderInfo, Unread};
use inquest_document::{Filing, freshness};
use jiff::civil::Date;
use meaning::{Fault, Meaning};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use works::Works;

pub const NAME: &str = "corpus";
/// In place of a file's name, for all the files that are one document each.
pub const SINGLE_FILES: &str = "single documents";
const MAX_RECENT_YEARS: usize = 20;

#[derive(Clone)]
pub struct Corpus {
    label: String,
    /// Of its index, in the cache.
    folder: PathBuf,
    works: Arc<Works>,
    /// Without one, it is searched by words alone.
    model: Option<Arc<dyn Embed>>,
    model_failure: Arc<OnceLock<Failure>>,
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
            works: Works::new(store, manifest).into(),
            model: None,
            model_failure: Arc::default(),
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

    pub fn with_model(self, model: Option<Arc<dyn Embed>>) -> Self {
        Self { model, ..self }
    }

    /// Why a search could not be made by meaning, if one could not.
    pub fn model_failure(&self) -> Option<&Failure> {
        self.model_failure.get()
    }

    /// Embeds every passage, and says how many there are.
    pub fn embed(&self, model: &dyn Embed, progress: &dyn Progress) -> Result<usize> {
        self.meaning(model).embed_all(progress).map_err(|fault| {
            let cause = match fault {
                Fault::Index(error) => self.discard_damaged(error),
                Fault::Model(failure) => format!("the passages could not be embedded: {failure}"),
                Fault::Disk(error) => format!("cannot write to {}: {error}", self.folder.display()),
            };
            Error::new(cause, "Mend that, and give the command again. What was embedded is kept.")
        })
    }

    fn meaning<'a>(&'a self, model: &'a dyn Embed) -> Meaning<'a> {
        Meaning { works: &self.works, data: self.folder.join(cache::DATA), model }
    }

    /// A question in this collection's words, apart from the `names` in it. Here and in the next
    /// two, damage to the index is left for the search to report.
    pub fn reword(&self, question: &str, names: &[&str]) -> Reworded {
        reword::reword(&self.works, question, names)
            .unwrap_or_else(|_| Reworded::unchanged(question))
    }

    /// A question that was typed in lower case, with the capitals of this collection's names.
    pub fn recase(&self, question: &str) -> String {
        reword::recase(&self.works, question).unwrap_or_else(|_| question.into())
    }

    /// How many passages have a phrase.
    pub fn frequency(&self, phrase: &str) -> u64 {
        vocabulary::phrase_frequency(&self.works.store, phrase).unwrap_or(0)
    }

    /// Records, before duplicates are merged.
    pub fn documents(&self) -> usize {
        self.works.manifest.files.values().map(|file| file.documents).sum()
    }

    /// How many records each export gave from each database. They add up to `documents`.
    pub fn imports(&self) -> Vec<Import> {
        let files = self.works.manifest.files.values();
        let mut all = Vec::from_iter(files.flat_map(|file| file.imports.iter().cloned()));
        let records = self.documents().saturating_sub(all.iter().map(|it| it.records).sum());
        let file = SINGLE_FILES.into();
        all.extend((records > 0).then(|| Import { file, database: String::new(), records }));
        all
    }

    pub fn duplicates(&self) -> usize {
        self.works.manifest.merges.values().map(Vec::len).sum()
    }

    /// Every work, for a review that has to account for them all. They come in the order of
    /// file names and records, whatever the index's layout.
    pub fn works(&self) -> impl Iterator<Item = Result<Document>> {
        self.works.records().map(|record| self.works.load(record).map_err(|it| self.unreadable(it)))
    }

    /// The works that have several records.
    pub fn merged(&self) -> impl Iterator<Item = Result<Merged>> {
        duplicates::merged(&self.works).map(|group| group.map_err(|error| self.unreadable(error)))
    }

    /// The pairs of works that a person should look at, each with what is in doubt.
    pub fn possible(&self) -> impl Iterator<Item = Result<([Document; 2], String)>> {
        duplicates::possible(&self.works).map(|pair| pair.map_err(|error| self.unreadable(error)))
    }

    fn unreadable(&self, error: impl std::fmt::Display) -> Error {
        Error::new(self.discard_damaged(error), "Give the command again.")
    }

    /// Damage that left no trace in the files' stamps shows only when they are read.
    fn discard_damaged(&self, error: impl std::fmt::Display) -> String {
        if self.folder.is_dir() {
            update::discard(&self.folder);
        }
        format!("the index of {} cannot be read, and will be built anew: {error}", self.label)
    }

    pub fn unread(&self) -> Vec<Unread> {
        let in_files = self.works.manifest.files.values().flat_map(|file| &file.unread);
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
            imports: self.imports(),
            fingerprint: self.works.manifest.fingerprint(),
            unread: self.unread(),
            ..ProviderInfo::default()
        }
    }

    fn filings(&self) -> Vec<&Filing> {
        self.works.filings().map(|it| it.1).collect()
    }

    async fn list(&self, query: &Proposal) -> Reply {
        let found = self.works().map(|work| work.map(|it| Found::first_passage(it.into())));
        let found = found.collect::<Result<_>>().map_err(|error| Failure::lasting(error.cause));
        Reply { sent: query.text.clone(), found }
    }

    async fn search(&self, query: &Proposal) -> Reply {
        self.search_within(query, Selection::default()).await
    }

    async fn search_within(&self, query: &Proposal, selection: Selection) -> Reply {
        let (corpus, own) = (self.clone(), query.clone());
        let searched = tokio::task::spawn_blocking(move || {
            let meaning = corpus.model.as_deref().map(|model| corpus.meaning(model));
            search::run(&corpus.works, meaning, &own, &corpus.recent, &selection)
        });
        let cause = match searched.await {
            Ok(Ok(search::Searched { sent, found, model_failure })) => {
                if let Some(failure) = model_failure {
                    self.model_failure.get_or_init(|| failure);
                }
                return Reply { sent, found: Ok(found) };
            }
            Ok(Err(error)) => self.discard_damaged(error),
            Err(panic) => self.discard_damaged(panic),
        };
        let sent = query::Plan::new(query, &self.recent).to_string();
        Reply { sent, found: Err(Failure::lasting(cause)) }
    }
}
