//! Whether two records are plainly different works, whatever identifier they share.

use super::authors::Authors;
use super::comparison::Comparison;
use super::fields::{Agreement, has_text, ids, unspaced};
use super::first_page::{Citation, FirstPage};
use super::outlet::Outlet;
use super::title::{Likeness, Title};
use inquest_common::regex;
use inquest_core::record::{Document, Extent};
use inquest_document::{identifiers, preprints, words};
use std::hash::BuildHasher;

/// A longer text is no abstract, and only its start is compared.
const ABSTRACT_BYTES: usize = 6000;
/// Texts are the same from this share of word pairs in common, and different below the next.
const SAME_TEXT: f64 = 0.9;
const OTHER_TEXT: f64 = 0.5;

/// What a record says of its work.
#[derive(Clone, PartialEq)]
pub struct Profile {
    title: Title,
    /// Databases word a notice's title as they please, so it cannot set two records apart.
    is_notice: bool,
    authors: Authors,
    outlet: Outlet,
    /// Hashes of the text's pairs of words, sorted. Empty if it has only a title.
    pairs: Vec<u32>,
    is_abstract: bool,
    is_preprint: bool,
    /// The PMID and the arXiv id. Unlike a DOI, each is given to one record only.
    record_ids: [Option<String>; 2],
    /// The hash of the whole text, if no author, identifier or address names the work.
    anonymous_text: Option<u64>,
    /// Only a file of its own has one.
    pub first_page: Option<FirstPage>,
    pub citation: Citation,
}

impl Profile {
    pub fn of(document: &Document, is_notice: bool) -> Self {
        let Document { meta, text, .. } = document;
        let hasher = foldhash::quality::FixedState::default();
        let start = &text[..text.floor_char_boundary(ABSTRACT_BYTES)];
        let terms = if has_text(document) { folded(start) } else { Vec::new() };
        let mut pairs = Vec::from_iter(terms.windows(2).map(|pair| hasher.hash_one(pair) as u32));
        pairs.sort_unstable();
        pairs.dedup();
        let [doi, pmid, arxiv] = ids(meta);
        let page = meta.url.as_deref().and_then(identifiers::page);
        let authors = Authors::of(&meta.authors);
        let is_anonymous = authors.is_empty()
            && has_text(document)
            && [&doi, &pmid, &arxiv, &page].iter().all(|id| id.is_none());
        Self {
            first_page: FirstPage::of(document),
            citation: Citation::of(document, doi),
            title: if meta.title == meta.key { Title::default() } else { Title::of(&meta.title) },
            is_notice,
            authors,
            outlet: Outlet::of(meta),
            pairs,
            is_abstract: text.len() <= ABSTRACT_BYTES && meta.extent >= Extent::Abstract,
            is_preprint: preprints::is_preprint(meta),
            record_ids: [pmid, arxiv],
            anonymous_text: is_anonymous.then(|| hasher.hash_one(essence(text))),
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

    pub fn compare<'a>(&'a self, other: &'a Self) -> Comparison<'a> {
        Comparison {
            titles: (&self.title, &other.title),
            title: self.title.likeness(&other.title),
            first_author: self.authors.first(&other.authors),
            shares_authors: self.authors.are_shared(&other.authors),
            outlet: self.outlet.compare(&other.outlet),
            text: self.texts(other),
            may_be_revised: self.is_preprint != other.is_preprint
                && [self, other].iter().all(|it| !it.pairs.is_empty()),
            are_bare: [self, other].iter().all(|it| it.authors.is_empty() && it.pairs.is_empty()),
        }
    }

    /// What a file says of its authors, date and journal is often wrong.
    pub fn are_records(&self, other: &Self) -> bool {
        self.first_page.is_none() && other.first_page.is_none()
    }

    pub fn is_same_anonymous_text(&self, other: &Self) -> bool {
        self.anonymous_text.is_some() && self.anonymous_text == other.anonymous_text
    }

    /// An identifier that they share outweighs a difference in their citations.
    pub fn is_other_work(&self, other: &Self, shares_id: bool) -> bool {
        use Agreement::*;
        if self.file_and_record(other).is_some() {
            return false;
        }
        let compared = self.compare(other);
        if self.are_records(other) {
            if compared.by_place().is_some() {
                return false;
            }
            if !shares_id && compared.conflict() {
                return true;
            }
        }
        if let (Some(a), Some(b)) = (self.anonymous_text, other.anonymous_text) {
            return a != b;
        }
        let (a, b, texts) = (&self.title, &other.title, compared.text);
        // Two databases may each translate a title in their own words.
        let may_be_translation = a.is_foreign != b.is_foreign
            || a.is_translated != b.is_translated
            || a.is_translated && texts != Different;
        let mut ids = self.record_ids.iter().zip(&other.record_ids);
        let is_one_record = ids.any(|(a, b)| a.is_some() && a == b);
        let titles = match compared.title {
            _ if self.is_notice || other.is_notice => Unknown,
            Likeness::Same | Likeness::Reworded => Same,
            Likeness::Different => Different,
            _ => Unknown,
        };
        match (titles, compared.first_author) {
            (Same, Different) => texts == Different || texts == Unknown && !a.is_distinctive(),
            (Same, _) => false,
            (Unknown, Different) => texts != Same,
            (Different, Different) => true,
            (_, Same) if may_be_translation => false,
            (Unknown, _) => texts == Different,
            // A preprint's title may change from one version to the next.
            (Different, Same) if is_one_record => texts == Different,
            (Different, _) => texts != Same,
        }
    }

    /// Only abstracts can be shown to differ: a snippet may come from any part of a work.
    fn texts(&self, other: &Self) -> Agreement {
        let fewer = self.pairs.len().min(other.pairs.len());
        let common = self.common_pairs(other);
        let are_abstracts = self.is_abstract && other.is_abstract;
        match common as f64 / fewer as f64 {
            _ if fewer == 0 => Agreement::Unknown,
            share if share >= SAME_TEXT => Agreement::Same,
            share if share < OTHER_TEXT && are_abstracts => Agreement::Different,
            _ => Agreement::Unknown,
        }
    }
}

fn folded(text: &str) -> Vec<String> {
    words::spans(text).map(|span| words::fold(span.of(text))).collect()
}

/// A text without what databases change in an abstract: case, spaces, the marks between words and
/// a closing notice of copyright. Signs and decimal points stay.
fn essence(text: &str) -> Vec<u8> {
    if text.len() > ABSTRACT_BYTES {
        return unspaced(text).collect();
    }
    let text = regex!(r"(?:\(?Copyright\b\W*)?(?:©|\(C\) [12]).{0,200}$").replace(text, "");
    let text = words::fold(&text).replace(['‐', '‑', '–', '−'], "-").replace("+/-", "±");
    let kept = regex!(r"[.,-]?[0-9]+|[\p{L}\p{N}\p{M}\p{S}%]+").find_iter(&text);
    kept.flat_map(|it| it.as_str().bytes()).collect()
}
