//! Bytes to documents, one file a format. A format is chosen by content, never by suffix.

mod archive;
mod builder;
mod encoding;
mod fields;
mod format;
mod lines;
mod own_output;
mod records;
#[cfg(test)]
mod round_trips;
mod rows;
mod scripts;
mod sheet;
mod speakers;
mod table;
mod text;
mod values;
pub mod xml;

pub use fields::FIELDS;
pub use format::{Contents, Options, Reading, Sink};
pub use own_output::{REASON as OWN_OUTPUT, is_own_output};

use format::{Format, HEAD_BYTES, MAX_WHOLE_BYTES, Outcome, too_large, whole};
use inquest_common::{decode, register};
use std::io::{BufReader, Read, Seek};
use std::path::Path;

register! {
    /// The first that fits reads the file; plain text is what is left.
    const FORMATS: [&[Format]] = each FORMATS;
    pub mod pdf;
    mod xlsx;
    mod docx;
    pub mod html;
    mod jsonl;
    mod json;
    mod tagged;
    mod bibtex;
    mod delimited;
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
    let encoding = decode::encoding(&mut input)?;
    input.rewind()?;
    let text = encoding.decode(&head).0;
    if !encoding::is_text(&text) {
        return Ok(Err(encoding::NOT_TEXT.into()));
    }
    let warning = encoding::warning(&head, encoding);
    let head = text.replace("\r\n", "\n").replace('\r', "\n");
    let head = lines::unfenced(&head);
    if own_output::is_opening(head) {
        return Ok(Err(OWN_OUTPUT.into()));
    }
    if let Some(warning) = warning {
        reading.skip("its accented letters", warning);
    }
    let read = FORMATS.iter().copied().flatten().find_map(|format| match format {
        Format::Text { fits, read } if fits(head) => Some(*read),
        _ => None,
    });
    Ok(read.unwrap_or(text::read)(&mut BufReader::new(decode::reader(input, encoding)), reading))
}
