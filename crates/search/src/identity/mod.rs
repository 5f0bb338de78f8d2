//! Decides whether two records are one work. A wrong merge hides evidence, so doubtful pairs stay apart.

mod authors;
mod comparison;
mod fields;
mod first_page;
mod full_text;
mod notices;
mod outlet;
mod profile;
mod title;
mod traits;
mod vocabulary;

pub use fields::has_text;
pub use first_page::is_file;
pub use full_text::{Catalogue, Clue};
pub use notices::retracts;
pub use traits::Traits;

use fields::{DISTINCTIVE_TITLE_LETTERS, ID_NAMES, first_author, ids, title_words, unspaced, year};
use first_page::FirstPage;
use inquest_core::record::{Document, Meta};
use inquest_document::{identifiers, preprints, words};
use outlet::Outlet;
use sha2::{Digest, Sha256};
use std::collections::HashSet;
use title::{Likeness, Title, near_identical};

/// Titles that differ by a typo still share this many letters at one end.
const TITLE_END_LETTERS: usize = 10;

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
    keys.extend(notices::cited_titles(meta).iter().map(|it| hash("title", it.as_bytes())));
    if let Some(page) = FirstPage::of(document) {
        let others = page.titles.iter().filter(|it| **it != title);
        keys.extend(others.map(|title| hash("title", title.as_bytes())));
        keys.extend(page.dois.iter().map(|doi| hash(ID_NAMES[0], doi.as_bytes())));
    }
    let page = meta.url.as_deref().and_then(identifiers::page);
    for (kind, id) in ID_NAMES.into_iter().zip(ids(meta)).chain([("URL", page)]) {
        keys.extend(id.map(|id| hash(kind, id.as_bytes())));
    }
    let start = String::from_iter(title.chars().take(TITLE_END_LETTERS));
    let end = String::from_iter(title.chars().rev().take(TITLE_END_LETTERS));
    let author = first_author(meta);
    if let (Some(author), Some(year)) = (&author, year(meta)) {
        keys.extend([&start, &end].map(|part| hash(&format!("{author}{year}"), part.as_bytes())));
    }
    if let Some((volume, page)) = Outlet::of(meta).place() {
        let parts = [start, end].into_iter().chain(author.clone());
        keys.extend(parts.map(|part| hash(&format!("{volume}:{page}"), part.as_bytes())));
    }
    // With the author, since many titles have one opening.
    if let Some(author) = author.filter(|_| !is_file(document)) {
        let Title { letters, shortened, .. } = Title::of(&meta.title);
        keys.extend(shortened.iter().chain([&letters]).map(|it| hash(&author, it.as_bytes())));
    }
    keys
}

/// Why two records are one work, if they are.
pub fn same_work(a: &Document, b: &Document) -> Option<String> {
    same_work_given((a, &Traits::of(a)), (b, &Traits::of(b)))
}

/// The same, for a caller that compares each record many times.
pub fn same_work_given(
    (a, traits): (&Document, &Traits),
    (b, other): (&Document, &Traits),
) -> Option<String> {
    if traits.clash(other) {
        return None;
    }
    let titles = (title_words(&a.meta.title), title_words(&b.meta.title));
    let profiles = (&traits.profiles[0], &other.profiles[0]);
    let titles_overlap = || overlap(&a.meta.title, &b.meta.title);
    let shared =
        (0..ID_NAMES.len()).find(|&at| traits.ids[at].is_some() && traits.ids[at] == other.ids[at]);
    if let Some(at) = shared {
        return Some(format!("same {} {}", ID_NAMES[at], traits.ids[at].as_ref()?));
    }
    if let Some(reason) = profiles.0.file_and_record(profiles.1) {
        return Some(reason);
    }
    let same_title = titles.0.concat() == titles.1.concat();
    let both_have_text = has_text(a) && has_text(b);
    let same_text = both_have_text && unspaced(&a.text).eq(unspaced(&b.text));
    let are_records = profiles.0.are_records(profiles.1);
    if same_title && (same_text || are_records && profiles.0.is_same_anonymous_text(profiles.1)) {
        return Some("same title and text".into());
    }
    // An exported list of references gives a record that has no title its key for one.
    let is_untitled_copy = |a: &Meta, b: &Meta| a.title.is_empty() && b.title == a.key;
    if same_text && (is_untitled_copy(&a.meta, &b.meta) || is_untitled_copy(&b.meta, &a.meta)) {
        return Some("same text".into());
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
    let compared = profiles.0.compare(profiles.1);
    if let Some(reason) = compared.by_place().filter(|_| are_records) {
        return Some(reason.into());
    }
    if compared.are_bare_namesakes()
        && same_title
        && compared.is_long()
        && a.meta.venue == b.meta.venue
        && year(&a.meta) == year(&b.meta)
    {
        return Some("same long title, and neither has an author or an abstract".into());
    }
    // An exported list of references has no more than this of a file.
    let names =
        |record: &Document, file: &Document| is_file(file) && !is_file(record) && !has_text(record);
    if same_title
        && titles.0.concat().len() >= DISTINCTIVE_TITLE_LETTERS
        && (names(a, b) || names(b, a))
        && first_author(&a.meta) == first_author(&b.meta)
        && year(&a.meta) == year(&b.meta)
    {
        return Some("a file, and a record that has only its title".into());
    }
    let may_match =
        are_records || compared.title == Likeness::Same && compared.outlet.years_apart == Some(0);
    let reason = compared.by_title().filter(|_| may_match)?;
    (!both_have_text || overlap(&a.text, &b.text)).then(|| reason.into())
}

/// Gives the record that stands for a work what it lacks and its duplicates have.
pub fn combine(work: &mut Document, duplicates: impl IntoIterator<Item = Document>) {
    let (mut lacks_citation, was_preprint) = (is_file(work), preprints::is_preprint(&work.meta));
    for other in duplicates {
        if lacks_citation && !is_file(&other) {
            lacks_citation = false;
            cite_as(&mut work.meta, other.meta);
        } else {
            complete(&mut work.meta, other.meta);
        }
    }
    work.meta.from_preprint |= was_preprint && !preprints::is_preprint(&work.meta);
}

fn complete(meta: &mut Meta, mut duplicate: Meta) {
    if preprints::supersedes(&duplicate, meta) {
        preprints::give_way(meta, &duplicate);
    } else if preprints::supersedes(meta, &duplicate) {
        preprints::give_way(&mut duplicate, meta);
    }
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
fn cite_as(meta: &mut Meta, record: Meta) {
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

/// Whether two thirds of the shorter text's words are in the longer.
fn overlap(a: &str, b: &str) -> bool {
    let vocabulary = |text: &str| -> HashSet<String> {
        words::spans(text).map(|span| words::fold(span.of(text))).collect()
    };
    let (a, b) = (vocabulary(a), vocabulary(b));
    a.intersection(&b).count() * 3 >= a.len().min(b.len()) * 2
}
