//! The phrases of a sentence that may name an arm of a study.

use super::tokens::Token;
use super::vocabulary::{Class, VOCABULARY};
use inquest_document::words;
use std::ops::Range;

const MAX_TOKENS: usize = 9;
const DOSED_TOKENS: usize = 4;
const MAX_LINKS: usize = 2;

/// Runs of content words, alone or linked as in "surgery plus radiotherapy", with and without
/// their doses.
pub fn find(tokens: &[Token]) -> Vec<Range<usize>> {
    let is_content = |at: usize| tokens.get(at).is_some_and(Token::is_content);
    let is_edge = |at: usize| {
        use Class::*;
        matches!(tokens[at].class, Number | Measure | Route | Participle | Arm | Outcome)
    };
    let mut found = Vec::new();
    for start in (0..tokens.len()).filter(|&at| is_content(at)) {
        let opens = start == 0 || !is_content(start - 1) || is_edge(start - 1);
        if !opens || tokens[start].class == Class::Measure {
            continue;
        }
        let (mut links, mut length, mut has_dose) = (0, 0, false);
        for at in start..tokens.len() {
            let token = &tokens[at];
            if token.is_aside && !tokens[start].is_aside {
                continue;
            }
            length += 1;
            links += usize::from(token.class == Class::Link);
            let is_linked = at > start && tokens[at - 1].class == Class::Link;
            let goes_on = token.is_content()
                || token.class == Class::Link
                || token.class == Class::Article && is_linked;
            // A dose belongs to a name only where it is all that tells the arms apart.
            has_dose |= token.class == Class::Measure;
            let is_padded = has_dose && (links > 0 || length > DOSED_TOKENS)
                || at == start + 1
                    && token.is(&["of", "with"])
                    && words::listed(&VOCABULARY.vehicles, &tokens[start].lower);
            if !goes_on || is_padded || links > MAX_LINKS || length > MAX_TOKENS {
                break;
            }
            let closes = token.is_content() && (!is_content(at + 1) || is_edge(at + 1));
            let dangles = matches!(token.class, Class::Number | Class::Participle)
                || token.is(&["no", "without", "twice", "once"]);
            if closes && !dangles && (start..=at).any(|it| is_content(it) && !is_edge(it)) {
                found.push(start..at + 1);
            }
        }
    }
    found
}

/// The tokens before a phrase, nearest first, without articles and what stands in brackets.
pub fn before(tokens: &[Token], start: usize) -> impl Iterator<Item = &Token> {
    let is_aside = tokens[start].is_aside;
    tokens[..start]
        .iter()
        .rev()
        .filter(move |it| it.class != Class::Article && (is_aside || !it.is_aside))
}

/// The same after it.
pub fn after(tokens: &[Token], end: usize) -> impl Iterator<Item = &Token> {
    let is_aside = tokens[end - 1].is_aside;
    tokens[end..].iter().filter(move |it| it.class != Class::Article && (is_aside || !it.is_aside))
}
