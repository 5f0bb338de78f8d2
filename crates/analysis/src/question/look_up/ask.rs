//! A question as what a sentence or a cell must hold to answer it.

use super::terms::{self, Terms};
use super::vocabulary::{Topic, VOCABULARY};
use super::wanted::Wanted;
use crate::question::classify::question_word;
use inquest_common::regex;
use inquest_document::lexicon::LEXICON;
use inquest_document::{Period, Span, words};
use std::collections::BTreeSet;
use std::ops::Range;

const LIGHT: f64 = 0.3;

#[derive(Clone)]
pub struct Ask {
    pub text: String,
    pub terms: Terms,
    pub needs: Vec<Need>,
    pub wanted: Wanted,
    pub topics: Vec<&'static Topic>,
    /// The number of the table that it names.
    pub table: Option<String>,
    /// Set only for a filing. In a paper a year is a number like any other.
    pub period: Option<Period>,
}

#[derive(Clone)]
pub struct Need {
    pub span: Span,
    /// Its place among the question's terms.
    at: Range<usize>,
    /// Its own terms, then the phrases that stand for them.
    pub forms: Vec<Terms>,
    pub weight: f64,
    pub is_required: bool,
    /// Whether it is in the vocabulary, and so tells no document from another.
    pub is_common: bool,
    pub is_topic: bool,
}

impl Need {
    pub fn is_met(&self, terms: &[String]) -> bool {
        terms::has_any(terms, &self.forms)
    }

    pub fn is_key(&self) -> bool {
        self.weight > LIGHT
    }
}

impl Ask {
    pub fn new(text: &str) -> Self {
        let (spans, all) = (terms::spans(text), terms::of(text));
        let table = regex!(r"(?i)\btable (S?[0-9]+|[IVX]+)\b").captures(text);
        let mut ask = Self {
            text: text.into(),
            terms: all.clone(),
            needs: Vec::new(),
            wanted: Wanted::Anything,
            topics: Vec::new(),
            table: table.as_ref().map(|it| it[1].to_lowercase()),
            period: None,
        };
        let need = |at: Range<usize>, weight| Need {
            span: Span::new(spans[at.start].start, spans[at.end - 1].end),
            forms: vec![all[at.clone()].to_vec()],
            at,
            weight,
            is_required: false,
            is_common: weight <= LIGHT,
            is_topic: false,
        };
        let mut is_taken = vec![false; all.len()];
        for topic in &VOCABULARY.topics {
            let free =
                places(&all, &topic.asked.0).filter(|at| !is_taken[at.clone()].contains(&true));
            let free = Vec::from_iter(free);
            let Some(at) = free.iter().max_by_key(|at| at.len()).cloned() else { continue };
            free.into_iter().flatten().for_each(|at| is_taken[at] = true);
            let weight = if topic.required || topic.wants.is_some() { 1.0 } else { 0.7 };
            let (forms, is_required) = (topic.said.0.clone(), topic.required);
            ask.needs.push(Need {
                forms,
                is_required,
                is_common: true,
                is_topic: true,
                ..need(at, weight)
            });
            ask.topics.push(topic);
        }
        let phrases = VOCABULARY.same.iter().flat_map(|it| places(&all, &it.0));
        let paired = BTreeSet::from_iter(phrases.filter(|it| it.len() > 1).flatten());
        for at in places(&all, &VOCABULARY.frame.0).flatten().filter(|at| !paired.contains(at)) {
            is_taken[at] = true;
        }
        for (at, span) in spans.iter().enumerate().filter(|it| !is_taken[it.0]) {
            let (word, after) = (span.of(text), &text[span.end..]);
            // "on-pump", "without diabetes" and "vitamin D" turn on a small word.
            let counts = after.starts_with('-')
                || words::listed("no not without", word)
                || at > 0 && word != "I" && word.chars().all(char::is_uppercase);
            if !words::is_stop_word(word) || counts {
                let weight = if VOCABULARY.light.has(&all[at]) { LIGHT } else { 1.0 };
                let is_required = word.starts_with(|c: char| c.is_ascii_digit());
                ask.needs.push(Need { is_required, ..need(at..at + 1, weight) });
            }
        }
        if let Some(named) = table.and_then(|it| it.get(0)) {
            ask.set_aside(Span::new(named.start(), named.end()));
        }
        ask.add_synonyms();
        let of_topic = ask.topics.iter().find_map(|it| it.wants);
        ask.wanted = match Wanted::of(text) {
            Some(Wanted::Words) if of_topic == Some(Wanted::Count) => Some(Wanted::Words),
            None if terms::has_any(&ask.terms, &VOCABULARY.figures.0) => Some(Wanted::Amount),
            None | Some(Wanted::Words | Wanted::Amount) if of_topic.is_some() => of_topic,
            asked => asked,
        }
        .unwrap_or(Wanted::Anything);
        ask
    }

