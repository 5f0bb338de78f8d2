//! Decides whether two records are one work. A wrong merge hides evidence, so doubtful pairs stay apart.

mod fields;
mod first_page;
mod full_text;
mod profile;

pub use first_page::is_file;
pub use full_text::{Catalogue, Clue};

use fields::{
    DISTINCTIVE_TITLE_LETTERS, ID_NAMES, as_digits, first_author, has_text, ids, is_typo,
    title_words, unspaced, year,
};
use first_page::FirstPage;
use inquest_common::regex;
use inquest_core::record::{Document, Meta};
use inquest_document::{identifiers, retractions, words};
use profile::Profile;
use sha2::{Digest, Sha256};
use std::collections::HashSet;

/// Titles that differ by a typo still share this many letters at one end.
const TITLE_END_LETTERS: usize = 10;
/// A group remembers this many different descriptions of its work.
const MAX_PROFILES: usize = 16;

/// Cheap keys of which two records of one work share at least one. Records with one
/// `Meta::key` share one too, so that a clash between different works can be found.
pub fn keys(document: &Document) -> Vec<u64> {
    let meta = &document.meta;
    let title = title_words(&meta.title).concat();
    let text: Vec<u8> = unspaced(&document.text).collect();
    let mut keys = vec![hash(&title, &text), hash("key", meta.key.as_bytes())];
    // For a copy that lacks the title, or has nothing else.
    keys.extend(has_text(document).then(|| hash("text", &text)));
    if title.len() >= DISTINCTIVE_TITLE_LETTERS {
        keys.push(hash("title", title.as_bytes()));
    }
    if let Some(page) = FirstPage::of(document) {
        let others = page.titles.iter().filter(|it| **it != title);
        keys.extend(others.map(|title| hash("title", title.as_bytes())));
        keys.extend(page.dois.iter().map(|doi| hash(ID_NAMES[0], doi.as_bytes())));
    }
    let page = meta.url.as_deref().and_then(identifiers::page);
    for (kind, id) in ID_NAMES.into_iter().zip(ids(meta)).chain([("URL", page)]) {
        keys.extend(id.map(|id| hash(kind, id.as_bytes())));
    }
    if let (Some(author), Some(year)) = (first_author(meta), year(meta)) {
        let start = String::from_iter(title.chars().take(TITLE_END_LETTERS));
        let end = String::from_iter(title.chars().rev().take(TITLE_END_LETTERS));
        keys.extend([start, end].map(|part| hash(&format!("{author}{year}"), part.as_bytes())));
    }
    keys
}

