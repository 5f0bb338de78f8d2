//! A text with its metadata. These types are stored in the ledger.

use crate::{Filing, Structure};
use inquest_common::is_default;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// What a catalogue would say about a document.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Meta {
    /// The record's own id, else its DOI, URL or path.
    pub key: String,
    pub title: String,
    #[serde(skip_serializing_if = "is_default")]
    pub authors: Vec<String>,
    /// `YYYY`, `YYYY-MM` or `YYYY-MM-DD`.
    #[serde(skip_serializing_if = "is_default")]
    pub published: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub publisher: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub url: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub doi: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub pmid: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub arxiv: Option<String>,
    /// The journal, proceedings or book that it appeared in.
    #[serde(skip_serializing_if = "is_default")]
    pub venue: Option<String>,
    /// The local file that held it, as named from the corpus path.
    #[serde(skip_serializing_if = "is_default")]
    pub file: Option<String>,
    /// Other records of the same work that the provider folded into this one.
    #[serde(skip_serializing_if = "is_default")]
    pub duplicates: Vec<Duplicate>,
    #[serde(skip_serializing_if = "is_default")]
    pub extent: Extent,
    /// Where the whole text may be fetched: the page, or an open-access copy.
    #[serde(skip_serializing_if = "is_default")]
    pub link: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub retracted: bool,
    /// Shown to readers, and never part of a score.
    #[serde(skip_serializing_if = "is_default")]
    pub citations: Option<u64>,
    #[serde(skip_serializing_if = "is_default")]
    pub filing: Option<Filing>,
}

/// How much of a work a text is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Extent {
    Title,
    Snippet,
    Abstract,
    /// The whole of what the provider holds.
    #[default]
    Full,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Duplicate {
    pub key: String,
    pub reason: String,
}

/// From byte `at` on, the text is under this heading, on this page or by this speaker.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub at: usize,
    #[serde(flatten)]
    pub kind: MarkKind,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MarkKind {
    Heading(String),
    Page(u32),
    Speaker(String),
    /// A speaker whose turn puts a question.
    Questioner(String),
}

/// Where in its document a quote stands.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Place {
    #[serde(skip_serializing_if = "is_default")]
    pub page: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub heading: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub speaker: Option<String>,
    #[serde(skip)]
    pub in_question: bool,
}

/// A normalised text with its description, as a reader or provider hands it over.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Document {
    pub meta: Meta,
    pub text: String,
    /// In order of `at`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub marks: Vec<Mark>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub structure: Arc<Structure>,
}

impl Document {
    pub fn place(&self, at: usize) -> Place {
        let mut place = Place::default();
        for mark in self.marks.iter().take_while(|mark| mark.at <= at) {
            match &mark.kind {
                MarkKind::Heading(heading) => place.heading = Some(heading.clone()),
                MarkKind::Page(page) => place.page = Some(*page),
                MarkKind::Speaker(name) | MarkKind::Questioner(name) => {
                    place.speaker = Some(name.clone());
                    place.in_question = matches!(mark.kind, MarkKind::Questioner(_));
                }
            }
        }
        place
    }
}
