//! Zip archives, which DOCX and XLSX files are, and the limits that keep a small one from
//! filling memory.

use super::budget::Budget;
use super::xml::MAX_DEPTH;
use quick_xml::events::Event;
use std::io::{BufReader, Cursor, Read};
use zip::ZipArchive;

const MAX_ENTRIES: usize = 10_000;

pub type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub fn open(bytes: &[u8]) -> Result<Archive<'_>, String> {
    ZipArchive::new(Cursor::new(bytes)).map_err(damaged)
}

pub fn is_zip(head: &[u8]) -> bool {
    // The second is an archive with nothing in it.
    head.starts_with(b"PK\x03\x04") || head.starts_with(b"PK\x05\x06")
}

pub fn has(archive: &Archive, part: &str) -> bool {
    archive.index_for_name(part).is_some()
}

/// The media type that an OpenDocument or EPUB file declares, or else nothing.
pub fn media_type(archive: &mut Archive) -> String {
    let mut text = String::new();
    let read = archive.by_name("mimetype").map(|part| part.take(200).read_to_string(&mut text));
    if matches!(read, Ok(Ok(_))) { text.trim().into() } else { String::new() }
}

/// Refuses an archive that is past a limit. It expands every entry, as declared sizes may lie.
pub fn check(bytes: &[u8], budget: &Budget) -> Result<(), String> {
    let mut archive = open(bytes)?;
    if archive.len() > MAX_ENTRIES {
        return Err(format!(
            "an archive of more than the limit of {MAX_ENTRIES} entries; save it again as a smaller file"
        ));
    }
    for index in 0..archive.len() {
        let left = budget.bytes_left() + 1;
        let mut entry = BufReader::new(archive.by_index(index).map_err(damaged)?.take(left));
        let is_deep = nests_too_deep(&mut entry).map_err(damaged)?;
        if is_deep {
            return Err(format!(
                "its XML nests deeper than the limit of {MAX_DEPTH} levels; save it again from the program that made it"
            ));
        }
        std::io::copy(&mut entry, &mut std::io::sink()).map_err(damaged)?;
        budget.spend(left - entry.get_ref().limit())?;
    }
    Ok(())
}

/// What is not XML, or is bad XML, is left for its own reader to judge.
fn nests_too_deep(input: &mut impl std::io::BufRead) -> std::io::Result<bool> {
    let head = input.fill_buf()?;
    if !head.strip_prefix(b"\xef\xbb\xbf").unwrap_or(head).trim_ascii_start().starts_with(b"<") {
        return Ok(false);
    }
    let mut reader = quick_xml::Reader::from_reader(input);
    reader.config_mut().check_end_names = false;
    let (mut buffer, mut depth) = (Vec::new(), 0usize);
    while depth <= MAX_DEPTH {
        buffer.clear();
        match reader.read_event_into(&mut buffer) {
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) => depth = depth.saturating_sub(1),
            Err(quick_xml::Error::Io(error)) => return Err(std::io::Error::other(error)),
            Ok(Event::Eof) | Err(_) => return Ok(false),
            Ok(_) => {}
        }
    }
    Ok(true)
}

pub fn damaged(error: impl std::fmt::Display) -> String {
    format!("a damaged or incomplete archive ({error}); copy or save it again")
}
