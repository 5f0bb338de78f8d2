//! A word or a figure of a sentence.

use super::quantities;
use super::vocabulary::{Class, list};
use inquest_document::{Quantity, words};

#[derive(Debug, Clone)]
pub struct Token {
    pub text: String,
    pub term: String,
    pub class: Class,
    pub figure: Option<Quantity>,
    /// The punctuation before it.
    pub gap: String,
    pub is_name: bool,
    pub clause: usize,
    /// How many brackets it stands in.
    pub depth: usize,
}

impl Token {
    /// Whether it is a word that says what a clause is about.
    pub fn is_word(&self) -> bool {
        self.class == Class::Content && self.figure.is_none()
    }

    pub fn has_meaning(&self) -> bool {
        matches!(self.class, Class::Content | Class::Pole(..) | Class::Link | Class::Cause)
    }

    pub fn is(&self, words: &str) -> bool {
        words::listed(words, &self.text)
    }

    /// Whether it is in the vocabulary's list of this name.
    pub fn is_in(&self, name: &str) -> bool {
        self.is(list(name))
    }

    pub fn is_year(&self) -> bool {
        self.figure.as_ref().is_some_and(quantities::is_year)
    }

    /// Its figure, unless that is part of a date.
    pub fn amount(&self) -> Option<&Quantity> {
        self.figure.as_ref().filter(|it| !quantities::is_date(it))
    }
}

pub fn has(tokens: &[Token], term: &str) -> bool {
    tokens.iter().any(|it| it.term == term)
}

pub fn clauses(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens.chunk_by(|a, b| a.clause == b.clause)
}
