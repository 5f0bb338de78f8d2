//! An arm or an outcome as it was asked for, and the words that stand for it in one paper.

use super::paper::{self, Paper};
use super::synonyms::{self, SAME, Terms, names, starts_with};
use super::tokens::{self, Token};
use super::vocabulary::WORDS;
use super::word_weights::{ASIDE, weights};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// A word that was asked for counts for more than one that stands for it.
const STAND_IN: f64 = 0.95;
const MAX_TOKENS: usize = 80;

#[derive(Debug, Clone)]
pub struct Hit {
    pub at: Range<usize>,
    /// Which tokens of the phrase it stands for.
    pub covers: Vec<usize>,
    pub strength: f64,
    /// It is "survival", and "death" was asked for.
    pub is_opposite: bool,
}

#[derive(Default)]
pub struct Phrase {
    pub tokens: Vec<Token>,
    /// One for each token.
    pub weights: Vec<f64>,
    /// By their first term.
    stand_ins: BTreeMap<String, Vec<(Terms, Hit)>>,
}

impl Phrase {
    pub fn new(text: &str, paper: &Paper) -> Self {
        let mut tokens = tokens::split(text);
        tokens.truncate(MAX_TOKENS);
        let weights = weights(&tokens, paper);
        let mut phrase = Self { tokens, weights, ..Self::default() };
        phrase.add_spellings(paper);
        phrase.add_synonyms(paper);
        phrase.add_abbreviations(text, paper);
        phrase
    }

    fn add(&mut self, terms: Terms, covers: Vec<usize>, strength: f64, is_opposite: bool) {
        if let Some(first) = terms.first().filter(|_| !covers.is_empty()) {
            let hit = Hit { at: 0..terms.len(), covers, strength, is_opposite };
            self.stand_ins.entry(first.clone()).or_default().push((terms, hit));
        }
    }

    fn add_spellings(&mut self, paper: &Paper) {
        for (at, token) in self.tokens.clone().into_iter().enumerate() {
            if self.weights[at] == 0.0 {
                continue;
            }
            self.add(vec![token.term.clone()], vec![at], 1.0, false);
            let Some(opening) = token.term.get(..4).filter(|_| !token.term.contains(' ')) else {
                continue;
            };
            let near = paper.terms.range(opening.to_string()..).map(|it| it.0);
            for other in near.take_while(|it| it.starts_with(opening)) {
                if is_variant(&token.term, other) {
                    self.add(vec![other.clone()], vec![at], 0.85, false);
                }
            }
            // "Breast feeding" may be "breastfeeding".
            if let Some(next) = self.tokens.get(at + 1).filter(|it| it.is_content()) {
                let joined = format!("{}{}", token.word, next.term);
                self.add(vec![joined], vec![at, at + 1], STAND_IN, false);
            }
        }
    }

    /// The tokens that spell any of these names.
    fn spelling(&self, names: &[Terms]) -> Vec<usize> {
        let places = |name: &Terms| {
            let starts = (0..self.tokens.len()).filter(|&at| starts_with(&self.tokens[at..], name));
            Vec::from_iter(starts.flat_map(|at| at..at + name.len()))
        };
        Vec::from_iter(BTreeSet::from_iter(names.iter().flat_map(places)))
    }

    fn add_synonyms(&mut self, paper: &Paper) {
        for names in SAME.iter() {
            let covers = self.spelling(names);
            if !covers.is_empty() {
                names.iter().for_each(|it| self.add(it.clone(), covers.clone(), STAND_IN, false));
            }
        }
        for (class, members) in &WORDS.kinds {
            let covers = self.spelling(&synonyms::of_class(class));
            for (term, (token, _)) in paper.terms.iter().filter(|_| !covers.is_empty()) {
                if synonyms::is_member(token, members) {
                    self.add(vec![term.clone()], covers.clone(), 0.9, false);
                }
            }
        }
        for [one, other] in &WORDS.opposites {
            for (asked, said) in [(one, other), (other, one)] {
                let covers = self.spelling(&names(asked));
                names(said).into_iter().for_each(|it| self.add(it, covers.clone(), 0.7, true));
            }
        }
    }

