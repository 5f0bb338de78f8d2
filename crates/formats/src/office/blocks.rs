//! Paragraphs and tables in reading order, and how they become a document.

use crate::builder::Builder;
use crate::table::Grid;
use crate::{Outcome, Reading};
use inquest_common::regex;
use inquest_document::{Meta, dates};
use std::cmp::Reverse;

const MAX_HEADING_CHARS: usize = 120;
/// A date stands among this many paragraphs at the top.
const DATELINE_PARAGRAPHS: usize = 6;
/// A title or a note may stand between a caption and its table.
const CAPTION_REACH: usize = 3;
const MAX_STYLED_LEVEL: u8 = 10;

pub enum Block {
    Paragraph(Paragraph),
    Table(Grid),
    Page(u32),
}

#[derive(Default)]
pub struct Paragraph {
    pub text: String,
    pub kind: Kind,
    pub is_bold: bool,
    /// Of its largest type, in half points.
    pub size: u16,
    pub indent: f32,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    #[default]
    Body,
    ListItem,
    Title,
    Heading(u8),
    Caption,
    /// A line of a table of contents, or its heading.
    Contents,
}

impl Kind {
    /// The names of built-in styles are stored in English, whatever the author's language.
    pub fn of_style(name: &str) -> Option<Self> {
        let name = name.trim().replace("_20_", " ").to_lowercase();
        if let Some(found) = regex!(r"^heading ?([1-9])$").captures(&name) {
            return found[1].parse().ok().map(Self::Heading);
        }
        match name.as_str() {
            "title" => Some(Self::Title),
            "caption" | "table caption" | "table" => Some(Self::Caption),
            _ => regex!(r"^((toc|contents) ?(\d+|heading)|table of figures)$")
                .is_match(&name)
                .then_some(Self::Contents),
        }
    }

    /// Word counts outline levels from 0, and 9 is body text.
    pub fn of_outline_level(level: i32) -> Self {
        u8::try_from(level).ok().filter(|&it| it < 9).map_or(Self::Body, |it| Self::Heading(it + 1))
    }
}

impl Block {
    pub fn heading(level: u8, text: impl Into<String>) -> Self {
        let kind = Kind::Heading(level);
        Self::Paragraph(Paragraph { text: text.into(), kind, ..Paragraph::default() })
    }

    pub fn paragraph(&self) -> Option<&Paragraph> {
        match self {
            Self::Paragraph(paragraph) => Some(paragraph),
            _ => None,
        }
    }
}

impl Paragraph {
    pub fn push_onto(self, blocks: &mut Vec<Block>) {
        if !self.text.is_empty() {
            blocks.push(Block::Paragraph(self));
        }
    }

    fn is_table_caption(&self) -> bool {
        match self.kind {
            Kind::Caption => !regex!(r"(?i)^(fig|abb|chart|graph|ima|illus|map|photo|[图図])")
                .is_match(&self.text),
            Kind::Body => {
                regex!(r"^(?i:table) [A-Z]?\d+(?:[.-]\d+)*[a-z]?(?:[.:]? ?$|[.:] | [-–—|\p{Lu}])")
                    .is_match(&self.text)
            }
            _ => false,
        }
    }

    /// Bold type also stresses a sentence or a figure, as in "Total: 180 crowns".
    fn looks_like_heading(&self) -> bool {
        let text = &self.text;
        self.is_bold
            && matches!(self.kind, Kind::Body | Kind::ListItem)
            && text.chars().count() <= MAX_HEADING_CHARS
            && text.contains(char::is_alphabetic)
            && !regex!(r"(?i)^(table|fig(ure|\.)) ?[a-z]?\d|^\(|: ?[\p{Sc}−-]?\d").is_match(text)
            && (!text.ends_with(['.', ',', ';', '!', '。'])
                || regex!(r"(?i)^(item|part|note) [\divx]+[a-c]?\.|^[\d. ]*\w+\.$").is_match(text))
    }

    /// Outer headings sort first: by larger type, then capitals, then shorter numbers.
    fn rank(&self) -> (Reverse<u16>, bool, usize) {
        let number = regex!(r"^\d+(\.\d+)*").find(&self.text).map_or("", |it| it.as_str());
        (Reverse(self.size), self.text.contains(char::is_lowercase), number.matches('.').count())
    }
}

/// Appends notes under a heading of their own.
pub fn push_notes(blocks: &mut Vec<Block>, heading: &str, notes: Vec<Block>) {
    if !notes.is_empty() {
        blocks.push(Block::heading(1, heading));
        blocks.extend(notes);
    }
}

