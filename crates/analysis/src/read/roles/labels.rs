//! The labels of a structured abstract, by `policies/knowledge/labels.toml`.

use super::Role;
use inquest_common::regex;
use inquest_document::words::listed;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// A longer heading is no section's name, and would be read again for each sentence under it.
const MAX_NAME_BYTES: usize = 200;

#[derive(Deserialize)]
struct Vocabulary {
    filler: String,
    roles: BTreeMap<Role, String>,
}

static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../labels.toml")).expect("the built-in labels are valid")
});

pub struct Label {
    /// Empty for a speaker's name, or a label such as "CASE REPORT:".
    pub roles: Vec<Role>,
    pub length: usize,
}

/// The label that opens a sentence.
pub fn opening(sentence: &str) -> Option<Label> {
    let label = |length| Label { roles: roles(&sentence[..length]), length };
    let with_colon =
        regex!(r"^(?:\*\*)?([A-Z][A-Za-z ,&/.'’-]{2,60})(?:\([Ss]\))?(?::\*\*|\*\*:|:)(?:\s+|$)");
    if let Some(found) = with_colon.captures(sentence) {
        let is_shouted = regex!(r"^[A-Z][A-Z &/.'’-]+(,|$)").is_match(&found[1]);
        if is_shouted || !named(&found[1]).is_empty() {
            return Some(label(found[0].len()));
        }
    }
    // Exports lose the colon, or the space after it.
    let glued = regex!(
        r"^(Background|Objectives?|Aims?|Purpose|Methods?|Results|Findings|Conclusions?|Interpretation)[:\s]*[A-Z]"
    );
    if let Some(found) = glued.find(sentence) {
        return Some(label(found.len() - 1));
    }
    let shouted = regex!(r"^[A-Z'’]+(?:[ ,&/\n]+|[.:]?$|:|--)");
    let mut length = 0;
    while let Some(word) = shouted.find(&sentence[length..]).filter(|it| is_known(it.as_str())) {
        length += word.len();
    }
    let is_label = sentence.contains(char::is_lowercase) || length == sentence.len();
    let found = label(length);
    let is_named = !found.roles.is_empty() || sentence.starts_with("UNLABELLED");
    (is_label && is_named).then_some(found)
}

/// The roles of a heading or label that is no more than a section's name.
pub fn named(heading: &str) -> Vec<Role> {
    if heading.len() > MAX_NAME_BYTES {
        return Vec::new();
    }
    let all = Vec::from_iter(words(heading));
    match all.last() {
        Some(last) if all.len() <= 4 && role(last) == Some(Role::Outlook) => vec![Role::Outlook],
        _ if is_known(heading) => roles(heading),
        _ => Vec::new(),
    }
}

fn words(label: &str) -> impl Iterator<Item = &str> {
    label.split(|c: char| !c.is_alphabetic()).filter(|it| !it.is_empty())
}

fn role(word: &str) -> Option<Role> {
    VOCABULARY.roles.iter().find(|it| listed(it.1, word)).map(|it| *it.0)
}

fn is_known(label: &str) -> bool {
    words(label).all(|word| role(word).is_some() || listed(&VOCABULARY.filler, word))
}

fn roles(label: &str) -> Vec<Role> {
    let mut found = Vec::from_iter(words(label).filter_map(role));
    // Authors put either under both labels.
    if found.contains(&Role::Aim) || found.contains(&Role::Background) {
        found.extend([Role::Background, Role::Aim]);
    }
    found.sort();
    found.dedup();
    found
}
