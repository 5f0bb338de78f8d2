//! Bytes to documents, one file a format.

mod jsonl;
mod speakers;
mod text;

use crate::record::Document;
use std::io::{BufRead, BufReader};
use std::path::Path;

/// Receives what a file holds, record by record, so that no file need fit in memory.
pub trait Sink {
    fn document(&mut self, document: Document);
    /// A part that was not read, such as "line 7".
    fn skip(&mut self, place: &str, reason: &str);
}

/// Reads a file that users know as `name`. An error says why none of it could be read.
pub fn file(path: &Path, name: &str, sink: &mut dyn Sink) -> Result<(), String> {
    let mut input = BufReader::new(std::fs::File::open(path).map_err(|error| error.to_string())?);
    let head = input.fill_buf().map_err(|error| error.to_string())?;
    if head.contains(&0) {
        return Err("not a text file".into());
    }
    if String::from_utf8_lossy(head).trim_start_matches('\u{feff}').trim_start().starts_with('{') {
        return jsonl::read(input, name, sink);
    }
    let text = std::io::read_to_string(input).map_err(|error| error.to_string())?;
    sink.document(text::read(&text, name)?);
    Ok(())
}
