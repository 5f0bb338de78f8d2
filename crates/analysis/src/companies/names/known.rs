//! `policies/knowledge/companies.toml` with a policy's additions, and when two names are one.

use inquest_core::policy::{Company, Policy};
use inquest_document::firms::{self, LEGAL_FORMS};
use inquest_document::words::{self, listed};
use serde::Deserialize;
use std::collections::HashMap;
use std::sync::LazyLock;

/// The file says what each field is for.
#[derive(Deserialize)]
pub(super) struct File {
    pub terms: String,
    pub cues: String,
    pub endings: String,
    pub brands: Vec<String>,
    known: Vec<Company>,
}

pub(super) static FILE: LazyLock<File> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../companies.toml")).expect("the built-in file is valid")
});

#[derive(Clone, Default)]
pub struct Names {
    pub(super) known: Vec<Company>,
    /// Places in `known`, by the key of each name and alias.
    by_key: HashMap<String, usize>,
}

impl Names {
    pub fn built_in() -> &'static Self {
        static NAMES: LazyLock<Names> = LazyLock::new(|| Names::default().with(&FILE.known));
        &NAMES
    }

    pub fn new(policy: &Policy) -> Self {
        Self::built_in().clone().with(&policy.companies.known)
    }

    /// An entry for a company that is already known adds to it.
    fn with(mut self, companies: &[Company]) -> Self {
        for company in companies {
            let at = self.by_key.get(&key(&company.name)).copied().unwrap_or(self.known.len());
            match self.known.get_mut(at) {
                Some(known) => {
                    known.aliases.extend(company.aliases.iter().cloned());
                    known.tickers.extend(company.tickers.iter().cloned());
                }
                None => self.known.push(company.clone()),
            }
            let all = company.aliases.iter().chain([&company.name]);
            self.by_key.extend(all.map(|name| (key(name), at)));
        }
        self
    }

    /// Its place in `known`.
    pub(super) fn place(&self, name: &str) -> Option<usize> {
        let is_ticker = |it: &Company| it.tickers.iter().any(|ticker| ticker == name);
        // "Norvik Holdings" is the known "Norvik", but "Delta Energy" is not the known "Delta".
        let short = || {
            let short = short_name(name);
            let at = *self.by_key.get(&key(&short))?;
            (key(&self.known[at].name) == key(&short)).then_some(at)
        };
        let named = self.by_key.get(&key(name)).copied();
        named.or_else(short).or_else(|| self.known.iter().position(is_ticker))
    }

    /// Whether two names, tickers or aliases are one company's.
    pub fn is_same(&self, a: &str, b: &str) -> bool {
        match (self.place(a), self.place(b)) {
            (Some(a), Some(b)) => a == b,
            _ => is_spelling(a, b),
        }
    }
}

/// Whether two names are equal, or one is the other without a word such as "Holdings".
pub(super) fn is_spelling(a: &str, b: &str) -> bool {
    let (own, other) = (key(a), key(b));
    !own.is_empty() && (own == other || key(&short_name(a)) == other || own == key(&short_name(b)))
}

/// Whether a name is that of a well-known brand or product, and so of no company.
pub fn is_brand(name: &str) -> bool {
    let own = key(name);
    FILE.brands.iter().any(|it| key(it) == own)
}

/// A word in lower case, without accents or marks.
pub(super) fn letters(word: &str) -> String {
    words::fold(word).chars().filter(|it| it.is_alphanumeric()).collect()
}

/// The words that tell a name from others.
pub(super) fn parts(name: &str) -> Vec<String> {
    let mut parts = Vec::from_iter(words::spans(name).map(|it| letters(it.of(name))));
    parts.retain(|it| !listed("the and", it));
    let is_form = |it: &String| listed(LEGAL_FORMS, it) || listed("company companies com", it);
    while parts.len() > 1 && parts.last().is_some_and(is_form) {
        parts.pop();
    }
    parts
}

/// The same for "The Norvik-Lund Company" and "norvik lund".
pub(super) fn key(name: &str) -> String {
    parts(name).concat()
}

/// Without the words that end many names: "Norvik" of "Norvik Systems".
pub(super) fn short_name(name: &str) -> String {
    let last = firms::short_name(name).pop();
    let all = words::words(name);
    let end = all.iter().rfind(|it| Some(&it.term) == last.as_ref());
    name[..end.map_or(name.len(), |it| it.span.end)].into()
}
