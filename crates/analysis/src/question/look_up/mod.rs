//! A look-up, as the words and the type of thing that its answer must have.

mod ask;
pub mod terms;
mod vocabulary;
pub mod wanted;

pub use ask::{Ask, Need};
pub use vocabulary::VOCABULARY;
pub use wanted::Wanted;

use super::classify::question_word;
use inquest_common::regex;
use inquest_document::periods;

/// A longer run of keywords is a topic.
const MAX_WORDS: usize = 10;

/// Whether a text that looks like an open question or a topic asks for one fact, as do
/// "How was pain measured?", "mean age, placebo arm" and "Norvik ceo".
pub fn is_implied(text: &str) -> bool {
    let (ask, lower) = (Ask::new(text), text.to_lowercase());
    if regex!(r"^\W*how (was|were) ").is_match(&lower) {
        return terms::has_any(&ask.terms, &VOCABULARY.procedures.0);
    }
    if question_word(text).is_some() {
        return regex!(r"^\W*what was the (([\w-]+ ){0,2}difference|effect size)\b")
            .is_match(&lower);
    }
    let is_last = ask.keys().all(|it| it.is_topic || it.span.start < ask.needs[0].span.start);
    let is_usual = ask.topics.first().is_some_and(|topic| {
        let is_of = is_last || ask.says("of") && ask.needs[0].span.start == 0;
        topic.wants.is_some() && ask.keys().all(|it| it.is_topic) || topic.of_name && is_of
    });
    let is_dated = |words| !periods::find(text).is_empty() && terms::has_any(&ask.terms, words);
    ask.terms.len() <= MAX_WORDS
        && (is_usual
            || ask.table.is_some()
            || ask.keys().count() > 1 && regex!(r"\w (group|arm)\W*$").is_match(text)
            || terms::has_any(&ask.terms, &VOCABULARY.statistics.0)
            || is_dated(&VOCABULARY.figures.0))
}
