//! `policies/knowledge/effect_questions.toml`: the words of questions about an effect.

use serde::Deserialize;
use std::sync::LazyLock;

/// Stands for a choice such as "higher, lower or the same".
pub const WHICH_WAY: &str = "higher-or-lower";
/// The same for verbs.
pub const MOVES: &str = "raise-or-lower";

/// Each field is a list of phrases, parted by commas.
#[derive(Deserialize)]
pub struct Vocabulary {
    pub versus: String,
    pub arm: String,
    pub regarding: String,
    pub effect: String,
    pub of_a_study: String,
    pub link: String,
    pub more: String,
    pub less: String,
    pub better: String,
    pub worse: String,
    pub same: String,
    pub different: String,
    pub fixed: String,
    pub good: String,
    pub bad: String,
    pub no_worse: String,
    pub equal: String,
    pub safe: String,
    pub safer: String,
    pub linked: String,
    pub risk: String,
    pub protective: String,
    pub side_effects: String,
    pub people: String,
    pub groups: Vec<[String; 2]>,
    pub animals: String,
    pub given: String,
    pub vague: String,
    pub business: String,
    pub pooling: String,
    pub verbs: Verbs,
}

#[derive(Deserialize)]
pub struct Verbs {
    pub raises: String,
    pub lowers: String,
    pub benefits: String,
    pub harms: String,
    pub affects: String,
    pub causes: String,
    pub yields: String,
    pub nouns: String,
    pub after_nouns: String,
    pub weak: String,
}

pub static WORDS: LazyLock<Vocabulary> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../effect_questions.toml"))
        .expect("the built-in vocabulary is valid")
});

/// A list of verbs in the third person, beside their plain forms.
pub fn conjugated(verbs: &str) -> String {
    let forms = verbs.split(',').map(str::trim).map(|phrase| {
        let (verb, rest) = phrase.split_once(' ').unwrap_or((phrase, ""));
        let third = match verb.strip_suffix('y') {
            _ if verb == "have" => "has".into(),
            Some(stem) => format!("{stem}ies"),
            None if verb.ends_with(['s', 'h', 'o']) => format!("{verb}es"),
            None => format!("{verb}s"),
        };
        format!("{phrase}, {third} {rest}")
    });
    Vec::from_iter(forms).join(", ")
}
