//! How a paper uses each of its words, wherever they stand. An arm is named again and again:
//! before "group", beside "versus", in the conclusion.

use super::paper::Sentence;
use super::phrases::{after, before};
use super::tokens::Token;
use super::vocabulary::Class;
use foldhash::HashMap;
use inquest_document::{abbreviations, words};
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Usage {
    pub sentences: BTreeSet<usize>,
    pub places: BTreeSet<&'static str>,
}

#[derive(Default)]
pub struct Mentions {
    pub usage: HashMap<String, Usage>,
    /// What each abbreviation, in lower case, stands for.
    pub long_forms: HashMap<String, String>,
    /// For each token of each sentence, its terms and those that it stands for.
    pub terms: Vec<Vec<Vec<String>>>,
}

impl Mentions {
    pub fn new(sentences: &[&Sentence]) -> Self {
        let mut all = Self::default();
        for text in sentences.iter().map(|it| it.text) {
            for found in abbreviations::defined(text) {
                let short = found.short.of(text).to_lowercase();
                all.long_forms.entry(short).or_insert_with(|| found.long.of(text).into());
            }
        }
        for (index, sentence) in sentences.iter().enumerate() {
            let tokens = sentence.tokens();
            let terms = Vec::from_iter(tokens.iter().map(|it| all.terms_of(it)));
            let assigned = tokens.iter().position(|it| it.class == Class::Assign);
            let whole = [
                ("title", sentence.is_title()),
                ("opening", index == 1),
                ("conclusion", index + 2 >= sentences.len()),
                ("result", sentence.is_result()),
            ];
            for (at, terms) in terms.iter().enumerate().filter(|it| !it.1.is_empty()) {
                let is_assigned = !sentence.is_title() && assigned.is_some_and(|it| it < at);
                let places =
                    places(tokens, at).into_iter().chain(whole).chain([("assigned", is_assigned)]);
                let places = Vec::from_iter(places.filter(|it| it.1).map(|it| it.0));
                for term in terms {
                    let usage = all.usage.entry(term.clone()).or_default();
                    usage.sentences.insert(index);
                    usage.places.extend(&places);
                }
            }
            all.terms.push(terms);
        }
        all
    }

    pub fn terms_of(&self, token: &Token) -> Vec<String> {
        if !token.is_content() || matches!(token.class, Class::Number | Class::Measure | Class::Arm)
        {
            return Vec::new();
        }
        let long = self.long_forms.get(&token.lower).filter(|_| token.class == Class::Abbreviation);
        let terms = words::content_terms(long.unwrap_or(&token.lower));
        if terms.is_empty() { vec![token.lower.clone()] } else { terms }
    }
}

/// Where the run of content words around a token stands.
fn places(tokens: &[Token], at: usize) -> [(&'static str, bool); 12] {
    let start = tokens[..at].iter().rposition(|it| !it.is_content()).map_or(0, |it| it + 1);
    let end =
        tokens[at..].iter().position(|it| !it.is_content()).map_or(tokens.len(), |it| at + it);
    let left = Vec::from_iter(before(tokens, start).take(4));
    let right = after(tokens, end).next();
    let class = |at: usize| left.get(at).map(|it| it.class);
    let is = |at: usize, words: &[&str]| left.get(at).is_some_and(|it| it.is(words));
    let is_arm = tokens[at..end].iter().take(4).any(|it| it.class == Class::Arm);
    let is_than = left.iter().take_while(|it| !it.is_content()).any(|it| it.class == Class::Versus);
    let is_ahead = after(tokens, end).take(8).any(|it| it.class == Class::Versus);
    [
        ("arm", is_arm),
        ("than", is_than),
        ("ahead", is_ahead && !is_than && (is_arm || is(0, &["with", "in", "for"]))),
        ("before_versus", right.is_some_and(|it| it.class == Class::Versus)),
        ("or", is(0, &["or"]) || right.is_some_and(|it| it.lower == "or")),
        (
            "tested",
            is(0, &["of"]) && matches!(class(1), Some(Class::Effect | Class::Study))
                || is(0, &["whether"]),
        ),
        (
            "given",
            class(0) == Some(Class::Give) || class(1) == Some(Class::Give) && is(0, &["with"]),
        ),
        (
            "added",
            is(0, &["plus", "+", "with or without"])
                || is(1, &["addition"])
                || tokens[start..at].iter().any(|it| it.is(&["no", "without"])),
        ),
        ("sized", tokens.get(end + 1).is_some_and(|it| it.lower == "n")),
        (
            "subject",
            start == 0
                && right.is_some_and(|it| {
                    it.class == Class::Verb
                        || it.is(&["is", "was", "did", "may", "can", "significantly"])
                }),
        ),
        (
            "of_people",
            class(1) == Some(Class::People) || right.is_some_and(|it| it.class == Class::People),
        ),
        ("acted_on", is(0, &["on"]) || class(0) == Some(Class::Verb)),
    ]
}
