//! `policies/knowledge/documents.toml`, as terms.

use super::terms::{self, Terms};
use super::wanted::Wanted;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;

pub static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../documents.toml")).expect("the built-in words are valid")
});

#[derive(Deserialize)]
pub struct Vocabulary {
    pub frame: Phrases,
    pub light: Phrases,
    pub of_study: Phrases,
    pub people: Phrases,
    pub frequency: Phrases,
    pub procedures: Phrases,
    pub statistics: Phrases,
    pub figures: Phrases,
    pub same: Vec<Phrases>,
    pub narrower: BTreeMap<String, Phrases>,
    #[serde(rename = "topic")]
    pub topics: Vec<Topic>,
    pub unsaid: BTreeMap<Wanted, Phrases>,
}

#[derive(Deserialize)]
pub struct Topic {
    pub asked: Phrases,
    pub said: Phrases,
    #[serde(default)]
    pub not: Phrases,
    #[serde(default)]
    pub required: bool,
    #[serde(default)]
    pub of_name: bool,
    pub wants: Option<Wanted>,
    pub question: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(from = "String")]
pub struct Phrases(pub Vec<Terms>);

impl From<String> for Phrases {
    fn from(list: String) -> Self {
        Self(list.split(',').map(terms::of).collect())
    }
}

impl Phrases {
    pub fn has(&self, term: &str) -> bool {
        self.0.iter().any(|phrase| *phrase == [term])
    }
}
