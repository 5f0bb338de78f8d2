//! A model's section headings, which cite nothing and so may state nothing.

use super::cited::Cited;
use super::tokenizer;
use super::tokens::Token;
use super::vocabulary::{self, Class};
use super::{Gate, has_reference, injection, references};
use inquest_common::regex;

const MAX_HEADING_WORDS: usize = 12;

impl Gate {
    /// A section's heading, cleaned, if it is a short label that adds no claim.
    pub fn heading(&self, text: &str) -> Option<String> {
        let (label, ids) = references::clean(text);
        let label = regex!(r"^[0-9]{1,2}[.)] ").replace(&label, "");
        let label = label.trim_matches(|c: char| " .:\"“”*_#".contains(c));
        let is_marked = !ids.is_empty() || has_reference(label) || label.contains(['<', '[', '!']);
        if is_marked || label.len() > MAX_HEADING_WORDS * 10 || injection::is_instruction(label) {
            return None;
        }
        let words = tokenizer::read(label);
        let known = || self.claims.values().flat_map(Cited::tokens).chain(&self.question);
        let is_known = |word: &Token| match word.figure {
            Some(_) => {
                let recorded = self.claims.values().flat_map(Cited::texts).flatten();
                recorded.chain(&self.question).any(|it| it.term == word.term)
            }
            None => {
                word.class == Class::Filler
                    || vocabulary::is_heading_word(&word.term)
                    || known().any(|it| it.term == word.term)
            }
        };
        let asks =
            label.ends_with('?') || words.first()?.is("what where how why whether who when which");
        let is_verb = |pair: &[Token]| {
            let acts = (matches!(pair[1].class, Class::Pole(..) | Class::Cause)
                || pair[1].is_in("strong"))
                && (pair[1].text.ends_with('s')
                    || pair[1].text.ends_with("ed")
                    || pair[1].is("rose fell grew cut"));
            pair[0].class == Class::Content && pair[1].is("lose win beat grow rise fall")
                || pair[1].is("is are was were does do did not never")
                || pair[0].class == Class::Content
                    && acts
                    && !vocabulary::is_heading_word(&pair[1].term)
        };
        let is_label = (1..=MAX_HEADING_WORDS).contains(&words.len())
            && (asks || !words.windows(2).any(is_verb));
        (is_label && words.iter().all(is_known)).then(|| label.into())
    }
}
