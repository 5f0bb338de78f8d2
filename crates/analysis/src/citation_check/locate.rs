//! Finds a model's quote in its source.

use inquest_common::text::normalise;
use inquest_core::record::Span;
use inquest_document::{sentences, words};

const MIN_WORDS: usize = 3;

fn is_quotation_mark(c: char) -> bool {
    "\"'`´‘’‚‛“”„‟«»‹›「」『』＂".contains(c)
}

/// The characters that must agree, each with its place in the text.
fn significant(text: &str) -> impl Iterator<Item = (usize, char)> {
    let visible = text.char_indices().filter(|(_, c)| !c.is_whitespace());
    visible.map(|(at, c)| (at, if is_quotation_mark(c) { '"' } else { c }))
}

/// Without white space, and with one kind of quotation mark.
pub fn squeezed(text: &str) -> String {
    significant(text).map(|(_, c)| c).collect()
}

/// Where `quote` stands in `text` (preferring a place inside `near`), allowing only for white
/// space and quotation marks, widened to whole sentences so that a clipped "not" comes back.
pub fn locate(text: &str, near: Span, quote: &str) -> Option<Span> {
    let quote = normalise(quote);
    if words::spans(&quote).count() < MIN_WORDS {
        return None;
    }
    let sought = squeezed(&quote);
    let sought = sought.trim_matches('"');
    let found =
        find(text, near, sought).or_else(|| find(text, Span::new(0, text.len()), sought))?;
    let start = text[..found.start].rfind("\n\n").unwrap_or(0);
    let end = text[found.end..].find("\n\n").map_or(text.len(), |at| found.end + at);
    let around = sentences::split(text, Span::new(start, end));
    let touched = around.iter().filter(|it| it.start < found.end && found.start < it.end);
    Some(touched.fold(found, |all, it| Span::new(all.start.min(it.start), all.end.max(it.end))))
}

fn find(text: &str, within: Span, sought: &str) -> Option<Span> {
    let (mut bare, mut places) = (String::new(), Vec::new());
    for (at, c) in significant(within.of(text)) {
        bare.push(c);
        places.resize(bare.len(), within.start + at);
    }
    let is_letter = |c: char| c.is_alphanumeric() && !words::is_unspaced(c);
    let cuts_word =
        |at: usize| text[..at].ends_with(is_letter) && text[at..].starts_with(is_letter);
    bare.match_indices(sought).find_map(|(at, found)| {
        let last = *places.get((at + found.len()).checked_sub(1)?)?;
        let span = Span::new(places[at], text.ceil_char_boundary(last + 1));
        (!cuts_word(span.start) && !cuts_word(span.end)).then_some(span)
    })
}
