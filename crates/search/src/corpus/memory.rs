//! An index of a few documents that a service gave, which lasts as long as the run.

use super::manifest::{Indexed, Manifest};
use super::schema::{self, Store};
use super::works::Works;
use super::{Corpus, Selection};
use inquest_core::record::Document;
use std::sync::Arc;
use tantivy::{Index, IndexWriter};

const WRITER_BYTES: usize = 50 << 20;

impl Corpus {
    /// `filings` lists them in this order. It has no folder, and is searched by words alone.
    pub(crate) fn in_memory(documents: &[Arc<Document>]) -> tantivy::Result<Self> {
        let (layout, fields) = schema::schema();
        let index = Index::create_in_ram(layout);
        schema::register_tokenizer(&index);
        let mut writer: IndexWriter = index.writer_with_num_threads(1, WRITER_BYTES)?;
        let mut all = Indexed { documents: documents.len(), ..Indexed::default() };
        for (at, document) in documents.iter().enumerate() {
            let record = all.record(at);
            all.filings.extend(document.meta.filing.clone().map(|it| (record, it)));
            for entry in fields.entries(record, document, &serde_json::to_vec(&**document)?) {
                writer.add_document(entry)?;
            }
        }
        writer.commit()?;
        let mut manifest = Manifest::default();
        manifest.files.insert(String::new(), all);
        Ok(Self {
            label: "the reports fetched".into(),
            folder: Default::default(),
            works: Works::new(Store::new(&index, fields)?, manifest).into(),
            model: None,
            model_failure: Arc::default(),
            unlisted: Vec::new(),
            recent: Vec::new(),
            selection: Selection::default(),
        })
    }
}
