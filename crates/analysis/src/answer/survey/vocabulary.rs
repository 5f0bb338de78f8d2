//! `policies/knowledge/survey.toml`.

use crate::question::Phrases;
use serde::Deserialize;
use std::sync::LazyLock;

#[derive(Deserialize)]
pub struct Vocabulary {
    pub reassurances: Phrases,
    pub unknowns: Phrases,
    pub work: Phrases,
    pub want: Phrases,
    pub further: Phrases,
    pub generic: String,
    pub registry: Vec<String>,
}

pub static WORDS: LazyLock<Vocabulary> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../survey.toml")).expect("the built-in vocabulary is valid")
});
