//! `policies/knowledge/lexicon.toml`, keyed by term.

use super::words::term_set;
use serde::Deserialize;
use std::collections::BTreeSet;
use std::sync::LazyLock;

type Terms = BTreeSet<String>;

pub struct Lexicon {
    same: Vec<(Terms, String)>,
    pub frame: Terms,
    pub generic: Terms,
    pub up: Terms,
    pub down: Terms,
    pub better: Terms,
}

#[derive(Deserialize)]
struct File {
    same: Vec<String>,
    frame: String,
    generic: String,
    up: String,
    down: String,
    better: String,
}

pub static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    let file: File =
        toml::from_str(include_str!("../lexicon.toml")).expect("the built-in lexicon is valid");
    Lexicon {
        same: file.same.into_iter().map(|group| (term_set(&group), group)).collect(),
        frame: term_set(&file.frame),
        generic: term_set(&file.generic),
        up: term_set(&file.up),
        down: term_set(&file.down),
        better: term_set(&file.better),
    }
});

impl Lexicon {
    /// The other terms that stand for this one.
    pub fn synonyms<'a>(&'a self, term: &'a str) -> impl Iterator<Item = &'a String> {
        let groups = self.same.iter().filter(move |(group, _)| group.contains(term));
        groups.flat_map(|(group, _)| group).filter(move |other| *other != term)
    }

    /// The most usual other word for a term.
    pub fn other_word(&self, term: &str) -> Option<&str> {
        let (_, words) = self.same.iter().find(|(group, _)| group.contains(term))?;
        words.split(' ').find(|word| super::words::term(word) != term)
    }
}
