//! How two titles compare, once the remarks that databases add are gone.

use super::fields::{DISTINCTIVE_TITLE_LETTERS, is_typo, title_words, without_remarks};
use super::vocabulary::VOCABULARY;
use inquest_common::regex;
use inquest_document::{language, words};

/// Titles are compared word against word, so their length is capped.
const MAX_WORDS: usize = 100;
const MAX_BYTES: usize = 2000;

#[derive(Clone, Default, PartialEq)]
pub struct Title {
    /// Empty if it tells nothing.
    words: Vec<String>,
    /// The words run together.
    pub letters: String,
    /// The same without an abstract's number in front, without the subtitle, and without both.
    pub shortened: Vec<String>,
    /// Whether the title is in another language than English, or marked as translated.
    pub is_foreign: bool,
    pub is_translated: bool,
}

/// From the most alike to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// But for spelling.
    Same,
    /// One lacks the other's abstract number or subtitle.
    Shortened,
    /// They differ in small words, symbols or order.
    Reworded,
    /// One has all the other's words, and more.
    Extended,
    Unknown,
    /// Each has a word that the other lacks.
    Different,
}

impl Title {
    pub fn of(whole: &str) -> Self {
        let whole = &whole[..whole.floor_char_boundary(MAX_BYTES)];
        let (english, foreign) = words::function_words(&whole.to_lowercase());
        let translated = regex!(r"^\[|\[(?:(?i:article )?in )?\p{Lu}\p{Ll}+(?:ese|an|sh|ch)\]");
        // Search engines cut a title short, and add the site's name.
        let title = without_remarks(whole);
        let title = regex!(r"\S*\s*(?:\.\.\.|…).*| \| .*").replace(&title, "");
        let words = split(&title);
        Self {
            letters: words.concat(),
            words,
            shortened: shortened(&title),
            is_foreign: foreign > english
                || !whole.is_ascii() && language::foreign(whole).is_some(),
            is_translated: translated.is_match(whole),
        }
    }

    pub fn is_distinctive(&self) -> bool {
        self.letters.len() >= DISTINCTIVE_TITLE_LETTERS
    }

    /// Whether it names a part of a journal, as "Editorial" does.
    pub fn is_section(&self) -> bool {
        self.words.iter().all(|word| words::listed(&VOCABULARY.sections, word))
    }

    pub fn likeness(&self, other: &Self) -> Likeness {
        if self.words.is_empty() || other.words.is_empty() {
            return Likeness::Unknown;
        }
        if near_identical(&self.words, &other.words) {
            return Likeness::Same;
        }
        if self.shortened.contains(&other.letters) || other.shortened.contains(&self.letters) {
            return Likeness::Shortened;
        }
        match (self.added(other).next(), other.added(self).next()) {
            (None, None) => Likeness::Reworded,
            (Some(_), Some(_)) => Likeness::Different,
            _ => Likeness::Extended,
        }
    }

    /// The share of both titles' words that the other has too.
    pub fn overlap(&self, other: &Self) -> f64 {
        let count = |it: &Self| it.words.iter().filter(|word| !is_minor(word)).count();
        let added = self.added(other).count() + other.added(self).count();
        1.0 - added as f64 / (count(self) + count(other)).max(1) as f64
    }

    /// Whether one stands unbroken inside the other.
    pub fn is_nested(&self, other: &Self) -> bool {
        self.letters.contains(&other.letters) || other.letters.contains(&self.letters)
    }

    /// Whether one has a word such as "protocol" or "follow-up" that the other lacks.
    pub fn marks_another_report(&self, other: &Self) -> bool {
        let mut added = self.added(other).chain(other.added(self));
        added.any(|word| words::listed(&VOCABULARY.other_report, word))
    }

    /// The words that matter, and that the other title lacks.
    fn added<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a String> {
        let is_inside = other.letters.contains(&self.letters);
        let is_there = |at: usize, word: &String| {
            // One database's "anti-viral" is another's "antiviral".
            let mut pairs = self.words[at.saturating_sub(1)..].windows(2).take(2);
            other.words.iter().any(|it| it == word || is_typo(it, word))
                || word.len() > 3 && other.letters.contains(word)
                || pairs.any(|pair| pair.contains(word) && other.words.contains(&pair.concat()))
        };
        let all = self.words.iter().enumerate();
        all.filter(move |&(at, word)| !is_inside && !is_minor(word) && !is_there(at, word))
            .map(|(_, word)| word)
    }
}

/// The same but for a letter in one or two long words. "Men" and "women", "typical" and
/// "atypical", or "2023" and "2024" are other words, not typos.
pub fn near_identical(a: &[String], b: &[String]) -> bool {
    let differing: Vec<_> = a.iter().zip(b).filter(|(a, b)| a != b).collect();
    a.concat() == b.concat()
        || a.len() == b.len()
            && differing.len() <= 2
            && differing.iter().all(|(a, b)| is_typo(a, b))
}

/// "ADAMTS13" is two words, as it is in "ADAMTS 13".
fn split(title: &str) -> Vec<String> {
    let words = title_words(title).join(" ");
    let parts = regex!(r"[0-9]+|[^0-9 ]+").find_iter(words.strip_prefix("a ").unwrap_or(&words));
    parts.take(MAX_WORDS).map(|part| part.as_str().into()).collect()
}

fn shortened(title: &str) -> Vec<String> {
    // Such as "P-214", "Abstract TP45:" or "1023.". A year is no such number.
    let number = regex!(
        r"^(?:(?i:abstract|poster|paper)(?i: no\.?)? *)?[#(\[]?(?:[A-Z]{1,5}[-. ]?)?[0-9]+(?:[-./]?[A-Z]{0,3}[0-9]+)*(?:-?[A-Za-z]{1,3})?[:.)\]]*(?: [-–—:])? +([\p{Lu}\W].*)"
    );
    let is_dated = regex!(r"^(?:19|20)[0-9]{2} ").is_match(title);
    let bare = number.captures(title).filter(|_| !is_dated).and_then(|found| found.get(1));
    let bare = bare.map(|it| it.as_str());
    let mains = [Some(title), bare].into_iter().flatten().flat_map(|title| {
        let marks = regex!(r"[:?.;] |:| [-–—]+ |--|—| [(\[]").find_iter(title);
        // A numbered subtitle is one of a series.
        let is_numbered = |at: usize| regex!(r"^\W*(?:[IVX]+|[0-9]+)\b").is_match(&title[at..]);
        let marks = marks.take(3).filter(move |mark| !is_numbered(mark.end()));
        marks.map(move |mark| &title[..mark.start()])
    });
    let all = bare.into_iter().chain(mains).map(|it| split(it).concat());
    all.filter(|letters| letters.len() >= DISTINCTIVE_TITLE_LETTERS).collect()
}

fn is_minor(word: &str) -> bool {
    words::listed(&VOCABULARY.symbols, word)
        || word.chars().count() == 1 && !word.is_ascii()
        || word.len() > 1
            && words::is_stop_word(word)
            && !words::listed(&VOCABULARY.other_report, word)
}