    fn add_synonyms(&mut self) {
        for group in &VOCABULARY.same {
            self.stand_for(&group.0, &group.0, true);
        }
        for (word, phrases) in &VOCABULARY.narrower {
            self.stand_for(&[terms::of(word)], &phrases.0, true);
        }
        for need in self.needs.iter_mut().filter(|need| !need.is_topic) {
            let own = &self.terms[need.at.start];
            need.is_common |= VOCABULARY.of_study.has(own);
            need.forms.extend(LEXICON.synonyms(own).map(|it| vec![it.clone()]));
        }
    }

    /// Lets any of `said` meet the words of the question that are one of `asked`.
    fn stand_for(&mut self, asked: &[Terms], said: &[Terms], is_common: bool) {
        for at in places(&self.terms, asked) {
            for need in self.needs.iter_mut().filter(|need| at.contains(&need.at.start)) {
                need.forms.extend_from_slice(said);
                need.is_common |= is_common;
            }
        }
    }

    /// Takes in an abbreviation that a document defines, both ways.
    pub fn define(&mut self, short: &str, long: &str) {
        // "OR" and "AS" would be met everywhere.
        if !words::is_stop_word(short) {
            let pair = [terms::of(short), terms::of(long)];
            self.stand_for(&pair, &pair, false);
        }
    }

    /// Drops the needs for words that something else has accounted for.
    pub fn set_aside(&mut self, words: Span) {
        self.needs.retain(|need| !words.contains(need.span.start));
    }

    pub fn keys(&self) -> impl Iterator<Item = &Need> {
        self.needs.iter().filter(|need| need.is_key())
    }

    pub fn says(&self, word: &str) -> bool {
        terms::has(&self.terms, &terms::of(word))
    }

    pub fn is_of_average(&self) -> bool {
        ["mean", "median", "average"].iter().any(|it| self.says(it))
    }

    /// Whether a term is one of the question's, or stands for one.
    pub fn has_term(&self, term: &String) -> bool {
        let mut forms = self.needs.iter().flat_map(|need| &need.forms);
        self.terms.contains(term) || forms.any(|form| form.contains(term))
    }

    /// Whether an amount that these words follow counts the thing that is asked about.
    pub fn is_counted_by(&self, after: &str) -> bool {
        let how_many = regex!(r"(?i)\b(how many|number of) ").find(&self.text);
        let noun = how_many.and_then(|it| self.keys().find(|need| need.span.start == it.end()));
        let clause = after.split([',', ';', '(']).next().unwrap_or_default();
        let next = Vec::from_iter(
            terms::spans(clause)
                .iter()
                .take(4)
                .map(|it| it.of(clause))
                .take_while(|it| !words::is_stop_word(it))
                .map(terms::term),
        );
        noun.is_some_and(|it| it.is_met(&next))
    }

    /// Whether it asks what any study would have its own answer to.
    pub fn is_of_study(&self) -> bool {
        !self.topics.is_empty()
            || terms::has_any(&self.terms, &VOCABULARY.of_study.0)
            || self.keys().all(|need| need.is_common)
    }

    /// As a whole question, which is what the readers were trained on.
    pub fn for_readers(&self) -> String {
        let usual = self.topics.iter().find_map(|it| it.question.clone());
        let is_plain = self.topics.len() == 1 && self.keys().all(|need| need.is_topic);
        let text = self.text.trim().trim_end_matches(['?', '.']);
        match usual {
            Some(usual) if is_plain && self.topics[0].wants.is_none_or(|it| it == self.wanted) => {
                usual
            }
            _ if question_word(text).is_some() => format!("{}?", words::capital(text)),
            _ => format!("What is the {text}?"),
        }
    }
}

/// Wherever one of the phrases stands.
fn places<'a>(all: &'a [String], phrases: &'a [Terms]) -> impl Iterator<Item = Range<usize>> + 'a {
    phrases.iter().filter(|phrase| !phrase.is_empty()).flat_map(move |phrase| {
        let starts = (0..all.len()).filter(move |&at| all[at..].starts_with(phrase));
        starts.map(move |at| at..at + phrase.len())
    })
}
