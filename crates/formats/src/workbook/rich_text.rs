//! Raised and struck-out parts of an XLSX cell. calamine joins a cell's runs of text without their
//! formatting, so those runs are rewritten before it sees them.

use crate::scripts;
use inquest_common::regex;
use std::io::{Cursor, Read, Write};
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

/// A larger part is left as it is, since it would be held in memory.
const MAX_PART_BYTES: u64 = 128 << 20;

/// The workbook with those runs rewritten, if it has any.
pub fn flatten(bytes: &[u8]) -> ZipResult<Option<Vec<u8>>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let mut changed = std::collections::HashMap::new();
    for index in 0..archive.len() {
        let part = archive.by_index(index)?;
        let holds_text = regex!(r"(?i)sharedStrings\.xml\z|worksheets/[^/]+\.xml\z");
        let mut xml = String::new();
        if holds_text.is_match(&part.name()?)
            && part.size() <= MAX_PART_BYTES
            && part.take(MAX_PART_BYTES).read_to_string(&mut xml).is_ok()
            && (xml.contains("superscript") || xml.contains("strike"))
        {
            changed.extend(Some(rewrite(&xml)).filter(|it| *it != xml).map(|it| (index, it)));
        }
    }
    if changed.is_empty() {
        return Ok(None);
    }
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..archive.len() {
        let part = archive.by_index_raw(index)?;
        match changed.remove(&index) {
            Some(xml) => {
                copy.start_file(&*part.name()?, stored)?;
                copy.write_all(xml.as_bytes())?;
            }
            None => copy.raw_copy_file(part)?,
        }
    }
    Ok(Some(copy.finish()?.into_inner()))
}

fn rewrite(xml: &str) -> String {
    let run = regex!(
        r"(<(?:\w+:)?rPr>(?:\s*<[^<>]*/>)*\s*</(?:\w+:)?rPr>\s*<(?:\w+:)?t(?: [^<>/]*)?>)([^<]*)"
    );
    let rewritten = run.replace_all(xml, |run: &regex::Captures| {
        let (opening, text) = (&run[1], &run[2]);
        if regex!(r#"[<:]strike(?: +val="(?:1|true)")? */>"#).is_match(opening) {
            opening.into()
        } else if opening.contains("superscript") {
            let space = if text.ends_with(' ') { " " } else { "" };
            format!("{opening}{}{space}", scripts::superscript(text))
        } else {
            run[0].to_string()
        }
    });
    rewritten.into()
}
