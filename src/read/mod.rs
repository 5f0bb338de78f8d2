//! Bytes to documents, one file a format. A format is chosen by content, never by suffix.

mod archive;
mod bibtex;
mod builder;
mod decode;
mod delimited;
mod docx;
mod fields;
pub mod html;
mod json;
mod jsonl;
mod lines;
pub mod pdf;
#[cfg(test)]
mod record_properties;
mod records;
mod sheet;
mod speakers;
mod table;
mod tagged;
mod text;
mod values;
mod xlsx;
mod xml;

pub use fields::FIELDS;

use crate::record::Document;
use serde::{Deserialize, Serialize};
use std::io::{BufRead, BufReader, Read, Seek};
use std::path::Path;

/// Formats that are read whole may be this large. Those read line by line have no limit.
const MAX_WHOLE_BYTES: u64 = 256 << 20;
/// A format is told from this much of a file's start.
const HEAD_BYTES: u64 = 64 << 10;

/// The first whose test passes reads the file; plain text is what is left.
const BINARY_FORMATS: &[BinaryFormat] =
    &[pdf::FORMAT, xlsx::FORMAT, docx::FORMAT, docx::OLD_OFFICE];
const TEXT_FORMATS: &[TextFormat] = &[
    html::FORMAT,
    jsonl::FORMAT,
    json::FORMAT,
    tagged::RIS,
    tagged::MEDLINE,
    tagged::WEB_OF_SCIENCE,
    bibtex::FORMAT,
    delimited::FORMAT,
];

/// Why a file, or the rest of it, was not read.
type Outcome = Result<(), String>;

struct BinaryFormat {
    fits: fn(head: &[u8]) -> bool,
    read: fn(bytes: &[u8], &mut Reading) -> Outcome,
}

/// Its input is decoded already: UTF-8 with no byte order mark.
struct TextFormat {
    fits: fn(head: &str) -> bool,
    read: fn(input: &mut dyn BufRead, &mut Reading) -> Outcome,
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

/// One file being read.
pub struct Reading<'a> {
    /// As users know it.
    pub name: &'a str,
    pub options: &'a Options,
    pub sink: &'a mut dyn Sink,
}

impl Reading<'_> {
    fn document(&mut self, mut document: Document) {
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

/// A parser that panics costs its file and no more.
pub fn stream(input: impl Read + Seek, reading: &mut Reading) -> Outcome {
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
    if let Some(format) = BINARY_FORMATS.iter().find(|format| (format.fits)(&head)) {
        if size > MAX_WHOLE_BYTES {
            return Ok(Err(too_large()));
        }
        let mut bytes = Vec::new();
        input.read_to_end(&mut bytes)?;
        return Ok((format.read)(&bytes, reading));
    }
    let Some(encoding) = decode::encoding(&head, &mut input)? else {
        return Ok(Err(
            "not a kind of file that Inquest reads; docs/files.md lists the formats".into()
        ));
    };
    let head = encoding.decode(&head).0.replace("\r\n", "\n").replace('\r', "\n");
    let read = TEXT_FORMATS
        .iter()
        .find(|format| (format.fits)(lines::unfenced(&head)))
        .map_or(text::read as fn(&mut dyn BufRead, &mut Reading) -> Outcome, |format| format.read);
    Ok(read(&mut BufReader::new(decode::utf8(input, encoding)), reading))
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
