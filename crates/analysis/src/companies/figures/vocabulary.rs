//! `policies/knowledge/figures.toml`, which says what each field is for.

use serde::Deserialize;
use std::sync::LazyLock;

#[derive(Deserialize)]
pub struct Vocabulary {
    pub buyers: String,
    pub sellers: String,
    pub evidence: String,
    pub goods: String,
    pub empty: String,
    pub same: Vec<String>,
    pub rises: String,
    pub falls: String,
    pub links: String,
    pub breaks: String,
    pub phrase_ends: String,
    pub fillers: String,
    pub common: String,
    pub places: Vec<String>,
    pub adjustable: Vec<String>,
    pub above: Limits,
    pub below: Limits,
}

#[derive(Deserialize)]
pub struct Limits {
    pub before: Vec<String>,
    pub after: Vec<String>,
}

pub static WORDS: LazyLock<Vocabulary> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../figures.toml")).expect("the built-in file is valid")
});

/// A list of words as a part of a pattern.
pub fn any_of(list: &str) -> String {
    format!("(?:{})", Vec::from_iter(list.split_whitespace()).join("|"))
}
