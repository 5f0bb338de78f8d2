//! `policies/knowledge/sections.toml`: the roles that headings name.

use crate::structure::SectionRole;
use inquest_common::regex;
use regex::RegexSet;
use serde::Deserialize;
use std::sync::LazyLock;

/// A longer heading is no section's usual name.
const MAX_BYTES: usize = 200;

#[derive(Deserialize)]
pub struct Vocabulary {
    pub any: Names,
    pub filing: Names,
    pub paper: Names,
    pub labels: Names,
}

#[derive(Deserialize)]
#[serde(from = "Vec<(SectionRole, String)>")]
pub struct Names {
    roles: Vec<SectionRole>,
    patterns: RegexSet,
}

pub static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../sections.toml"))
        .expect("the built-in vocabulary is valid")
});

impl From<Vec<(SectionRole, String)>> for Names {
    fn from(entries: Vec<(SectionRole, String)>) -> Self {
        let patterns = RegexSet::new(entries.iter().map(|it| format!("^(?:{})$", it.1)));
        let roles = entries.iter().map(|it| it.0).collect();
        Self { roles, patterns: patterns.expect("a fixed pattern is valid") }
    }
}

impl Names {
    /// `name` comes from [`name`].
    pub fn role(&self, name: &str) -> Option<SectionRole> {
        self.patterns.matches(name).iter().next().map(|at| self.roles[at])
    }
}

/// A heading in lower case, without its number, its punctuation or "(continued)".
pub fn name(heading: &str) -> String {
    if heading.len() > MAX_BYTES {
        return String::new();
    }
    let number = regex!(
        r"^[#* ]*(?:(?i-u:item|note|chapter|section) [0-9]+(?:\.[0-9]+)*[A-Ka-k]?(?-u:\b)|(?i-u:part) [IVX]+(?-u:\b)|[0-9]+(?:\.[0-9]+)*[.) ]|(?:[IVX]+|[A-Z])[.)] )"
    );
    let words = &heading[number.find(heading).map_or(0, |it| it.end())..];
    let words = words.to_lowercase().replace(['\'', '’'], "").replace('&', "and");
    let words = words.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty());
    Vec::from_iter(words.filter(|it| *it != "continued")).join(" ")
}
