//! A sentence's words, numbers and marks, each with its class.

use super::vocabulary::{CLASSES, Class, OPENERS, VOCABULARY};
use inquest_common::regex;
use inquest_document::amounts::{self, Amount, Notation};
use inquest_document::{Span, english};

pub struct Token {
    pub span: Span,
    pub lower: String,
    pub class: Class,
    /// Whether it is a bracket, or stands in brackets.
    pub is_aside: bool,
}

impl Token {
    /// Whether it may be part of the name of a treatment or a group.
    pub fn is_content(&self) -> bool {
        self.class >= Class::Unit && self.class != Class::Mark
    }

    pub fn is(&self, words: &[&str]) -> bool {
        words.contains(&self.lower.as_str())
    }

    /// The same, for a list with spaces between its words.
    pub fn is_in(&self, list: &str) -> bool {
        inquest_document::words::listed(list, &self.lower)
    }

    /// What a model sees: a small word itself, and of any other only its class, so that nothing
    /// is learnt about one disease or drug.
    pub fn tag(&self) -> String {
        match self.class {
            Class::Small | Class::Link | Class::Mark => self.lower.clone(),
            class => format!("{class:?}"),
        }
    }
}

pub fn split(text: &str) -> Vec<Token> {
    let token = regex!(
        r"(?x) [1-9][0-9]{0,2}(?:[,\ \u{a0}\u{2009}\u{202f}][0-9]{3})+(?-u:\b) | [0-9]+[.·][0-9]+
        | [\p{L}0-9]+(?:[-‐‑/'’][\p{L}0-9]+)* | \S"
    );
    let mut spans = Vec::new();
    for found in token.find_iter(text) {
        // "placebo-controlled" names an arm.
        let arm = ["-controlled", "-treated"].iter().find_map(|it| found.as_str().strip_suffix(it));
        let end = arm.map_or(found.end(), |it| found.start() + it.len());
        spans.push(Span::new(found.start(), end));
        spans.extend(arm.map(|_| Span::new(end + 1, found.end())));
    }
    let (mut tokens, mut at, mut depth) = (Vec::new(), 0, 0_usize);
    while let Some(&first) = spans.get(at) {
        let mut entry = (1, first, first.of(text).to_lowercase());
        if OPENERS.contains(entry.2.as_str()) {
            let longer = [3, 2].into_iter().find_map(|length| {
                let span = Span::new(first.start, spans.get(at + length - 1)?.end);
                let lower = span.of(text).to_lowercase();
                CLASSES.contains_key(lower.as_str()).then_some((length, span, lower))
            });
            entry = longer.unwrap_or(entry);
        }
        let (length, span, lower) = entry;
        depth += usize::from(matches!(&*lower, "(" | "[" | "{"));
        let is_aside = depth > 0;
        depth = depth.saturating_sub(usize::from(matches!(&*lower, ")" | "]" | "}")));
        let class = class(span.of(text), &lower, tokens.last());
        tokens.push(Token { span, lower, class, is_aside });
        at += length;
    }
    tokens
}

fn class(word: &str, lower: &str, before: Option<&Token>) -> Class {
    // The letter of "vitamin A" or "group A" is no article.
    if word == "A" && before.is_some_and(|it| it.is_content()) {
        return Class::Abbreviation;
    }
    if let Some(&class) = CLASSES.get(lower) {
        return class;
    }
    let unit = lower.split_once('/').and_then(|it| CLASSES.get(it.0));
    match () {
        () if !word.starts_with(char::is_alphanumeric) => Class::Mark,
        () if unit == Some(&Class::Measure) => Class::Measure,
        () if !word.contains(char::is_alphabetic) || number_word(lower).is_some() => Class::Number,
        () if word.len() <= 8 && word.matches(char::is_uppercase).count() > 1 => {
            Class::Abbreviation
        }
        () if VOCABULARY.condition_endings.iter().any(|it| lower.ends_with(it)) => Class::Condition,
        () if lower.len() > 4 && lower.ends_with("ed") => Class::Participle,
        () if lower.rsplit('-').next().is_some_and(english::is_word) => Class::Word,
        () => Class::Rare,
    }
}

/// The value of "seven", "fifty-three" or "two-hundred".
pub fn number_word(lower: &str) -> Option<u64> {
    let part = |sum: u64, word: &str| match word {
        "hundred" => sum.max(1).checked_mul(100),
        "thousand" => sum.max(1).checked_mul(1000),
        "and" if sum >= 100 => Some(sum),
        _ => {
            let is_word = |it: &Amount| it.notation == Notation::Words && it.span.end == word.len();
            let small = amounts::read(word, 0).filter(is_word).filter(|it| it.unit.is_none())?;
            sum.checked_add(small.number as u64)
        }
    };
    lower.split(['-', '‐', '‑']).try_fold(0, part)
}
