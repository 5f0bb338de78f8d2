//! Whether two records are plainly different works, whatever identifier they share.

use super::fields::{
    DISTINCTIVE_TITLE_LETTERS, first_author, has_text, ids, is_typo, title_words, unspaced,
};
use super::first_page::{Citation, FirstPage};
use inquest_common::regex;
use inquest_core::record::{Document, Extent};
use inquest_document::{identifiers, language, words};
use std::hash::BuildHasher;

/// A longer text is no abstract, and only its start is compared.
const ABSTRACT_BYTES: usize = 6000;
/// Titles are compared word against word, so their length is capped.
const MAX_TITLE_WORDS: usize = 100;
/// Texts are the same from this share of word pairs in common, and different below the next.
const SAME_TEXT: f64 = 0.9;
const OTHER_TEXT: f64 = 0.5;
/// Databases spell these out, or drop them.
const SYMBOLS: &str = "alpha beta gamma delta kappa mu registered tm sub sup inf amp";

/// What a record says of its work.
#[derive(Clone, PartialEq)]
pub struct Profile {
    /// Empty if it tells nothing.
    title: Vec<String>,
    /// Whether the title is in another language than English, or marked as translated.
    is_foreign: bool,
    is_translated: bool,
    /// The first author's family name, and every word of the name.
    author: Option<(String, Vec<String>)>,
    /// Hashes of the text's pairs of words, sorted. Empty if it has only a title.
    pairs: Vec<u32>,
    is_abstract: bool,
    /// The PMID and the arXiv id. Unlike a DOI, each is given to one record only.
    record_ids: [Option<String>; 2],
    /// The hash of the whole text, if no author, identifier or address names the work.
    anonymous_text: Option<u64>,
    /// Only a file of its own has one.
    pub first_page: Option<FirstPage>,
    pub citation: Citation,
}

#[derive(Clone, Copy, PartialEq)]
enum Similarity {
    Same,
    /// One is missing, or is a part of the other.
    Unclear,
    Different,
}

impl Profile {
    /// Databases word a notice's title as they please, so it tells nothing.
    pub fn of(document: &Document, is_notice: bool) -> Self {
        let Document { meta, text, .. } = document;
        let hasher = foldhash::quality::FixedState::default();
        // Search engines cut a title short, and add the site's name. Databases cite an erratum.
        let title = regex!(r"\S*\s*(?:\.\.\.|…).*| \| .*|\[Erratum .*|\(vol [0-9].*")
            .replace(&meta.title, "");
        let has_title = !is_notice && meta.title != meta.key;
        let mut title_words = if has_title { title_words(&title) } else { Vec::new() };
        title_words.truncate(MAX_TITLE_WORDS);
        let start = &text[..text.floor_char_boundary(ABSTRACT_BYTES)];
        let terms = if has_text(document) { folded(start) } else { Vec::new() };
        let mut pairs = Vec::from_iter(terms.windows(2).map(|pair| hasher.hash_one(pair) as u32));
        pairs.sort_unstable();
        pairs.dedup();
        let [doi, pmid, arxiv] = ids(meta);
        let page = meta.url.as_deref().and_then(identifiers::page);
        let is_anonymous = meta.authors.is_empty()
            && has_text(document)
            && [&doi, &pmid, &arxiv, &page].iter().all(|id| id.is_none());
        let (english, foreign) = words::function_words(&title.to_lowercase());
        let translated = regex!(r"^\[|\[(?:(?i:article )?in )?\p{Lu}\p{Ll}+(?:ese|an|sh|ch)\]");
        Self {
            first_page: FirstPage::of(document),
            citation: Citation::of(document, doi),
            title: title_words,
            is_foreign: foreign > english
                || !title.is_ascii() && language::foreign(&title).is_some(),
            is_translated: translated.is_match(&title),
            author: first_author(meta).zip(meta.authors.first().map(|name| folded(name))),
            pairs,
            is_abstract: text.len() <= ABSTRACT_BYTES && meta.extent >= Extent::Abstract,
            record_ids: [pmid, arxiv],
            anonymous_text: is_anonymous.then(|| hasher.hash_one(Vec::from_iter(unspaced(text)))),
        }
    }

