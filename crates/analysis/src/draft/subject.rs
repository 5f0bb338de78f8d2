//! Gives a sentence that opens with a pronoun the subject of the one before.

use super::vocabulary::{WORDS, after};
use crate::companies::figures::measures;
use inquest_common::regex;
use inquest_document::words;

const MAX_WORDS: usize = 8;

/// An opening such as "In 2024, ", which may be empty, and the rest.
pub fn split_opening(sentence: &str) -> (&str, &str) {
    let opening = regex!(r"^(?:In|On|At|By|For|During|After|Among|With|Over|Since|As) [^,]*, ");
    sentence.split_at(opening.find(sentence).map_or(0, |it| it.end()))
}

/// The words before a sentence's first verb, past its opening.
pub fn of(sentence: &str) -> Option<&str> {
    let (_, text) = split_opening(sentence);
    let past = regex!(r" \p{Ll}{2,}[a-df-z]ed\b").find(text).map(|it| it.start());
    let verb = WORDS.verbs.find_all(text).find(|it| it.start() > 0).map(|it| it.start());
    let subject = text[..past.into_iter().chain(verb).min()?].trim();
    let subject = regex!(r"(?: also| significantly)+$")
        .find(subject)
        .map_or(subject, |it| &subject[..it.start()]);
    let is_empty =
        words::content_terms(subject).is_empty() || after(&WORDS.stand_ins, subject).is_some();
    (!is_empty && subject.split(' ').count() <= MAX_WORDS).then_some(subject)
}

/// Whose it is: after "Norvik's revenue rose", "its" and "the company" are Norvik. A measure
/// alone, as in "Revenue rose", has no owner and is none.
pub fn owner(subject: &str) -> Option<&str> {
    let named = regex!(r"^(.+?)['’]s? ").captures(subject).and_then(|it| it.get(1));
    let is_measure = || !measures::find(&subject.to_lowercase()).is_empty();
    named.map(|it| it.as_str()).or_else(|| (!is_measure()).then_some(subject))
}

/// The sentence with `subject` for its opening pronoun, if it has one.
pub fn given(sentence: &str, subject: &str) -> Option<String> {
    let (opening, text) = split_opening(sentence);
    let owner = owner(subject);
    let stand_in = after(&WORDS.stand_ins, text).filter(|it| it.starts_with([' ', '\'', '’']));
    if let Some(rest) = stand_in {
        return Some(format!("{opening}{}{rest}", owner?));
    }
    let (pronoun, rest) = text.split_once(' ')?;
    let is_empty =
        regex!(r"^(?:is|was|seems|appears|remains|has been) (?:\w+ ){0,2}(?:that|to \w+|whether) ");
    let is_of_amount = [&WORDS.rose, &WORDS.fell].iter().any(|it| after(it, rest).is_some())
        || regex!(r"^(?:was|were) \W?[0-9]").is_match(rest);
    let named = match pronoun.to_lowercase().as_str() {
        "it" if is_empty.is_match(rest) => return None,
        "it" | "they" if is_of_amount => subject.into(),
        "it" | "they" | "he" | "she" => owner?.into(),
        "its" | "their" | "his" | "her" => format!("{}'s", owner?),
        _ => return None,
    };
    Some(format!("{opening}{named} {}", rest.strip_prefix("also ").unwrap_or(rest)))
}
