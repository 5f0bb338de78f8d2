//! `policies/knowledge/open.toml`: the vocabulary of lists, reasons and summaries.

use inquest_document::structure::SectionRole;
use inquest_document::words;
use regex::Regex;
use serde::Deserialize;
use std::collections::BTreeSet;
use std::sync::{LazyLock, OnceLock};

#[derive(Deserialize)]
pub struct OpenWords {
    pub filler: Terms,
    pub causes: Phrases,
    pub rose: Phrases,
    pub fell: Phrases,
    pub improved: Phrases,
    pub worsened: Phrases,
    pub level: Phrases,
    pub burdens: Terms,
    pub plain: Terms,
    pub headings: Terms,
    pub measures: Vec<String>,
    pub ranking: Phrases,
    pub themes: Vec<Theme>,
}

/// Something that questions often ask for, such as risks or side effects.
#[derive(Deserialize)]
pub struct Theme {
    pub name: String,
    pub asked: Phrases,
    #[serde(default)]
    pub verbs: Phrases,
    #[serde(default)]
    said: Phrases,
    #[serde(default)]
    pub roles: Vec<SectionRole>,
    #[serde(default)]
    pub shape: Shape,
    #[serde(default)]
    pub pooled: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    #[default]
    List,
    Section,
    Prose,
    Names,
    Findings,
}

pub static OPEN_WORDS: LazyLock<OpenWords> = LazyLock::new(|| {
    toml::from_str(include_str!("../../open.toml")).expect("the built-in vocabulary is valid")
});

/// Words that are matched by their stems.
#[derive(Deserialize)]
#[serde(from = "String")]
pub struct Terms(BTreeSet<String>);

impl From<String> for Terms {
    fn from(text: String) -> Self {
        Self(words::term_set(&text))
    }
}

impl Terms {
    pub fn has(&self, term: &str) -> bool {
        self.0.contains(term)
    }
}

/// Phrases that are matched as written, since "limited" has the stem of "limitations".
#[derive(Default, Deserialize)]
#[serde(from = "String")]
pub struct Phrases {
    list: String,
    pattern: OnceLock<Regex>,
}

impl From<String> for Phrases {
    fn from(list: String) -> Self {
        Self { list, pattern: OnceLock::new() }
    }
}

impl Phrases {
    /// In order. Of two that start at one place, the longer.
    pub fn find_all<'a>(&'a self, text: &'a str) -> impl Iterator<Item = regex::Match<'a>> {
        let compile = || {
            let phrases = self.list.split(',').map(|it| regex::escape(it.trim()));
            let mut phrases = Vec::from_iter(phrases);
            phrases.sort_by_key(|it| std::cmp::Reverse(it.len()));
            let any = phrases.join("|").replace(' ', r"\s+");
            Regex::new(&format!(r"(?i-u)\b(?:{any})\b")).expect("escaped phrases are valid")
        };
        self.pattern.get_or_init(compile).find_iter(text).filter(|it| !it.is_empty())
    }

    pub fn find<'a>(&'a self, text: &'a str) -> Option<regex::Match<'a>> {
        self.find_all(text).next()
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.find(text).is_some()
    }
}

impl Theme {
    /// Where a source's text speaks of it.
    pub fn mentions<'a>(&'a self, text: &'a str) -> impl Iterator<Item = regex::Match<'a>> {
        [&self.asked, &self.verbs, &self.said].into_iter().flat_map(move |it| it.find_all(text))
    }

    /// Where a question asks for it.
    pub fn requests<'a>(&'a self, text: &'a str) -> impl Iterator<Item = regex::Match<'a>> {
        self.asked.find_all(text).chain(self.verbs.find_all(text))
    }
}
