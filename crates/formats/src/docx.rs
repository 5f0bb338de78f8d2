//! Word documents, as they read with every tracked change accepted.

use super::builder::Builder;
use super::table::Copies;
use super::xml::{self, Node, NodeExt};
use super::{Format, Outcome, Reading, archive, table};
use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_document::Meta;
use inquest_document::dates;
use std::collections::HashSet;
use std::io::Read;

pub(super) const FORMATS: &[Format] = &[Format::Zip { fits: |zip| main_part(zip).is_some(), read }];

const OPTIONAL_PARTS: [&str; 4] =
    ["word/styles.xml", "docProps/core.xml", "word/footnotes.xml", "word/endnotes.xml"];
const MAX_PART_BYTES: u64 = 128 << 20;
/// Deleted and moved-away text, and the second copy of a text box.
const LEFT_OUT: [&str; 4] = ["del", "moveFrom", "Fallback", "pPrChange"];

fn read(bytes: &[u8], reading: &mut Reading) -> Outcome {
    let mut zip = archive::open(bytes)?;
    let main = main_part(&zip).unwrap_or_default();
    let body = part(&mut zip, main)?;
    let body = parse(&body)?;
    let texts = OPTIONAL_PARTS.map(|name| (name, part(&mut zip, name)));
    let [styles, core, footnotes, endnotes] = texts.each_ref().map(|(name, text)| {
        let text = text.as_deref().map_err(String::clone);
        let absent = text == Ok("");
        (!absent).then(|| text.and_then(parse))?.inspect_err(|it| reading.skip(name, it)).ok()
    });
    let headings = styles.map(|it| heading_styles(it.root_element())).unwrap_or_default();
    let copies = Copies::for_file_of(bytes.len());
    let mut writer = Writer { builder: Builder::default(), headings, copies };
    writer.blocks(body.root_element());
    for (notes, heading) in [(footnotes, "Footnotes"), (endnotes, "Endnotes")] {
        if let Some(notes) = notes.filter(|it| !text(it.root_element()).trim().is_empty()) {
            writer.builder.heading(1, heading);
            writer.blocks(notes.root_element());
        }
    }
    let field = |name| core.as_ref()?.root_element().text_at(name);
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

fn main_part(zip: &archive::Archive) -> Option<&'static str> {
    ["word/document.xml", "word/document2.xml"].into_iter().find(|name| archive::has(zip, name))
}

/// A part that is absent is empty.
fn part(zip: &mut archive::Archive, name: &str) -> Result<String, String> {
    let Ok(entry) = zip.by_name(name) else { return Ok(String::new()) };
    let mut bytes = Vec::new();
    entry.take(MAX_PART_BYTES + 1).read_to_end(&mut bytes).map_err(archive::damaged)?;
    if bytes.len() as u64 > MAX_PART_BYTES {
        return Err(format!("its XML is past the limit of {} MB; split it", MAX_PART_BYTES >> 20));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into())
}

fn parse(text: &str) -> Result<xml::Document<'_>, String> {
    xml::parse(text)
        .map_err(|cause| format!("damaged XML ({cause}); open it in Word and save it again"))
}

fn children<'a, 'x>(parent: Node<'a, 'x>) -> impl Iterator<Item = Node<'a, 'x>> {
    parent.elements().filter(|it| !LEFT_OUT.contains(&it.name()))
}

/// The first of that name, at any depth.
fn find<'a, 'x>(parent: Node<'a, 'x>, name: &str) -> Option<Node<'a, 'x>> {
    children(parent).find_map(|it| if it.name() == name { Some(it) } else { find(it, name) })
}

/// Those of that name, at any depth, that are not inside another.
fn outermost<'a, 'x>(parent: Node<'a, 'x>, name: &str) -> Vec<Node<'a, 'x>> {
    let inside = |it: Node<'a, 'x>| if it.name() == name { vec![it] } else { outermost(it, name) };
    children(parent).flat_map(inside).collect()
}

