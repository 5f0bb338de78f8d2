//! Whose documents were found, and which of them a question is about.

use super::enumeration::paragraphs;
use super::wanted::Wanted;
use crate::answer::{Cite, Evidence, Finding, Judged};
use crate::companies::names::{self, Names};
use inquest_core::record::{Document, Quote, Reading, Span, Stance};
use inquest_document::periods::Period;
use inquest_document::structure::{Section, SectionRole};
use inquest_document::{Filing, words};
use std::collections::BTreeSet;

/// A document says what it is about within this many bytes.
const OPENING_BYTES: usize = 3000;
const SECTIONS: usize = 3;

/// A company with its filings, or any other document.
pub struct Subject<'a> {
    pub company: Option<&'a str>,
    /// Each by its best passage. Annual reports come first, and of those the latest.
    documents: Vec<&'a Judged>,
    is_named: bool,
}

pub struct Subjects<'a> {
    /// In the order of their best passages.
    pub all: Vec<Subject<'a>>,
    pub wanted: Wanted,
    names: Names,
}

impl<'a> Subjects<'a> {
    pub fn of(evidence: &'a Evidence) -> Self {
        let names = Names::new(&evidence.policy);
        let (mut all, mut seen) = (Vec::<Subject>::new(), BTreeSet::new());
        for judged in evidence.passages.iter().filter(|it| seen.insert(&it.passage.reading.source))
        {
            let company = filing(judged).map(|it| &*it.company).filter(|it| !it.is_empty());
            let is_same = |it: &&mut Subject| {
                it.company.zip(company).is_some_and(|(a, b)| names.is_same(a, b))
            };
            match all.iter_mut().find(is_same) {
                Some(subject) => subject.documents.push(judged),
                None => all.push(Subject { company, documents: vec![judged], is_named: false }),
            }
        }
        for subject in &mut all {
            subject.documents.sort_by_key(|it| {
                let when = period(it).map(Period::when);
                std::cmp::Reverse((when.is_some_and(|it| it.1.is_none()), when))
            });
        }
        let named = evidence.companies();
        for subject in &mut all {
            let own = filing(subject.documents[0]);
            subject.is_named = own.is_some_and(|own| named.iter().any(|it| it.owns(own)));
        }
        let question = &evidence.topic.ask;
        let spans = Vec::from_iter(named.iter().filter(|it| it.has_filings).map(|it| it.span));
        let mut wanted = Wanted::new(question, &spans, &evidence.question.rewordings);
        wanted.has_other_owner |= names::lacking(question, &named).is_some();
        Self { all, wanted, names }
    }

