//! Documents, slides, books and mail. Every file here is invented.

mod docx;
mod epub;
mod mail;
mod odf;
mod pptx;
mod rtf;

use inquest_document::structure::SectionRole;
use inquest_document::{Document, MarkKind};
use std::io::{Cursor, Write};

fn zip(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The one document of a sound file.
fn read(file: impl AsRef<[u8]>) -> Document {
    let mut contents = inquest_formats::bytes(file.as_ref(), "file").unwrap();
    assert_eq!((contents.documents.len(), &contents.skipped[..]), (1, &[][..]));
    contents.documents.remove(0)
}

fn paragraphs(document: &Document) -> Vec<&str> {
    document.text.split("\n\n").collect()
}

fn section<'a>(document: &'a Document, phrase: &str) -> (Vec<&'a str>, SectionRole) {
    let section = document.structure.section_at(document.text.find(phrase).unwrap());
    section.map(|it| (it.path.iter().map(|it| &**it).collect(), it.role)).unwrap_or_default()
}

fn page(document: &Document, phrase: &str) -> Option<u32> {
    let at = document.text.find(phrase).unwrap();
    document.marks.iter().rev().find_map(|mark| match mark.kind {
        MarkKind::Page(number) if mark.at <= at => Some(number),
        _ => None,
    })
}

/// The table that each format's test lays out, with "Yield" over two columns and "North" beside
/// two rows.
fn assert_merged_table(document: &Document) {
    let row = paragraphs(document).into_iter().find(|it| it.contains("Peas")).unwrap();
    for part in ["North", "Yield 2030: 6", "Yield 2031: 7"] {
        assert!(row.contains(part), "{}", document.text);
    }
}
