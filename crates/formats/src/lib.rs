//! Bytes to documents, one file a format. A format is chosen by content, never by suffix.

mod archive;
mod builder;
mod decode;
mod fields;
mod lines;
mod own_output;
mod records;
#[cfg(test)]
mod round_trips;
mod rows;
mod sheet;
mod speakers;
mod table;
mod text;
mod values;
pub mod xml;

pub use fields::FIELDS;
pub use own_output::{REASON as OWN_OUTPUT, is_own_output};

use inquest_common::register;
use inquest_document::Document;
use inquest_document::retractions;
use serde::{Deserialize, Serialize};
use std::io::{BufRead, BufReader, Read, Seek};
use std::path::Path;

/// Formats that are read whole may be this large. Those read line by line have no limit.
const MAX_WHOLE_BYTES: u64 = 256 << 20;
/// A format is told from this much of a file's start.
const HEAD_BYTES: u64 = 64 << 10;

register! {
    /// The first that fits reads the file; plain text is what is left.
    const FORMATS: [&[Format]] = each FORMATS;
    pub mod pdf;
    mod xlsx;
    mod docx;
    mod html;
    mod jsonl;
    mod json;
    mod tagged;
    mod bibtex;
    mod delimited;
}

/// Why a file, or the rest of it, was not read.
type Outcome = Result<(), String>;

/// `fits` sees the start of a file.
enum Format {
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
    fn document(&mut self, mut document: Document) {
        if own_output::is_text(&document.text) {
            let key = &document.meta.key;
            return self.skip(if key == self.name { "the whole file" } else { key }, OWN_OUTPUT);
        }
        document.meta.retracted |= retractions::is_declared(&document);
        document.meta.file = Some(self.name.into());
        document.meta.publisher =
            document.meta.publisher.or_else(|| self.options.publisher.clone());
        self.sink.document(document);
    }

    fn skip(&mut self, place: &str, reason: &str) {
        self.sink.skip(place, reason);
    }
}

pub fn file(path: &Path, reading: &mut Reading) -> Outcome {
    stream(std::fs::File::open(path).map_err(|error| error.to_string())?, reading)
}

pub fn bytes(bytes: &[u8], name: &str) -> Result<Contents, String> {
    let mut contents = Contents::default();
    let mut reading = Reading { name, options: &Options::default(), sink: &mut contents };
    stream(std::io::Cursor::new(bytes), &mut reading).map(|()| contents)
}

/// A parser that panics costs its file and no more.
fn stream(input: impl Read + Seek, reading: &mut Reading) -> Outcome {
    let read = std::panic::AssertUnwindSafe(|| {
        choose(input, reading).map_err(|error| error.to_string())?
    });
    std::panic::catch_unwind(read)
        .unwrap_or_else(|_| Err("its parser failed; the file may be damaged".into()))
}

fn choose(mut input: impl Read + Seek, reading: &mut Reading) -> std::io::Result<Outcome> {
    let mut head = Vec::new();
    input.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    let size = input.seek(std::io::SeekFrom::End(0))?;
    input.rewind()?;
    let binary = FORMATS.iter().copied().flatten().find_map(|format| match format {
        Format::Binary { fits, read } if fits(&head) => Some(*read),
        _ => None,
    });
    if let Some(read) = binary {
        if size > MAX_WHOLE_BYTES {
            return Ok(Err(too_large()));
        }
        let mut bytes = Vec::new();
        input.read_to_end(&mut bytes)?;
        return Ok(read(&bytes, reading));
    }
    let Some(encoding) = decode::encoding(&head, &mut input)? else {
        return Ok(Err(
            "not a kind of file that Inquest reads; docs/files.md lists the formats".into()
        ));
    };
    let head = encoding.decode(&head).0.replace("\r\n", "\n").replace('\r', "\n");
    let head = lines::unfenced(&head);
    if own_output::is_opening(head) {
        return Ok(Err(OWN_OUTPUT.into()));
    }
    let read = FORMATS.iter().copied().flatten().find_map(|format| match format {
        Format::Text { fits, read } if fits(head) => Some(*read),
        _ => None,
    });
    Ok(read.unwrap_or(text::read)(&mut BufReader::new(decode::utf8(input, encoding)), reading))
}

/// All of a text, for a format that cannot be read line by line.
fn whole(input: &mut dyn BufRead) -> Result<String, String> {
    let mut bytes = Vec::new();
    input.take(MAX_WHOLE_BYTES + 1).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    if bytes.len() as u64 > MAX_WHOLE_BYTES {
        return Err(too_large());
    }
    Ok(decode::text(bytes))
}

fn too_large() -> String {
    format!(
        "larger than the limit of {} MB; split it, or convert it to JSON Lines",
        MAX_WHOLE_BYTES >> 20
    )
}
