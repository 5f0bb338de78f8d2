//! `policies/knowledge/search.toml`: what ends a phrase, and other names for a thing.

use crate::studies::effects;
use inquest_core::record::Concept;
use inquest_document::lexicon::LEXICON;
use inquest_document::words::{self, listed};
use serde::Deserialize;
use std::sync::LazyLock;

const MAX_SYNONYMS: usize = 3;

/// The file says what each field is for.
#[derive(Deserialize)]
pub struct Vocabulary {
    pub asking: String,
    pub closing: String,
    pub relating: String,
    pub moving: String,
    pub telling: String,
    topics: String,
    pub apart: String,
    pub graded: String,
    prefixes: String,
    pub numbered: String,
    pub lettered: String,
    same: Vec<String>,
    spellings: Vec<String>,
    one_spelling: String,
}

pub static WORDS: LazyLock<Vocabulary> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../search.toml")).expect("the built-in vocabulary is valid")
});

/// Whether a word is one of these verbs, in the present or the past. Stems would not do, as
/// "prevention" has that of "prevent".
pub fn is_verb(verbs: &str, word: &str) -> bool {
    let word = word.to_lowercase();
    let plain = |ending: &&str| word.strip_suffix(*ending).is_some_and(|it| listed(verbs, it));
    ["", "s", "es", "d", "ed"].iter().any(plain)
}

/// Whether a word, standing alone, says little of the topic.
pub fn is_vague(word: &str) -> bool {
    let term = words::term(word);
    (LEXICON.generic.contains(&term) || LEXICON.frame.contains(&term))
        && !listed(&WORDS.topics, word)
}

pub fn is_direction(word: &str) -> bool {
    crate::question::is_direction(&words::term(word))
}

/// The other names that the data files give for all of a phrase.
pub fn other_names(phrase: &str, of_effect: bool) -> Vec<&'static str> {
    let terms = words::terms(phrase);
    let is_it = |name: &str| match name.contains(char::is_lowercase) {
        true => words::terms(name) == terms,
        false => phrase.strip_suffix('s').unwrap_or(phrase) == name,
    };
    let mut own = WORDS.same.iter().map(|list| Vec::from_iter(list.split(", ")));
    match (own.find(|names| names.iter().any(|it| is_it(it))), terms.as_slice()) {
        (Some(names), _) => names.into_iter().filter(|it| !is_it(it)).collect(),
        // Outside a trial, an "operation" is seldom surgery.
        (None, [term]) if !of_effect => LEXICON.other_word(term).into_iter().collect(),
        (None, _) => effects::other_names(phrase),
    }
}

fn respelt(word: &str) -> Option<String> {
    if let Some((prefix, rest)) = word.split_once('-').filter(|it| listed(&WORDS.prefixes, it.0)) {
        return Some([prefix, rest].concat());
    }
    let swap = |from: &str, to: &str| match (from.strip_prefix('*'), from.strip_suffix('*')) {
        (Some(end), _) => word.strip_suffix(end).map(|head| to.replace('*', head)),
        (_, Some(start)) => word.strip_prefix(start).map(|tail| to.replace('*', tail)),
        _ => (word == from).then(|| to.to_string()),
    };
    let mut pairs = WORDS.spellings.iter().filter_map(|pair| pair.split_once(' '));
    let other = pairs.find_map(|(british, american)| {
        swap(british, american).or_else(|| swap(american, british))
    });
    other.filter(|_| !listed(&WORDS.one_spelling, word))
}

/// A phrase with its other spelling, and then its other names.
pub fn concept(phrase: &str, names: &[&str]) -> Concept {
    let lower = phrase.to_lowercase();
    let spelt = lower.split(' ').map(|word| respelt(word).unwrap_or(word.into()));
    let spelt = Vec::from_iter(spelt).join(" ");
    let mut seen = vec![words::terms(phrase)];
    let mut synonyms = Vec::new();
    for name in [spelt.as_str()].into_iter().chain(names.iter().copied()) {
        let terms = words::terms(name);
        if !seen.contains(&terms) && synonyms.len() < MAX_SYNONYMS {
            seen.push(terms);
            synonyms.push(name.into());
        }
    }
    Concept { phrase: phrase.into(), synonyms, rank: 0 }
}
