//! A paper's sentences and rows, each with the part that it plays.

use super::tokens::{self, Token};
use super::vocabulary::WORDS;
use crate::read::roles::{self, Role};
use crate::studies::statistics;
use inquest_common::regex;
use inquest_core::record::{Document, Span};
use inquest_document::abbreviations;
use inquest_document::structure::{Section, SectionRole};
use std::collections::{BTreeMap, BTreeSet};

/// A longer text is read by its sections.
const ABSTRACT_BYTES: usize = 8000;
/// Bounds on the work for a book, or for a table that was flattened into one sentence.
const MAX_LINES: usize = 2500;
const MAX_TOKENS: usize = 300;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Background,
    /// An aim or a method.
    Setup,
    Result,
    Conclusion,
    Discussion,
    Row,
}

pub struct Line<'a> {
    pub span: Span,
    pub text: &'a str,
    pub tokens: Vec<Token>,
    pub part: Part,
    pub in_abstract: bool,
}

pub struct Paper<'a> {
    pub document: &'a Document,
    pub title: Vec<Token>,
    pub lines: Vec<Line<'a>>,
    /// Each term, with one of its spellings and the number of lines that have it.
    pub terms: BTreeMap<String, (Token, usize)>,
    /// Each short form's term, with its long form.
    pub abbreviations: Vec<(String, Vec<Token>)>,
    pub is_whole: bool,
}

impl<'a> Paper<'a> {
    pub fn new(document: &'a Document) -> Self {
        let (text, sections) = (&document.text, &document.structure.sections);
        let is_whole = text.len() > ABSTRACT_BYTES && sections.len() > 2;
        let mut lines = Vec::new();
        if is_whole {
            let opening = Span::new(0, sections[0].span.start);
            add(&mut lines, document, opening, None);
            sections.iter().for_each(|it| add(&mut lines, document, it.span, Some(it)));
        } else {
            add(&mut lines, document, Span::new(0, text.len()), None);
        }
        let title = tokens::split(&document.meta.title);
        let mut terms: BTreeMap<String, (Token, usize)> = BTreeMap::new();
        for tokens in lines.iter().map(|it| &it.tokens).chain([&title]) {
            for token in tokens.iter().filter(|it| it.is_content()) {
                match terms.get_mut(&token.term) {
                    Some(known) => known.1 += 1,
                    None => drop(terms.insert(token.term.clone(), (token.clone(), 1))),
                }
            }
        }
        let mut seen = BTreeSet::new();
        let mut abbreviations = defined(text);
        abbreviations.extend(defined(&document.meta.title));
        abbreviations.retain(|it| seen.insert(it.0.clone()));
        Self { document, title, lines, terms, abbreviations, is_whole }
    }

    /// The lines that give the study's own results.
    pub fn findings(&self) -> impl Iterator<Item = &[Token]> {
        let own = self.lines.iter().filter(|it| matches!(it.part, Part::Result | Part::Conclusion));
        own.map(|it| &it.tokens[..])
    }

    pub fn setup(&self) -> impl Iterator<Item = &[Token]> {
        self.lines.iter().filter(|it| it.part == Part::Setup).map(|it| &it.tokens[..])
    }

    /// The title, and the lines in which the authors speak of their own study.
    pub fn own_words(&self) -> impl Iterator<Item = &[Token]> {
        let own =
            self.lines.iter().filter(|it| !matches!(it.part, Part::Background | Part::Discussion));
        std::iter::once(&self.title[..]).chain(own.map(|it| &it.tokens[..]))
    }
}

pub fn defined(text: &str) -> Vec<(String, Vec<Token>)> {
    let all = abbreviations::defined(text).chain(abbreviations::glossed(text));
    let read = all.filter_map(|it| {
        Some((
            tokens::split(it.short.of(text)).into_iter().next()?.term,
            tokens::split(it.long.of(text)),
        ))
    });
    read.collect()
}

fn add<'a>(
    lines: &mut Vec<Line<'a>>,
    document: &'a Document,
    span: Span,
    section: Option<&Section>,
) {
    use SectionRole::*;
    let outermost = section.and_then(|it| it.path.first());
    let in_abstract = section.is_none_or(|it| it.role == Abstract)
        || outermost.is_some_and(|it| it.eq_ignore_ascii_case("abstract"));
    let by_section = section.and_then(|it| match it.role {
        Introduction | Declarations => {
            Some(if in_abstract { Part::Setup } else { Part::Background })
        }
        Methods => Some(Part::Setup),
        Results => Some(Part::Result),
        Discussion => Some(Part::Discussion),
        Conclusion => Some(Part::Conclusion),
        _ => None,
    });
    let sentences = match by_section {
        Some(part) => Vec::from_iter(document.sentences(span).into_iter().map(|it| (it, part))),
        None => Vec::from_iter(
            roles::sentences(document, span)
                .iter()
                .map(|it| (it.span, by_role(it.role, it.span.of(&document.text)))),
        ),
    };
    for (span, part) in sentences.into_iter().take(MAX_LINES.saturating_sub(lines.len())) {
        let row = document.structure.row_at(span.start).map(|it| it.1.span);
        let (span, part) = row.map_or((span, part), |row| (row, Part::Row));
        if part == Part::Background && !in_abstract {
            continue;
        }
        let text = span.of(&document.text);
        let mut tokens = tokens::split(text);
        tokens.truncate(MAX_TOKENS);
        let cites =
            regex!(r"\[[0-9]{1,3}(?:[,–-] ?[0-9]{1,3})*\]|[A-Z][a-z]+,? \(?(?:19|20)[0-9]{2}\)");
        let is_earlier =
            WORDS.earlier.is_in(&tokens) || part == Part::Discussion && cites.is_match(text);
        let is_own = tokens.iter().any(|it| it.is_any(&["we", "our"])) && part != Part::Discussion;
        let part = match part {
            Part::Row | Part::Setup => part,
            _ if text.trim_end_matches('.') == document.meta.title.trim_end_matches('.') => {
                Part::Setup
            }
            _ if WORDS.aims.is_in(&tokens)
                && !text.contains(['%', '=', '<'])
                && !WORDS.significant.is_in(&tokens) =>
            {
                Part::Setup
            }
            _ if text.starts_with("If ") && !is_tested(text) => Part::Setup,
            _ if is_earlier && !is_own => Part::Background,
            _ => part,
        };
        lines.push(Line { span, text, tokens, part, in_abstract });
    }
}

fn by_role(role: Role, sentence: &str) -> Part {
    match role {
        Role::Conclusion => Part::Conclusion,
        Role::Background => Part::Background,
        _ if role.asserts() => Part::Result,
        // "Of those who were assigned to it, 12% died (p = 0.01)" only opens like a method.
        Role::Method if is_tested(sentence) => Part::Result,
        _ => Part::Setup,
    }
}

fn is_tested(sentence: &str) -> bool {
    let found = statistics::read(sentence);
    found.estimates.iter().any(|it| it.interval.is_some())
        || found.p_values.iter().any(|it| !it.text.ends_with(" 0.05"))
}
