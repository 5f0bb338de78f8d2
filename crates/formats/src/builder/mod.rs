//! Puts a document's text together from its paragraphs, with marks at the right offsets.

mod contents;
mod table;

use crate::speakers;
use inquest_common::text::one_line;
use inquest_document::structure::SectionRole;
use inquest_document::structure::outline::{self, Heading};
use inquest_document::{Document, Mark, MarkKind, Meta, Span, Structure};

/// A heading this near the start is the title.
const TITLE_BYTES: usize = 200;
/// A longer stretch in bold or italics heads nothing.
const LEAD_IN_BYTES: usize = 700;

#[derive(Default)]
pub struct Builder {
    text: String,
    marks: Vec<Mark>,
    /// Marks for whatever text comes next.
    waiting: Vec<MarkKind>,
    page: Option<u32>,
    headings: Vec<Heading>,
    structure: Structure,
    tables: crate::table::Context,
}

impl Builder {
    pub fn paragraph(&mut self, text: &str) {
        self.push("\n\n", text);
    }

    /// Carries on the last paragraph.
    pub fn extend(&mut self, text: &str) {
        self.push(" ", text);
    }

    /// The first `bytes` of the paragraph that was just written are bold or italic.
    pub fn lead_in(&mut self, paragraph: &str, bytes: usize) {
        let written = self.just_written(paragraph).filter(|_| (1..=LEAD_IN_BYTES).contains(&bytes));
        let span = written.map(|it| Span::new(it.start, it.start + bytes));
        self.structure.lead_ins.extend(span.filter(|it| !it.of(&self.text).is_empty()));
    }

    /// Level 1 is the outermost. Levels need only be in the right order.
    pub fn heading(&mut self, level: u8, text: &str) {
        self.heading_with_role(level, text, None);
    }

    /// For a format that states what a section is for. With `None`, the heading's words decide.
    pub fn heading_with_role(&mut self, level: u8, text: &str, role: Option<SectionRole>) {
        let heading = one_line(text);
        if !heading.is_empty() {
            let length = heading.len();
            self.waiting.push(MarkKind::Heading(heading));
            self.paragraph(text);
            self.headings.push(Heading { at: self.text.len() - length, level, role });
        }
    }

    pub fn page(&mut self, number: u32) {
        if self.page.replace(number) != Some(number) {
            self.waiting.push(MarkKind::Page(number));
        }
    }

    /// A page whose text was recognised from an image.
    pub fn ocr_page(&mut self, number: u32) {
        self.structure.ocr_pages.push(number);
    }

    fn push(&mut self, separator: &str, text: &str) {
        let text = one_line(text);
        if text.is_empty() {
            return;
        }
        if !self.text.is_empty() {
            self.text.push_str(separator);
        }
        let at = self.text.len();
        self.marks.extend(self.waiting.drain(..).map(|kind| Mark { at, kind }));
        self.text.push_str(&text);
    }

    /// `None` if there is no text. Without a title, the first heading or the key serves.
    pub fn finish(self, mut meta: Meta) -> Option<Document> {
        let Self { text, mut marks, mut structure, headings, .. } = self;
        if meta.title.is_empty() {
            let heading = marks.iter().find_map(|mark| match &mark.kind {
                MarkKind::Heading(heading) if mark.at < TITLE_BYTES => Some(heading),
                _ => None,
            });
            meta.title = heading.unwrap_or(&meta.key).clone();
        }
        structure.sections = outline::sections(&text, &meta.title, &headings, &structure);
        let mut turns = speakers::marks(&text);
        // A row's label also ends in a colon.
        turns.retain(|turn| structure.row_at(turn.at).is_none());
        // A few labels in a long report do not make it a transcript.
        if turns.len() * 5000 > text.len() {
            marks.extend(turns);
            marks.sort_by_key(|mark| mark.at);
        }
        (!text.is_empty()).then_some(Document { meta, text, marks, structure: structure.into() })
    }
}
