//! `policies/knowledge/effects.toml`, which says what each list is for.

use super::tokens::Token;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

#[derive(Deserialize)]
pub struct Vocabulary {
    pub more: List,
    pub less: List,
    pub up: List,
    pub down: List,
    pub better: List,
    pub worse: List,
    pub favours: List,
    pub not_directions: List,
    pub alike: List,
    pub not_alike: List,
    pub aims: List,
    pub ordinary: List,

    pub measured: List,
    pub people: List,
    pub qualifiers: List,
    pub negations: List,
    pub unstudied: List,
    pub effect_words: List,
    pub significant: List,
    pub trend: List,
    pub pivots: List,
    pub breaks: List,
    pub between: List,
    pub within: List,
    pub all_arms: List,
    pub baseline: List,
    pub starting: List,
    pub ending: List,
    pub subgroup: List,
    pub earlier: List,
    pub associations: List,
    pub timed: List,
    pub dosed: List,

    pub hedges: List,
    pub primary: List,
    pub harms: List,
    pub groups: List,
    pub lettered: List,
    pub control: List,
    pub placebos: List,
    pub active_controls: List,
    pub stopping: List,
    pub taken_by_all: List,
    pub mixtures: List,
    pub definitions: List,
    pub treated: List,
    pub combined: List,
    pub giving: List,
    pub head_to_head: List,
    pub filler: List,
    pub generic: List,
    pub burdens: List,
    pub boons: List,
    pub courses: List,
    pub inverters: List,
    pub asked_inverters: List,
    pub durations: List,
    pub treating: List,
    pub relieved: List,
    pub sequels: List,
    pub composites: List,
    pub drugs: String,
    pub not_drugs: List,
    pub same: Vec<String>,
    pub opposites: Vec<[String; 2]>,
    pub contrasts: Vec<String>,
    pub kinds: BTreeMap<String, String>,
}

pub static WORDS: LazyLock<Vocabulary> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../effects.toml")).expect("the built-in vocabulary is valid")
});

/// Words and phrases, filed by their first byte.
#[derive(Deserialize)]
#[serde(from = "String")]
pub struct List(Vec<Vec<Vec<Word>>>);

struct Word {
    text: String,
    is_prefix: bool,
}

impl From<String> for List {
    fn from(list: String) -> Self {
        let mut filed = Vec::from_iter((0..=u8::MAX).map(|_| Vec::new()));
        for entry in list.split(',').map(str::trim).filter(|it| !it.is_empty()) {
            let word = |it: &str| Word {
                text: it.trim_end_matches('*').into(),
                is_prefix: it.ends_with('*'),
            };
            let words = Vec::from_iter(entry.split_whitespace().map(word));
            filed[usize::from(entry.as_bytes()[0])].push(words);
        }
        Self(filed)
    }
}

impl List {
    /// The length of the longest entry that starts at this token.
    pub fn at(&self, tokens: &[Token], at: usize) -> Option<usize> {
        let first = *tokens.get(at)?.word.as_bytes().first()?;
        let fits = |(word, token): (&Word, &Token)| match word.is_prefix {
            true => token.word.starts_with(&word.text),
            false => token.word == word.text,
        };
        let mut longest = None;
        for entry in &self.0[usize::from(first)] {
            if at + entry.len() <= tokens.len()
                && fits((&entry[0], &tokens[at]))
                && entry.iter().zip(&tokens[at..]).all(fits)
            {
                longest = longest.max(Some(entry.len()));
            }
        }
        longest
    }

    pub fn has(&self, token: &Token) -> bool {
        self.at(std::slice::from_ref(token), 0).is_some()
    }

    pub fn find_all(&self, tokens: &[Token]) -> impl Iterator<Item = Range<usize>> {
        (0..tokens.len()).filter_map(move |at| Some(at..at + self.at(tokens, at)?))
    }

    pub fn is_in(&self, tokens: &[Token]) -> bool {
        self.find_all(tokens).next().is_some()
    }
}

/// 1 if more of this outcome is good, -1 if it is bad, and 0 if that is not known.
pub fn valence(outcome: &[Token]) -> f64 {
    let last = |list: &List| list.find_all(outcome).last().map(|it| it.end);
    let (burden, boon) = (last(&WORDS.burdens), last(&WORDS.boons));
    let is_inverted = WORDS.inverters.is_in(outcome)
        || WORDS.asked_inverters.is_in(outcome)
            && burden.is_some_and(|end| outcome[end - 1].word != "loss");
    let plain = match (burden, boon) {
        _ if is_inverted => 1.0,
        (None, None) => 0.0,
        _ if boon > burden => 1.0,
        _ => -1.0,
    };
    match WORDS.durations.find_all(outcome).next() {
        // A long wait for something good is bad.
        Some(words) if words.len() > 1 => -f64::signum(plain),
        Some(_) if plain == 0.0 => -1.0,
        _ => plain,
    }
}
