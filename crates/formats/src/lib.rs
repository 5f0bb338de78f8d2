//! Bytes to documents, one file a format. A format is chosen by content, never by suffix.

mod archive;
mod budget;
mod builder;
mod details;
pub mod draft;
mod encoding;
mod field_text;
mod fields;
mod figures;
mod format;
mod lines;
mod markdown;
mod math;
mod members;
mod ole;
mod own_output;
mod package;
mod records;
#[cfg(test)]
mod round_trips;
mod rows;
mod scripts;
mod sheet;
mod speakers;
mod symbol;
mod table;
mod text;
mod values;
pub mod xml;
mod xml_inline;
mod xml_records;

pub use fields::FIELDS;
pub use format::{Contents, Options, Sink};
pub use own_output::{REASON as OWN_OUTPUT, is_own_output};

use budget::Budget;
use format::Nesting;
use format::{Format, HEAD_BYTES, MAX_WHOLE_BYTES, Outcome, ReadBytes, Reading, too_large, whole};
use inquest_common::{decode, register};
use std::io::{BufReader, Read, Seek};
use std::path::Path;

register! {
    /// The first that fits reads the file; plain text is what is left.
    const FORMATS: [&[Format]] = each FORMATS;
    mod unpack;
    mod mail;
    pub mod pdf;
    mod workbook;
    mod office;
    mod epub;
    mod jats;
    pub mod pubmed;
    mod endnote;
    pub mod html;
    mod jsonl;
    mod json;
    mod tagged;
    mod bibtex;
    mod markup;
    mod delimited;
}

/// Reads the file at `path`, which users know as `name`.
pub fn file(path: &Path, name: &str, options: &Options, sink: &mut dyn Sink) -> Outcome {
    let file = std::fs::File::open(path).map_err(|error| error.to_string())?;
    let budget = Budget::for_file_of(file.metadata().map_err(|error| error.to_string())?.len());
    stream(file, &mut Reading { name, options, sink, nesting: Nesting::top(&budget, held) })
}

pub fn bytes(bytes: &[u8], name: &str) -> Result<Contents, String> {
    let (mut contents, budget) = (Contents::default(), Budget::for_file_of(bytes.len() as u64));
    let (options, nesting) = (&Options::default(), Nesting::top(&budget, held));
    held(bytes, &mut Reading { name, options, sink: &mut contents, nesting }).map(|()| contents)
}

/// A record's field that holds HTML, XML or Markdown, read as a file of that name would be.
pub fn marked_up(text: &str, name: &str) -> Option<inquest_document::Document> {
    let text = text.trim_start();
    let has_tags = text.starts_with('<') && text.contains("</");
    let is_whole = text.starts_with("<?") || text.starts_with("<!") || html::fits(text);
    let file = match markdown::fits(text) {
        // A fragment may open with any tag.
        _ if has_tags && !is_whole && !text.contains("\n#") => format!("<body>{text}"),
        is_markdown => (has_tags || is_markdown).then(|| text.into())?,
    };
    let [document] = bytes(file.as_bytes(), name).ok()?.documents.try_into().ok()?;
    Some(document)
}

fn held(bytes: &[u8], reading: &mut Reading) -> Outcome {
    stream(std::io::Cursor::new(bytes), reading)
}

/// A parser that panics costs its file and no more.
fn stream(input: impl Read + Seek, reading: &mut Reading) -> Outcome {
    let read = std::panic::AssertUnwindSafe(|| {
        choose(input, reading).map_err(|error| error.to_string())?
    });
    std::panic::catch_unwind(read)
        .unwrap_or_else(|_| Err("its parser failed; the file may be damaged".into()))
}

fn first<T>(fitting: impl FnMut(&Format) -> Option<T>) -> Option<T> {
    std::iter::once(&markup::NOTEBOOK).chain(FORMATS.iter().copied().flatten()).find_map(fitting)
}

fn choose(mut input: impl Read + Seek, reading: &mut Reading) -> std::io::Result<Outcome> {
    let mut head = Vec::new();
    input.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    let size = input.seek(std::io::SeekFrom::End(0))?;
    input.rewind()?;
    if let Some(read) = binary_reader(&head) {
        if size > MAX_WHOLE_BYTES {
            return Ok(Err(too_large()));
        }
        let mut bytes = Vec::new();
        input.read_to_end(&mut bytes)?;
        return Ok(read(&bytes, reading));
    }
    let encoding = decode::encoding(&mut input)?;
    input.rewind()?;
    let text = encoding.decode(&head).0;
    if !encoding::is_text(&text) {
        return Ok(Err(encoding::NOT_TEXT.into()));
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let text = lines::unfenced(&text);
    if own_output::is_opening(text) {
        return Ok(Err(OWN_OUTPUT.into()));
    }
    let read = first(|format| match format {
        Format::Text { fits, read } if fits(text) => Some(*read),
        _ => None,
    });
    let (encoding, is_mixed) = encoding::settle(&head, &mut input, encoding)?;
    if is_mixed {
        reading.skip("some of its accented letters", encoding::MIXED);
    }
    input.rewind()?;
    Ok(read.unwrap_or(text::read)(&mut BufReader::new(decode::reader(input, encoding)), reading))
}

/// Containers come first, as the start of one may show the start of a file inside it.
fn binary_reader(head: &[u8]) -> Option<ReadBytes> {
    if archive::is_zip(head) {
        return Some(read_zip);
    }
    if head.starts_with(ole::SIGNATURE) {
        return Some(read_ole);
    }
    first(|format| match format {
        Format::Binary { fits, read } if fits(head) => Some(*read),
        _ => None,
    })
}

fn read_zip(bytes: &[u8], reading: &mut Reading) -> Outcome {
    let mut zip = archive::open(bytes)?;
    let read = first(|format| match format {
        Format::Zip { fits, read } if fits(&mut zip) => Some(*read),
        _ => None,
    });
    let Some(read) = read else { return unpack::zip(zip, reading) };
    archive::check(bytes, reading.nesting.budget)?;
    read(bytes, reading)
}

fn read_ole(bytes: &[u8], reading: &mut Reading) -> Outcome {
    let names = ole::names(bytes)?;
    let read = first(|format| match format {
        Format::Ole { fits, read } if fits(&names) => Some(*read),
        _ => None,
    });
    read.ok_or_else(|| ole::why_not_read(&names))?(bytes, reading)
}
