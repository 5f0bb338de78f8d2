//! Cuts a text into the phrases that name things.

use super::vocabulary::{self, WORDS, concept, is_vague, is_verb};
use inquest_common::regex;
use inquest_core::record::{Concept, Span};
use inquest_document::words::{self, listed};
use inquest_document::{abbreviations, names};

const MAX_WORDS: usize = 120;
/// The longest name that the data files may have, in words.
const MAX_NAME: usize = 5;
/// A longer run of words seldom stands in a paper as it does in the question.
const MAX_PHRASE: usize = 3;
/// The word after one of these is no verb.
const BEFORE_NOUN: &str = "a an the of in on for with by from s its their";

#[derive(Clone)]
pub struct Phrase {
    pub whole: Concept,
    /// What it comes apart into. A term such as "vitamin D" is one part.
    pub parts: Vec<Concept>,
    /// The text that it was made of.
    pub typed: String,
    pub is_name: bool,
    /// It is one word, which stands alone and says little.
    pub is_vague: bool,
}

impl Phrase {
    pub fn of_word(word: &str, of_effect: bool) -> Self {
        let whole = concept(word, &vocabulary::other_names(word, of_effect));
        Self::fixed(whole, word)
    }

    pub fn of_name(name: &str) -> Self {
        let parts = words::keywords(name).into_iter().map(|it| concept(it, &[])).collect();
        Self { parts, is_name: true, ..Self::fixed(concept(name, &[]), name) }
    }

    fn fixed(whole: Concept, typed: &str) -> Self {
        let (parts, typed) = (vec![whole.clone()], typed.to_string());
        Self { whole, parts, typed, is_name: false, is_vague: false }
    }
}

/// A word, or words that never come apart: "all-cause", "2.5", "type 2", "T cells".
#[derive(Clone, Copy)]
pub struct Unit {
    pub span: Span,
    pub is_stop: bool,
}

/// `has_case` says that the question has small letters, so that "ALL" is a name even alone.
pub fn units(text: &str, has_case: bool) -> Vec<Unit> {
    let mut units: Vec<Unit> = Vec::new();
    for word in words::words(text).into_iter().take(MAX_WORDS) {
        let own = word.span.of(text);
        let is_name = words::is_acronym_of_stop_word(own) || regex!("^[B-HJ-Z]$").is_match(own);
        let is_stop = word.is_stop && !(has_case && is_name) || matches!(own, "AND" | "OR" | "NOT");
        let joins = |last: &&mut Unit| {
            let (before, is_digit) = (last.span.of(text), |c: char| c.is_ascii_digit());
            let is_letter = |it: &str| it.len() == 1 && it.starts_with(char::is_alphabetic);
            match text.get(last.span.end..word.span.start) {
                Some("-" | "‐" | "‑") => true,
                Some("." | ",") => before.ends_with(is_digit) && own.starts_with(is_digit),
                Some(" ") if listed(&WORDS.lettered, before) => is_letter(own),
                Some(" ") if listed(&WORDS.numbered, before) => {
                    regex!("^(?:[0-9]{1,2}[a-c]?|[IVX]{1,4}|[A-Z])$").is_match(own)
                }
                Some(" ") => is_letter(before) && !last.is_stop && !is_stop,
                _ => false,
            }
        };
        match units.last_mut().filter(joins) {
            Some(last) => (last.span.end, last.is_stop) = (word.span.end, false),
            None => units.push(Unit { span: word.span, is_stop }),
        }
    }
    units
}

/// `is_slot` says that the text is a part of a question about an effect, and so has no verb.
pub fn find(text: &str, is_slot: bool, has_case: bool) -> Vec<Phrase> {
    let cutter = Cutter { text, units: units(text, has_case), is_slot };
    let (mut found, mut run, mut at) = (Vec::new(), Vec::new(), 0);
    while at < cutter.units.len() {
        let term = cutter.defined(at).or_else(|| cutter.known(at)).or_else(|| cutter.name(at));
        let is_left_out = cutter.is_left_out(at);
        if term.is_some() || is_left_out || !cutter.continues(at) {
            found.extend(cutter.phrases(&std::mem::take(&mut run)));
        }
        match term {
            Some((phrase, length)) => {
                found.push(phrase);
                at += length;
            }
            None => {
                run.extend((!is_left_out).then_some(at));
                at += 1;
            }
        }
    }
    found.extend(cutter.phrases(&run));
    found
}

struct Cutter<'a> {
    text: &'a str,
    units: Vec<Unit>,
    is_slot: bool,
}

/// A phrase, and how many units it takes.
type Term = Option<(Phrase, usize)>;

