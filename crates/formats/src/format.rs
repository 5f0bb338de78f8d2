//! What a format's reader is given, and where it puts what it reads.

use crate::archive::Archive;
use crate::budget::Budget;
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

/// Reads a file that is held whole.
pub type ReadBytes = fn(&[u8], &mut Reading) -> Outcome;

pub enum Format {
    /// `fits` sees the start of the file.
    Binary { fits: fn(&[u8]) -> bool, read: ReadBytes },
    /// A format that is a zip archive, such as DOCX. `fits` tells it by its parts, as with
    /// `archive::has`, and `read` gets only an archive that is within the limits.
    Zip { fits: fn(&mut Archive) -> bool, read: ReadBytes },
    /// A format that is an OLE compound file, such as XLS. `fits` sees its top-level names.
    Ole { fits: fn(&[String]) -> bool, read: ReadBytes },
    /// `fits` sees the start of the text, and the input is UTF-8 with no byte order mark.
    Text { fits: fn(&str) -> bool, read: fn(&mut dyn BufRead, &mut Reading) -> Outcome },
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
    /// A record of an export that says which database it came from.
    fn record(&mut self, document: Document, _database: &str) {
        self.document(document);
    }
    /// A part that was not read, such as "line 7".
    fn skip(&mut self, place: &str, reason: &str);
    /// A file inside this one, such as `notes.zip/a.pdf`, of which all or a part was not read.
    fn skip_member(&mut self, name: &str, reason: &str) {
        self.skip(name, reason);
    }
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
    pub nesting: Nesting<'a>,
}

impl Reading<'_> {
    pub(crate) fn document(&mut self, document: Document) {
        self.record(document, None);
    }

    pub(crate) fn record(&mut self, mut document: Document, database: Option<String>) {
        if own_output::is_text(&document.text) {
            let key = &document.meta.key;
            return self
                .skip(if key == self.name { "the whole file" } else { key }, own_output::REASON);
        }
        // A record in an export describes itself in its fields.
        if document.meta.key == self.name
            || !document.marks.is_empty()
            || document.meta.filing.is_some()
        {
            document.read_cover();
        }
        // A form's file names whoever typeset it as its author.
        if document.meta.filing.as_ref().is_some_and(|filing| filing.is_form()) {
            document.meta.authors.clear();
        }
        document.read_labels();
        document.meta.retracted |= retractions::is_declared(&document);
        document.meta.file = Some(self.name.into());
        document.meta.publisher =
            document.meta.publisher.or_else(|| self.options.publisher.clone());
        match database {
            Some(database) => self.sink.record(document, &database),
            None => self.sink.document(document),
        }
    }

    pub(crate) fn skip(&mut self, place: &str, reason: &str) {
        match self.nesting.depth {
            0 => self.sink.skip(place, reason),
            _ => self.sink.skip_member(self.name, &format!("{place}: {reason}")),
        }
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

/// Where a file stands among the files that hold it.
#[derive(Clone, Copy)]
pub struct Nesting<'a> {
    pub depth: usize,
    pub budget: &'a Budget,
    /// Chooses a format and reads. It is handed in, so that no reader imports the list of readers.
    pub read: ReadBytes,
}

impl<'a> Nesting<'a> {
    pub fn top(budget: &'a Budget, read: ReadBytes) -> Self {
        Self { depth: 0, budget, read }
    }
}
