//! Indexes of a few documents that a service gave, which last as long as the run.

use super::manifest::{Indexed, Manifest};
use super::schema::{self, Store};
use super::works::Works;
use super::{Corpus, ranking, search};
use inquest_core::record::{Document, Proposal, Span};
use inquest_document::passages;
use std::sync::Arc;
use tantivy::{Index, IndexWriter};

const WRITER_BYTES: usize = 50 << 20;

impl Corpus {
    /// `filings` lists them in this order. It has no folder, and is searched by words alone.
    pub(crate) fn in_memory(documents: &[Arc<Document>]) -> tantivy::Result<Self> {
        Ok(Self {
            label: "the reports fetched".into(),
            folder: Default::default(),
            works: index(documents, true)?.into(),
            model: None,
            model_failure: Arc::default(),
            unlisted: Vec::new(),
            recent: Vec::new(),
        })
    }
}

/// Ranks the passages of one document.
pub struct PassageIndex(Works);

impl PassageIndex {
    /// `None` if there is nothing to choose from.
    pub fn of(document: &Arc<Document>) -> tantivy::Result<Option<Self>> {
        let is_long = passages::split(document).len() > 1;
        is_long.then(|| index(std::slice::from_ref(document), false).map(Self)).transpose()
    }

    /// Best first, each with its score as a share of the first's.
    pub fn search(&self, query: &Proposal) -> tantivy::Result<Vec<(f64, Span)>> {
        let found = ranking::by_words(&self.0, &search::plan(&self.0, query, &[])?, query.limit)?;
        let best = found.first().map_or(1.0, |it| it.0.max(f64::MIN_POSITIVE));
        Ok(found.into_iter().take(query.limit).map(|(score, at)| (score / best, at.1)).collect())
    }
}

fn index(documents: &[Arc<Document>], is_stored: bool) -> tantivy::Result<Works> {
    let (layout, fields) = schema::schema();
    let index = Index::create_in_ram(layout);
    schema::register_tokenizer(&index);
    let mut writer: IndexWriter = index.writer_with_num_threads(1, WRITER_BYTES)?;
    let mut all = Indexed { documents: documents.len(), ..Indexed::default() };
    for (at, document) in documents.iter().enumerate() {
        let record = all.record(at);
        all.filings.extend(document.meta.filing.clone().map(|it| (record, it)));
        let stored = if is_stored { serde_json::to_vec(&**document)? } else { Vec::new() };
        for entry in fields.entries(record, document, &stored) {
            writer.add_document(entry)?;
        }
    }
    writer.commit()?;
    let mut manifest = Manifest::default();
    manifest.files.insert(String::new(), all);
    Ok(Works::new(Store::new(&index, fields)?, manifest))
}
