//! Which document a question is asked of. Every paper has a sample size and every company an
//! auditor, so the best match among several is no answer unless the question singles it out.

use crate::Passage;
use crate::answer::Evidence;
use crate::companies::names;
use crate::question::look_up::VOCABULARY;
use crate::question::look_up::terms::{self, Terms};
use crate::question::look_up::{Ask, Need};
use inquest_common::regex;
use inquest_document::structure::SectionRole;
use inquest_document::{Document, Filing, Period, Span, firms, periods};

/// A shorter text is read whole, as a record.
const LONG_BYTES: usize = 3500;
/// Only so many of the best documents are compared word by word.
const COMPARED: usize = 12;

pub enum Scope<'a> {
    /// The answer is in this document or nowhere.
    Only(&'a Passage),
    /// This document is the likeliest, and others may answer if it does not.
    Likely(&'a Passage),
    /// Several could be meant. The sentence says so.
    Unnamed(String),
    /// The question is not one for a long document.
    Elsewhere,
}

/// Sets aside the words of `ask` that only say which document is meant.
pub fn find<'a>(evidence: &'a Evidence, ask: &mut Ask) -> Scope<'a> {
    let mut found: Vec<&Passage> = Vec::new();
    for judged in &evidence.passages {
        if found.iter().all(|it| it.reading.source != judged.passage.reading.source) {
            found.push(&judged.passage);
        }
    }
    let Some(&best) = found.first() else { return Scope::Elsewhere };
    let filings = Vec::from_iter(found.iter().copied().filter(|it| filing(it).is_some()));
    let named = if filings.is_empty() { Vec::new() } else { evidence.companies() };
    if let Some(missing) = names::lacking(&ask.text, &named) {
        return if filing(best).is_some() { Scope::Unnamed(missing) } else { Scope::Elsewhere };
    }
    if let Some(first) = named.iter().find(|it| it.has_filings) {
        let own = named.iter().filter(|it| it.company == first.company);
        own.for_each(|it| ask.set_aside(it.span));
        let is_own = |it: &&Passage| filing(it).is_some_and(|it| first.owns(it));
        let scope =
            of_company(filings.iter().copied().filter(is_own), ask, found.len() == filings.len());
        // The readers know a name, and not a ticker.
        ask.text = ask.text.replacen(first.span.of(&ask.text), &firms::firm(&first.company), 1);
        return scope;
    }
    if evidence.topic.cell.as_ref().is_some_and(|it| it.source.is_some()) && filings.is_empty() {
        return Scope::Only(best);
    }
    if !is_long(&best.document) {
        return Scope::Elsewhere;
    }
    let is_alone = evidence.works == Some(1);
    if let Some(own) = filing(best) {
        let is_own =
            |it: &&Passage| filing(it).is_some_and(|it| names::is_same(&it.company, &own.company));
        let is_all_found = evidence.works.is_some_and(|works| works <= found.len());
        if found.iter().all(is_own) && (is_all_found || found.len() > 1) {
            return of_company(found.iter().copied(), ask, true);
        }
        return match only_one_with_its_words(&found, ask) {
            Some(only) if filing(only).is_some() => of_company([only].into_iter(), ask, true),
            Some(only) => Scope::Likely(only),
            None if found.len() > filings.len() => Scope::Elsewhere,
            None => Scope::Unnamed(
                "The question names no company whose filings were found. Name one, or its ticker."
                    .into(),
            ),
        };
    }
    if !is_alone && !is_paper(&best.document) {
        return if best.document.meta.file.is_some() {
            Scope::Likely(best)
        } else {
            Scope::Elsewhere
        };
    }
    let chosen = if is_alone { Some(best) } else { by_title(&found, ask) };
    match chosen.or_else(|| only_one_with_its_words(&found, ask)) {
        Some(paper) if is_long(&paper.document) => {
            set_name_aside(&paper.document, ask);
            if is_alone || ask.is_of_study() { Scope::Only(paper) } else { Scope::Likely(paper) }
        }
        None if ask.is_of_study() => Scope::Unnamed(
            "The question could be about several papers. Name one by its subject, its first author or its file.".into(),
        ),
        _ => Scope::Elsewhere,
    }
}

fn filing(passage: &Passage) -> Option<&Filing> {
    passage.document.meta.filing.as_ref().filter(|it| !it.company.is_empty())
}

fn is_long(document: &Document) -> bool {
    let has_parts = document.structure.sections.iter().any(|it| !it.is_labelled(&document.text));
    !document.structure.tables.is_empty()
        || document.text.len() > LONG_BYTES && (has_parts || !document.marks.is_empty())
}

