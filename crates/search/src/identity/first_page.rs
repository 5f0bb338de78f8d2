//! Recognises a paper's own file from its record. A file's title, authors and date are often
//! missing or wrong, so the record is looked for on the first page.

use super::fields::{DISTINCTIVE_TITLE_LETTERS, first_author, title_words, year};
use inquest_common::regex;
use inquest_core::record::{Document, MarkKind};
use inquest_document::{identifiers, words};
use std::collections::BTreeSet;

/// The most that is read as the first page, of a file with or without pages.
const PAGE_BYTES: usize = 8000;
/// A title stands among this many paragraphs at the top. Further down, it is a reference.
const TITLE_PARAGRAPHS: usize = 8;
const MAX_TITLE_BYTES: usize = 400;
/// A line that gives a paper's own DOI is no longer.
const IMPRINT_BYTES: usize = 250;
const MAX_DOIS: usize = 8;

#[derive(Clone, PartialEq)]
pub struct FirstPage {
    /// What may be its title, each as its words run together.
    pub titles: BTreeSet<String>,
    pub dois: BTreeSet<String>,
    /// The one DOI that stands as an imprint, and not in a citation or a sentence.
    pub own_doi: Option<String>,
    pub words: BTreeSet<String>,
    /// Other files may be notes that are headed with a paper's citation.
    is_publication: bool,
}

/// What a record says, as a first page is searched for it.
#[derive(Clone, PartialEq)]
pub struct Citation {
    title: String,
    /// Without the subtitle.
    main_title: String,
    author: Option<String>,
    pub year: Option<String>,
    doi: Option<String>,
}

/// Whether a document is a file of its own, and not a record.
pub fn is_file(Document { meta, marks, .. }: &Document) -> bool {
    meta.file.as_ref().is_some_and(|file| *file == meta.key || has_pages(marks))
}

fn has_pages(marks: &[inquest_core::record::Mark]) -> bool {
    marks.iter().any(|mark| matches!(mark.kind, MarkKind::Page(_)))
}

impl Citation {
    pub fn of(Document { meta, .. }: &Document, doi: Option<String>) -> Self {
        Self {
            title: title_words(&meta.title).concat(),
            main_title: title_words(meta.title.split(':').next().unwrap_or_default()).concat(),
            author: first_author(meta),
            year: year(meta).map(String::from),
            doi,
        }
    }
}

impl FirstPage {
    pub fn of(document: &Document) -> Option<Self> {
        let Document { meta, text, marks, .. } = document;
        if !is_file(document) || meta.filing.is_some() {
            return None;
        }
        let references = regex!(r"(?im)^\W*(?:references|bibliography|literature cited)\W*$");
        let second = marks.iter().filter(|mark| matches!(mark.kind, MarkKind::Page(_))).nth(1);
        let end = second.map_or(PAGE_BYTES, |mark| mark.at.min(PAGE_BYTES));
        let page = &text[..text.floor_char_boundary(end)];
        let page = &page[..references.find(page).map_or(page.len(), |found| found.start())];
        let lines = Vec::from_iter(page.lines().filter(|line| !line.trim().is_empty()));
        let imprints = lines.iter().filter(|line| is_imprint(line)).flat_map(|line| dois(line));
        let imprints = BTreeSet::from_iter(imprints);
        let only_imprint = imprints.first().filter(|_| imprints.len() == 1).cloned();
        let about = meta.authors.iter().chain(&meta.published).map(String::as_str);
        let folded = about.chain([page]).map(words::fold).collect::<Vec<_>>().join(" ");
        // Affiliation marks cling to names, as in "Moss1".
        let words = regex!(r"\p{L}+|[0-9]+").find_iter(&folded).map(|it| it.as_str().into());
        Some(Self {
            titles: titles(&meta.title, &lines),
            dois: dois(page).take(MAX_DOIS).collect(),
            own_doi: meta.doi.clone().or(only_imprint),
            words: words.collect(),
            is_publication: has_pages(marks) || meta.venue.is_some() || meta.doi.is_some(),
        })
    }

