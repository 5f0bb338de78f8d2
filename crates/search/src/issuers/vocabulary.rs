//! The word lists of `companies.toml` and `issuers.toml`, which say what each is for.

use inquest_core::policy::Company;
use inquest_document::firms::LEGAL_FORMS;
use inquest_document::words::listed;
use serde::Deserialize;
use std::sync::LazyLock;

#[derive(Deserialize)]
pub struct Companies {
    terms: String,
    cues: String,
    endings: String,
    pub brands: Vec<String>,
    pub known: Vec<Company>,
}

#[derive(Deserialize)]
struct Issuers {
    topics: String,
    terms: String,
    legal: String,
    generic: String,
    bodies: String,
}

pub static COMPANIES: LazyLock<Companies> = LazyLock::new(|| {
    toml::from_str(include_str!("../../companies.toml")).expect("the built-in file is valid")
});
static ISSUERS: LazyLock<Issuers> = LazyLock::new(|| {
    toml::from_str(include_str!("../../issuers.toml")).expect("the built-in file is valid")
});

pub fn is_cue(word: &str) -> bool {
    listed(&COMPANIES.cues, word) || listed(&ISSUERS.topics, word)
}

pub fn is_term(word: &str) -> bool {
    listed(&COMPANIES.terms, word) || listed(&ISSUERS.terms, word)
}

pub fn is_legal(word: &str) -> bool {
    listed(LEGAL_FORMS, word) || listed(&ISSUERS.legal, word)
}

pub fn is_generic(word: &str) -> bool {
    listed(&ISSUERS.generic, word)
}

/// Whether a longer name that ends in it is that of some other body.
pub fn ends_a_name(word: &str) -> bool {
    listed(LEGAL_FORMS, word) || listed(&COMPANIES.endings, word) || listed(&ISSUERS.bodies, word)
}
