//! What a format's reader is given, and where it puts what it reads.

use crate::own_output;
use inquest_document::{Document, retractions};
use serde::{Deserialize, Serialize};
use std::io::{BufRead, Read};

/// Formats that are read whole may be this large. Those read line by line have no limit.
pub const MAX_WHOLE_BYTES: u64 = 256 << 20;
/// A format is told from this much of a file's start.
pub const HEAD_BYTES: u64 = 64 << 10;

/// Why a file, or the rest of it, was not read.
pub type Outcome = Result<(), String>;

/// `fits` sees the start of a file.
pub enum Format {
    Binary {
        fits: fn(&[u8]) -> bool,
        read: fn(&[u8], &mut Reading) -> Outcome,
    },
    /// Its input is decoded already: UTF-8 with no byte order mark.
    Text {
        fits: fn(&str) -> bool,
        read: fn(&mut dyn BufRead, &mut Reading) -> Outcome,
    },
}

/// What a user says about their files.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Options {
    /// For a field such as `title`, the column that holds it.
    pub columns: Vec<(String, String)>,
    /// For documents that name none.
    pub publisher: Option<String>,
}

/// Receives what a file holds, record by record, so that no file need fit in memory.
pub trait Sink {
    fn document(&mut self, document: Document);
    /// A part that was not read, such as "line 7".
    fn skip(&mut self, place: &str, reason: &str);
}

/// All that a small file holds.
#[derive(Debug, Default)]
pub struct Contents {
    pub documents: Vec<Document>,
    /// Each part that was not read, with the reason.
    pub skipped: Vec<String>,
}

impl Sink for Contents {
    fn document(&mut self, document: Document) {
        self.documents.push(document);
    }

    fn skip(&mut self, place: &str, reason: &str) {
        self.skipped.push(format!("{place}: {reason}"));
    }
}

/// One file being read.
pub struct Reading<'a> {
    /// As users know it.
    pub name: &'a str,
    pub options: &'a Options,
    pub sink: &'a mut dyn Sink,
}

impl Reading<'_> {
    pub(crate) fn document(&mut self, mut document: Document) {
        if own_output::is_text(&document.text) {
            let key = &document.meta.key;
            return self
                .skip(if key == self.name { "the whole file" } else { key }, own_output::REASON);
        }
        document.meta.retracted |= retractions::is_declared(&document);
        document.meta.file = Some(self.name.into());
        document.meta.publisher =
            document.meta.publisher.or_else(|| self.options.publisher.clone());
        self.sink.document(document);
    }

    pub(crate) fn skip(&mut self, place: &str, reason: &str) {
        self.sink.skip(place, reason);
    }
}

/// All of a text, for a format that cannot be read line by line.
pub fn whole(input: &mut dyn BufRead) -> Result<String, String> {
    let mut bytes = Vec::new();
    input.take(MAX_WHOLE_BYTES + 1).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    if bytes.len() as u64 > MAX_WHOLE_BYTES {
        return Err(too_large());
    }
    String::from_utf8(bytes).map_err(|error| error.to_string())
}

pub fn too_large() -> String {
    format!(
        "larger than the limit of {} MB; split it, or convert it to JSON Lines",
        MAX_WHOLE_BYTES >> 20
    )
}
