//! Tells whether a question asks for a list, a reason or a summary.

use super::open_words::{OPEN_WORDS, Shape};
use inquest_common::regex;
use inquest_core::record::{Form, Operation};
use inquest_document::words;

/// A longer question describes its subject, and is a look-up in steps.
const MAX_WORDS: usize = 18;

/// `None` if the question is none of the three.
pub fn operation(text: &str, form: Form) -> Option<Operation> {
    let why = regex!(
        r"(?i)^\W*(?:(?:explain|tell me) )?(?:why|how come)\b|\bwhat (?:drives|drove|causes|caused|explains|led to|(?:is|was) behind)\b|\b(?:reasons? (?:for|why|behind)|drivers of)\b|^\W*explain the (?:rise|fall|drop|decline|increase|decrease|change) in\b"
    );
    match form {
        Form::Statement => None,
        Form::Trend => Some(Operation::Summarise),
        Form::Open if why.is_match(text) => Some(Operation::Explain),
        _ if lists_theme(text) => Some(Operation::List),
        Form::Fact if asks_for_plural(text) => Some(Operation::List),
        Form::Open => Some(Operation::Summarise),
        Form::Fact => None,
    }
}

/// Whether a question that is worded like a look-up has no one answer to look up.
pub fn is_open(text: &str) -> bool {
    asks_for_ranking(text) || lists_theme(text)
}

pub fn asks_for_ranking(text: &str) -> bool {
    OPEN_WORDS.ranking.is_in(text)
}

/// The words that say what a question is about, and not what is asked of it.
pub fn subject_words(text: &str) -> Vec<&str> {
    let themes = OPEN_WORDS.themes.iter().flat_map(|theme| theme.requests(text));
    let themes = Vec::from_iter(themes.chain(OPEN_WORDS.ranking.find_all(text)));
    let is_subject = |word: &words::Word| {
        !word.is_stop
            && !OPEN_WORDS.filler.has(&word.term)
            && !themes.iter().any(|it| it.range().contains(&word.span.start))
    };
    words::words(text).into_iter().filter(is_subject).map(|word| word.span.of(text)).collect()
}

/// Whether the phrase before this text ends with its noun, as "products" does in "products of
/// Norvik" and does not in "products revenue".
pub fn ends_phrase(after: &str) -> bool {
    let next = after.trim_start();
    let word = next.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    !after.starts_with(['\'', '’', '-'])
        && (word.is_empty()
            || words::is_stop_word(word)
            || OPEN_WORDS.filler.has(&words::term(word))
            || word.ends_with("ed")
            || word.starts_with(char::is_uppercase))
}

/// "What are Norvik's main risks?", "Which rivals does it name?", "norvik segments".
fn lists_theme(text: &str) -> bool {
    let opens = regex!(
        r"(?i)^\W*(?:(?:what|which|who) (?:are|were)|what|which|please|(?:tell|give|show) me)\b(?: (?:some|all|a list) of\b)?"
    );
    // After one of these, the theme only describes what is asked for.
    let turns = regex!(
        r"(?i)\b(?:of|in|on|for|from|with|by|to|about|that|which|who|whose|when|where|why|how|is|was)\b"
    );
    let start = opens.find(text).map_or(0, |it| it.end());
    let is_asked = |found: regex::Match| {
        text.get(start..found.start()).is_some_and(|before| !turns.is_match(before))
            && ends_phrase(&text[found.end()..])
    };
    let asks_whom = regex!(r"(?i)^\W*(?:who|whom|what|which)\b").is_match(text);
    let mut themes = OPEN_WORDS.themes.iter().filter(|it| it.shape != Shape::Findings);
    is_direct(text)
        && !asks_for_ranking(text)
        && themes
            .any(|it| it.asked.find_all(text).any(is_asked) || asks_whom && it.verbs.is_in(text))
}

/// Any other plural. If no source lists it, the question is read as it would have been.
pub fn asks_for_plural(text: &str) -> bool {
    let orders = regex!(r"(?i)^\W*(?:list|enumerate|name the)\b");
    let asks = regex!(
        r"(?i)^\W*(?:(?:what|which) (?:[\w-]+ ){0,2}\w+[^su\W]s (?:does|do|did|are|were|has|have)|(?:what|which|who) are)\b"
    );

    is_direct(text) && (orders.is_match(text) || asks.is_match(text))
}

fn is_direct(text: &str) -> bool {
    words::spans(text).count() <= MAX_WORDS
        && !regex!(r"\w,? (?:that|which|who|whose) ").is_match(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_theme_is_listed_only_if_it_is_what_is_asked_for() {
        for text in [
            "What are the main risks for Norvik?",
            "Which side effects were reported?",
            "Who does Norvik compete with?",
            "norvik segments",
        ] {
            assert!(lists_theme(text), "{text}");
        }
        for text in [
            "What is the risk of stroke?",
            "How many segments has Norvik?",
            "What were Norvik's products revenues?",
            "Who makes Norvik's products?",
            "What are the effects of salt on outcomes?",
        ] {
            assert!(!lists_theme(text), "{text}");
        }
    }
}
