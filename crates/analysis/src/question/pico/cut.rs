//! Cuts a text at the phrases of a list. What stands in brackets is never cut.

use inquest_core::record::Span;

/// A text in three pieces, each trimmed.
#[derive(Debug, Clone, Copy)]
pub struct Cut<'a> {
    pub before: &'a str,
    pub at: &'a str,
    pub after: &'a str,
}

fn words(text: &str) -> Vec<Span> {
    let (mut spans, mut depth, mut start) = (Vec::new(), 0_usize, None);
    for (at, c) in text.char_indices().chain([(text.len(), ' ')]) {
        match c {
            '(' | '[' if text[at..].contains([')', ']']) => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth == 0 && (c.is_alphanumeric() || "-‐'’".contains(c)) {
            start = start.or(Some(at));
        } else if let Some(start) = start.take() {
            spans.push(Span::new(start, at));
        }
    }
    spans
}

/// A cut at each place where a phrase stands, by the longest there. `list` is parted by commas.
pub fn all<'a>(text: &'a str, list: &str) -> Vec<Cut<'a>> {
    let words = words(text);
    let phrases = Vec::from_iter(list.split(',').map(|it| Vec::from_iter(it.split_whitespace())));
    let (mut cuts, mut at) = (Vec::new(), 0);
    while at < words.len() {
        let stands = |phrase: &&Vec<&str>| {
            let is_same = |(a, b): (&&str, &Span)| a.eq_ignore_ascii_case(b.of(text));
            at + phrase.len() <= words.len() && phrase.iter().zip(&words[at..]).all(is_same)
        };
        let length = phrases.iter().filter(stands).map(Vec::len).max().unwrap_or(0);
        if length > 0 {
            let (start, end) = (words[at].start, words[at + length - 1].end);
            let after = text[end..].strip_prefix(". ").unwrap_or(&text[end..]).trim();
            cuts.push(Cut { before: text[..start].trim(), at: &text[start..end], after });
        }
        at += length.max(1);
    }
    cuts
}

pub fn first<'a>(text: &'a str, list: &str) -> Option<Cut<'a>> {
    all(text, list).first().copied()
}

pub fn last<'a>(text: &'a str, list: &str) -> Option<Cut<'a>> {
    all(text, list).last().copied()
}

/// The first cut that has words on both sides.
pub fn inner<'a>(text: &'a str, list: &str) -> Option<Cut<'a>> {
    all(text, list).into_iter().find(|it| !bare(it.before).is_empty() && !it.after.is_empty())
}

pub fn has(text: &str, list: &str) -> bool {
    first(text, list).is_some()
}

/// What follows, if the text opens with a phrase.
pub fn after<'a>(text: &'a str, list: &str) -> Option<&'a str> {
    first(text, list).filter(|it| bare(it.before).is_empty()).map(|it| it.after)
}

/// What precedes, if the text ends with a phrase.
pub fn before<'a>(text: &'a str, list: &str) -> Option<&'a str> {
    last(text, list).filter(|it| bare(it.after).is_empty()).map(|it| it.before)
}

pub fn is(text: &str, list: &str) -> bool {
    after(text, list).is_some_and(|rest| bare(rest).is_empty())
}

/// The text without the phrases that open it.
pub fn skip<'a>(mut text: &'a str, list: &str) -> &'a str {
    while let Some(rest) = after(text, list) {
        text = rest;
    }
    text
}

/// Without the punctuation at its ends.
pub fn bare(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || ",;:.?!—–".contains(c))
}