    /// Why this is the work that a record describes. `holds_abstract` is `None` if the record has
    /// no abstract to look for.
    pub fn shows(&self, record: &Citation, holds_abstract: Option<bool>) -> Option<String> {
        let has_abstract = holds_abstract == Some(true);
        if !self.is_publication && !has_abstract {
            return None;
        }
        let is_there =
            |word: &Option<String>| word.as_ref().is_some_and(|it| self.words.contains(it));
        let (has_author, has_year) = (is_there(&record.author), is_there(&record.year));
        let has_title = self.titles.contains(&record.title);
        if let Some(doi) = &record.doi {
            let is_own =
                self.own_doi.as_ref() == Some(doi) && (has_author || record.author.is_none());
            let is_confirmed =
                has_title || has_abstract || self.titles.contains(&record.main_title);
            if self.dois.contains(doi) && (is_own || is_confirmed) {
                return Some(format!("DOI {doi} on the first page"));
            }
            // A DOI that the end of a line cut short is not another DOI.
            if self.own_doi.as_ref().is_some_and(|own| !doi.starts_with(own)) {
                return None;
            }
        } else if self.own_doi.is_some() && record.year.is_some() && !has_year {
            // A meeting's abstract often has the title and the authors of the later paper.
            return None;
        }
        let contradicts = record.author.is_some() && holds_abstract == Some(false);
        match () {
            () if !has_title => None,
            () if has_author => Some("title and first author on the first page".into()),
            () if has_year && !contradicts => Some("title and year on the first page".into()),
            () => None,
        }
    }
}

fn dois(text: &str) -> impl Iterator<Item = String> {
    let words = text.split_whitespace().filter(|word| word.contains("10."));
    words.filter_map(|word| identifiers::doi(word.trim_end_matches([')', ']', '.', ',', ';'])))
}

/// Such as "Invented Crops 2021;4:12. doi:10.5555/crops.12".
fn is_imprint(line: &str) -> bool {
    let citing = regex!(
        r"(?i:\b(?:et al|see|comment\w*|reply|response|linked|related|refers?|companion|original article:|data\w*|preprint|protocol)\b)|^\W*[0-9]{1,3}[.\])] |\p{Ll}, \p{Lu}\.|\p{Ll} \p{Lu}{1,2}[,.] "
    );
    let plain_words = line.split(' ').filter(|word| word.chars().all(char::is_lowercase));
    line.len() <= IMPRINT_BYTES
        && line.contains("10.")
        && plain_words.count() < 4
        && !citing.is_match(&regex!(r"10\.[0-9]{4,}/\S+").replace_all(line, ""))
}

/// The file's title, and each paragraph at the top, alone or with the next: a title may be set
/// in two parts. A journal's banner has a year or an address, and would be shared by many files.
fn titles(title: &str, lines: &[&str]) -> BTreeSet<String> {
    let top = &lines[..lines.len().min(TITLE_PARAGRAPHS)];
    let is_banner = regex!(r"\b(?:19|20)[0-9]{2}\b|©|www\.|https?:|@");
    // A title that follows such a line is that of the work discussed.
    let cites = regex!(
        r"(?i)^\W*(?:comment(?:ary)? on|re|reply to|response to|review of|correction to|erratum|notes on)\b"
    );
    let top = &top[..top.iter().position(|line| cites.is_match(line)).unwrap_or(top.len())];
    let parts = top.windows(1).chain(top.windows(2)).map(|parts| parts.join(" "));
    let parts = parts.filter(|it| it.len() <= MAX_TITLE_BYTES && !is_banner.is_match(it));
    let all =
        parts.chain([title.into()]).map(|it| title_words(it.trim_end_matches(is_footnote_mark)));
    all.filter(|words| words.len() > 2 || words.iter().any(|it| !it.is_ascii()))
        .map(|words| words.concat())
        .filter(|title| title.len() >= DISTINCTIVE_TITLE_LETTERS)
        .collect()
}

fn is_footnote_mark(c: char) -> bool {
    "⁰¹²³⁴⁵⁶⁷⁸⁹*†‡, ".contains(c)
}
