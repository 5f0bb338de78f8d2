//! `policies/knowledge/citation_check.toml`, which says what each list is for.

use inquest_document::words::{is_stop_word, term, term_set};
use serde::Deserialize;
use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Class {
    Content,
    /// It connects or reports, and needs no quote.
    Filler,
    Not,
    Lacking,
    Hedge,
    Link,
    Cause,
    /// One end of a pair of opposites.
    Pole(usize, bool),
}

#[derive(Deserialize)]
pub struct Vocabulary {
    pub opposites: Vec<(String, String)>,
    pub reversals: Vec<(String, String)>,
    pub proportions: Vec<(String, f64, String)>,
    pub units: HashMap<String, (f64, String)>,
    same: Vec<String>,
    #[serde(flatten)]
    lists: HashMap<String, String>,
}

pub static WORDS: LazyLock<Vocabulary> = LazyLock::new(|| {
    toml::from_str(include_str!("../../citation_check.toml")).expect("the built-in file is valid")
});

pub fn list(name: &str) -> &'static str {
    &WORDS.lists[name]
}

pub fn classify(lower: &str, stem: &str) -> Class {
    use Class::*;
    static BY_WORD: LazyLock<HashMap<&str, Class>> = LazyLock::new(|| {
        let names = ["denials", "lacking", "hedges", "causes", "small"];
        let lists = names.map(list).into_iter().zip([Not, Lacking, Hedge, Cause, Filler]);
        lists.flat_map(|(all, class)| all.split_whitespace().map(move |it| (it, class))).collect()
    });
    static BY_STEM: LazyLock<HashMap<String, Class>> = LazyLock::new(|| {
        let poles = WORDS.opposites.iter().enumerate().flat_map(|(pair, (up, down))| {
            [(up.as_str(), Pole(pair, true)), (down.as_str(), Pole(pair, false))]
        });
        let lists = [(list("links"), Link), (list("frame"), Filler)].into_iter().chain(poles);
        lists.flat_map(|(all, it)| all.split_whitespace().map(move |w| (term(w), it))).collect()
    });
    let listed = BY_WORD.get(lower).or_else(|| BY_STEM.get(stem)).copied();
    listed.unwrap_or(if is_stop_word(lower) { Filler } else { Content })
}

pub fn are_synonyms(a: &str, b: &str) -> bool {
    static GROUPS: LazyLock<Vec<BTreeSet<String>>> =
        LazyLock::new(|| WORDS.same.iter().map(|it| term_set(it)).collect());
    GROUPS.iter().any(|group| group.contains(a) && group.contains(b))
}

pub fn is_heading_word(stem: &str) -> bool {
    static STEMS: LazyLock<BTreeSet<String>> = LazyLock::new(|| term_set(list("headings")));
    STEMS.contains(stem)
}
