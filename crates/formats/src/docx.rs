//! Word documents, as they read with every tracked change accepted.

use super::builder::Builder;
use super::table::Copies;
use super::xml::Element;
use super::{Format, Outcome, Reading, archive, table};
use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_document::Meta;
use inquest_document::dates;
use std::collections::HashSet;
use std::io::Read;

pub(super) const FORMATS: &[Format] = &[
    // It takes any zip archive, so it follows the formats that know theirs.
    Format::Binary { fits: |head| head.starts_with(b"PK\x03\x04"), read },
    // The container of Office files before 2007, and of later ones that have a password.
    Format::Binary {
        fits: |head| head.starts_with(b"\xd0\xcf\x11\xe0"),
        read: |_, _| Err(OLD_OFFICE.into()),
    },
];

const OLD_OFFICE: &str =
    "an old or password-protected Office file; save it as DOCX or XLSX without a password";
const MAX_PART_BYTES: u64 = 128 << 20;
/// Deleted and moved-away text, and the second copy of a text box.
const LEFT_OUT: [&str; 4] = ["del", "moveFrom", "Fallback", "pPrChange"];

fn read(bytes: &[u8], reading: &mut Reading) -> Outcome {
    let mut zip = archive::open(bytes)?;
    let is_main = |name: &&str| zip.index_for_name(name).is_some();
    let Some(main) = ["word/document.xml", "word/document2.xml"].into_iter().find(is_main) else {
        return Err(
            "a zip archive that is neither DOCX nor XLSX; unpack it, or save it as PDF".into()
        );
    };
    archive::check(bytes)?;
    let body = part(&mut zip, main)?;
    let mut optional = |name: &str| {
        part(&mut zip, name).inspect_err(|reason| reading.skip(name, reason)).unwrap_or_default()
    };
    let (styles, core) = (optional("word/styles.xml"), optional("docProps/core.xml"));
    let notes = [optional("word/footnotes.xml"), optional("word/endnotes.xml")];
    let (headings, copies) = (heading_styles(&styles), Copies::for_file_of(bytes.len()));
    let mut writer = Writer { builder: Builder::default(), headings, copies };
    writer.blocks(&body);
    for (notes, heading) in notes.iter().zip(["Footnotes", "Endnotes"]) {
        if !text(notes).trim().is_empty() {
            writer.builder.heading(heading);
            writer.blocks(notes);
        }
    }
    let field = |name| core.text_at(name);
    let meta = Meta {
        key: reading.name.into(),
        title: field("title").unwrap_or_default(),
        authors: field("creator").iter().flat_map(|it| it.split(';')).map(one_line).collect(),
        published: field("created").and_then(|date| dates::parse(&date)),
        ..Meta::default()
    };
    let document = writer.builder.finish(meta);
    reading.document(document.ok_or("it holds no text; run OCR on it if it is made of pictures")?);
    Ok(())
}

/// A part that is absent is empty.
fn part(zip: &mut archive::Archive, name: &str) -> Result<Element, String> {
    let Ok(entry) = zip.by_name(name) else { return Ok(Element::default()) };
    let mut bytes = Vec::new();
    entry.take(MAX_PART_BYTES + 1).read_to_end(&mut bytes).map_err(archive::damaged)?;
    if bytes.len() as u64 > MAX_PART_BYTES {
        return Err(format!("its XML is past the limit of {} MB; split it", MAX_PART_BYTES >> 20));
    }
    Element::parse(&encoding_rs::UTF_8.decode(&bytes).0, &LEFT_OUT)
        .map_err(|cause| format!("damaged XML ({cause}); open it in Word and save it again"))
}

/// A style's id is in the author's language, but its name is not.
fn heading_styles(styles: &Element) -> HashSet<String> {
    let is_heading = |style: &&Element| {
        setting(style, "name").is_some_and(is_heading_name) || has_outline_level(style)
    };
    styles
        .children()
        .filter(is_heading)
        .filter_map(|style| style.attribute("styleId"))
        .map(Into::into)
        .collect()
}

/// The value in an element such as `<w:name w:val="…"/>`.
fn setting<'a>(parent: &'a Element, name: &str) -> Option<&'a str> {
    parent.find(name)?.attribute("val")
}

fn is_heading_name(name: &str) -> bool {
    regex!(r"(?i)^(heading ?\d|title)$").is_match(name)
}

fn has_outline_level(element: &Element) -> bool {
    setting(element, "outlineLvl").is_some_and(|level| level != "9")
}

struct Writer {
    builder: Builder,
    headings: HashSet<String>,
    copies: Copies,
}

impl Writer {
    fn blocks(&mut self, parent: &Element) {
        for element in parent.children() {
            match &*element.name {
                "p" => self.paragraph(element),
                "tbl" => self.table(element),
                _ => self.blocks(element),
            }
        }
    }

    fn paragraph(&mut self, paragraph: &Element) {
        let mut line = String::new();
        write(paragraph, &mut line, "txbxContent");
        let is_heading = |format: &Element| {
            let style = setting(format, "pStyle").unwrap_or_default();
            self.headings.contains(style) || is_heading_name(style) || has_outline_level(format)
        };
        match paragraph.first("pPr") {
            Some(format) if is_heading(format) => self.builder.heading(&line),
            Some(format) if format.first("numPr").is_some() && !line.trim().is_empty() => {
                self.builder.paragraph(&format!("- {line}"));
            }
            _ => self.builder.paragraph(&line),
        }
        // Text boxes follow the paragraph that anchors them.
        self.blocks(paragraph);
    }

    fn table(&mut self, element: &Element) {
        let rows = element.outermost("tr");
        // A table that holds another, or has one column, only lays out the page.
        if rows.iter().any(|row| row.find("tbl").is_some())
            || rows.iter().all(|row| row.outermost("tc").len() < 2)
        {
            return self.blocks(element);
        }
        let span = |element: &Element, name| {
            Some(setting(element, name)?.parse::<usize>().ok()?.min(table::MAX_SPAN))
        };
        let mut grid: Vec<Vec<String>> = Vec::new();
        for row in &rows {
            let mut cells = vec![String::new(); span(row, "gridBefore").unwrap_or(0)];
            for cell in row.outermost("tc") {
                let merge = cell.find("vMerge").filter(|it| it.attribute("val") != Some("restart"));
                let above = merge.and_then(|_| grid.last()?.get(cells.len()));
                let above = above.filter(|above| self.copies.allow(1, above.len()));
                let content = above.cloned().unwrap_or_else(|| text(cell));
                let width = span(cell, "gridSpan").filter(|&width| width > 1);
                let width = width.filter(|width| self.copies.allow(width - 1, content.len()));
                cells.extend(std::iter::repeat_n(content, width.unwrap_or(1)));
            }
            grid.push(cells);
        }
        let headers = rows.iter().take_while(|row| row.find("tblHeader").is_some()).count();
        table::sentences(&grid, headers).iter().for_each(|row| self.builder.paragraph(row));
    }
}

fn text(element: &Element) -> String {
    let mut text = String::new();
    write(element, &mut text, "");
    text
}

fn write(parent: &Element, out: &mut String, except: &str) {
    for element in parent.children().filter(|element| element.name != except) {
        match &*element.name {
            "t" => element.gather(out),
            "noBreakHyphen" => out.push('-'),
            "tab" | "br" | "cr" | "p" => out.push(' '),
            _ => {}
        }
        write(element, out, except);
    }
}
