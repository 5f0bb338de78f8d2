//! Noun phrases, names and places.

use super::vocabulary::WORDS;
use inquest_common::pattern;
use inquest_core::record::Span;
use inquest_document::firms::LEGAL_FORMS;
use inquest_document::months;
use inquest_document::words::{is_stop_word, listed};

/// At most the last `bytes` of a text.
pub fn tail(text: &str, bytes: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(bytes))..]
}

pub fn head(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// Overwrites a span with spaces, so that offsets hold.
pub fn blank(text: &mut String, span: Span) {
    if text.get(span.start..span.end).is_some() {
        text.replace_range(span.start..span.end, &" ".repeat(span.len()));
    }
}

pub fn span(found: regex::Match) -> Span {
    Span::new(found.start(), found.end())
}

pub fn tokens(text: &str) -> Vec<Span> {
    pattern!(r"[\pL\pN]+(?:[-&.+/'’][\pL\pN]+)*|[^\s]").find_iter(text).map(span).collect()
}

pub fn is_possessive(word: &str) -> bool {
    word.ends_with("'s") || word.ends_with("’s") || word == "'" || word == "’"
}

pub fn is_noun(word: &str) -> bool {
    let is_acronym = word.len() > 1 && word.bytes().all(|it| it.is_ascii_uppercase());
    word.starts_with(char::is_alphanumeric)
        && !is_possessive(word)
        && !word.contains(['\'', '’'])
        && (is_acronym
            || !is_stop_word(word) && !listed(&WORDS.phrase_ends, word)
            || word == "other")
}

/// The noun phrase that ends at `end`.
pub fn before(text: &str, end: usize) -> Span {
    let from = end - tail(&text[..end], 120).len();
    let part = &text[from..end];
    let tokens = tokens(part);
    let mut start = part.len();
    for (at, token) in tokens.iter().enumerate().rev().take(8) {
        let word = token.of(part);
        let previous = at.checked_sub(1).map_or("", |at| tokens[at].of(part));
        // "Search and news revenue" is one thing. After an amount, "and" opens a clause.
        let joins = matches!(word, "and" | "&")
            && start < part.len()
            && is_noun(previous)
            && previous.ends_with(char::is_alphabetic)
            && !listed(
                "percent points billion million currency year year-over-year expectations slightly",
                previous,
            );
        let is_number = word.starts_with(|c: char| c.is_ascii_digit())
            && !word.ends_with(char::is_alphabetic)
            && !previous.starts_with(char::is_uppercase);
        let is_named = word == "More" && start < part.len();
        if is_number || !(is_noun(word) || joins || is_named) {
            break;
        }
        start = token.start;
    }
    Span::new(from + start, end)
}

/// The noun phrase that starts at `start`.
pub fn after(text: &str, start: usize) -> Span {
    let part = head(&text[start..], 100);
    let is_verb = |word: &str| word.len() > 4 && word.ends_with("ed");
    let mut end = 0;
    for token in tokens(part).into_iter().take(7) {
        let word = token.of(part);
        if end == 0 && listed("the our its More", word) || end > 0 && matches!(word, "and" | "&") {
            continue;
        }
        if !is_noun(word)
            || end > 0 && is_verb(word)
            || word.starts_with(char::is_numeric) && (word.len() != 3 || word.contains('.'))
        {
            break;
        }
        end = token.end;
    }
    Span::new(start, start + end)
}

/// A phrase in lower case, without the words that narrow nothing.
pub fn bare(phrase: &str) -> String {
    let words = phrase
        .split_whitespace()
        .skip_while(|it| listed(&WORDS.fillers, it) || listed("the our its and", it));
    words.collect::<Vec<_>>().join(" ").to_lowercase()
}

/// Runs of capitalised words. `around` is nearby text, where a common word shows itself in lower case.
pub fn names(text: &str, around: &str) -> Vec<Span> {
    let mut names: Vec<Span> = Vec::new();
    for token in tokens(text) {
        let word = token.of(text);
        let open = names.last_mut().filter(|it| {
            !is_possessive(it.of(text))
                && match &text[it.end..token.start] {
                    " " | " & " => true,
                    gap => matches!(gap, ", " | "., ") && listed(LEGAL_FORMS, word),
                }
        });
        let has_capital = word.chars().take(2).any(char::is_uppercase);
        let stem = word.trim_end_matches("'s").trim_end_matches("’s");
        let is_plain =
            is_stop_word(stem) || listed(&WORDS.phrase_ends, stem) || listed(&WORDS.fillers, stem);
        match open {
            _ if !has_capital => {}
            Some(name) if !is_plain || listed("Group Company Global", stem) => name.end = token.end,
            _ if is_plain
                || listed(&WORDS.common, stem)
                || months::is_name(stem)
                || stem.contains("-based") => {}
            _ => names.push(token),
        }
    }
    names.retain(|name| {
        let word = name.of(text).to_lowercase();
        let opens = !text[..name.start].contains(char::is_alphanumeric) && !word.contains(' ');
        let in_lower_case = || around.split([' ', ',']).any(|it| it == word);
        !(opens
            && (word.ends_with("ing") && text[name.end..].starts_with(" the") || in_lower_case()))
    });
    names
}

/// Each place that a text names, in one spelling.
pub fn places(text: &str) -> Vec<(&'static str, Span)> {
    fn spellings() -> impl Iterator<Item = std::str::Split<'static, char>> {
        WORDS.places.iter().map(|it| it.split('='))
    }
    let known = pattern!({
        let mut all: Vec<_> = spellings().flatten().collect();
        all.sort_by_key(|it| std::cmp::Reverse(it.len()));
        format!(r"\b({})(?:['’]s)?(?:$|[^A-Za-z$-])", all.join("|").replace('.', r"\."))
    });
    let place = |found: regex::Captures| {
        let words = found.get(1)?;
        let rest = &text[words.end()..];
        // "American Express" is a firm, and "US dollars" are money.
        let is_name =
            pattern!(r"^ (?:[A-Z][a-z]|dollar)").is_match(rest) && !rest.contains("Market");
        let name = spellings().find(|it| it.clone().any(|it| it == words.as_str()))?.next()?;
        let owns = ["'s", "’s"].into_iter().find(|it| rest.starts_with(it)).map_or(0, str::len);
        (!is_name).then_some((name, Span::new(words.start(), words.end() + owns)))
    };
    known.captures_iter(text).filter_map(place).collect()
}
