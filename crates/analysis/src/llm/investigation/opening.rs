//! Finds the part of a stored document that a model asks to open.

use crate::llm::exhibits::clipped;
use crate::{Passage, best_passage};
use inquest_core::record::{ActionKind, Document, Form, Span};
use inquest_document::structure::{Section, Table};
use inquest_document::{passages, words};
use std::collections::HashSet;

const MAX_HEADINGS: usize = 400;
const HEADING_BYTES: usize = 160;
const MAX_PIECES: usize = 6;

/// The headings of what may be quoted, each once.
pub fn outline(document: &Document) -> Vec<String> {
    let sections = document.structure.sections.iter().filter(|it| it.role.is_evidence());
    let names = sections.filter_map(|it| document.place(it.span.start).section_name());
    let mut listed = HashSet::new();
    let names = names.map(|it| clipped(&it, HEADING_BYTES)).filter(|it| listed.insert(it.clone()));
    names.take(MAX_HEADINGS).collect()
}

/// The part as pieces that suit the window, and whether its end is left off.
pub fn open(
    from: &Passage,
    kind: ActionKind,
    text: &str,
    window: usize,
) -> Result<(Vec<Span>, bool), String> {
    let (document, at, text) = (&*from.document, from.reading.passage, text.trim());
    let all = || passages::split(document).into_iter();
    let span = match kind {
        ActionKind::Before => {
            let before = all().rfind(|it| it.start < at.start);
            before.map(|it| Span::new(it.start, it.end.min(at.start)))
        }
        ActionKind::After => {
            all().find(|it| it.end > at.end).map(|it| Span::new(it.start.max(at.end), it.end))
        }
        ActionKind::Section => section(document, at, text),
        ActionKind::Table => table(document, at, text),
        _ => Some(best_passage(document, text, Form::Fact))
            .filter(|it| shared(text, it.of(&document.text)) > 0),
    };
    let bytes = (window / 4).clamp(1000, 4000);
    let mut pieces: Vec<Span> = Vec::new();
    for sentence in span.into_iter().flat_map(|it| document.sentences(it)) {
        match pieces.last_mut() {
            Some(last) if sentence.end.saturating_sub(last.start) <= bytes => {
                last.end = sentence.end
            }
            _ => pieces.push(sentence),
        }
    }
    if pieces.is_empty() {
        return Err("the source has no such part".into());
    }
    let is_cut = pieces.len() > MAX_PIECES;
    pieces.truncate(MAX_PIECES);
    Ok((pieces, is_cut))
}

fn shared(wanted: &str, text: &str) -> usize {
    let held = words::term_set(text);
    words::content_terms(wanted).iter().filter(|it| held.contains(*it)).count()
}

/// The section under a heading, or else the passage's own, with its subsections.
fn section(document: &Document, at: Span, heading: &str) -> Option<Span> {
    let sections = &document.structure.sections;
    let wanted = heading.rsplit(" > ").next().map(words::terms).unwrap_or_default();
    let named = |is_exact: bool| {
        sections.iter().position(|it| {
            let own = it.path.last().map(|it| words::terms(it)).unwrap_or_default();
            let is_within = words::find_phrase(&own, &wanted).is_some();
            it.role.is_evidence() && if is_exact { own == wanted } else { is_within }
        })
    };
    let outlined = || {
        let name = |it: &Section| document.place(it.span.start).section_name();
        sections.iter().position(|it| it.role.is_evidence() && name(it).as_deref() == Some(heading))
    };
    let first = match wanted.is_empty() {
        true => sections.iter().position(|it| it.span.contains(at.start)),
        false => outlined().or_else(|| named(true)).or_else(|| named(false)),
    }?;
    let head = &sections[first];
    let last = sections[first..].iter().take_while(|it| it.path.starts_with(&head.path)).last()?;
    Some(Span::new(head.span.start, last.span.end))
}

/// The table with most of these words, or else the first that the passage has or leads up to.
fn table(document: &Document, at: Span, wanted: &str) -> Option<Span> {
    let tables = document.structure.tables.iter().filter(|it| document.is_evidence(it.span.start));
    let fit = |it: &Table| {
        let heading = document.heading(it.span.start).unwrap_or_default();
        let title = format!("{heading} {}", it.caption.as_deref().unwrap_or_default());
        (shared(wanted, &format!("{title} {}", it.span.of(&document.text))), shared(wanted, &title))
    };
    let found = match wanted {
        "" => tables.into_iter().find(|it| it.span.end > at.start),
        _ => tables
            .map(|it| (fit(it), it))
            .filter(|it| it.0.0 > 0)
            .rev()
            .max_by_key(|it| it.0)
            .map(|it| it.1),
    };
    found.map(|it| it.span)
}
