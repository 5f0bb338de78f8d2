//! `policies/knowledge/english`: which words exist, and how people use some of them.

use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;

static WORDS: LazyLock<Vec<&str>> =
    LazyLock::new(|| include_str!("../english/words.txt").lines().collect());

/// The regular endings that the list leaves out, each with what it replaces.
const ENDINGS: [(&str, &str); 9] = [
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ed", ""),
    ("ed", "e"),
    ("ing", ""),
    ("ing", "e"),
    ("ly", ""),
    ("ness", ""),
];

fn is_listed(word: &str) -> bool {
    WORDS.binary_search(&word).is_ok()
}

/// Whether a dictionary has it in lower case.
pub fn is_word(word: &str) -> bool {
    let word = word.to_lowercase();
    let is_inflected = |(ending, base): &(&str, &str)| {
        word.strip_suffix(ending).is_some_and(|it| it.len() > 2 && is_listed(&[it, base].concat()))
    };
    is_listed(&word) || ENDINGS.iter().any(is_inflected)
}

/// Whether a dictionary has it only as a name.
pub fn is_name(word: &str) -> bool {
    is_listed(&super::words::capital(&word.to_lowercase()))
}

/// The file says what each field is for.
#[derive(Deserialize)]
pub struct Usage {
    pub everyday: String,
    pub measures: String,
    pub people: String,
    pub stand_ins: String,
    pub of_studies: String,
    pub given: Vec<String>,
    pub measured: Vec<String>,
    pub informal: BTreeMap<String, String>,
}

pub static USAGE: LazyLock<Usage> = LazyLock::new(|| {
    toml::from_str(include_str!("../english/usage.toml")).expect("the built-in file is valid")
});

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_and_names_are_found_in_a_sorted_list() {
        assert!(WORDS.is_sorted());
        assert!(is_word("Flushes") && !is_word("supplementaton"));
        assert!(is_name("boeing") && !is_name("apple"));
    }
}
