//! A passage and its sentences, prepared for scoring against a question.

use super::judge::Passage;
use super::roles::Role;
use crate::question::{ParsedQuestion, TextTerms};
use inquest_core::record::Span;
use inquest_document::periods::Period;
use inquest_document::{language, names, words};
use inquest_inference::Pair;

/// A passage, with what it is read for.
pub struct View<'a> {
    pub passage: &'a Passage,
    /// For a lead, what remains of the question.
    pub ask: &'a ParsedQuestion,
    /// The terms of the title, the heading, and names that run through the document.
    pub context: TextTerms,
    /// Those and the passage's own.
    pub seen: TextTerms,
    pub period: Option<Period>,
    /// The language of the question or else the passage, if that is not English.
    pub foreign: Option<&'static str>,
    /// The cross-encoder's score, if there is one.
    pub rerank: Option<f64>,
}

/// A name that stands in a long document's opening, and this often in all, is what it is about.
const RUNNING_NAME: usize = 4;
const OPENING_BYTES: usize = 1500;

impl<'a> View<'a> {
    pub fn new(passage: &'a Passage, ask: &'a ParsedQuestion) -> Self {
        let document = &passage.document;
        let heading = document.heading(passage.reading.passage.start).unwrap_or_default();
        let file = document
            .meta
            .file
            .as_deref()
            .filter(|&file| file == document.meta.key)
            .unwrap_or_default();
        let mut context = TextTerms::new(&format!("{} {heading} {file}", document.meta.title));
        if let Some(filing) = &document.meta.filing {
            let names = filing.ticker.iter().chain([&filing.company]);
            context.terms.extend(names.flat_map(|name| words::terms(name)));
        }
        if passage.reading.passage.len() < document.text.len() {
            let opening = &document.text[..document.text.floor_char_boundary(OPENING_BYTES)];
            let runs_through = |name: &&str| {
                let pattern =
                    regex::RegexBuilder::new(&regex::escape(name)).case_insensitive(true).build();
                pattern.is_ok_and(|it| {
                    it.is_match(opening)
                        && it.find_iter(&document.text).nth(RUNNING_NAME - 1).is_some()
                })
            };
            let names = ask.names.iter().map(|name| name.of(&ask.text));
            context.terms.extend(names.filter(runs_through).flat_map(words::terms));
        }
        let seen = context.with(&TextTerms::new(passage.text()));
        let foreign = ask.foreign.or_else(|| language::foreign(passage.text()));
        Self {
            passage,
            ask,
            context,
            seen,
            foreign,
            period: Period::of(&document.meta),
            rerank: None,
        }
    }

    /// Whose weights apply to it.
    pub fn mind(&self) -> &'static str {
        if self.rerank.is_some() { "local" } else { "lexical" }
    }

    /// What the document is about: its title, or else the name that it opens with.
    pub fn subject(&self) -> &'a str {
        let document = &self.passage.document;
        let opening = &document.text[..document.text.floor_char_boundary(100)];
        let name = || {
            names::find(opening, false)
                .first()
                .filter(|name| name.start < 20)
                .map(|name| name.of(opening))
        };
        Some(&*document.meta.title)
            .filter(|title| !title.is_empty())
            .or_else(name)
            .unwrap_or_default()
    }

    /// A question and a text for the cross-encoder, which sees whose text it is.
    pub fn pair(&self, question: &str, text: &str) -> Pair {
        let title = &self.passage.document.meta.title;
        let period = self.period.map(|period| format!(" ({period})")).unwrap_or_default();
        (
            question.into(),
            if title.is_empty() { text.into() } else { format!("{title}{period}. {text}") },
        )
    }
}

/// A sentence that may be quoted.
pub struct Candidate<'a> {
    pub span: Span,
    pub text: &'a str,
    pub role: Role,
    pub seen: TextTerms,
    /// The share of the question's words in the sentence itself.
    pub coverage: f64,
    pub rerank: Option<f64>,
}

/// A passage that may be quoted, with its place in the batch.
pub struct Shortlist<'a> {
    pub at: usize,
    pub view: &'a View<'a>,
    /// Best first.
    pub candidates: Vec<Candidate<'a>>,
}
