//! Writes a table of contents that the file marks as one.

use super::Builder;
use inquest_document::Span;
use inquest_document::structure::{Section, SectionRole};

impl Builder {
    pub fn contents_line(&mut self, text: &str) {
        let start = self.text.len();
        self.paragraph(text);
        let span = Span::new(start, self.text.len());
        self.structure.sections.push(Section { span, role: SectionRole::Contents, path: vec![] });
    }
}
