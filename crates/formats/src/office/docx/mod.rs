//! Word documents, as they read with every tracked change accepted.

mod body;
mod styles;

use super::blocks::{self, Block};
use crate::package::Package;
use crate::xml::{Node, NodeExt};
use crate::{Format, Outcome, Reading, archive};
use body::Body;
use std::collections::HashMap;
use std::mem::take;
use styles::Styles;

const MAIN_PARTS: [&str; 2] = ["word/document.xml", "word/document2.xml"];

pub const FORMAT: Format =
    Format::Zip { fits: |zip| MAIN_PARTS.iter().any(|name| archive::has(zip, name)), read };

fn read(bytes: &[u8], reading: &mut Reading) -> Outcome {
    let mut package = Package::open(bytes)?;
    let main = MAIN_PARTS.into_iter().find(|name| package.has(name)).unwrap_or_default();
    let styles = package.optional("word/styles.xml", reading, Styles::read);
    let links = package.relationships(main, reading);
    let mut blocks = Vec::new();
    let (mut body, inserted) = package.xml(main, |root, package| {
        let mut body = Body::new(styles, root);
        body.graphics.extend(super::pptx::graphics(root, &links, package, reading));
        body.blocks(root, &mut blocks);
        body.graphics.clear();
        let inserted = root.descendants().filter(|it| it.name() == "altChunk");
        (body, Vec::from_iter(inserted.filter_map(|it| it.attribute("id").map(String::from))))
    })?;
    blocks::mark_bold_headings(&mut blocks);
    for (part, heading, numbers) in [
        ("word/footnotes.xml", "Footnotes", take(&mut body.footnotes)),
        ("word/endnotes.xml", "Endnotes", take(&mut body.endnotes)),
    ] {
        let notes = package.optional(part, reading, |root| notes(root, &numbers, &mut body));
        blocks::push_notes(&mut blocks, heading, notes);
    }
    // Programs that export to Word often wrap a whole file of HTML or RTF, for Word to convert.
    if !inserted.is_empty() {
        for part in inserted.iter().map(|id| links.by_id.get(id).unwrap_or(id)) {
            match package.take(part) {
                Ok(bytes) => reading.member(part, &bytes[..]),
                Err(reason) => reading.skip("an inserted file", &reason),
            }
        }
        if blocks.is_empty() {
            return Ok(());
        }
    }
    blocks::finish(blocks, package.core_properties(reading), reading)
}

/// A note whose reference is deleted, hidden or struck out has no number, and goes with it.
fn notes(root: Node, numbers: &HashMap<String, usize>, body: &mut Body) -> Vec<Block> {
    let mut blocks = Vec::new();
    for note in root.elements() {
        let id = note.attribute("id");
        body.note = id.and_then(|id| numbers.get(id)).copied();
        if body.note.is_some() || id.is_none() {
            body.block(note, &mut blocks);
        }
    }
    blocks
}
