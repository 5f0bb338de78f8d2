//! `policies/knowledge/study_records.toml`, which says what each field is for.

use foldhash::{HashMap, HashSet};
use inquest_core::record::Design;
use regex::Regex;
use serde::{Deserialize, Deserializer};
use std::collections::BTreeMap;
use std::sync::LazyLock;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Class {
    Article,
    Small,
    Link,
    Versus,
    Compare,
    Assign,
    Enrol,
    Screen,
    Finish,
    Give,
    Verb,
    Study,
    Effect,
    People,
    Unit,
    Site,
    Arm,
    Control,
    Therapy,
    Route,
    Measure,
    Condition,
    Outcome,
    // The rest are told by their shape.
    Mark,
    Number,
    Abbreviation,
    Participle,
    /// Not in the dictionary, as most drugs are not.
    Rare,
    Word,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    Title,
    Text,
    Any,
    /// The last two sentences of the abstract.
    Last,
}

/// A regex for lower-case text.
pub struct Pattern(pub Regex);

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        // ASCII classes compile in a fraction of the time.
        let ascii =
            [(r"\b", r"(?-u:\b)"), (r"\w", "[0-9a-z]"), (r"\W", "[^0-9a-z]"), (r"\S", "[^ ]")];
        let pattern = String::deserialize(from)?;
        let pattern = ascii.iter().fold(pattern, |it, (from, to)| it.replace(from, to));
        Regex::new(&pattern).map(Self).map_err(serde::de::Error::custom)
    }
}

#[derive(Deserialize)]
pub struct Vocabulary {
    pub elsewhere: Pattern,
    pub vehicles: String,
    pub empty: String,
    pub condition_endings: Vec<String>,
    pub types: Vec<(Design, String)>,
    pub weak_types: Vec<(Design, String)>,
    pub designs: Vec<(Design, Scope, f64, Pattern)>,
    pub outcomes: Vec<(Scope, f64, Pattern)>,
    classes: BTreeMap<Class, String>,
}

pub static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../study_records.toml"))
        .expect("the built-in words are valid")
});

pub static CLASSES: LazyLock<HashMap<&str, Class>> = LazyLock::new(|| {
    let classes = VOCABULARY.classes.iter();
    classes.flat_map(|(&class, list)| list.split(',').map(move |it| (it.trim(), class))).collect()
});

/// The first words of the entries that have several.
pub static OPENERS: LazyLock<HashSet<&str>> =
    LazyLock::new(|| CLASSES.keys().filter_map(|it| Some(it.split_once(' ')?.0)).collect());
