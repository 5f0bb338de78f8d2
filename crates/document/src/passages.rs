//! Cuts a long document into the passages that are searched and judged.

use super::sentences;
use crate::{Document, Span};

/// An abstract or a short article stays whole, so that its parts can be told apart.
const WHOLE_BYTES: usize = 3500;
/// A passage ends at the first paragraph break past the lower size, or at the upper.
const BYTES: std::ops::Range<usize> = 450..1100;

pub fn split(document: &Document) -> Vec<Span> {
    let text = &document.text;
    let is_one_paragraph = text.len() <= 2 * WHOLE_BYTES && !text.contains("\n\n");
    if text.len() <= WHOLE_BYTES && document.marks.len() <= 1
        || is_one_paragraph && document.marks.is_empty()
    {
        return vec![Span::new(0, text.len())];
    }
    let mut marks = document.marks.iter().map(|mark| mark.at).peekable();
    let mut passages: Vec<Span> = Vec::new();
    for sentence in sentences::all(text) {
        // A passage has one heading, page and speaker.
        let crosses_mark =
            std::iter::from_fn(|| marks.next_if(|&at| at <= sentence.start)).count() > 0;
        match passages.last_mut() {
            Some(last) if !crosses_mark && fits(text, *last, sentence) => last.end = sentence.end,
            _ => passages.push(sentence),
        }
    }
    passages
}

fn fits(text: &str, passage: Span, sentence: Span) -> bool {
    let new_paragraph = text[passage.end..sentence.start].contains('\n');
    sentence.end - passage.start <= BYTES.end && !(new_paragraph && passage.len() >= BYTES.start)
}
