//! Documents, and what the ledger keeps of them.

use super::{Document, Mark, Meta, Miss, SourceId, Span, hash_parts, is_default, sha256};
use inquest_document::Structure;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The attempt to get the whole text behind a result.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Fetch {
    pub source: SourceId,
    pub url: String,
    /// The source that holds the whole text, and stands for the result from now on.
    pub page: Option<Page>,
    pub miss: Option<Miss>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Page {
    pub source: SourceId,
    pub passage: Span,
}

/// A document that a search returned. Its text is in the `texts` table.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub id: SourceId,
    pub provider: String,
    /// SHA-256 of the text.
    pub text: String,
    pub meta: Meta,
    #[serde(default, skip_serializing_if = "is_default")]
    pub marks: Vec<Mark>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub structure: Arc<Structure>,
}

impl Source {
    pub fn new(provider: &str, document: &Document) -> Self {
        let Document { meta, marks, structure, .. } = document;
        let text = sha256(&document.text);
        let file = meta.file.as_deref().unwrap_or_default();
        let hash = hash_parts(&[provider, file, &meta.key, &meta.title, &text].map(str::as_bytes));
        let id = SourceId(format!("d{}", &hash[..12]));
        let (meta, marks, structure) = (meta.clone(), marks.clone(), structure.clone());
        Self { id, provider: provider.into(), text, meta, marks, structure }
    }

    /// The document again, given its stored text.
    pub fn document(&self, text: String) -> Document {
        let (meta, marks) = (self.meta.clone(), self.marks.clone());
        Document { meta, text, marks, structure: self.structure.clone() }
    }

    /// The title, or the key of a record that has none.
    pub fn label(&self) -> &str {
        if self.meta.title.is_empty() { &self.meta.key } else { &self.meta.title }
    }
}

/// Links a source to an earlier one: as the same work, or as sharing its origin.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SourceLink {
    pub source: SourceId,
    pub to: SourceId,
    pub reason: String,
}

/// A file, page or record that was not read.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Unread {
    pub path: String,
    pub reason: String,
}