pub fn is_paper(document: &Document) -> bool {
    let roles = [SectionRole::Methods, SectionRole::Results];
    document.structure.sections.iter().any(|it| roles.contains(&it.role))
}

/// The company's filing for the period that is asked about, else the next, else the latest.
fn of_company<'a>(
    own: impl Iterator<Item = &'a Passage>,
    ask: &mut Ask,
    is_all: bool,
) -> Scope<'a> {
    let named = periods::find(&ask.text);
    named.iter().for_each(|it| ask.set_aside(it.1));
    ask.period = named.first().map(|it| it.0);
    // Another name may be that of another company, of which this one's figures say nothing.
    for need in ask.needs.iter_mut().filter(|it| !it.is_common && it.span.start > 0) {
        need.is_required |= need.span.of(&ask.text).starts_with(char::is_uppercase);
    }
    let distance = |passage: &&Passage| {
        let period = Period::of(&passage.document.meta);
        let (year, quarter) = period.map_or((0, None), Period::when);
        match ask.period {
            Some(asked) => (year < asked.year, quarter != asked.quarter, year.abs_diff(asked.year)),
            None => (quarter.is_some(), false, u16::MAX - year),
        }
    };
    match own.min_by_key(distance) {
        // A call is talk, with no tables or sections to go by.
        Some(it) if filing(it).is_some_and(|it| it.form == Filing::CALL) => Scope::Elsewhere,
        Some(it) if is_all || filing(it).is_some_and(Filing::is_form) => Scope::Only(it),
        Some(it) => Scope::Likely(it),
        None => Scope::Elsewhere,
    }
}

/// What a paper is cited by, apart from its title.
fn citation(document: &Document) -> Terms {
    let meta = &document.meta;
    let year = meta.published.as_deref().and_then(|it| it.get(..4));
    let file = meta.file.as_deref().map(|it| it.rsplit('/').next().unwrap_or(it));
    let parts =
        meta.authors.first().into_iter().chain(&meta.paper.registrations).map(String::as_str);
    parts.chain(year).chain(file).flat_map(terms::of).collect()
}

/// The paper whose title or citation has more of the question's own words than any other's.
fn by_title<'a>(found: &[&'a Passage], ask: &Ask) -> Option<&'a Passage> {
    let is_asked_of = |need: &&Need| !terms::has_any(&need.forms[0], &VOCABULARY.of_study.0);
    let score = |passage: &Passage| {
        let name = [terms::of(&passage.document.meta.title), citation(&passage.document)].concat();
        let naming = ask.keys().filter(|it| !it.is_common && it.is_met(&name)).count();
        // In "What was the baseline weight?" a title's word is the thing asked for, and no name.
        let is_more_asked = ask.keys().filter(is_asked_of).count() > naming
            || regex!(r"(?i)\b(trial|study|paper)\b").is_match(&ask.text);
        if is_more_asked { naming } else { 0 }
    };
    let scores = Vec::from_iter(found.iter().map(|it| score(it)));
    let most = scores.iter().copied().max().filter(|&it| it > 0)?;
    let mut best = found.iter().zip(scores).filter(|it| it.1 == most);
    best.next().filter(|_| best.next().is_none()).map(|it| *it.0)
}

/// The one document that has all of the question's own words. Its answer must then have them too.
fn only_one_with_its_words<'a>(found: &[&'a Passage], ask: &mut Ask) -> Option<&'a Passage> {
    let is_own = |need: &Need| need.is_key() && !need.is_common;
    ask.needs.iter().find(|it| is_own(it))?;
    let mut holders = found.iter().take(COMPARED).filter(|it| {
        let all = terms::of(&it.document.text);
        ask.needs.iter().filter(|it| is_own(it)).all(|need| need.is_met(&all))
    });
    let only = holders.next().filter(|_| holders.next().is_none())?;
    ask.needs.iter_mut().for_each(|need| need.is_required |= is_own(need));
    Some(only)
}

/// In "the zinc trial" or "Marsh 2019", the words name the paper, and no arm or row of it.
fn set_name_aside(document: &Document, ask: &mut Ask) {
    let (title, citation) = (terms::of(&document.meta.title), citation(document));
    let name = regex!(
        r"(?i)\b(?:the|in) (?:[\w-]+ ){1,4}(?:trial|study|paper)\b|\b(?:trial|study|paper) (?:of|on|by) .*"
    );
    let name = name.find(&ask.text).map(|it| Span::new(it.start(), it.end())).unwrap_or_default();
    let is_cited = is_paper(document);
    ask.needs.retain(|need| {
        let is_name = is_cited && need.is_met(&citation)
            || name.contains(need.span.start) && need.is_met(&title);
        need.is_common || !is_name
    });
}
