//! Gives a whole question the subject that it refers to, or leaves unsaid.

use super::earlier::{Earlier, auxiliary, replaced, span};
use crate::question::{AnswerType, ParsedQuestion};
use inquest_common::regex;
use inquest_core::record::Span;
use inquest_document::english::USAGE;
use inquest_document::{periods, words};

/// A question with more key words than this has a topic of its own.
const MAX_KEYS: usize = 3;

pub fn resolve(text: &str, earlier: &Earlier, answer: Option<&str>) -> Option<String> {
    let ask = ParsedQuestion::new(&format!("{text}?"));
    let subject = earlier.subject();
    if words::spans(text).nth(1).is_none() {
        return one_word(text, earlier);
    }
    let own = words::term_set(text);
    let names_it = words::content_terms(subject).first().is_some_and(|it| own.contains(it));
    let question = match pronoun(text, &ask) {
        Some(place) => with_referent(text, place, earlier, answer.filter(|_| !names_it))?,
        None if names_it || subject.is_empty() || !lacks_subject(text, &ask, earlier) => {
            return None;
        }
        None => {
            let is_noun = regex!(r"(?i)^(what|who) (is|are|was|were) the ").is_match(text);
            format!("{text} {} {subject}", if is_noun { "of" } else { "for" })
        }
    };
    let has_time = !periods::find(text).is_empty();
    let is_dated = matches!(ask.answer, AnswerType::Amount | AnswerType::Reason);
    let setting = earlier.of(earlier.setting);
    Some(match earlier.period {
        Some(period) if is_dated && !has_time => {
            format!("{question} in {}", period.of(&earlier.text))
        }
        _ if regex!(r" (for|in|among) ").is_match(text) => question,
        _ => format!("{question} {setting}"),
    })
}

/// "Why?", "When?" or "Where?"
fn one_word(word: &str, earlier: &Earlier) -> Option<String> {
    let text = &earlier.text;
    if let Some(verb) = auxiliary(text) {
        return Some(format!("{word} {}", replaced(text, verb, &verb.of(text).to_lowercase())));
    }
    if let Some(found) = regex!(r"(?i)^who (\w+ed) (.+)").captures(text) {
        return Some(format!("{word} was {} {}", &found[2], &found[1]));
    }
    let rest =
        regex!(r"(?i)^(?:(when|where|why|how much)|what) ((?:is|are|was|were|do|does|did) (.+))")
            .captures(text)?;
    match rest.get(1) {
        Some(_) => Some(format!("{word} {}", &rest[2])),
        None => word.eq_ignore_ascii_case("why").then(|| format!("What explains {}", &rest[3])),
    }
}

/// The first word or phrase that points outside the question.
fn pronoun(text: &str, ask: &ParsedQuestion) -> Option<Span> {
    let pattern = regex!(&format!(
        r"\b(?:(?:the|this|that) (?:{})\b|(?:its?|they|them|their|s?he|him|his|her)\b|(?:this|that|these|those)$)|^\w+ (this|that|these|those) \w+$",
        USAGE.stand_ins.replace(' ', "|")
    ));
    let found = pattern.captures(text)?;
    let place = span(found.get(1).unwrap_or(found.get_match()));
    let (word, after) = (place.of(text), &text[place.end..]);
    let is_dummy = word == "it" && regex!(r"^ \w+ (that|to|whether) \w+ \w").is_match(after);
    let is_specified =
        word.contains(' ') && regex!(r"^ (of|for|that|which|\p{Lu})").is_match(after);
    let before = ask.needs.iter().filter(|it| it.span.start < place.start);
    let (keys, has_name) = before
        .fold((0, false), |(keys, name), it| (keys + usize::from(it.is_key()), name || it.in_name));
    (!is_dummy
        && !is_specified
        && !has_name
        && keys < MAX_KEYS
        && !is_coordinated(&text[..place.start]))
    .then_some(place)
}

/// In "what is mulch and does it work", the first clause has the subject.
fn is_coordinated(before: &str) -> bool {
    regex!(r"\w (and|when|if|after|before|because) ").is_match(before)
        || regex!(r"(?i)^(do|does|did|can) \w+ \w+ $").is_match(before)
}

fn with_referent(
    text: &str,
    place: Span,
    earlier: &Earlier,
    answer: Option<&str>,
) -> Option<String> {
    let word = place.of(text);
    let asked_who = regex!(r"(?i)^who\b").is_match(&earlier.text);
    let asked_which = regex!(r"(?i)^which\b").is_match(&earlier.text);
    let is_person = words::listed("he she him his her", word);
    let referent = match answer {
        Some(answer) if asked_which || asked_who && (is_person || word.starts_with("the")) => {
            answer
        }
        // The person who was asked for was not found, and the subject is somebody else.
        None if asked_who && is_person => return None,
        _ => earlier.subject(),
    };
    if referent.is_empty() {
        return None;
    }
    let is_owner = words::listed("its their his", word) || word == "her" && place.end < text.len();
    let is_of_study = earlier.agent.is_some()
        && words::spans(text).any(|it| words::listed(&USAGE.of_studies, it.of(text)));
    let phrase = match () {
        () if is_owner => format!("{referent}'s"),
        () if is_of_study => format!("the study of {referent}"),
        () => referent.into(),
    };
    Some(replaced(text, place, &phrase))
}

/// Whether it asks for a part or a measure of something that it does not name.
fn lacks_subject(text: &str, ask: &ParsedQuestion, earlier: &Earlier) -> bool {
    let keys = ask.needs.iter().filter(|it| it.is_key()).count();
    let has_name = ask.names.iter().any(|it| !words::listed(&USAGE.measures, it.of(text)));
    let is_complete = regex!(r" (of|for) [^0-9]").is_match(text)
        || regex!(r"(?i)^(?:\w+ ){0,3}(do|does|did|can) [^?]* \w").is_match(text)
            && !earlier.is_of_name();
    let is_definite = regex!(r"\b(the|there|any)\b").is_match(text);
    let is_measure = ask.answer == AnswerType::Amount || ask.answer == AnswerType::Reason;
    !has_name && !is_complete && keys <= MAX_KEYS && (is_definite || is_measure || keys == 0)
}
