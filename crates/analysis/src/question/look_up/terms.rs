//! Terms for matching a question to one document: numbers stay whole, and spellings are one.

use inquest_document::{Span, words};

pub type Terms = Vec<String>;

const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve";
const BRITISH_ENDINGS: [(&str, &str); 9] = [
    ("isation", "ization"),
    ("ised", "ized"),
    ("ising", "izing"),
    ("ises", "izes"),
    ("ise", "ize"),
    ("ysed", "yzed"),
    ("yse", "yze"),
    ("tres", "ters"),
    ("tre", "ter"),
];

/// As `words::spans`, but "2.5" is one word, and "5mg" is two.
pub fn spans(text: &str) -> Vec<Span> {
    let mut found: Vec<Span> = Vec::new();
    let is_number = |span: Span| span.of(text).bytes().all(|it| it.is_ascii_digit());
    for word in words::spans(text) {
        let digits = word.of(text).bytes().take_while(u8::is_ascii_digit).count();
        let (number, rest) =
            (Span::new(word.start, word.start + digits), Span::new(word.start + digits, word.end));
        match found.last_mut() {
            _ if digits == 0 => {}
            Some(last) if is_number(*last) && text.get(last.end..word.start) == Some(".") => {
                last.end = number.end;
            }
            _ => found.push(number),
        }
        found.extend((!rest.is_empty()).then_some(rest));
    }
    found
}

pub fn term(word: &str) -> String {
    if let Some(number) = NUMBERS.split(' ').position(|it| it.eq_ignore_ascii_case(word)) {
        return number.to_string();
    }
    if word.len() < 6 {
        return words::term(word);
    }
    let mut word = word.to_lowercase().replace("ae", "e").replace("oe", "e").replace("our", "or");
    if let Some((british, other)) = BRITISH_ENDINGS.iter().find(|it| word.ends_with(it.0)) {
        word.replace_range(word.len() - british.len().., other);
    }
    words::term(&word)
}

pub fn of(text: &str) -> Terms {
    spans(text).into_iter().map(|span| term(span.of(text))).collect()
}

pub fn has(terms: &[String], phrase: &[String]) -> bool {
    words::find_phrase(terms, phrase).is_some()
}

pub fn has_any(terms: &[String], phrases: &[Terms]) -> bool {
    phrases.iter().any(|phrase| has(terms, phrase))
}