/// Why two records are one work, if they are.
pub fn same_work(a: &Document, b: &Document) -> Option<String> {
    let (traits, other) = (Traits::of(a), Traits::of(b));
    if traits.clash(&other) {
        return None;
    }
    let titles = (title_words(&a.meta.title), title_words(&b.meta.title));
    let authors = (first_author(&a.meta), first_author(&b.meta));
    let titles_overlap = || overlap(&a.meta.title, &b.meta.title);
    let shared =
        (0..ID_NAMES.len()).find(|&at| traits.ids[at].is_some() && traits.ids[at] == other.ids[at]);
    if let Some(at) = shared {
        return Some(format!("same {} {}", ID_NAMES[at], traits.ids[at].as_ref()?));
    }
    if let Some(reason) = traits.profiles[0].file_and_record(&other.profiles[0]) {
        return Some(reason);
    }
    let same_title = titles.0.concat() == titles.1.concat();
    let is_distinctive = titles.0.concat().len() >= DISTINCTIVE_TITLE_LETTERS;
    let same_year = year(&a.meta) == year(&b.meta);
    let both_have_text = has_text(a) && has_text(b);
    let same_text = both_have_text && unspaced(&a.text).eq(unspaced(&b.text));
    if same_text && same_title {
        return Some("same title and text".into());
    }
    // An exported list of references gives a record that has no title its key for one.
    let is_untitled_copy = |a: &Meta, b: &Meta| a.title.is_empty() && b.title == a.key;
    if same_text && (is_untitled_copy(&a.meta, &b.meta) || is_untitled_copy(&b.meta, &a.meta)) {
        return Some("same text".into());
    }
    if same_title && !both_have_text && is_distinctive && same_year && authors.0 == authors.1 {
        return Some("same title, year and first author".into());
    }
    let page = |it: &Document| it.meta.url.as_deref().and_then(identifiers::page);
    if let Some(page) = page(a).filter(|it| Some(it) == page(b).as_ref()) {
        // One address may be that of a list, and one file may hold a page in several pieces.
        let in_one_file = a.meta.file.is_some() && a.meta.file == b.meta.file;
        let agree = match (both_have_text, in_one_file) {
            (true, true) => same_title && overlap(&a.text, &b.text),
            (true, false) => same_title || overlap(&a.text, &b.text),
            (false, true) => near_identical(&titles.0, &titles.1),
            (false, false) => titles_overlap(),
        };
        if agree {
            return Some(format!("same URL {page}"));
        }
    }
    let is_one = is_distinctive
        && same_year
        && year(&a.meta).is_some()
        && authors.0.is_some()
        && authors.0 == authors.1
        && near_identical(&titles.0, &titles.1)
        && (!both_have_text || overlap(&a.text, &b.text));
    let title = if same_title { "same" } else { "near-identical" };
    is_one.then(|| format!("{title} title, with the same year and first author"))
}

/// What tells works apart, however alike they are otherwise. A group of merged records keeps
/// the traits of all, so that no chain of merges joins two works.
#[derive(Clone)]
pub struct Traits {
    ids: [Option<String>; 3],
    /// An erratum, a retraction or a reply. `None` if there is no title to tell by.
    is_notice: Option<bool>,
    part: Option<String>,
    /// The abstracts of a meeting, or a book's chapters, may all carry one DOI or address.
    profiles: Vec<Profile>,
    /// Whether the group holds a paper's file beside its record.
    has_file: bool,
}

impl Traits {
    pub fn of(document: &Document) -> Self {
        let meta = &document.meta;
        let notice = regex!(
            r"(?i)^\W*(?:errat(?:um|a)|corrigend(?:um|a)|addendum|(?:(?:author|publisher) )?correction(?:\s*[:.]| to\b| for:)|(?:editorial )?expression of concern|(?:comment on|reply to)\b|re:)|\b(?:erratum|corrigendum)\W*$"
        );
        let part = regex!(
            r"(?i)\b(?:part|pt|volume|chapter)\.? +([0-9]+|[ivx]+|[a-d]|one|two|three|four)\b"
        );
        let is_notice = notice.is_match(&meta.title) || retractions::is_notice(&meta.title);
        Self {
            ids: ids(meta),
            is_notice: (!meta.title.is_empty()).then_some(is_notice),
            profiles: vec![Profile::of(document, is_notice)],
            has_file: false,
            part: part
                .captures(&meta.title)
                .map(|found| as_digits(&found[1].to_lowercase()).into()),
        }
    }

    pub fn clash(&self, other: &Self) -> bool {
        fn differ<T: PartialEq>(a: &Option<T>, b: &Option<T>) -> bool {
            a.is_some() && b.is_some() && a != b
        }
        // Databases word an erratum's title as they please, and its own DOI outweighs that.
        let same_doi = self.ids[0].is_some() && self.ids[0] == other.ids[0];
        let same_pmid = self.ids[1].is_some() && self.ids[1] == other.ids[1];
        // A file shows no one year, and must not join a paper with its namesake of another year.
        let shares_id = self.ids.iter().zip(&other.ids).any(|(a, b)| a.is_some() && a == b);
        self.ids.iter().zip(&other.ids).any(|(a, b)| differ(a, b))
            || (self.has_file || other.has_file)
                && !shares_id
                && differ(&self.year(), &other.year())
            || differ(&self.part, &other.part)
            || differ(&self.is_notice, &other.is_notice) && !(same_doi && same_pmid)
            || self.profiles.iter().any(|a| other.profiles.iter().any(|b| a.is_other_work(b)))
    }

