//! Finds the record that a full text belongs to. A wrong match has a study judged by another's
//! methods, so a doubtful file is only suggested.

use super::fields::{DISTINCTIVE_TITLE_LETTERS, first_author, ids, title_words, year};
use super::first_page::FirstPage;
use inquest_core::record::{Document, Meta};
use inquest_document::words;
use std::collections::BTreeSet;

/// A title that is not set apart is looked for in this much of a text.
const TOP_BYTES: usize = 1500;
/// A file's name is believed only if this share of the title's words is on its first page.
const LEAST_SHARE: f64 = 0.8;

/// The strongest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Clue {
    Doi,
    Pmid,
    Title,
    FileName,
    /// The title is near the top, or in place with another author or DOI. It is never enough.
    Resemblance,
}

impl Clue {
    pub fn name(self) -> &'static str {
        match self {
            Self::Doi => "DOI",
            Self::Pmid => "PubMed id",
            Self::Title => "title",
            Self::FileName => "file name",
            Self::Resemblance => "resemblance",
        }
    }
}

/// The records of a review, in the form in which they are looked for.
pub struct Catalogue(Vec<Entry>);

struct Entry {
    doi: Option<String>,
    pmid: Option<String>,
    title: String,
    title_words: Vec<String>,
    author: Option<String>,
    year: Option<String>,
    keys: Vec<String>,
}

struct File {
    page: FirstPage,
    pmid: Option<String>,
    top: String,
    /// Its name without the folder and the suffix, run together and as words.
    stem: String,
    stem_words: BTreeSet<String>,
}

fn run_together(text: &str) -> String {
    words::fold(text).chars().filter(|c| c.is_alphanumeric()).collect()
}

fn split(text: &str) -> Vec<String> {
    let folded = words::fold(text);
    let found = inquest_common::regex!(r"\p{L}+|[0-9]+").find_iter(&folded);
    found.map(|it| it.as_str().into()).collect()
}

impl Catalogue {
    pub fn new<'a>(records: impl Iterator<Item = &'a Meta>) -> Self {
        let entry = |meta: &Meta| {
            let [doi, pmid, _] = ids(meta);
            let keys = meta.duplicates.iter().map(|it| &it.key).chain([&meta.key]).chain(&pmid);
            Entry {
                keys: keys.map(|it| run_together(it)).collect(),
                title: title_words(&meta.title).concat(),
                title_words: split(&meta.title),
                author: first_author(meta),
                year: year(meta).map(String::from),
                doi,
                pmid,
            }
        };
        Self(records.map(entry).collect())
    }

    /// The best clue, and the places of all the records that have it. The document's key and its
    /// `file` must both be its name.
    pub fn find(&self, document: &Document) -> Option<(Clue, Vec<usize>)> {
        let name = document.meta.key.rsplit(['/', '\\']).next().unwrap_or_default();
        let stem = name.rsplit_once('.').map_or(name, |it| it.0).replace("%2F", "/");
        let top = &document.text[..document.text.floor_char_boundary(TOP_BYTES)];
        let [_, pmid, _] = ids(&document.meta);
        let file = File {
            page: FirstPage::of(document)?,
            top: title_words(&format!("{} {top}", document.meta.title)).concat(),
            stem: run_together(&stem),
            stem_words: split(&stem).into_iter().collect(),
            pmid,
        };
        let clues = Vec::from_iter(self.0.iter().map(|entry| entry.clue(&file)));
        let best = *clues.iter().flatten().min()?;
        let mut places = Vec::from_iter((0..clues.len()).filter(|&at| clues[at] == Some(best)));
        // A meeting's abstracts share one DOI.
        if places.iter().any(|&at| file.page.titles.contains(&self.0[at].title)) {
            places.retain(|&at| file.page.titles.contains(&self.0[at].title));
        }
        let named = Vec::from_iter(places.iter().copied().filter(|&at| self.0[at].names(&file)));
        Some((best, if named.len() == 1 { named } else { places }))
    }
}

impl Entry {
    fn clue(&self, file: &File) -> Option<Clue> {
        let page = &file.page;
        let has_title = page.titles.contains(&self.title);
        let lacks_author = self.author.as_ref().is_some_and(|it| !page.words.contains(it));
        let has_words = || {
            let held = self.title_words.iter().filter(|it| page.words.contains(*it)).count();
            held as f64 >= LEAST_SHARE * self.title_words.len() as f64
        };
        if let Some(doi) = &self.doi {
            // A letter about a paper may print that paper's DOI alone.
            let is_own = page.own_doi.as_ref() == Some(doi)
                && if self.author.is_some() { !lacks_author } else { has_words() };
            if is_own || has_title && (page.dois.contains(doi) || page.own_doi == self.doi) {
                return Some(Clue::Doi);
            }
        }
        if self.pmid.is_some() && self.pmid == file.pmid {
            return Some(Clue::Pmid);
        }
        // A DOI that the end of a line cut short is not another DOI.
        let both = self.doi.as_ref().zip(page.own_doi.as_ref());
        let is_other = both.is_some_and(|(own, its)| !own.starts_with(its))
            || self.pmid.is_some() && file.pmid.is_some();
        let is_near =
            || self.title.len() >= DISTINCTIVE_TITLE_LETTERS && file.top.contains(&self.title);
        match () {
            () if has_title && !is_other && !lacks_author => Some(Clue::Title),
            () if self.names(file) && !is_other && has_words() => Some(Clue::FileName),
            () if has_title || self.names(file) || is_near() => Some(Clue::Resemblance),
            () => None,
        }
    }

    /// Whether the file is named by the record's key, DOI or title, or its author and year.
    fn names(&self, file: &File) -> bool {
        let has =
            |word: &Option<String>| word.as_ref().is_some_and(|it| file.stem_words.contains(it));
        !file.stem.is_empty()
            && (self.keys.contains(&file.stem)
                || self
                    .doi
                    .as_ref()
                    .is_some_and(|it| it.len() >= file.stem.len() && run_together(it) == file.stem)
                || self.title_words.concat() == file.stem
                || has(&self.author) && has(&self.year))
    }
}