    /// Why one is a paper's file and the other its record, if they are.
    pub fn file_and_record(&self, other: &Self) -> Option<String> {
        let (page, file, record) = match (&self.first_page, &other.first_page) {
            (Some(page), None) => (page, self, other),
            (None, Some(page)) => (page, other, self),
            _ => return None,
        };
        let is_held = || file.common_pairs(record) as f64 >= OTHER_TEXT * record.pairs.len() as f64;
        page.shows(&record.citation, (!record.pairs.is_empty()).then(is_held))
    }

    fn common_pairs(&self, other: &Self) -> usize {
        self.pairs.iter().filter(|it| other.pairs.binary_search(it).is_ok()).count()
    }

    pub fn is_other_work(&self, other: &Self) -> bool {
        use Similarity::*;
        if self.file_and_record(other).is_some() {
            return false;
        }
        if let (Some(a), Some(b)) = (self.anonymous_text, other.anonymous_text) {
            return a != b;
        }
        let (authors, texts) = (self.authors(other), self.texts(other));
        // Two databases may each translate a title in their own words.
        let may_be_translation = self.is_foreign != other.is_foreign
            || self.is_translated != other.is_translated
            || self.is_translated && texts != Different;
        let mut ids = self.record_ids.iter().zip(&other.record_ids);
        let is_one_record = ids.any(|(a, b)| a.is_some() && a == b);
        match (self.titles(other), authors) {
            (Same, Different) => {
                let is_distinctive = self.title.concat().len() >= DISTINCTIVE_TITLE_LETTERS;
                texts == Different || texts == Unclear && !is_distinctive
            }
            (Same, _) => false,
            (Unclear, Different) => texts != Same,
            (Different, Different) => true,
            (_, Same) if may_be_translation => false,
            (Unclear, _) => texts == Different,
            // A preprint's title may change from one version to the next.
            (Different, Same) if is_one_record => texts == Different,
            (Different, _) => texts != Same,
        }
    }

    /// Different if each title has a word that the other lacks.
    fn titles(&self, other: &Self) -> Similarity {
        let adds = |own: &[String], other: &[String]| {
            let (joined, own_joined) = (other.concat(), own.concat());
            let is_there = |word: &String| {
                // One database's "anti-viral" is another's "antiviral".
                other.iter().any(|it| it == word || is_typo(it, word))
                    || word.len() > 3 && joined.contains(word)
            };
            let is_symbol = |word: &str| {
                words::listed(SYMBOLS, word) || word.chars().count() == 1 && !word.is_ascii()
            };
            let is_minor =
                |word: &str| is_symbol(word) || word.len() > 1 && words::is_stop_word(word);
            !joined.contains(&own_joined)
                && own.iter().any(|word| !is_there(word) && !is_minor(word))
        };
        match (adds(&self.title, &other.title), adds(&other.title, &self.title)) {
            (true, true) => Similarity::Different,
            (false, false) if !self.title.is_empty() => Similarity::Same,
            _ => Similarity::Unclear,
        }
    }

    /// Exports differ in which of a person's names comes last.
    fn authors(&self, other: &Self) -> Similarity {
        let (Some(a), Some(b)) = (&self.author, &other.author) else { return Similarity::Unclear };
        let is_in = |family: &str, names: &[String]| {
            names.iter().any(|name| name == family || is_typo(name, family))
        };
        let is_same = a.0 == b.0 || is_in(&a.0, &b.1) || is_in(&b.0, &a.1);
        if is_same { Similarity::Same } else { Similarity::Different }
    }

    /// Only abstracts can be shown to differ: a snippet may come from any part of a work.
    fn texts(&self, other: &Self) -> Similarity {
        let fewer = self.pairs.len().min(other.pairs.len());
        let common = self.common_pairs(other);
        let are_abstracts = self.is_abstract && other.is_abstract;
        match common as f64 / fewer as f64 {
            _ if fewer == 0 => Similarity::Unclear,
            share if share >= SAME_TEXT => Similarity::Same,
            share if share < OTHER_TEXT && are_abstracts => Similarity::Different,
            _ => Similarity::Unclear,
        }
    }
}

fn folded(text: &str) -> Vec<String> {
    words::spans(text).map(|span| words::fold(span.of(text))).collect()
}
