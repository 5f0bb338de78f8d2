//! Works out a document's sections, with their heading paths and roles, from the headings that
//! its reader saw.

mod contents;
mod entry;
mod filing;
mod labels;
pub(crate) mod lines;
mod node;
mod paper;
mod references;
mod vocabulary;

pub use entry::Heading;

use crate::structure::{Section, SectionRole};
use crate::{Span, Structure};
use entry::Entry;
use node::Node;

/// A path repeats its headings for every section under them, so it is bounded.
const MAX_DEPTH: usize = 8;

/// Sections that cover the text from the first heading on. `headings` are in order, and
/// `structure` has the tables, and as its sections the lines that the file marks as no evidence.
pub fn sections(
    text: &str,
    title: &str,
    headings: &[Heading],
    structure: &Structure,
) -> Vec<Section> {
    let mut entries =
        Vec::from_iter(lines::lines(text, structure).map(|it| Entry::new(it, headings)));
    for entry in &mut entries {
        entry.excluded = structure.section_at(entry.line.span.start).map(|it| it.role);
    }
    let found = [
        (SectionRole::References, references::find(&entries)),
        (SectionRole::Contents, contents::find(&entries)),
    ];
    for (role, ranges) in found {
        ranges.into_iter().flatten().for_each(|at| entries[at].excluded = Some(role));
    }
    let nodes = match filing::is_filing(&entries) {
        true => filing::nodes(&entries),
        false => paper::nodes(&entries, title),
    };
    let mut sections = nest(&entries, nodes);
    let mut end = text.len();
    for section in sections.iter_mut().rev() {
        section.span.end = std::mem::replace(&mut end, section.span.start);
    }
    sections
}

/// Opens a section at each heading, and at each edge of what is no evidence.
fn nest(entries: &[Entry], nodes: Vec<Node>) -> Vec<Section> {
    let mut nodes = nodes.into_iter().peekable();
    let (mut sections, mut open) = (Vec::new(), Vec::<Node>::new());
    let mut excluded = None;
    for (at, entry) in entries.iter().enumerate() {
        let span = Span::new(entry.line.span.start, entry.line.span.start);
        let is_edge = std::mem::replace(&mut excluded, entry.excluded) != entry.excluded;
        if let Some(role) = entry.excluded {
            let is_headed = entry.named == Some(role);
            // What follows a paper's references is no part of its conclusion.
            if role == SectionRole::References && is_headed {
                let is_above = |it: &Node| entry.level.is_some_and(|level| it.rank.0 < level);
                open.retain(|it| is_above(it) && it.role.is_none());
            }
            let path = Vec::from_iter(is_headed.then(|| entry.line.text.to_string()));
            sections.extend(is_edge.then_some(Section { span, path, role }));
            continue;
        }
        if let Some(mut node) = nodes.next_if(|it| it.at == at) {
            open.truncate(open.iter().take_while(|it| it.holds(&node)).count().min(MAX_DEPTH - 1));
            node.role = inherited(open.last().and_then(|it| it.role), node.role);
            open.push(node);
        } else if !is_edge {
            continue;
        }
        let role = open.last().and_then(|it| it.role).unwrap_or_default();
        let path = open.iter().map(|it| it.heading.clone()).collect();
        sections.push(Section { span, path, role });
    }
    sections
}

/// A subsection has its parent's role, so "Results" in an abstract is abstract, unless its own
/// is one that is usually printed under another.
fn inherited(parent: Option<SectionRole>, own: Option<SectionRole>) -> Option<SectionRole> {
    use SectionRole::*;
    match (parent, own) {
        (Some(FinancialStatements), Some(Notes))
        | (Some(Results | Discussion), Some(Conclusion))
        | (Some(Methods | Discussion | Conclusion), Some(Declarations)) => own,
        _ => parent.or(own),
    }
}
