//! A label as the set of words that say what it is, so that "Earnings (loss) from operations"
//! and "Operating income" are one.

use inquest_common::regex;
use inquest_document::{Span, words};
use serde::Deserialize;
use std::cmp::Reverse;
use std::sync::LazyLock;

pub(super) const FILE: &str = include_str!("../../policies/knowledge/statements.toml");
/// What follows is a note, and not part of the name.
const MAX_BYTES: usize = 400;

#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "String")]
pub struct Words {
    /// Sorted, each once.
    terms: Vec<String>,
    pub is_total: bool,
    /// It ends in "net", or in "less" or "net of" something.
    pub is_net: bool,
}

struct Wording {
    /// Each phrase with the term that stands for it, the longest first.
    same: Vec<(Vec<String>, String)>,
    filler: Vec<String>,
    kept: Vec<String>,
}

static WORDING: LazyLock<Wording> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        wording: Lists,
    }
    #[derive(Deserialize)]
    struct Lists {
        same: Vec<Vec<String>>,
        filler: Vec<String>,
        kept: Vec<String>,
    }
    let lists = toml::from_str::<File>(FILE).expect("the built-in wording is valid").wording;
    let terms = |text: &String| Vec::from_iter(stems(text).into_iter().map(|it| it.0));
    let mut same = Vec::new();
    for group in &lists.same {
        same.extend(group.iter().map(|phrase| (terms(phrase), words::term(&group[0]))));
    }
    same.sort_by_key(|it| Reverse(it.0.len()));
    let filler = lists.filler.iter().flat_map(terms).collect();
    let wording = Wording { same, filler, kept: Vec::new() };
    Wording { kept: lists.kept.iter().flat_map(|it| wording.terms(it)).collect(), ..wording }
});

/// The stem of each run of letters and digits, without a possessive.
pub(super) fn stems(text: &str) -> Vec<(String, Span)> {
    let found = regex!(r"[\p{L}\p{Nd}]+(?:['’][sS]\b)?").find_iter(text);
    let bare = found.filter_map(|it| Some((it.start(), it.as_str().split(['\'', '’']).next()?)));
    bare.map(|(start, word)| (words::term(word), Span::new(start, start + word.len()))).collect()
}

impl Wording {
    fn terms(&self, text: &str) -> Vec<String> {
        let all = Vec::from_iter(stems(text).into_iter().map(|it| it.0));
        let (mut terms, mut rest) = (Vec::new(), &all[..]);
        while let Some(first) = rest.first() {
            let same = self.same.iter().find(|it| it.0[0] == *first && rest.starts_with(&it.0));
            terms.push(same.map_or(first, |it| &it.1).clone());
            rest = &rest[same.map_or(1, |it| it.0.len())..];
        }
        terms.retain(|it| !self.filler.contains(it));
        terms
    }
}

impl From<String> for Words {
    fn from(text: String) -> Self {
        Self::of(&text)
    }
}

impl Words {
    pub fn of(label: &str) -> Self {
        let label = &label[..label.floor_char_boundary(MAX_BYTES)];
        let label = regex!(r"\^\([^)]*\)|\^\w+|\[\w{1,2}\]|%\W*$").replace_all(label, " ");
        let mut label = label.into_owned();
        let asides = regex!(r"\([^()]*(?:\)|$)").find_iter(&label);
        let is_kept = |aside| WORDING.terms(aside).iter().all(|it| WORDING.kept.contains(it));
        let dropped =
            Vec::from_iter(asides.filter(|it| !is_kept(it.as_str())).map(|it| it.range()));
        dropped.into_iter().rev().for_each(|aside| label.replace_range(aside, " "));
        let tail =
            regex!(r"(?i)\S[ ,]+((?:less|net of|exclusive of|excluding current|at cost) .*)");
        let tail = tail.captures(&label).and_then(|it| it.get(1)).map(|it| it.start());
        let head = label[..tail.unwrap_or(label.len())].replace('%', " percent ");
        let mut terms = WORDING.terms(&head);
        let is_net = terms.pop_if(|it| it == "net").is_some() || tail.is_some();
        let is_total = terms.iter().any(|it| it == "total");
        terms.retain(|it| it != "total");
        terms.sort();
        terms.dedup();
        Self { terms, is_total, is_net }
    }

    pub fn terms(&self) -> &[String] {
        &self.terms
    }

    pub fn is_empty(&self) -> bool {
        self.terms.is_empty()
    }

    /// Whether it has all the words of `other`, which has some.
    pub fn has(&self, other: &Self) -> bool {
        !other.is_empty() && other.terms.iter().all(|it| self.terms.contains(it))
    }

    pub fn has_any(&self, phrases: &[Self]) -> bool {
        phrases.iter().any(|it| self.has(it))
    }

    /// With the words of the section that it stands under.
    pub fn under(&self, section: &Self) -> Self {
        let mut terms = [&self.terms[..], &section.terms].concat();
        terms.sort();
        terms.dedup();
        Self { terms, ..*self }
    }

    pub fn without(&self, other: &Self) -> Self {
        self.keeping(|term| !other.terms.iter().any(|it| it == term))
    }

    pub fn without_any(&self, phrases: &[Self]) -> Self {
        self.keeping(|term| !phrases.iter().any(|phrase| phrase.terms.iter().any(|it| it == term)))
    }

    pub fn keeping(&self, test: impl Fn(&str) -> bool) -> Self {
        Self { terms: self.terms.iter().filter(|it| test(it)).cloned().collect(), ..*self }
    }
}
