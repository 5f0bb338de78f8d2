//! Finds where a text defines an abbreviation.

use crate::{Span, words};
use inquest_common::regex;

/// A long form starts within this many bytes of its bracket.
const REACH: usize = 120;

#[derive(Debug, Clone, Copy)]
pub struct Definition {
    pub short: Span,
    pub long: Span,
}

/// Those written as "coronary heart disease (CHD)".
pub fn defined(text: &str) -> impl Iterator<Item = Definition> {
    let bracket = regex!(r#"[(\[](?:the )?["“]?([A-Za-z][A-Za-z0-9&.]{1,8}?)s?["”]?[)\];,]"#);
    bracket.captures_iter(text).filter_map(|found| {
        let (short, at) = (found.get(1)?, found.get_match().start());
        if !is_short_form(short.as_str()) {
            return None;
        }
        let before = text[text.floor_char_boundary(at.saturating_sub(REACH))..at].trim_end();
        let end = text[..at].trim_end().len();
        let clause = before.rsplit(['.', ';', ':', '(', ')', '[', ']', '\n']).next()?;
        let long = by_initials(short.as_str(), clause)
            .or_else(|| by_letters(short.as_str(), clause.rsplit(',').next()?))?;
        let short = Span::new(short.start(), short.end());
        Some(Definition { short, long: Span::new(end - long.len(), end) })
    })
}

/// Those written as "CHD (coronary heart disease)".
pub fn glossed(text: &str) -> impl Iterator<Item = Definition> {
    let gloss = regex!(r"([A-Za-z][A-Za-z0-9&.]{1,8}?)s? \(([^()]{4,120})\)");
    gloss.captures_iter(text).filter_map(|found| {
        let (short, long) = (found.get(1)?, found.get(2)?);
        let [short, long] = [short, long].map(|it| Span::new(it.start(), it.end()));
        (is_short_form(short.of(text)) && spells(short.of(text), long.of(text)))
            .then_some(Definition { short, long })
    })
}

fn is_short_form(word: &str) -> bool {
    word.matches(char::is_uppercase).count() > 1
        && words::spans(word).next().is_some_and(|span| span.len() == word.len())
}

fn letters(short: &str) -> impl DoubleEndedIterator<Item = char> {
    short.chars().filter(char::is_ascii_alphabetic).map(|it| it.to_ascii_lowercase())
}

/// The last words of `clause`, if each letter opens one of them.
fn by_initials<'a>(short: &str, clause: &'a str) -> Option<&'a str> {
    let mut spans = Vec::from_iter(words::spans(clause)).into_iter().rev();
    let mut start = clause.len();
    for letter in letters(short).rev() {
        let opens = |span: &Span| span.of(clause).to_lowercase().starts_with(letter);
        let word = spans.find(|span| opens(span) || !words::is_stop_word(span.of(clause)))?;
        start = opens(&word).then_some(word.start)?;
    }
    Some(&clause[start..]).filter(|long| spells(short, long))
}

/// The fewest last words of `clause` that hold the letters in order.
fn by_letters<'a>(short: &str, clause: &'a str) -> Option<&'a str> {
    let spans = Vec::from_iter(words::spans(clause)).into_iter().rev().take(short.len() + 2);
    spans.map(|span| &clause[span.start..]).find(|long| spells(short, long))
}

fn spells(short: &str, long: &str) -> bool {
    let lower = long.to_lowercase();
    let mut rest = lower.chars();
    long.len() > short.len() + 2
        && letters(short).next().is_some_and(|first| lower.starts_with(first))
        && letters(short).all(|letter| rest.any(|c| c == letter))
        && words::spans(long).next().is_some_and(|it| !words::is_stop_word(it.of(long)))
        && words::spans(long).all(|word| word.of(long) != short)
}

#[cfg(test)]
mod tests {
    #[test]
    fn initials_come_before_other_letters() {
        let text = "Costs of colon cancer (CC), of selling, general and administrative (“SG&A”) \
            work and of electrocardiograms (ECGs) in twins (DNA).";
        let found = super::defined(text).map(|it| (it.short.of(text), it.long.of(text)));
        let expected = [
            ("CC", "colon cancer"),
            ("SG&A", "selling, general and administrative"),
            ("ECG", "electrocardiograms"),
        ];
        assert_eq!(Vec::from_iter(found), expected);
    }
}
