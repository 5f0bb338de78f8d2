//! Gathers the lists of a document that may be the one that a question wants.

use super::enumeration::{self, bullets, paragraphs};
use super::outline::{self, Entry};
use super::wanted::{Key, Wanted};
use crate::question::{Shape, Theme, ends_phrase};
use inquest_common::pattern;
use inquest_core::record::{Document, Span};
use inquest_document::structure::{Section, SectionRole};
use inquest_document::words;

/// The most sentences that stand in for a list.
const SENTENCES: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// The headings of a section that is all one list.
    Outline,
    Bullets,
    Headings,
    /// The items of one sentence.
    Series,
    Sentences,
}

pub struct Listing<'a> {
    pub layout: Layout,
    pub section: &'a Section,
    /// The heading or the words that say what it lists.
    pub lead: &'a str,
    pub entries: Vec<Entry>,
}

/// What names the wanted list in a text: a theme's words, or else the question's own.
pub struct Head<'a> {
    pub theme: Option<&'static Theme>,
    pub keys: Vec<&'a Key>,
}

impl<'a> Head<'a> {
    pub fn new(wanted: &'a Wanted, document: &Document) -> Self {
        let title = words::term_set(&document.meta.title);
        let keys = wanted.keys.iter().filter(|key| !key.is_name && !key.is_in(&title));
        // In English it is a plural.
        let keys = keys.filter(|key| wanted.is_foreign || key.word.ends_with(['s', 'a']));
        Self { theme: wanted.theme(), keys: keys.collect() }
    }

    pub fn mentions(&self, text: &str) -> Vec<Span> {
        if let Some(theme) = self.theme {
            let mut found =
                Vec::from_iter(theme.mentions(text).map(|it| Span::new(it.start(), it.end())));
            found.sort_by_key(|it| (it.start, std::cmp::Reverse(it.end)));
            found.dedup_by(|next, last| next.start < last.end);
            return found;
        }
        let is_key = |span: &Span| self.keys.iter().any(|key| key.is(&words::term(span.of(text))));
        words::spans(text).filter(is_key).collect()
    }

    fn is_in(&self, text: &str) -> bool {
        !self.mentions(text).is_empty()
    }

    fn shape(&self) -> Shape {
        self.theme.map_or(Shape::List, |it| it.shape)
    }

    /// An introduction tells of other people's work, and a form has its own place for each theme.
    fn may_be_in(&self, section: &Section, is_form: bool) -> bool {
        match self.theme {
            Some(_) if section.role == SectionRole::Body => !is_form,
            None if section.role == SectionRole::RiskFactors => false,
            Some(theme) => theme.roles.contains(&section.role),
            None => section.role.is_evidence() && section.role != SectionRole::Introduction,
        }
    }
}

pub fn find<'a>(document: &'a Document, sections: &'a [Section], head: &Head) -> Vec<Listing<'a>> {
    let mut found = Vec::new();
    let is_form = sections.iter().any(|it| it.role == SectionRole::ManagementDiscussion);
    for (at, section) in sections.iter().enumerate().filter(|it| head.may_be_in(it.1, is_form)) {
        let mut add = |layout, lead, entries: Vec<Entry>| {
            let least = if matches!(layout, Layout::Series | Layout::Sentences) { 1 } else { 2 };
            found.extend((entries.len() >= least).then_some(Listing {
                layout,
                section,
                lead,
                entries,
            }));
        };
        let name = section.path.last().map_or("", String::as_str);
        let (tree, title) = (outline::subtree(sections, at), outline::heading(document, section));
        if head.shape() == Shape::Section && section.role != SectionRole::Body {
            if at == 0 || sections[at - 1].role != section.role {
                let found = outline::statements(document, tree, true);
                let subheadings = outline::subheadings(document, tree);
                add(
                    Layout::Outline,
                    name,
                    if found.len() > subheadings.len() { found } else { subheadings },
                );
            }
            continue;
        }
        let all = paragraphs(&document.text, section.span);
        let all = &all[usize::from(title.is_some()).min(all.len())..];
        let is_headed = title.is_some() && head.mentions(name).iter().any(|it| heads(name, *it));
        if is_headed {
            let (found, subheadings) =
                (outline::statements(document, tree, false), outline::subheadings(document, tree));
            add(Layout::Headings, name, if subheadings.len() > 1 { subheadings } else { found });
            add(
                Layout::Bullets,
                name,
                bullets(&document.text, all).into_iter().map(Entry::new).collect(),
            );
        }
        if is_headed && head.shape() == Shape::Prose {
            let sentences = all.iter().flat_map(|it| prose(document, *it)).take(SENTENCES);
            add(Layout::Sentences, name, sentences.map(Entry::new).collect());
        }
        for at in 0..all.len() {
            in_paragraph(document, &all[at..], head, &mut add);
        }
    }
    found
}

