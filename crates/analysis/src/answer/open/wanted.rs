//! What an open question asks for, as words that an answer must account for.

use crate::question::{OPEN_WORDS, Shape, Theme};
use inquest_core::record::{Rewording, RewordingReason, Span};
use inquest_document::lexicon::LEXICON;
use inquest_document::periods::{self, Period};
use inquest_document::{language, words};
use std::collections::BTreeSet;

/// A term this long also matches a word that starts or ends with it: "cyber", "triptan".
const AFFIX_BYTES: usize = 5;

pub struct Wanted {
    /// As it was asked.
    pub question: String,
    /// Without its period, and the companies whose filings were found.
    pub rest: String,
    pub themes: Vec<&'static Theme>,
    /// The other words that carry meaning.
    pub keys: Vec<Key>,
    pub period: Option<Period>,
    pub is_foreign: bool,
    /// It says whose things it asks about, and that is no company whose filings were found.
    pub has_other_owner: bool,
}

pub struct Key {
    pub word: String,
    pub is_name: bool,
    term: String,
    synonyms: Vec<String>,
}

impl Wanted {
    /// `companies` are the words that name them.
    pub fn new(question: &str, companies: &[Span], rewordings: &[Rewording]) -> Self {
        let periods = periods::find(question);
        let blank = |text: &mut String, span: Span| {
            text.replace_range(span.start..span.end, &" ".repeat(span.len()));
        };
        let mut rest = question.to_string();
        companies.iter().chain(periods.iter().map(|it| &it.1)).for_each(|it| blank(&mut rest, *it));
        let (mut themes, mut bare) = (Vec::new(), rest.clone());
        for theme in &OPEN_WORDS.themes {
            let spans =
                Vec::from_iter(theme.requests(&rest).map(|it| Span::new(it.start(), it.end())));
            themes.extend((!spans.is_empty()).then_some(theme));
            spans.into_iter().for_each(|span| blank(&mut bare, span));
        }
        let is_foreign = language::foreign(question).is_some();
        let (mut keys, mut has_other_owner) = (Vec::<Key>::new(), false);
        for word in words::words(&bare) {
            let text = word.span.of(&bare);
            let after = &bare[word.span.end..];
            let owns = after.starts_with("'s") || after.starts_with("’s");
            let is_name =
                owns || !is_foreign && word.span.start > 0 && text.starts_with(char::is_uppercase);
            let is_filler = OPEN_WORDS.filler.has(&word.term) || LEXICON.frame.contains(&word.term);
            if !word.is_stop && !is_filler && keys.iter().all(|it| it.term != word.term) {
                has_other_owner |= owns || is_name && !themes.is_empty();
                let synonyms = LEXICON.synonyms(&word.term).filter(|_| !is_name).cloned().collect();
                keys.push(Key { word: text.into(), is_name, term: word.term, synonyms });
            }
        }
        // A source may use an abbreviation or spell it out.
        for it in rewordings.iter().filter(|it| it.reason == RewordingReason::Abbreviation) {
            let (short, long) = (words::terms(&it.typed), words::term_set(&it.read_as));
            if keys.iter().any(|key| long.contains(&key.term)) {
                keys.retain(|key| long.contains(&key.term) || !short.contains(&key.term));
            }
            for key in keys.iter_mut().filter(|key| long.contains(&key.term)) {
                key.synonyms.extend(short.iter().cloned());
            }
        }
        let period = periods.first().map(|it| it.0);
        Self { question: question.into(), rest, themes, keys, period, is_foreign, has_other_owner }
    }

    /// The theme that is to be listed.
    pub fn theme(&self) -> Option<&'static Theme> {
        self.themes.iter().copied().find(|it| it.shape != Shape::Findings)
    }

    pub fn count(&self, terms: &BTreeSet<String>) -> usize {
        self.keys.iter().filter(|key| key.is_in(terms)).count()
    }

    /// The share of the keys among these terms.
    pub fn share(&self, terms: &BTreeSet<String>) -> f64 {
        if self.keys.is_empty() { 1.0 } else { self.count(terms) as f64 / self.keys.len() as f64 }
    }

    pub fn has_names(&self, terms: &BTreeSet<String>) -> bool {
        self.keys.iter().all(|key| !key.is_name || key.is_in(terms))
    }
}

impl Key {
    pub fn is(&self, term: &str) -> bool {
        term == self.term
            || self.synonyms.iter().any(|it| it == term)
            || self.term.len() >= AFFIX_BYTES
                && (term.ends_with(&self.term) || term.starts_with(&self.term))
    }

    pub fn is_in(&self, terms: &BTreeSet<String>) -> bool {
        terms.contains(&self.term) || terms.iter().any(|term| self.is(term))
    }
}