impl Cutter<'_> {
    fn word(&self, at: usize) -> &str {
        self.units.get(at).map_or("", |it| it.span.of(self.text))
    }

    fn written(&self, first: usize, last: usize) -> &str {
        &self.text[self.units[first].span.start..self.units[last].span.end]
    }

    fn is_spaced(&self, at: usize) -> bool {
        at > 0 && self.text.get(self.units[at - 1].span.end..self.units[at].span.start) == Some(" ")
    }

    /// An abbreviation and its long form, of which one is in brackets.
    fn defined(&self, at: usize) -> Term {
        let mut all = abbreviations::defined(self.text).chain(abbreviations::glossed(self.text));
        let found =
            all.find(|it| it.short.start.min(it.long.start) == self.units[at].span.start)?;
        let end = found.short.end.max(found.long.end);
        let length = self.units[at..].iter().take_while(|it| it.span.start < end).count().max(1);
        let (long, short) = (found.long.of(self.text), found.short.of(self.text));
        let others = [vec![short], vocabulary::other_names(long, self.is_slot)].concat();
        Some((Phrase::fixed(concept(long, &others), &format!("{long} {short}")), length))
    }

    /// A term of several words that has other names.
    fn known(&self, at: usize) -> Term {
        let after = (at + 1..self.units.len()).take(MAX_NAME - 1);
        let ends = Vec::from_iter(after.take_while(|&it| self.is_spaced(it)));
        ends.into_iter().rev().find_map(|last| {
            let typed = self.written(at, last);
            let others = vocabulary::other_names(typed, self.is_slot);
            let phrase = || (Phrase::fixed(concept(typed, &others), typed), last + 1 - at);
            (!others.is_empty()).then(phrase)
        })
    }

    /// A name of several words, with the small ones inside it.
    fn name(&self, at: usize) -> Term {
        let start = self.units[at].span.start;
        let name = names::find(self.text, false).into_iter().find(|it| it.start == start)?;
        let length = 1 + self.units[at..].iter().position(|it| it.span.end == name.end)?;
        let is_plain = |it: usize| self.word(it).contains(char::is_lowercase);
        let is_name = length > 1 && (at..at + length).all(is_plain);
        is_name.then(|| (Phrase::of_name(name.of(self.text)), length))
    }

    fn may_be_verb(&self, at: usize) -> bool {
        !self.is_slot && (at == 0 || !listed(BEFORE_NOUN, self.word(at - 1)))
    }

    fn is_left_out(&self, at: usize) -> bool {
        let word = self.word(at);
        let is_first_verb =
            at > 0 && listed("what who", self.word(at - 1)) && is_verb("cause make", word);
        let leads_to = listed("lead leads led", word) && self.word(at + 1) == "to";
        let has_object =
            self.units.get(at + 1).is_some_and(|it| !it.is_stop) || self.word(at + 1) == "the";
        let is_inside = at > 0 && !self.units[at - 1].is_stop && has_object;
        let moves = is_inside && is_verb(&WORDS.moving, word);
        self.units[at].is_stop
            || listed(&WORDS.asking, word)
            || listed(&WORDS.closing, word) && !(has_object && self.is_spaced(at + 1))
            || self.may_be_verb(at)
                && (is_verb(&WORDS.relating, word) || is_first_verb || leads_to || moves)
    }

    fn has_capital(&self, at: usize) -> bool {
        // The first word has one anyway, and the letter of "vitamin D" makes no name.
        let word = self.word(at).split(' ').next().unwrap_or_default();
        word.chars().skip(usize::from(at == 0 && !self.is_slot)).any(char::is_uppercase)
    }

    /// Whether a word belongs to the phrase before it.
    fn continues(&self, at: usize) -> bool {
        let stands_alone = |at: usize| {
            let word = self.word(at);
            let is_last = self.units.get(at + 1).is_none_or(|it| it.is_stop);
            self.has_capital(at)
                || word.starts_with(|c: char| c.is_ascii_digit())
                || listed(&WORDS.graded, word)
                || is_last && listed(&WORDS.apart, word)
                || self.may_be_verb(at)
                    && (is_verb(&WORDS.telling, word) || is_last && word.ends_with("ed"))
        };
        // Only the last noun of a compound is plural.
        let is_plural = |word: &str| regex!("[^suic]s$").is_match(word);
        self.is_spaced(at)
            && !stands_alone(at)
            && !stands_alone(at - 1)
            && (self.is_slot || !is_plural(self.word(at - 1)))
    }

    /// A service indexes "Crohn's" as one word, which "Crohn" does not match.
    fn with_possessive(&self, at: usize, mut phrase: Phrase) -> Phrase {
        if regex!(r"^['’]s\b").is_match(&self.text[self.units[at].span.end..]) {
            phrase.whole.synonyms.insert(0, format!("{}'s", self.word(at)));
            phrase.parts = vec![phrase.whole.clone()];
        }
        phrase
    }

    fn phrases(&self, run: &[usize]) -> Vec<Phrase> {
        let word = |&at: &usize| Phrase {
            is_name: self.has_capital(at),
            is_vague: run.len() == 1 && !self.has_capital(at) && is_vague(self.word(at)),
            ..self.with_possessive(at, Phrase::of_word(self.word(at), self.is_slot))
        };
        let phrase = |run: &[usize]| match *run {
            [first, .., last] => {
                let typed = self.written(first, last);
                let parts = run.iter().map(|at| word(at).whole).collect();
                Phrase { parts, ..Phrase::fixed(concept(typed, &[]), typed) }
            }
            _ => word(&run[0]),
        };
        // A compound's head comes last, so a long one is paired off from its end.
        let size = if run.len() > MAX_PHRASE { 2 } else { MAX_PHRASE };
        run.rchunks(size).rev().map(phrase).collect()
    }
}