/// "Our Segments" is a heading over segments, and "Income by Segments" is not.
fn heads(heading: &str, mention: Span) -> bool {
    ends_phrase(&heading[mention.end..])
        && !pattern!(r"(?i)\b(?:by|of|from|for|to|on)\b").is_match(&heading[..mention.start])
}

/// A paragraph's sentences, unless it is a table's row.
fn prose(document: &Document, paragraph: Span) -> Vec<Span> {
    let mut sentences = document.sentences(paragraph);
    sentences.retain(|it| document.structure.row_at(it.start).is_none() && it.len() > 12);
    sentences
}

/// The lists that the first of these paragraphs holds or leads into.
fn in_paragraph<'a>(
    document: &'a Document,
    paragraphs: &[Span],
    head: &Head,
    add: &mut impl FnMut(Layout, &'a str, Vec<Entry>),
) {
    let text = &document.text;
    if !head.is_in(paragraphs[0].of(text)) {
        return;
    }
    let sentences = prose(document, paragraphs[0]);
    for (at, &sentence) in sentences.iter().enumerate() {
        let said = sentence.of(text);
        let mentions = head.mentions(said);
        if mentions.is_empty() {
            continue;
        }
        if said.ends_with([':', '：']) && at + 1 == sentences.len() {
            add(
                Layout::Bullets,
                said,
                bullets(text, &paragraphs[1..]).into_iter().map(Entry::new).collect(),
            );
        } else if let Some(found) = enumeration::in_sentence(text, sentence, &mentions) {
            let lead = found.lead.of(text);
            // "Other rivals include" leaves out the one that was just named.
            let first = sentences[..at]
                .last()
                .filter(|it| lead.starts_with("Other ") && head.is_in(it.of(text)));
            let items =
                found.items.into_iter().map(|it| Entry { quote: sentence, ..Entry::new(it) });
            add(
                Layout::Series,
                lead,
                first.copied().map(Entry::new).into_iter().chain(items).collect(),
            );
        } else if head.shape() == Shape::Prose && announces(said, &mentions) {
            let later = paragraphs[1..].iter().take(SENTENCES).map(|it| prose(document, *it));
            let openings =
                later.map_while(|it| it.first().copied().filter(|it| is_entry(it.of(text), head)));
            let rest = &sentences[at + 1..];
            let marked =
                Vec::from_iter(rest.iter().copied().filter(|it| is_entry(it.of(text), head)));
            let is_marked = marked.len() > 1 && marked.first() == rest.first();
            let own = if is_marked { marked } else { rest.to_vec() };
            add(
                Layout::Sentences,
                said,
                own.into_iter().chain(openings).take(SENTENCES).map(Entry::new).collect(),
            );
        }
    }
}

/// "This study has several limitations."
fn announces(sentence: &str, mentions: &[Span]) -> bool {
    let count = pattern!(
        r"(?i)\b(?:several|some|a few|a number of|certain|following|two|three|four|five|six|seven|has|had) (?:\w+ )?$"
    );
    // "Some limitations of the device" are not the study's.
    let is_own = |after: &str| {
        !after.starts_with(" of ")
            || pattern!(r"^ of (?:this|our|the (?:\w+ )?(?:study|trial))\b").is_match(after)
    };
    let is_plural = |it: &&Span| it.of(sentence).ends_with('s');
    mentions
        .iter()
        .filter(is_plural)
        .any(|it| count.is_match(&sentence[..it.start]) && is_own(&sentence[it.end..]))
}

fn is_entry(sentence: &str, head: &Head) -> bool {
    let ordinal = pattern!(
        r"^(?:The )?(?i:first|second|third|fourth|fifth|sixth|final|last|another|further|moreover|in addition|additional)"
    );
    ordinal.is_match(sentence) || head.is_in(&sentence[..sentence.floor_char_boundary(60)])
}
