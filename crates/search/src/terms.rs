//! A query's words, ready for a service's own syntax.

use inquest_common::regex;
use inquest_core::record::{Concept, Proposal, PublicationType, Syntax};
use inquest_document::{english, words};
use std::collections::{BTreeMap, BTreeSet};

/// Each item is words and spaces only, so none can be taken for syntax. A word has a mark only
/// inside it, as in "PM2.5". No item is an operator such as `AND` or `NOT`.
pub struct Terms {
    /// A result should have all of these.
    pub all: Vec<String>,
    /// And one of these, if there are any.
    pub any: Vec<String>,
    /// What may stand for an item of `all`.
    pub synonyms: BTreeMap<String, Vec<String>>,
}

/// How a provider reads a query.
pub fn syntax(provider: &str) -> Syntax {
    match provider {
        "openalex" | "europe-pmc" | "pubmed" | "arxiv" => Syntax::Boolean,
        "semantic-scholar" | "wikipedia" | "gdelt" | "sec-edgar" => Syntax::EveryWord,
        _ => Syntax::Ranked,
    }
}

/// Whether a provider has a filter for a type of paper.
pub fn filters_by(provider: &str, kind: PublicationType) -> bool {
    matches!(provider, "europe-pmc" | "pubmed" | "semantic-scholar")
        || (provider, kind) == ("openalex", PublicationType::Synthesis)
}

/// Only the words, and no operator.
fn plain(text: &str) -> String {
    let word = regex!(
        r"\b\p{L}{1,2}&\p{L}{1,2}\b|[\p{L}\p{N}\p{M}]*\p{N}\.\p{N}+|(?:\b\p{L}['’])?[\p{L}\p{N}\p{M}]+(?:['’]s\b)?"
    );
    let piece = |piece: regex::Match| match piece.as_str() {
        operator @ ("AND" | "OR" | "NOT" | "ANDNOT" | "NEAR") => operator.to_lowercase(),
        other => other.replace('’', "'"),
    };
    Vec::from_iter(word.find_iter(text).map(piece)).join(" ")
}

/// For a search that was given no concepts: each phrase in quotes, and each other word.
fn as_concepts(query: &Proposal) -> Vec<Concept> {
    let alternatives = words::term_set(&query.any_of.join(" "));
    let mut found = Vec::new();
    for (at, part) in query.text.split('"').enumerate() {
        let own = if at % 2 == 1 { vec![part] } else { words::keywords(part) };
        found.extend(own.into_iter().filter(|it| !alternatives.contains(&words::term(it))));
    }
    let concept =
        |(rank, phrase): (usize, &str)| Concept { phrase: phrase.into(), synonyms: vec![], rank };
    found.into_iter().enumerate().map(concept).collect()
}

/// A phrase with its last word in the other number, if that is a regular noun.
fn other_number(item: &str) -> Option<String> {
    let last = item.rsplit(' ').next().filter(|it| regex!("^[A-Za-z][a-z]{3,}$").is_match(it))?;
    let has_none = regex!("(?:s|x|h|y|a|al|ic|ive|ed|en|ing|ar|er|ism)$");
    match item.strip_suffix("ies") {
        Some(stem) => Some(format!("{stem}y")).filter(|_| english::is_word(last)),
        None if regex!("(?:[^suice]|[^shxt]e|[aiou][st]e)s$").is_match(last) => {
            Some(item[..item.len() - 1].into())
        }
        None => (english::is_word(last) && !has_none.is_match(last)).then(|| format!("{item}s")),
    }
}

impl Terms {
    /// Where words are ANDed a long query matches nothing, so it keeps the `most` essential concepts.
    pub fn new(query: &Proposal, most: usize) -> Self {
        let cleaned = |all: &[String]| {
            Vec::from_iter(all.iter().map(|it| plain(it)).filter(|it| !it.is_empty()))
        };
        let concepts =
            if query.concepts.is_empty() { as_concepts(query) } else { query.concepts.clone() };
        let mut terms =
            Self { all: Vec::new(), any: cleaned(&query.any_of), synonyms: BTreeMap::new() };
        for concept in concepts.iter().filter(|it| it.rank < most) {
            let item = plain(&concept.phrase);
            if !item.is_empty() && !terms.all.contains(&item) {
                terms.synonyms.insert(item.clone(), cleaned(&concept.synonyms));
                terms.all.push(item);
            }
        }
        terms
    }

    /// Gives each item its singular or its plural, for a service that does not stem.
    pub fn add_inflections(&mut self) {
        for item in &self.all {
            let synonyms = self.synonyms.entry(item.clone()).or_default();
            if let Some(other) = other_number(item).filter(|it| !synonyms.contains(it)) {
                synonyms.insert(0, other);
            }
        }
    }

    /// Drops the last alternatives of the largest groups, until `most` operators join them all.
    pub fn limit_alternatives(&mut self, most: usize) {
        loop {
            let extra = self.any.len().saturating_sub(1);
            if extra + self.synonyms.values().map(Vec::len).sum::<usize>() <= most {
                return;
            }
            match self.synonyms.values_mut().max_by_key(|it| it.len()) {
                Some(largest) if largest.len() >= extra => largest.pop(),
                _ => self.any.pop(),
            };
        }
    }

    /// Each thing that a result needs, with all of its names.
    fn groups(&self) -> impl Iterator<Item = Vec<&String>> {
        let required = self.all.iter().map(|item| {
            Vec::from_iter([item].into_iter().chain(self.synonyms.get(item).into_iter().flatten()))
        });
        required.chain([Vec::from_iter(&self.any)]).filter(|group| !group.is_empty())
    }

    /// The usual Boolean syntax: `a AND ("b c" OR d)`. `and` is what joins required items, and
    /// `prefix` goes before each.
    pub fn boolean(&self, and: &str, prefix: &str) -> String {
        let item = |item: &String| {
            // PubMed takes these for operators in any case.
            let is_bare =
                item.chars().all(char::is_alphanumeric) && !words::listed("and or not", item);
            if is_bare { format!("{prefix}{item}") } else { format!("{prefix}\"{item}\"") }
        };
        let group = |names: Vec<&String>| match names.as_slice() {
            [one] => item(one),
            _ => format!("({})", Vec::from_iter(names.into_iter().map(item)).join(" OR ")),
        };
        Vec::from_iter(self.groups().map(group)).join(and)
    }

    /// Plain words, for a service that has no operators; `extra` of `any` are added.
    pub fn plain(&self, extra: usize) -> String {
        let items = self.all.iter().chain(self.any.iter().take(extra));
        Vec::from_iter(items.map(String::as_str)).join(" ")
    }

    /// How many of the things that a result needs a text has, and under how many names.
    pub fn matches(&self, text: &str) -> (usize, usize) {
        let own: BTreeSet<String> = words::term_set(text);
        let is_had = |name: &&&String| words::terms(name).iter().all(|it| own.contains(it));
        let counts = Vec::from_iter(self.groups().map(|names| names.iter().filter(is_had).count()));
        (counts.iter().filter(|&&it| it > 0).count(), counts.iter().sum())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn syntax_is_dropped_and_marks_inside_a_word_stay() {
        let text = r#"(PM2.5)* NOT O’Connor's "R&D"[tiab] a|b &page=9 COVID-19?"#;
        assert_eq!(plain(text), "PM2.5 not O'Connor's R&D tiab a b page 9 COVID 19");
    }
}
