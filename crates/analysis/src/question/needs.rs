//! A question's weighted terms, and whether a text has them.

use inquest_common::regex;
use inquest_core::record::{Form, Span};
use inquest_document::lexicon::LEXICON;
use inquest_document::{abbreviations, words};
use std::collections::BTreeSet;

const GENERIC_WEIGHT: f64 = 0.35;
/// A term this long also matches a word that ends in it, as "statin" does "simvastatin".
const SUFFIX_BYTES: usize = 6;

/// A term of the question that a relevant text should have.
pub struct Need {
    pub span: Span,
    pub term: String,
    pub synonyms: Vec<String>,
    pub weight: f64,
    pub in_name: bool,
    /// For an abbreviation that the question spells out, the terms of its long form.
    pub long_form: Vec<String>,
}

/// The terms of a text.
#[derive(Default, Clone)]
pub struct TextTerms {
    pub terms: BTreeSet<String>,
}

impl TextTerms {
    pub fn new(text: &str) -> Self {
        Self { terms: words::term_set(text) }
    }

    pub fn with(&self, other: &Self) -> Self {
        Self { terms: &self.terms | &other.terms }
    }
}

impl Need {
    pub fn is_key(&self) -> bool {
        self.weight > GENERIC_WEIGHT
    }

    pub fn is(&self, term: &str) -> bool {
        let is_lone_character =
            || self.term.chars().count() == 1 && self.term.starts_with(words::is_unspaced);
        term == self.term
            || is_lone_character() && term.contains(&self.term)
            || self.synonyms.iter().any(|synonym| synonym == term)
            || self.term.len() >= SUFFIX_BYTES && !self.in_name && term.ends_with(&self.term)
    }

    pub fn is_met(&self, seen: &TextTerms) -> bool {
        seen.terms.iter().any(|term| self.is(term))
            || !self.long_form.is_empty() && self.long_form.iter().all(|it| seen.terms.contains(it))
    }
}

/// Whether a term says which way something goes.
pub fn is_direction(term: &str) -> bool {
    [&LEXICON.up, &LEXICON.down, &LEXICON.better].iter().any(|list| list.contains(term))
}

/// Whether a term would fit a question on any topic.
pub fn is_generic(term: &str) -> bool {
    LEXICON.generic.contains(term) || LEXICON.frame.contains(term) || is_direction(term)
}

pub fn find(text: &str, names: &[Span], form: Form) -> Vec<Need> {
    let of_change = regex!(r"(?i)^(chang|evol|develop|trend|grow|year|time|quarter|since|histor)");
    let mut needs: Vec<Need> = Vec::new();
    for word in words::words(text) {
        let in_name =
            names.iter().any(|name| name.start <= word.span.start && word.span.end <= name.end);
        let frames = LEXICON.frame.contains(&word.term)
            || word.term == "sinc"
            || form == Form::Trend && of_change.is_match(word.span.of(text));
        if word.is_stop
            || frames && !in_name
            || needs.iter().any(|need| need.term == word.term && need.in_name == in_name)
        {
            continue;
        }
        let in_note =
            in_name && text[..word.span.start].rfind('(') > text[..word.span.start].rfind(')');
        let is_light = in_note || !in_name && is_generic(&word.term);
        needs.push(Need {
            span: word.span,
            term: word.term.clone(),
            synonyms: LEXICON.synonyms(&word.term).filter(|_| !in_name).cloned().collect(),
            weight: if is_light { GENERIC_WEIGHT } else { 1.0 },
            in_name,
            long_form: Vec::new(),
        });
    }
    // In "What risks does Norvik see?" the common word is the whole topic.
    if form == Form::Open && needs.iter().all(|need| need.in_name || !need.is_key()) {
        needs.iter_mut().filter(|need| !need.in_name).for_each(|need| need.weight = 1.0);
    }
    // In "CHD (coronary heart disease)" either form will do, and the thing counts once.
    for gloss in abbreviations::glossed(text) {
        for need in &mut needs {
            if need.span.start == gloss.short.start {
                need.long_form = words::content_terms(gloss.long.of(text));
            } else if gloss.long.contains(need.span.start)
                && words::terms(text).iter().filter(|it| **it == need.term).count() == 1
            {
                need.weight = 0.0;
                need.synonyms.push(words::term(gloss.short.of(text)));
            }
        }
    }
    needs
}
