//! An answer at its place in a document.

use super::cell_value::Value;
use crate::Passage;
use crate::answer::{Candidate, Cite, Finding, confidence};
use inquest_core::record::{AnswerKind, Quote, Signals, Span, Stance};

#[derive(Clone)]
pub struct Found {
    pub value: Value,
    /// Its sentence or row.
    pub sentence: Span,
    /// Its own words, or its cell.
    pub words: Span,
    pub model: &'static str,
    pub signals: Signals,
}

impl Found {
    pub fn confidence(&self) -> f64 {
        confidence::of(self.model, &self.signals)
    }

    /// `passage` is any of its document's.
    pub fn candidate(self, passage: &Passage) -> Candidate {
        let value = Some(self.words.of(&passage.document.text).into());
        let quote = Quote { value, ..Quote::new(self.sentence, Stance::Support, 1.0) };
        let kind = if self.value.amount.is_some() { AnswerKind::Amount } else { AnswerKind::Span };
        let mut candidate = Candidate::new(kind, &self.value.text, self.model, self.signals);
        (candidate.answer.value, candidate.answer.unit) = (self.value.amount, self.value.unit);
        candidate.citing([cite(passage, quote)])
    }
}

pub fn cite(passage: &Passage, quote: Quote) -> Cite {
    Cite::Finding(Finding { reading: passage.reading.clone(), quote })
}