/// A style's id is in the author's language, but its name is not.
fn heading_styles(styles: Node) -> HashSet<String> {
    let is_heading = |&style: &Node| {
        setting(style, "name").is_some_and(is_heading_name) || has_outline_level(style)
    };
    children(styles)
        .filter(is_heading)
        .filter_map(|style| style.attribute("styleId"))
        .map(Into::into)
        .collect()
}

/// The value in an element such as `<w:name w:val="…"/>`.
fn setting<'a>(parent: Node<'a, '_>, name: &str) -> Option<&'a str> {
    find(parent, name)?.attribute("val")
}

fn is_heading_name(name: &str) -> bool {
    regex!(r"(?i)^(heading ?\d|title)$").is_match(name)
}

fn has_outline_level(element: Node) -> bool {
    setting(element, "outlineLvl").is_some_and(|level| level != "9")
}

struct Writer {
    builder: Builder,
    headings: HashSet<String>,
    copies: Copies,
}

impl Writer {
    fn blocks(&mut self, parent: Node) {
        for element in children(parent) {
            match element.name() {
                "p" => self.paragraph(element),
                "tbl" => self.table(element),
                _ => self.blocks(element),
            }
        }
    }

    fn paragraph(&mut self, paragraph: Node) {
        let mut line = String::new();
        write(paragraph, &mut line, "txbxContent");
        let is_heading = |format: Node| {
            let style = setting(format, "pStyle").unwrap_or_default();
            self.headings.contains(style) || is_heading_name(style) || has_outline_level(format)
        };
        match paragraph.first("pPr") {
            Some(format) if is_heading(format) => self.builder.heading(1, &line),
            Some(format) if format.first("numPr").is_some() && !line.trim().is_empty() => {
                self.builder.paragraph(&format!("- {line}"));
            }
            _ => self.builder.paragraph(&line),
        }
        // Text boxes follow the paragraph that anchors them.
        self.blocks(paragraph);
    }

    fn table(&mut self, element: Node) {
        let rows = outermost(element, "tr");
        // A table that holds another, or has one column, only lays out the page.
        if rows.iter().any(|&row| find(row, "tbl").is_some())
            || rows.iter().all(|&row| outermost(row, "tc").len() < 2)
        {
            return self.blocks(element);
        }
        let span = |element: Node, name| {
            Some(setting(element, name)?.parse::<usize>().ok()?.min(table::MAX_SPAN))
        };
        let mut grid: Vec<Vec<String>> = Vec::new();
        for &row in &rows {
            let mut cells = vec![String::new(); span(row, "gridBefore").unwrap_or(0)];
            for cell in outermost(row, "tc") {
                let merge =
                    find(cell, "vMerge").filter(|it| it.attribute("val") != Some("restart"));
                let above = merge.and_then(|_| grid.last()?.get(cells.len()));
                let above = above.filter(|above| self.copies.allow(1, above.len()));
                let content = above.cloned().unwrap_or_else(|| text(cell));
                let width = span(cell, "gridSpan").filter(|&width| width > 1);
                let width = width.filter(|width| self.copies.allow(width - 1, content.len()));
                cells.extend(std::iter::repeat_n(content, width.unwrap_or(1)));
            }
            grid.push(cells);
        }
        let headers = rows.iter().take_while(|&&row| find(row, "tblHeader").is_some()).count();
        table::sentences(&grid, headers).iter().for_each(|row| self.builder.paragraph(row));
    }
}

fn text(element: Node) -> String {
    let mut text = String::new();
    write(element, &mut text, "");
    text
}

fn write(parent: Node, out: &mut String, except: &str) {
    for element in children(parent).filter(|element| element.name() != except) {
        match element.name() {
            "t" => element.write_text(out),
            "noBreakHyphen" => out.push('-'),
            "tab" | "br" | "cr" | "p" => out.push(' '),
            _ => {}
        }
        write(element, out, except);
    }
}
