//! A draft to check, as its sentences. The run needs its file no more.

use super::is_default;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DraftRequest {
    /// The name of its file.
    pub name: String,
    /// Absolute, if it came from a file.
    pub path: Option<String>,
    /// Its title, and the SHA-256 of its text, by which a copy is known among the sources.
    pub title: String,
    pub text: String,
    /// Those that state a fact, in order.
    pub sentences: Vec<DraftSentence>,
    /// The author's opinions and signposts.
    pub skipped: Vec<String>,
    /// The parts of the file that could not be read, each with the reason.
    pub unread: Vec<String>,
}

impl DraftRequest {
    pub const MAX_SENTENCES: usize = 2000;
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DraftSentence {
    /// As written.
    pub text: String,
    /// What it says, with its subject and without its citations. A table's row has one a cell.
    pub statements: Vec<String>,
    /// The headings that it stands under, from the outermost.
    #[serde(skip_serializing_if = "is_default")]
    pub headings: Vec<String>,
    /// What it follows in its section, nearest first: a list's opening line, or earlier subjects.
    #[serde(skip_serializing_if = "is_default")]
    pub follows: Vec<String>,
    /// The period that the text above speaks of, if it names none itself.
    #[serde(skip_serializing_if = "is_default")]
    pub period: Option<String>,
}