    /// The companies that the question names.
    pub fn named(&self) -> Vec<&Subject<'a>> {
        self.all.iter().filter(|it| it.is_named).collect()
    }

    /// Those that the question fits best, by their titles and then by their openings.
    pub fn likeliest(&self) -> Vec<&Subject<'a>> {
        let fit = |subject: &Subject| {
            let document = &subject.documents[0].passage.document;
            (
                self.wanted.count(&words::term_set(&document.meta.title)),
                self.wanted.count(&about(document)),
            )
        };
        let fits = Vec::from_iter(self.all.iter().map(fit));
        let best = fits.iter().max();
        self.all.iter().zip(&fits).filter(|it| Some(it.1) == best).map(|it| it.0).collect()
    }

    /// What the named companies' reports give under a heading with the question's words, or in
    /// describing their business. A search may rank a passing mention higher.
    pub fn headed_sections(&self) -> Vec<Judged> {
        let mut found = Vec::new();
        for judged in self.named().iter().filter_map(|it| it.document(self.wanted.period)) {
            let document = &judged.passage.document;
            let is_headed = |it: &&Section| {
                let heading = words::content_terms(it.path.last().map_or("", String::as_str));
                let own = self.wanted.count(&heading.iter().cloned().collect());
                own > 0 && own == self.wanted.keys.len() && heading.len() <= 2 * own + 1
            };
            let sections = document.structure.sections.iter();
            let headed = sections.clone().filter(is_headed).map(|it| it.span).take(SECTIONS);
            let business = sections.filter(|it| it.role == SectionRole::Business);
            let has_all = |it: &Span| {
                !self.wanted.keys.is_empty()
                    && self.wanted.share(&words::term_set(it.of(&document.text))) == 1.0
            };
            let described =
                business.flat_map(|it| paragraphs(&document.text, it.span)).filter(has_all);
            for span in headed.chain(described.take(SECTIONS)) {
                let (mut copy, start) = (judged.clone(), span.start);
                let sentences = document.sentences(span).into_iter();
                let end = sentences.take_while(|it| it.start < start + OPENING_BYTES / 2).last();
                copy.passage.reading.passage = Span::new(start, end.map_or(start, |it| it.end));
                found.push(copy);
            }
        }
        found
    }

    /// Whether a passage may answer: if companies are named, it is theirs or is no filing.
    pub fn admits(&self, judged: &Judged) -> bool {
        let source = &judged.passage.reading.source;
        let holds =
            |it: &&Subject| it.documents.iter().any(|it| it.passage.reading.source == *source);
        let is_any_named = self.all.iter().any(|it| it.is_named);
        match self.all.iter().find(holds) {
            Some(subject) if is_any_named && !subject.is_named => {
                let text =
                    format!("{} {}", judged.passage.document.meta.title, judged.passage.text());
                let own = self.named().into_iter().filter_map(|it| filing(it.documents[0]));
                subject.company.is_none()
                    && self.names.find(&text, own).iter().any(|it| it.has_filings)
            }
            // A form that mentions a rival does not speak for it.
            Some(subject) if !subject.is_named && self.wanted.has_other_owner => {
                !filing(judged).is_some_and(Filing::is_form)
            }
            _ => true,
        }
    }
}

impl<'a> Subject<'a> {
    /// The document of a period, or else the latest.
    pub fn document(&self, asked: Option<Period>) -> Option<&'a Judged> {
        let fits = |it: &&Judged| asked.zip(period(it)).is_none_or(|(a, b)| a.when() == b.when());
        self.documents.iter().copied().find(fits)
    }

    /// That document, and then the others, since a report also speaks of earlier periods.
    pub fn documents(&self, asked: Option<Period>) -> Vec<&'a Judged> {
        let own = self.document(asked);
        let is_other =
            |it: &&Judged| asked.is_some() && own.is_none_or(|own| !std::ptr::eq(own, *it));
        own.into_iter().chain(self.documents.iter().copied().filter(is_other)).collect()
    }

    /// Why there is no document of a period, as a sentence.
    pub fn lacks(&self, asked: Period) -> String {
        let periods = BTreeSet::from_iter(self.documents.iter().filter_map(|it| period(it)));
        let periods = Vec::from_iter(periods.iter().map(Period::to_string)).join(", ");
        format!("No report for {asked} was found. Those found are for {periods}.")
    }
}

fn filing(judged: &Judged) -> Option<&Filing> {
    judged.passage.document.meta.filing.as_ref()
}

fn period(judged: &Judged) -> Option<Period> {
    Period::of(&judged.passage.document.meta)
}

/// The terms that say what a document is about. A filing's cover says no more than its title.
pub fn about(document: &Document) -> BTreeSet<String> {
    let bytes = if document.meta.filing.is_some() { 0 } else { OPENING_BYTES };
    let opening = &document.text[..document.text.floor_char_boundary(bytes)];
    let file =
        document.meta.file.as_deref().filter(|it| *it == document.meta.key).unwrap_or_default();
    words::term_set(&format!("{} {file} {opening}", document.meta.title))
}

/// Any span of a document that was found.
pub fn cite(judged: &Judged, span: Span, score: f64) -> Cite {
    let reading = Reading { passage: span, ..judged.passage.reading.clone() };
    Cite::Finding(Finding { reading, quote: Quote::new(span, Stance::Support, score) })
}