    /// As a record gives it.
    fn year(&self) -> Option<&String> {
        let mut records = self.profiles.iter().filter(|it| it.first_page.is_none());
        records.find_map(|it| it.citation.year.as_ref())
    }

    pub fn absorb(&mut self, other: Self) {
        for (id, other) in self.ids.iter_mut().zip(other.ids) {
            *id = id.take().or(other);
        }
        self.is_notice = self.is_notice.or(other.is_notice);
        self.part = self.part.take().or(other.part);
        for profile in other.profiles {
            if self.profiles.len() < MAX_PROFILES && !self.profiles.contains(&profile) {
                self.profiles.push(profile);
            }
        }
        // What a file says of itself is often wrong, so its record speaks for it from now on.
        self.has_file |= other.has_file;
        if self.profiles.iter().any(|it| it.first_page.is_none()) {
            self.has_file |= self.profiles.extract_if(.., |it| it.first_page.is_some()).count() > 0;
        }
    }
}

/// Gives the record that stands for a work what it lacks and a duplicate has.
pub fn complete(meta: &mut Meta, duplicate: Meta) {
    let is_finer = |date: &String| meta.published.as_ref().is_none_or(|own| date.starts_with(own));
    if duplicate.published.as_ref().is_some_and(is_finer) {
        meta.published = duplicate.published;
    }
    for (own, other) in [
        (&mut meta.doi, duplicate.doi),
        (&mut meta.pmid, duplicate.pmid),
        (&mut meta.arxiv, duplicate.arxiv),
        (&mut meta.url, duplicate.url),
        (&mut meta.venue, duplicate.venue),
        (&mut meta.publisher, duplicate.publisher),
    ] {
        *own = own.take().or(other);
    }
    meta.retracted |= duplicate.retracted;
    meta.paper.merge(*duplicate.paper);
    if meta.authors.is_empty() {
        meta.authors = duplicate.authors;
    }
    if meta.title.is_empty() {
        meta.title = duplicate.title;
    }
}

/// Gives a paper's file the citation in its record, keeping only what the record lacks.
pub fn cite_as(meta: &mut Meta, record: Meta) {
    let Meta { title, authors, published, publisher, venue, paper, .. } = record.clone();
    let cited = Meta { title, authors, published, publisher, venue, paper, ..meta.clone() };
    let own = std::mem::replace(meta, cited);
    complete(meta, own);
    complete(meta, record);
}

/// Keys are kept in the index, so the hash must never change.
fn hash(kind: &str, value: &[u8]) -> u64 {
    let digest = Sha256::new().chain_update(kind).chain_update([0]).chain_update(value).finalize();
    digest[..8].iter().fold(0, |key, &byte| key << 8 | u64::from(byte))
}

/// The same but for a letter in one or two long words. "Men" and "women", "typical" and
/// "atypical", or "2023" and "2024" are other words, not typos.
fn near_identical(a: &[String], b: &[String]) -> bool {
    let differing: Vec<_> = a.iter().zip(b).filter(|(a, b)| a != b).collect();
    a.concat() == b.concat()
        || a.len() == b.len()
            && differing.len() <= 2
            && differing.iter().all(|(a, b)| is_typo(a, b))
}

/// Whether two thirds of the shorter text's words are in the longer.
fn overlap(a: &str, b: &str) -> bool {
    let vocabulary = |text: &str| -> HashSet<String> {
        words::spans(text).map(|span| words::fold(span.of(text))).collect()
    };
    let (a, b) = (vocabulary(a), vocabulary(b));
    a.intersection(&b).count() * 3 >= a.len().min(b.len()) * 2
}
