//! `policies/knowledge/drafts.toml`.

use crate::question::Phrases;
use serde::Deserialize;
use std::sync::LazyLock;

#[derive(Deserialize)]
pub struct Vocabulary {
    pub opinions: Phrases,
    pub parts: Phrases,
    pub guides: Phrases,
    pub connectives: Phrases,
    pub apparatus: Phrases,
    pub plain_headings: Phrases,
    pub stand_ins: Phrases,
    pub verbs: Phrases,
    pub findings: Phrases,
    pub directions: Phrases,
    pub rose: Phrases,
    pub fell: Phrases,
    pub states: Phrases,
    pub about: Phrases,
    pub above: Phrases,
    pub below: Phrases,
}

pub static WORDS: LazyLock<Vocabulary> = LazyLock::new(|| {
    toml::from_str(include_str!("../../drafts.toml")).expect("the built-in vocabulary is valid")
});

/// The rest of a text that opens with one of the phrases.
pub fn after<'a>(phrases: &Phrases, text: &'a str) -> Option<&'a str> {
    phrases.find(text).filter(|it| it.start() == 0).map(|it| &text[it.end()..])
}

/// A text without any of the phrases.
pub fn without(phrases: &Phrases, text: &str) -> String {
    let (mut kept, mut end) = (String::new(), 0);
    for found in phrases.find_all(text) {
        kept += &text[end..found.start()];
        end = found.end();
    }
    kept + &text[end..]
}
