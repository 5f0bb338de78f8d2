//! A line of a document, with what its reader and the vocabulary say of it.

use super::lines::Line;
use super::vocabulary::{self, VOCABULARY};
use crate::structure::SectionRole;

/// A line that is not marked as a heading may be one only if it is this short.
const MAX_TITLE_BYTES: usize = 160;

/// A paragraph that a reader took for a heading.
#[derive(Debug, Clone, Copy)]
pub struct Heading {
    /// The byte at which it starts.
    pub at: usize,
    /// 1 is the outermost.
    pub level: u8,
    /// Only if the file states one.
    pub role: Option<SectionRole>,
}

/// A line, with what is known of it.
pub struct Entry<'a> {
    pub line: Line<'a>,
    /// Set if the reader took it for a heading.
    pub level: Option<u8>,
    pub stated: Option<SectionRole>,
    /// Its words, as the vocabulary spells them. Empty for a long line.
    pub name: String,
    /// Set if it announces contents or references.
    pub named: Option<SectionRole>,
    /// Set if it is part of them.
    pub excluded: Option<SectionRole>,
}

impl<'a> Entry<'a> {
    pub fn new(line: Line<'a>, headings: &[Heading]) -> Self {
        let at = headings.binary_search_by_key(&line.span.start, |it| it.at);
        // "(In millions)" and "(Unaudited)" are set in bold, and name no section.
        let is_aside = line.text.starts_with('(') && line.text.ends_with(')');
        let heading = at.ok().filter(|_| !is_aside).map(|at| headings[at]);
        let (level, stated) = (heading.map(|it| it.level), heading.and_then(|it| it.role));
        let name = if line.is_data() { String::new() } else { vocabulary::name(&line.text) };
        let named = stated.or_else(|| VOCABULARY.any.role(&name)).filter(|it| !it.is_evidence());
        Self { line, level, stated, name, named, excluded: None }
    }

    /// Whether it is a heading, or looks enough like one for its wording to decide.
    pub fn is_title(&self) -> bool {
        self.level.is_some() || self.line.text.len() <= MAX_TITLE_BYTES && !self.line.is_data()
    }
}
