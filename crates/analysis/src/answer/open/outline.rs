//! Finds the list that a section makes with its subheadings.

use super::enumeration::{bullet, paragraphs};
use inquest_core::record::{Document, Span};
use inquest_document::structure::Section;

/// A longer sentence heads nothing.
const MAX_HEADING_BYTES: usize = 450;

pub struct Entry {
    /// The heading of its group.
    pub label: Option<String>,
    pub text: Span,
    /// The sentence that holds it, if it is only a part of one.
    pub quote: Span,
}

impl Entry {
    pub fn new(text: Span) -> Self {
        Self { label: None, text, quote: text }
    }
}

/// A section's heading, unless it has none or goes on after a contents page.
pub fn heading(document: &Document, section: &Section) -> Option<Span> {
    let line = section.span.of(&document.text).lines().next()?;
    let is_heading =
        !section.is_labelled(&document.text) && line.starts_with(section.path.last()?.as_str());
    is_heading.then(|| Span::new(section.span.start, section.span.start + line.trim_end().len()))
}

/// The section at this index, with those under it.
pub fn subtree(sections: &[Section], at: usize) -> &[Section] {
    let path = &sections[at].path;
    let is_under = |it: &&Section| it.path.len() > path.len() && it.path.starts_with(path);
    &sections[at..=at + sections[at + 1..].iter().take_while(is_under).count()]
}

/// The headings directly under the first section.
pub fn subheadings(document: &Document, tree: &[Section]) -> Vec<Entry> {
    let below = tree.iter().filter(|it| it.path.len() == tree[0].path.len() + 1);
    below.filter_map(|it| heading(document, it)).map(Entry::new).collect()
}

/// The statements that head the paragraphs of a section, in the groups of its subheadings. Their
/// type shows them. With `by_length`, so does standing alone, in a text that has no type.
pub fn statements(document: &Document, tree: &[Section], by_length: bool) -> Vec<Entry> {
    let (text, depth) = (&document.text, tree[0].path.len());
    let lead_ins = &document.structure.lead_ins;
    let [mut whole, mut run_in, mut alone]: [Vec<Entry>; 3] = Default::default();
    for section in tree {
        let entry = |span| Entry { label: section.path.get(depth).cloned(), ..Entry::new(span) };
        let title = heading(document, section);
        let all = paragraphs(text, section.span);
        // One of the statements that lacks its full stop was taken for a heading.
        if section.path.len() > depth + 1
            && all.get(1).is_some_and(|it| bullet(text, *it).is_none())
        {
            whole.extend(title.filter(|it| lead_in_at(lead_ins, it.end + 2).is_none()).map(entry));
        }
        for (at, &paragraph) in all.iter().enumerate() {
            if Some(paragraph) == title || bullet(text, paragraph).is_some() {
                continue;
            }
            match lead_in_at(lead_ins, paragraph.start) {
                Some(lead) if lead.end + 2 >= paragraph.end => whole.push(entry(paragraph)),
                Some(lead) => {
                    let words = lead.of(text).trim_end_matches([' ', '–', '—', '-', ':']);
                    run_in.push(entry(Span::new(lead.start, lead.start + words.len())));
                }
                None if by_length && heads(document, paragraph, all.get(at + 1)) => {
                    alone.push(entry(paragraph))
                }
                None => {}
            }
        }
    }
    // Run-in headings stand under the others, unless those are only a stray few.
    let found = if whole.len() * 3 >= run_in.len() { whole } else { run_in };
    let mut found = if found.len() * 3 >= alone.len() { found } else { alone };
    // What stands before the first group introduces them all.
    if found.iter().filter(|it| it.label.is_some()).count() * 2 > found.len() {
        found.retain(|it| it.label.is_some());
    }
    found
}

fn lead_in_at(lead_ins: &[Span], start: usize) -> Option<Span> {
    lead_ins.binary_search_by_key(&start, |it| it.start).ok().map(|at| lead_ins[at])
}

/// One sentence, before a much longer paragraph.
fn heads(document: &Document, paragraph: Span, next: Option<&Span>) -> bool {
    let said = paragraph.of(&document.text);
    said.len() <= MAX_HEADING_BYTES
        && said.starts_with(char::is_uppercase)
        && said.ends_with('.')
        && next.is_some_and(|next| next.len() * 2 > said.len() * 3)
        && document.sentences(paragraph).len() == 1
}