/// Appends a slide as a page and a section, with its title first.
pub fn push_slide(blocks: &mut Vec<Block>, number: u32, slide: Vec<Block>, notes: Vec<Block>) {
    if slide.is_empty() && notes.is_empty() {
        return;
    }
    let is_title = |block: &Block| block.paragraph().is_some_and(|it| it.kind == Kind::Title);
    let (title, body): (Vec<_>, Vec<_>) = slide.into_iter().partition(is_title);
    let title = Vec::from_iter(title.iter().filter_map(Block::paragraph).map(|it| &*it.text));
    blocks.push(Block::Page(number));
    blocks.push(match title.is_empty() {
        // Or it would stand under the title of the slide before.
        true => Block::heading(1, format!("Slide {number}")),
        false => Block::Paragraph(Paragraph {
            text: title.join(" "),
            kind: Kind::Title,
            ..Paragraph::default()
        }),
    });
    blocks.extend(body);
    if !notes.is_empty() {
        blocks.push(Block::heading(2, "Speaker notes"));
        blocks.extend(notes);
    }
}

/// Makes headings of short paragraphs in bold type, below those that styles mark.
pub fn mark_bold_headings(blocks: &mut [Block]) {
    let paragraphs = || blocks.iter().filter_map(Block::paragraph);
    if paragraphs().all(|it| it.is_bold) {
        return;
    }
    let mut ranks =
        Vec::from_iter(paragraphs().filter(|it| it.looks_like_heading()).map(Paragraph::rank));
    ranks.sort();
    ranks.dedup();
    let has_styled = paragraphs().any(|it| matches!(it.kind, Kind::Heading(_)));
    let first = if has_styled { MAX_STYLED_LEVEL + 1 } else { 1 };
    for block in blocks {
        if let Block::Paragraph(paragraph) = block
            && paragraph.looks_like_heading()
        {
            let place = ranks.partition_point(|rank| *rank < paragraph.rank());
            paragraph.kind =
                Kind::Heading(first.saturating_add(place.try_into().unwrap_or(u8::MAX)));
        }
    }
}

/// `meta` is what the file's properties say. Its dates there are those of saving, so the date
/// comes from the text.
pub fn finish(blocks: Vec<Block>, mut meta: Meta, reading: &mut Reading) -> Outcome {
    let top = || blocks.iter().filter_map(Block::paragraph).take(DATELINE_PARAGRAPHS);
    meta.key = reading.name.into();
    meta.published = top().find_map(|it| dateline(&it.text));
    if regex!(r"^(|PowerPoint Presentation|Word Document|Untitled|Slide 1)$").is_match(&meta.title)
    {
        let title = top().find(|it| it.kind == Kind::Title).map(|it| it.text.clone());
        let is_slides = matches!(blocks.first(), Some(Block::Page(_)));
        meta.title = title.or(is_slides.then(|| meta.key.clone())).unwrap_or_default();
    }
    let document = write(blocks).finish(meta);
    reading.document(document.ok_or(
        "it holds no text that is not hidden or struck out; run OCR on it if it is made of pictures",
    )?);
    Ok(())
}

/// A date that stands alone.
fn dateline(text: &str) -> Option<String> {
    let pattern = regex!(
        r"(?i)^(?:(?:published|issued|dated?)(?: on)?:? )?(?:\d{4}-\d\d-\d\d|\d\w* \p{L}+\.?,? \d{4}|\p{L}+\.? \d\w*,? \d{4})\.?$"
    );
    pattern.is_match(text).then(|| dates::full_date(text))?
}

fn write(blocks: Vec<Block>) -> Builder {
    let mut builder = Builder::default();
    for block in with_captions(blocks) {
        match block {
            Block::Page(number) => builder.page(number),
            Block::Table(grid) => builder.table(grid),
            Block::Paragraph(Paragraph { text, kind, .. }) => match kind {
                Kind::Body | Kind::Caption => builder.paragraph(&text),
                Kind::ListItem => builder.paragraph(&format!("- {text}")),
                Kind::Title => builder.heading(1, &text),
                Kind::Heading(level) => builder.heading(level, &text),
                Kind::Contents => builder.contents_line(&text),
            },
        }
    }
    builder
}

/// Moves each caption into the table below it. Where no table is near below, it is the caption of
/// the table above.
fn with_captions(blocks: Vec<Block>) -> Vec<Block> {
    let mut out: Vec<Block> = Vec::new();
    let mut blocks = blocks.into_iter();
    while let Some(block) = blocks.next() {
        let below = blocks.as_mut_slice();
        let is_near = below.iter().take(CAPTION_REACH).any(|it| matches!(it, Block::Table(_)));
        match (block, if is_near { below.first_mut() } else { out.last_mut() }) {
            (Block::Paragraph(caption), Some(Block::Table(grid)))
                if grid.caption.is_none() && caption.is_table_caption() =>
            {
                grid.caption = Some(caption.text);
            }
            (block, _) => out.push(block),
        }
    }
    out
}