    fn add_abbreviations(&mut self, text: &str, paper: &Paper) {
        let own = paper::defined(text);
        for (short, long) in own.iter().chain(&paper.abbreviations) {
            let terms = Vec::from_iter(long.iter().map(|it| it.term.clone()));
            let by_short = self.stand_ins.get(short).into_iter().flatten();
            let by_short = by_short.filter(|it| it.0.len() == 1).flat_map(|it| it.1.covers.clone());
            let by_short = Vec::from_iter(by_short);
            let hits = self.hits(long);
            let is_opposite = hits.iter().any(|it| it.is_opposite);
            let strength = hits.iter().map(|it| it.strength).fold(STAND_IN, f64::min);
            self.add(
                vec![short.clone()],
                hits.into_iter().flat_map(|it| it.covers).collect(),
                strength,
                is_opposite,
            );
            self.add(terms, by_short, STAND_IN, false);
        }
        // A paper may use initials that it never defines.
        let content =
            Vec::from_iter((0..self.tokens.len()).filter(|&at| self.tokens[at].is_content()));
        for run in (3..=5).flat_map(|length| content.windows(length)) {
            let initials =
                String::from_iter(run.iter().filter_map(|&at| self.tokens[at].word.chars().next()));
            if paper.terms.get(&initials).is_some_and(|it| it.0.is_capitals) {
                self.add(vec![initials], run.to_vec(), STAND_IN, false);
            }
        }
    }

    pub fn hits(&self, tokens: &[Token]) -> Vec<Hit> {
        let mut hits = Vec::new();
        for (at, token) in tokens.iter().enumerate().filter(|it| !it.1.is_stop) {
            if tokens.get(at + 1).is_some_and(|it| self.has_sibling_of(it)) {
                continue;
            }
            for (terms, hit) in self.stand_ins.get(&token.term).into_iter().flatten() {
                if starts_with(&tokens[at..], terms) {
                    hits.push(Hit { at: at..at + terms.len(), ..hit.clone() });
                }
            }
        }
        hits
    }

    /// Whether this token is the "D" of "vitamin D", and the phrase has another vitamin.
    pub fn has_sibling_of(&self, token: &Token) -> bool {
        let Some((family, _)) = token.term.split_once(' ') else { return false };
        let is_of_family = |it: &Token| it.term.split_once(' ').is_some_and(|it| it.0 == family);
        !self.stand_ins.contains_key(&token.term) && self.tokens.iter().any(is_of_family)
    }

    /// How much of the phrase's weight these hits stand for.
    pub fn weight<'a>(&self, hits: impl IntoIterator<Item = &'a Hit>) -> f64 {
        let mut strengths = vec![0.0_f64; self.tokens.len()];
        for hit in hits {
            hit.covers.iter().for_each(|&at| strengths[at] = strengths[at].max(hit.strength));
        }
        strengths.iter().zip(&self.weights).map(|(strength, weight)| strength * weight).sum()
    }

    /// The same, as a share.
    pub fn cover<'a>(&self, hits: impl IntoIterator<Item = &'a Hit>) -> f64 {
        self.weight(hits) / self.weights.iter().sum::<f64>().max(f64::EPSILON)
    }

    /// Whether it has a word that says more than "treatment" or "dose" does.
    pub fn has_name(&self) -> bool {
        self.weights.iter().any(|it| *it > ASIDE)
    }

    pub fn is_empty(&self) -> bool {
        self.weights.iter().all(|it| *it == 0.0)
    }

    /// Its last word that counts, or the last before "of": "transmission of HIV".
    pub fn head(&self) -> Option<usize> {
        let last = |end: usize| self.weights[..end].iter().rposition(|it| *it > 0.6);
        let of = self.tokens.iter().position(|it| it.is("of"));
        of.and_then(last).or_else(|| last(self.tokens.len()))
    }

    /// Its last word that counts, if the other names for that are known.
    pub fn known_head(&self) -> Option<usize> {
        let head = self.weights.iter().rposition(|it| *it > 0.6)?;
        SAME.iter().any(|it| self.spelling(it).contains(&head)).then_some(head)
    }

    /// Whether these tokens have "upper" where the phrase has "lower", or the like.
    pub fn clashes_with(&self, tokens: &[Token], paper: &Paper) -> bool {
        let long_forms =
            paper.abbreviations.iter().filter(|it| tokens.iter().any(|token| token.term == it.0));
        let tokens = &Vec::from_iter(tokens.iter().chain(long_forms.flat_map(|it| &it.1)).cloned());
        WORDS.contrasts.iter().any(|list| {
            let has = |tokens: &[Token], word: &str| tokens.iter().any(|it| it.is(word));
            let (asked, others): (Vec<_>, Vec<_>) =
                list.split(", ").partition(|it| has(&self.tokens, it));
            !asked.is_empty()
                && !asked.iter().any(|it| has(tokens, it))
                && others.iter().any(|it| has(tokens, it))
        })
    }
}

/// Two forms of one word that the stemmer leaves apart, or a slip of the pen.
fn is_variant(one: &str, other: &str) -> bool {
    let shared = one.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count();
    let (shorter, longer) = (one.len().min(other.len()), one.len().max(other.len()));
    one != other
        && !other.contains(|c: char| c == ' ' || c.is_ascii_digit())
        && (shared == shorter && shorter >= 5 && longer - shorter <= 3
            || shared >= 7 && shorter - shared <= 2
            || shorter >= 7 && strsim::damerau_levenshtein(one, other) == 1)
}
