//! Word: a report as a package of WordprocessingML.
//!
//! Word refuses a file whose elements are not in the schema's order, though other readers take it.

mod body;
mod chart;
mod flow;
mod forest;
mod link;
mod numbering;
mod table;
mod workbook;

use crate::blocks::Block;
use crate::compose::compose;
use crate::format::{Content, Render, ReportFormat};
use crate::office::{OFFICE, Package, RELATIONS, Relationships, SCHEMAS, escape};
use body::Body;
use inquest_core::state::State;

pub const FORMAT: ReportFormat = ReportFormat {
    names: &["docx"],
    help: "Word, with tables, charts and linked references",
    extension: "docx",
    media_type: "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    render: Render {
        only_for: None,
        write: |state, _, seal| Content::Binary(file(state, &compose(state, seal))),
    },
};

const WORD: &str = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
const DOCUMENT: &str = "word/document.xml";
/// A4's sides and a margin of 2 cm, in twentieths of a point.
const A4: (usize, usize) = (11_906, 16_838);
const MARGIN: usize = 1134;
const MAX_PROPERTY_CHARS: usize = 255;

/// Without this, Word opens the file in compatibility mode.
const SETTINGS: &str = r#"<w:compat><w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>"#;
/// What to use where a font is not installed.
const FONTS: &str = r#"<w:font w:name="Calibri"><w:family w:val="swiss"/></w:font><w:font w:name="Consolas"><w:family w:val="modern"/><w:pitch w:val="fixed"/></w:font>"#;
const FOOTER: &str = r#"<w:p><w:pPr><w:pStyle w:val="Footer"/></w:pPr><w:fldSimple w:instr=" PAGE "><w:r><w:t>1</w:t></w:r></w:fldSimple></w:p>"#;

pub(crate) fn file(state: &State, blocks: &[Block]) -> Vec<u8> {
    let is_wide = |block: &Block| matches!(block, Block::Table(head, rows) if table::least_width(head, rows) > A4.0 - 2 * MARGIN);
    let (width, height, orientation) = match blocks.iter().any(is_wide) {
        true => (A4.1, A4.0, "landscape"),
        false => (A4.0, A4.1, "portrait"),
    };
    let mut body = Body::new(width - 2 * MARGIN);
    let text = body.blocks(blocks);
    let Body { mut package, mut relationships, numbering, .. } = body;
    let mut add = |name: &str, root: &str, xml: &str| {
        package.add(
            &format!("word/{name}.xml"),
            &format!("{OFFICE}.wordprocessingml.{name}+xml"),
            &format!(r#"<w:{root} xmlns:w="{WORD}">{xml}</w:{root}>"#),
        );
        relationships.add(name, &format!("{name}.xml"))
    };
    add("styles", "styles", include_str!("styles.xml"));
    add("numbering", "numbering", &numbering.xml());
    add("settings", "settings", SETTINGS);
    add("fontTable", "fonts", FONTS);
    let footer = add("footer", "ftr", FOOTER);
    package.add_theme("word", &mut relationships);
    let document = format!(
        r#"<w:document xmlns:w="{WORD}" xmlns:r="{RELATIONS}" xmlns:wp="{SCHEMAS}/drawingml/2006/wordprocessingDrawing"><w:body>{text}
        <w:sectPr><w:footerReference w:type="default" r:id="{footer}"/>
        <w:pgSz w:w="{width}" w:h="{height}" w:orient="{orientation}"/>
        <w:pgMar w:top="{MARGIN}" w:right="{MARGIN}" w:bottom="{MARGIN}" w:left="{MARGIN}" w:header="567" w:footer="567" w:gutter="0"/>
        </w:sectPr></w:body></w:document>"#
    );
    package.add(DOCUMENT, &format!("{OFFICE}.wordprocessingml.document.main+xml"), &document);
    package.relate(DOCUMENT, relationships);
    let mut root = Relationships::default();
    root.add("officeDocument", DOCUMENT);
    properties(state, blocks, &mut package, &mut root);
    package.relate("", root);
    package.finish()
}

fn properties(state: &State, blocks: &[Block], package: &mut Package, root: &mut Relationships) {
    let short = |text: &str| escape(&String::from_iter(text.chars().take(MAX_PROPERTY_CHARS)));
    let question = &state.start.question;
    // An answer such as "Yes" is no title without its question.
    let (title, subject) = match blocks.first() {
        Some(Block::Heading(_, heading)) => (short(heading), short(question)),
        Some(Block::Title(answer)) => (short(question), short(&answer.words())),
        _ => (short(question), String::new()),
    };
    let (run, today) = (short(&state.run), short(&state.start.today));
    let core = format!(
        r#"<cp:coreProperties xmlns:cp="{SCHEMAS}/package/2006/metadata/core-properties" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:dcterms="http://purl.org/dc/terms/" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
        <dc:title>{title}</dc:title><dc:subject>{subject}</dc:subject>
        <dc:creator>Inquest</dc:creator><dc:identifier>{run}</dc:identifier>
        <dcterms:created xsi:type="dcterms:W3CDTF">{today}T12:00:00Z</dcterms:created>
        </cp:coreProperties>"#
    );
    let path = "docProps/core.xml";
    package.add(path, "application/vnd.openxmlformats-package.core-properties+xml", &core);
    root.add_properties(path);
}
