//! Tells whether a fetched page is the work that a record describes, and how much of it.

use inquest_common::regex;
use inquest_core::record::{Document, Extent, MarkKind};
use inquest_document::{sentences, words};
use std::collections::{BTreeSet, HashSet};

/// A paper's title must stand this near the top: further down, it is a reference to the paper.
const HEAD_BYTES: usize = 3000;
/// The share of a title's terms that must stand together. Search engines reword a web page's.
const PAPER_TITLE: f64 = 0.8;
const WEB_TITLE: f64 = 0.6;
/// The share of an abstract's or snippet's pairs of terms that the page must have.
const SUMMARY: f64 = 0.5;
/// No abstract is longer.
const ABSTRACT_WORDS: usize = 600;
const SENTENCE_WORDS: usize = 4;
/// This many words are a text, even with no full stop.
const TEXT_WORDS: usize = 20;

/// How much of the work the page holds, or why it adds nothing to the record.
pub fn extent(record: &Document, page: &Document) -> Result<Extent, &'static str> {
    let (known, prose) = (&record.meta, prose(page));
    if prose.is_empty() {
        return Err("the page has no running text");
    }
    // A bare link, such as one that the user named, says nothing to compare the page with.
    if known.title.is_empty() && known.extent == Extent::Title {
        return Ok(Extent::Full);
    }
    let is_paper = known.extent == Extent::Abstract
        || known.doi.is_some()
        || known.pmid.is_some()
        || known.arxiv.is_some();
    if !is_same_work(record, page, is_paper) {
        return Err("the page is not recognisably this work");
    }
    if is_filing(record) {
        return Ok(Extent::Full);
    }
    // Menus, notices and offers of access share no words with the work.
    let subject = BTreeSet::from_iter(terms(&format!("{} {}", known.title, record.text)));
    let is_on_subject = |text: &&str| terms(text).iter().any(|term| subject.contains(term));
    let said = terms(if known.extent == Extent::Abstract { &record.text } else { &known.title });
    let said = pairs(&said);
    let is_new = |sentence: &&str| share(&pairs(&terms(sentence)), &said) < 0.8;
    let own = prose.into_iter().filter(is_on_subject);
    let own = own.flat_map(|text| sentences::all(text).into_iter().map(|it| it.of(text)));
    let added: usize = own.filter(is_new).map(length).sum();
    match known.extent {
        Extent::Abstract if added < length(&record.text) => {
            Err("the page holds little more than the abstract")
        }
        Extent::Abstract => Ok(Extent::Full),
        _ if added == 0 => Err("the page holds little more than the title"),
        _ if (is_paper || page.meta.doi.is_some()) && added <= ABSTRACT_WORDS => {
            Ok(Extent::Abstract)
        }
        _ => Ok(Extent::Full),
    }
}

fn is_same_work(record: &Document, page: &Document, is_paper: bool) -> bool {
    let known = &record.meta;
    let dois = known.doi.as_ref().zip(page.meta.doi.as_ref());
    if dois.is_some_and(|(one, other)| one.eq_ignore_ascii_case(other)) {
        return true;
    }
    let body = terms(&page.text);
    if is_filing(record) {
        return terms(&known.title).first().is_some_and(|filer| body.contains(filer));
    }
    let summary = terms(&record.text);
    if known.extent != Extent::Title && share(&pairs(&summary), &pairs(&body)) >= SUMMARY {
        return true;
    }
    let title = terms(&known.title);
    if !is_paper {
        return together(&title, &[terms(&page.meta.title), body].concat()) >= WEB_TITLE;
    }
    // Another DOI may be a preprint's, but then only the page's own title shows that it is.
    let end = if dois.is_some() { 0 } else { page.text.floor_char_boundary(HEAD_BYTES) };
    together(&title, &terms(&format!("{} {}", page.meta.title, &page.text[..end]))) >= PAPER_TITLE
}

/// A filing has no title of its own. Its record's is the filer's name and the kind of form.
fn is_filing(Document { meta, .. }: &Document) -> bool {
    meta.extent == Extent::Title
        && meta.doi.is_none()
        && meta.publisher.as_ref().is_some_and(|filer| meta.title.starts_with(filer))
}

/// The paragraphs of running text, up to the list of references.
fn prose(page: &Document) -> Vec<&str> {
    let closing = regex!(
        r"(?i)^\W*(references|bibliography|literature cited|cited by|(similar|related|recommended) (articles|content))\W*$"
    );
    let end = page.marks.iter().find(|mark| {
        mark.at > 0 && matches!(&mark.kind, MarkKind::Heading(heading) if closing.is_match(heading))
    });
    let text = end.and_then(|mark| page.text.get(..mark.at)).unwrap_or(&page.text);
    let is_prose = |text: &&str| {
        let has_stop = regex!(r"[^.\s]\p{Sentence_Terminal}[^.]|[^.\s]\p{Sentence_Terminal}$");
        length(text) >= if has_stop.is_match(text) { SENTENCE_WORDS } else { TEXT_WORDS }
    };
    text.split("\n\n").filter(is_prose).collect()
}

fn terms(text: &str) -> Vec<String> {
    words::content_terms(text)
}

fn length(text: &str) -> usize {
    words::spans(text).count()
}

fn pairs(terms: &[String]) -> HashSet<&[String]> {
    terms.windows(2).collect()
}

fn share(part: &HashSet<&[String]>, whole: &HashSet<&[String]>) -> f64 {
    part.iter().filter(|pair| whole.contains(*pair)).count() as f64 / part.len().max(1) as f64
}

/// The greatest share of a title's terms that one short stretch of the text holds.
fn together(title: &[String], text: &[String]) -> f64 {
    let title = HashSet::<_>::from_iter(title.iter().take(40));
    let width = (2 * title.len() + 4).min(text.len()).max(1);
    let stretches = text.windows(width).enumerate();
    let held = stretches
        .filter(|(at, stretch)| *at == 0 || title.contains(&stretch[width - 1]))
        .map(|(_, stretch)| title.iter().filter(|term| stretch.contains(term)).count());
    held.max().unwrap_or(0) as f64 / title.len().max(1) as f64
}
