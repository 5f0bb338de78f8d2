//! `policies/knowledge/duplicates.toml`

use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;

#[derive(Deserialize)]
pub struct Vocabulary {
    pub symbols: String,
    pub other_report: String,
    pub sections: String,
    pub no_author: String,
    pub journal_fillers: String,
    pub greek: BTreeMap<char, String>,
}

pub static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    toml::from_str(include_str!("../../duplicates.toml")).expect("the built-in words are valid")
});
