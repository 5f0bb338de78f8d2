//! Word documents, as they read with every tracked change accepted.

use super::builder::Builder;
use super::xml::Element;
use super::{BinaryFormat, Outcome, Reading, archive, table};
use crate::evidence::{dates, one_line, regex};
use crate::record::Meta;
use std::collections::HashSet;
use std::io::Read;

/// Takes any zip archive, so it follows the formats that know theirs.
pub const FORMAT: BinaryFormat =
    BinaryFormat { fits: |head| head.starts_with(b"PK\x03\x04"), read };

/// The container of Office files before 2007, and of later ones that have a password.
pub const OLD_OFFICE: BinaryFormat = BinaryFormat {
    fits: |head| head.starts_with(b"\xd0\xcf\x11\xe0"),
    read: |_, _| {
        Err("an old or password-protected Office file; save it as DOCX or XLSX without a password"
            .into())
    },
};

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
    let mut writer = Writer { builder: Builder::default(), headings: heading_styles(&styles) };
    writer.blocks(&body);
    for (notes, heading) in notes.iter().zip(["Footnotes", "Endnotes"]) {
        if !text(notes).trim().is_empty() {
            writer.builder.heading(heading);
            writer.blocks(notes);
        }
    }
    let field = |name| Some(one_line(&core.find(name)?.text)).filter(|it| !it.is_empty());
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
        style.value("name").is_some_and(is_heading_name) || has_outline_level(style)
    };
    let styles = styles.children.iter().flat_map(|root| &root.children);
    styles
        .filter(is_heading)
        .filter_map(|style| style.attribute("styleId"))
        .map(Into::into)
        .collect()
}

fn is_heading_name(name: &str) -> bool {
    regex!(r"(?i)^(heading ?\d|title)$").is_match(name)
}

fn has_outline_level(element: &Element) -> bool {
    element.value("outlineLvl").is_some_and(|level| level != "9")
}

struct Writer {
    builder: Builder,
    headings: HashSet<String>,
}

impl Writer {
    fn blocks(&mut self, parent: &Element) {
        for element in &parent.children {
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
            let style = format.value("pStyle").unwrap_or_default();
            self.headings.contains(style) || is_heading_name(style) || has_outline_level(format)
        };
        match paragraph.child("pPr") {
            Some(format) if is_heading(format) => self.builder.heading(&line),
            Some(format) if format.child("numPr").is_some() && !line.trim().is_empty() => {
                self.builder.paragraph(&format!("- {line}"));
            }
            _ => self.builder.paragraph(&line),
        }
        // Text boxes follow the paragraph that anchors them.
        self.blocks(paragraph);
    }

    fn table(&mut self, element: &Element) {
        let rows = element.all("tr");
        // A table that holds another, or has one column, only lays out the page.
        if rows.iter().any(|row| row.find("tbl").is_some())
            || rows.iter().all(|row| row.all("tc").len() < 2)
        {
            return self.blocks(element);
        }
        let span = |element: &Element, name| {
            Some(element.value(name)?.parse::<usize>().ok()?.min(table::MAX_SPAN))
        };
        let mut grid: Vec<Vec<String>> = Vec::new();
        for row in &rows {
            let mut cells = vec![String::new(); span(row, "gridBefore").unwrap_or(0)];
            for cell in row.all("tc") {
                let merge = cell.find("vMerge").filter(|it| it.attribute("val") != Some("restart"));
                let above = merge.and_then(|_| grid.last()?.get(cells.len()).cloned());
                let content = above.unwrap_or_else(|| text(cell));
                cells.extend(std::iter::repeat_n(content, span(cell, "gridSpan").unwrap_or(1)));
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
    for element in parent.children.iter().filter(|element| element.name != except) {
        match &*element.name {
            "t" => out.push_str(&element.text),
            "noBreakHyphen" => out.push('-'),
            "tab" | "br" | "cr" | "p" => out.push(' '),
            _ => {}
        }
        write(element, out, except);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn markup() -> impl Strategy<Value = String> {
        let leaf = r#"<t>\PC{0,6}</t>|<t>e&#x301;\r</t>|<vMerge/>|<gridSpan val="[0-9]{1,3}"/>|<pPr><pStyle val="Title"/></pPr>"#;
        leaf.prop_recursive(5, 60, 4, |inner| {
            ("p|r|tbl|tr|tc|del", prop::collection::vec(inner, 0..4)).prop_map(|(tag, parts)| {
                match &*tag {
                    "tbl" => format!("<tbl><tr><tc>{}</tc></tr></tbl>", parts.join("</tc><tc>")),
                    _ => format!("<{tag}>{}</{tag}>", parts.concat()),
                }
            })
        })
    }

    proptest! {
        #![proptest_config(crate::evidence::seeded())]
        #[test]
        fn any_markup_gives_a_sound_document_or_none(xml in markup()) {
            let mut writer = Writer { builder: Builder::default(), headings: HashSet::new() };
            writer.blocks(&Element::parse(&xml, &LEFT_OUT).unwrap_or_default());
            writer.builder.finish(Meta::default()).inspect(crate::read::builder::assert_sound);
        }

        #[test]
        fn noise_is_refused_as_an_archive(noise in prop::collection::vec(any::<u8>(), 0..300)) {
            assert!(archive::check(&[b"PK\x03\x04", &noise[..]].concat()).is_err());
        }
    }
}
