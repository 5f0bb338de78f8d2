//! The sections of a structured abstract, whose labels stand in the running text.

use super::vocabulary::{VOCABULARY, name};
use crate::structure::Section;
use crate::{Document, Span};
use inquest_common::regex;
use std::sync::Arc;

/// A longer text is no abstract.
const MAX_BYTES: usize = 12_000;

impl Document {
    /// Gives a record that has no headings the sections that its labels name.
    pub fn read_labels(&mut self) {
        if self.marks.is_empty() && self.structure.sections.is_empty() {
            Arc::make_mut(&mut self.structure).sections = labelled_sections(&self.text);
        }
    }
}

/// Empty unless the text has several labels such as "METHODS:" and "Results:".
fn labelled_sections(text: &str) -> Vec<Section> {
    if text.len() > MAX_BYTES || !text.contains(':') {
        return Vec::new();
    }
    let label = regex!(r"(?:^|[.?!)\]] ?|\n)([A-Z][A-Za-z ,&/'’]{2,50}):");
    let section = |found: regex::Captures| {
        let label = found.get(1)?;
        let name = name(label.as_str());
        let role = VOCABULARY.paper.role(&name).or_else(|| VOCABULARY.labels.role(&name))?;
        let (first, rest) = label.as_str().trim_end().split_at(1);
        let path = vec![format!("{first}{}", rest.to_lowercase())];
        Some(Section { span: Span::new(label.start(), text.len()), path, role })
    };
    let mut sections: Vec<_> = label.captures_iter(text).filter_map(section).collect();
    for at in 1..sections.len() {
        sections[at - 1].span.end = sections[at].span.start;
    }
    if sections.len() < 2 { Vec::new() } else { sections }
}
