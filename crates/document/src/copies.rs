//! Detects copied text and repeated sentences.

use super::{periods, sentences, words};
use inquest_common::regex;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::BuildHasher;

const SHINGLE_WORDS: usize = 5;
/// With fewer shingles, two texts can agree by chance.
const MIN_SHINGLES: usize = 15;
const COPY_SHARE: f64 = 0.6;
/// Sentences that agree to the word are a copy although they are short.
const MIN_VERBATIM_SHINGLES: usize = 10;
const VERBATIM_SHARE: f64 = 0.9;
const REPEAT_SHARE: f64 = 0.8;
/// The fewest shingles that a copy shares with its original, by either test above.
const MIN_SHARED: usize = {
    let (near, verbatim) =
        (MIN_SHINGLES as f64 * COPY_SHARE, MIN_VERBATIM_SHINGLES as f64 * VERBATIM_SHARE);
    near.min(verbatim) as usize
};
/// A longer text is always compared, because indexing it would take too much memory.
const MAX_INDEXED_SHINGLES: usize = 2000;

/// A text's runs of words, for comparing in memory.
pub struct Shingles {
    runs: HashSet<u64>,
    is_one_sentence: bool,
}

impl Shingles {
    pub fn new(text: &str) -> Self {
        let hasher = foldhash::quality::FixedState::default();
        let body = body(text);
        let terms = words::terms(&body.join(" "));
        let runs = terms.windows(SHINGLE_WORDS).map(|run| hasher.hash_one(run)).collect();
        Self { runs, is_one_sentence: body.len() < 2 }
    }

    /// The share of the shorter text that the other holds, if that makes it a copy.
    pub fn copied_share(&self, other: &Self) -> Option<f64> {
        let shorter = if self.runs.len() <= other.runs.len() { self } else { other };
        let length = shorter.runs.len();
        let share = self.runs.intersection(&other.runs).count() as f64 / length.max(1) as f64;
        // There are few ways to put one figure in one sentence, so two writers may agree by chance.
        let is_copy = if self.is_one_sentence || other.is_one_sentence {
            length >= MIN_SHINGLES && share >= VERBATIM_SHARE
        } else {
            length >= MIN_SHINGLES && share >= COPY_SHARE
                || length >= MIN_VERBATIM_SHINGLES && share >= VERBATIM_SHARE
        };
        is_copy.then_some(share)
    }
}

/// An inverted index of numbered texts, which narrows the search for copies.
#[derive(Default)]
pub struct ShingleIndex {
    postings: HashMap<u64, Vec<usize>>,
    long_texts: Vec<usize>,
}

impl ShingleIndex {
    pub fn add(&mut self, number: usize, text: &Shingles) {
        if text.runs.len() > MAX_INDEXED_SHINGLES {
            return self.long_texts.push(number);
        }
        text.runs.iter().for_each(|&run| self.postings.entry(run).or_default().push(number));
    }

    /// Every text that may be a copy of this one, or its original.
    pub fn candidates(&self, text: &Shingles) -> BTreeSet<usize> {
        let mut lists = Vec::from_iter(text.runs.iter().filter_map(|run| self.postings.get(run)));
        // A copy is in at least `MIN_SHARED` lists, so the longest, of stock phrases, can go.
        lists.sort_by_key(|list| std::cmp::Reverse(list.len()));
        lists.into_iter().skip(MIN_SHARED - 1).flatten().chain(&self.long_texts).copied().collect()
    }
}

/// A text's sentences, without the dateline and the footer that each reprint adds.
fn body(text: &str) -> Vec<&str> {
    let dateline =
        regex!(r"^\s*(?:\p{Lu}{3,}[^\n]{0,60}?|[^\n.]{0,60}\([^)\n]{2,30}\)) ?(?:--|[–—]| -) ?");
    let footer = regex!(
        r"(?i)^\W*(subscribe|sign up|follow us|read more|click here|share this|copyright|all rights reserved|(additional )?reporting by|editing by|this (article|story) (was|first|originally)|originally published|for more\b)|^©"
    );
    let text = &text[dateline.find(text).map_or(0, |found| found.end())..];
    let all = sentences::all(text).into_iter().map(|span| span.of(text));
    all.filter(|sentence| !footer.is_match(sentence)).collect()
}

/// Whether a sentence gives an amount or names a period, which boilerplate does not.
pub fn is_particular(sentence: &str) -> bool {
    regex!(r"[$€£¥%]|[0-9] (percent|points?|[mb]illion)|[0-9][.,][0-9]").is_match(sentence)
        || !periods::find(sentence).is_empty()
        || !periods::quarters(sentence).is_empty()
}

/// Whether a text holds a sentence, or most of a long one, word for word.
pub fn recurs(sentence: &str, text: &str) -> bool {
    let cut = |quarters: usize| sentence.floor_char_boundary(sentence.len() * quarters / 4);
    let parts = (0..4).map(|at| &sentence[cut(at)..cut(at + 1)]);
    text.contains(sentence)
        || sentence.len() > 160 && parts.filter(|part| text.contains(part)).count() >= 2
}

/// What a sentence says, for telling whether another repeats it.
pub struct Gist {
    terms: BTreeSet<String>,
    /// Its figures, periods, names, directions and negations.
    marks: Vec<String>,
}

impl Gist {
    pub fn new(sentence: &str) -> Self {
        let pattern = regex!(
            r"[0-9]+(?:[.,·][0-9]+)*|\s\p{Lu}\w+|(?i:\b(?:not?|never|up|down|more|less|higher|lower|rose|fell|[mb]illion)\b|increas|decreas)"
        );
        let marks = pattern.find_iter(sentence).map(|found| found.as_str().trim().to_lowercase());
        let quarters =
            periods::quarters(sentence).into_iter().map(|(quarter, _)| format!("q{quarter}"));
        Self { terms: words::term_set(sentence), marks: marks.chain(quarters).collect() }
    }

    /// Only sentences with equal marks can repeat each other.
    pub fn marks(&self) -> &[String] {
        &self.marks
    }

    pub fn has_figure(&self) -> bool {
        self.marks.iter().any(|it| it.starts_with(|c: char| c.is_ascii_digit()))
    }

    /// Nearly the same words, and the very same marks.
    pub fn repeats(&self, other: &Self) -> bool {
        let shared = || self.terms.intersection(&other.terms).count() as f64;
        self.marks == other.marks
            && shared() >= REPEAT_SHARE * self.terms.union(&other.terms).count() as f64
    }
}

#[cfg(test)]
mod tests {
    fn repeats(a: &str, b: &str) -> bool {
        super::Gist::new(a).repeats(&super::Gist::new(b))
    }

    #[test]
    fn a_figure_a_period_or_a_negation_makes_a_new_sentence() {
        let base = "As we said before, in the first quarter spending on our data centres was $4 billion, as planned.";
        assert!(repeats(base, &base.replace("As we said", "As said")));
        for (from, to) in [("$4", "$5"), ("first", "third"), ("was", "was not")] {
            assert!(!repeats(base, &base.replace(from, to)), "{to}");
        }
    }
}
