//! Other names for the things in a question, and the members of the classes that it names.

use super::tokens::{self, Token};
use super::vocabulary::WORDS;
use inquest_core::record::Span;
use std::ops::Range;
use std::sync::LazyLock;

pub type Terms = Vec<String>;

pub fn names(list: &str) -> Vec<Terms> {
    let terms = |name: &str| tokens::split(name).into_iter().map(|it| it.term).collect();
    list.split(',').map(terms).collect()
}

pub static SAME: LazyLock<Vec<Vec<Terms>>> =
    LazyLock::new(|| WORDS.same.iter().map(|it| names(it)).collect());

pub fn starts_with(tokens: &[Token], terms: &[String]) -> bool {
    tokens.len() >= terms.len() && tokens.iter().zip(terms).all(|(token, term)| token.term == *term)
}

/// All the names of a class.
pub fn of_class(class: &str) -> Vec<Terms> {
    let own = names(class);
    SAME.iter().find(|it| it.contains(&own[0])).cloned().unwrap_or(own)
}

/// In `members`, a star at the start stands for any beginning.
pub fn is_member(token: &Token, members: &str) -> bool {
    let word = token.word.trim_end_matches('s');
    members.split(',').map(str::trim).any(|member| match member.strip_prefix('*') {
        Some(end) => word.ends_with(end) && word.len() > end.len() + 1,
        None => word == member.trim_end_matches('s') || token.term == member,
    })
}

pub fn is_drug(token: &Token) -> bool {
    let mut lists = WORDS.kinds.values().chain([&WORDS.drugs]);
    lists.any(|it| is_member(token, it)) && !WORDS.not_drugs.has(token)
}

/// Whether the words open with a drug, or with a class of drugs.
pub fn is_treatment(tokens: &[Token]) -> bool {
    let classes = WORDS.kinds.keys().filter(|it| !WORDS.burdens.is_in(&tokens::split(it)));
    tokens.first().is_some_and(is_drug)
        || classes.flat_map(|it| of_class(it)).any(|it| starts_with(tokens, &it))
}

/// Where the longest of these names stands, and which it is.
fn place(tokens: &[Token], names: &[Terms]) -> Option<(Range<usize>, usize)> {
    let found = names.iter().enumerate().filter_map(|(which, name)| {
        let at = (0..tokens.len()).find(|&at| starts_with(&tokens[at..], name))?;
        Some((at..at + name.len(), which))
    });
    found.max_by_key(|it| it.0.len())
}

/// The text with the most usual other name for each thing that has one.
pub fn reworded(text: &str) -> String {
    let tokens = tokens::split(text);
    let mut swaps = Vec::from_iter(SAME.iter().zip(&WORDS.same).filter_map(|(names, list)| {
        let (at, _) = place(&tokens, names)?;
        let is_new = |name: &Terms| place(&tokens, std::slice::from_ref(name)).is_none();
        let other = list.split(',').nth(names.iter().position(is_new)?)?.trim();
        Some((Span::new(tokens[at.start].span.start, tokens[at.end - 1].span.end), other))
    }));
    swaps.sort_by_key(|it| (it.0.start, std::cmp::Reverse(it.0.end)));
    let (mut out, mut done) = (String::new(), 0);
    for (span, other) in swaps {
        if span.start >= done {
            out.extend([&text[done..span.start], other]);
            done = span.end;
        }
    }
    out + &text[done..]
}

/// The other names for all of a phrase, the most usual first.
pub fn other_names(phrase: &str) -> Vec<&'static str> {
    let own = Terms::from_iter(tokens::split(phrase).into_iter().map(|it| it.term));
    let lists = SAME.iter().zip(&WORDS.same).filter(|it| it.0.contains(&own));
    let named = lists.flat_map(|(names, list)| names.iter().zip(list.split(',')));
    named.filter(|it| *it.0 != own).map(|it| it.1.trim()).collect()
}

/// More names for the things that are asked for by a name of several words, as lay terms are.
pub fn further_names(text: &str) -> String {
    let tokens = tokens::split(text);
    let lists = SAME.iter().zip(&WORDS.same);
    let named = lists.filter(|it| place(&tokens, it.0).is_some_and(|it| it.0.len() > 1));
    let further = named.flat_map(|it| it.1.split(',').skip(2).take(2).map(str::trim));
    Vec::from_iter(further).join(" ")
}

/// Lets a text that has a thing by another name be matched by the question's own words.
pub struct Synonyms {
    /// Each thing as it was asked for, with its names, and its members if it is a class.
    things: Vec<(String, Vec<Terms>, &'static str)>,
}

impl Synonyms {
    pub fn of(question: &str) -> Self {
        let asked = tokens::split(question);
        let same = SAME.iter().map(|it| (it.clone(), ""));
        let classes = WORDS.kinds.iter().map(|(class, members)| (of_class(class), &members[..]));
        let things = same.chain(classes).filter_map(|(names, members)| {
            let (at, _) = place(&asked, &names)?;
            Some((tokens::written(&asked[at], question).to_string(), names, members))
        });
        Self { things: things.collect() }
    }

    /// Only the things that were asked for by a name of several words.
    pub fn of_several_words(mut self) -> Self {
        self.things.retain(|it| it.0.contains(' '));
        self
    }

    /// Whether the text has any of the things.
    pub fn is_in(&self, text: &str) -> bool {
        self.gloss(text).len() > text.len()
    }

    /// The text, and then the question's words for the things that it has.
    pub fn gloss(&self, text: &str) -> String {
        let tokens = if self.things.is_empty() { Vec::new() } else { tokens::split(text) };
        let had = self.things.iter().filter(|(_, names, members)| {
            place(&tokens, names).is_some()
                || tokens.iter().any(|it| it.is_content() && is_member(it, members))
        });
        Vec::from_iter([text].into_iter().chain(had.map(|it| it.0.as_str()))).join(" ")
    }
}
