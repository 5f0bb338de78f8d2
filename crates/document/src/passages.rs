//! Cuts a long document into the passages that are searched and judged.

use crate::{Document, Span};

/// An abstract or a short article stays whole, so that its parts can be told apart.
const WHOLE_BYTES: usize = 3500;
/// A passage ends at the first paragraph break past the lower size, or at the upper.
const BYTES: std::ops::Range<usize> = 450..1100;

/// Contents and references are left out, so there may be none.
pub fn split(document: &Document) -> Vec<Span> {
    let text = &document.text;
    let is_one_paragraph = text.len() <= 2 * WHOLE_BYTES && !text.contains("\n\n");
    let whole = Span::new(0, text.len());
    // The labels of a structured abstract stand inside its lines, and part nothing.
    let sections = document.structure.sections.iter().filter(|it| !it.is_labelled(text));
    let mut breaks = Vec::from_iter(document.marks.iter().map(|mark| mark.at));
    breaks.extend(sections.map(|section| section.span.start));
    breaks.sort_unstable();
    breaks.dedup();
    let is_short = text.len() <= WHOLE_BYTES && breaks.len() <= 1;
    if (is_short || is_one_paragraph && breaks.is_empty())
        && document.structure.sections.iter().all(|it| it.role.is_evidence())
    {
        return vec![whole];
    }
    let mut breaks = breaks.into_iter().peekable();
    let mut passages: Vec<Span> = Vec::new();
    for sentence in document.sentences(whole) {
        // A passage has one section, page and speaker.
        let crosses_mark =
            std::iter::from_fn(|| breaks.next_if(|&at| at <= sentence.start)).count() > 0;
        match passages.last_mut() {
            Some(last) if !crosses_mark && fits(text, *last, sentence) => last.end = sentence.end,
            _ => passages.push(sentence),
        }
    }
    passages
}

fn fits(text: &str, passage: Span, sentence: Span) -> bool {
    let new_paragraph = Span::new(passage.end, sentence.start).of(text).contains('\n');
    Span::new(passage.start, sentence.end).len() <= BYTES.end
        && !(new_paragraph && passage.len() >= BYTES.start)
}
