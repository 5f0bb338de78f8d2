//! What a sentence does in its document. Only a finding or a statement can be evidence:
//! an aim or a background sentence often reads like the very answer that is sought.
//!
//! Sections and labels decide first, and then a fitted model.

mod labels;
mod lines;
mod model;

use inquest_common::pattern;
use inquest_core::record::{Document, Extent, Span};
use inquest_document::structure::SectionRole;
use lines::Line;
use model::Wording;
use serde::Deserialize;

/// A longer text is no abstract.
const ABSTRACT_BYTES: usize = 10_000;
/// With no label or catalogue to say so, a text is a study's abstract if it has this many
/// sentences, if they sound this much like one, and if one is this likely to report its own work.
const SENTENCES: usize = 3;
const SCHOLARLY: f64 = 0.65;
const OWN_WORK: f64 = 0.55;
/// How sure the model must be of a lone sentence, for it to lose the role of its section.
const LIKELY: f64 = 0.6;
const SURE: f64 = 0.85;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Conclusion,
    Result,
    /// A plain assertion, outside any study's structure.
    Statement,
    /// What someone expects or plans.
    Outlook,
    Background,
    Aim,
    Method,
    Question,
    /// A heading, a funding note, a fragment.
    Other,
}

impl Role {
    pub fn asserts(self) -> bool {
        matches!(self, Self::Conclusion | Self::Result | Self::Statement)
    }

    /// Whether it comes before a study's findings.
    fn leads_up(self) -> bool {
        matches!(self, Self::Background | Self::Aim | Self::Method)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Sentence {
    /// Without a section label, a speaker's name or a bullet before it.
    pub span: Span,
    pub role: Role,
}

pub fn sentences(document: &Document, passage: Span) -> Vec<Sentence> {
    let around = context(document, passage);
    let parts =
        [Span::new(around.start, passage.start), passage, Span::new(passage.end, around.end)];
    let lines = lines::of(document, parts.iter().flat_map(|it| document.sentences(*it)).collect());
    let is_paper = is_paper(document);
    let mut found = Vec::new();
    for section in lines.chunk_by(|a, b| a.section == b.section) {
        let mut in_abstract = as_abstract(document, section).into_iter();
        for line in section {
            let sentence = line.span.of(&document.text);
            let role = is_prose(line).then(|| in_abstract.next()).flatten();
            let role = match line.form.or(role).unwrap_or_else(|| alone(document, line, is_paper)) {
                role if role.asserts() && is_proposal(document, line) => Role::Aim,
                role if role.asserts() && looks_ahead(sentence, line.is_spoken) => Role::Outlook,
                role => role,
            };
            found.push(Sentence { span: line.span, role });
        }
    }
    found.retain(|it| passage.contains(it.span.start));
    found
}

/// A passage with the rest of its abstract, so that a role does not depend on where it was cut.
fn context(document: &Document, passage: Span) -> Span {
    if document.text.len() <= ABSTRACT_BYTES {
        return Span::new(0, document.text.len());
    }
    let sections = document.structure.sections.chunk_by(|a, b| a.role == b.role);
    sections
        .filter(|run| run[0].role == SectionRole::Abstract)
        .map(|run| Span::new(run[0].span.start, run[run.len() - 1].span.end))
        .filter(|it| it.len() <= ABSTRACT_BYTES)
        .filter(|it| it.start < passage.end && passage.start < it.end)
        .fold(passage, |all, it| Span::new(all.start.min(it.start), all.end.max(it.end)))
}

fn is_paper(document: &Document) -> bool {
    let meta = &document.meta;
    let has = |role| document.structure.sections.iter().any(|it| it.role == role);
    [&meta.doi, &meta.pmid, &meta.arxiv].iter().any(|it| it.is_some())
        || meta.extent == Extent::Abstract
        || has(SectionRole::Methods) && has(SectionRole::Results)
}

/// Whether a text sounds like a paper, and not like news, a call or a reference work.
pub fn is_scholarly(text: &str) -> bool {
    let all = inquest_document::sentences::all(text);
    sounds_scholarly(&Vec::from_iter(all.iter().map(|it| Wording::of(it.of(text)))))
}

fn sounds_scholarly<'a>(sentences: impl IntoIterator<Item = &'a Wording>) -> bool {
    let plain = Vec::from_iter(sentences.into_iter().map(|it| it.chance(&[Role::Statement])));
    plain.iter().sum::<f64>() <= (1.0 - SCHOLARLY) * plain.len() as f64
}

fn is_prose(line: &Line) -> bool {
    line.form.is_none() && !line.is_row && !line.is_spoken
}

/// The roles of a section's prose if it is a study's abstract, and otherwise none.
fn as_abstract(document: &Document, section: &[Line]) -> Vec<Role> {
    let is_labelled = section.iter().any(|it| is_prose(it) && !it.allowed.is_empty());
    let may_be = match section[0].section {
        _ if document.meta.filing.is_some() => false,
        SectionRole::Abstract => true,
        SectionRole::Body => is_labelled || document.text.len() <= ABSTRACT_BYTES,
        _ => false,
    };
    let prose = section.iter().filter(|it| may_be && is_prose(it));
    let prose =
        Vec::from_iter(prose.map(|it| (Wording::of(it.span.of(&document.text)), &*it.allowed)));
    let is_scholarly = sounds_scholarly(prose.iter().map(|it| &it.0));
    // An essay or a narrative review has no findings for the rest to be the background of.
    let own_work = [Role::Aim, Role::Method, Role::Result];
    let has_work = prose.iter().any(|it| it.0.chance(&own_work) >= OWN_WORK);
    let is_study = match is_labelled {
        true => is_scholarly || prose.iter().all(|it| !it.1.is_empty()),
        false => prose.len() >= SENTENCES && has_work && (is_scholarly || is_paper(document)),
    };
    if is_study { model::in_order(&prose) } else { Vec::new() }
}

/// The role of a sentence outside an abstract: its section's, unless its words say otherwise.
fn alone(document: &Document, line: &Line, is_paper: bool) -> Role {
    let usual = match line.section {
        SectionRole::Introduction => Role::Background,
        SectionRole::Methods | SectionRole::Declarations => Role::Method,
        SectionRole::Results => Role::Result,
        SectionRole::Discussion | SectionRole::Conclusion => Role::Conclusion,
        _ => line.allowed.first().copied().unwrap_or(Role::Statement),
    };
    if usual == Role::Method || line.is_row || line.is_spoken || document.meta.filing.is_some() {
        return usual;
    }
    let sentence = line.span.of(&document.text);
    let wording = Wording::of(sentence);
    // A discussion sets the authors' findings beside other people's.
    let is_background = || match line.section {
        SectionRole::Discussion => {
            wording.chance(&[Role::Background]) >= LIKELY || cites_others(sentence)
        }
        SectionRole::Conclusion => false,
        _ => {
            is_paper
                && document.text.len() > ABSTRACT_BYTES
                && wording.chance(&[Role::Background]) >= SURE
        }
    };
    match () {
        () if wording.chance(&[Role::Aim]) >= LIKELY => Role::Aim,
        () if !usual.asserts() => usual,
        () if wording.chance(&[Role::Aim, Role::Method]) >= SURE => Role::Method,
        () if is_background() => Role::Background,
        () => usual,
    }
}

fn cites_others(sentence: &str) -> bool {
    pattern!(r"\[[0-9][0-9, –-]*\]| et al\b").is_match(sentence)
        && !pattern!(r"\b([Ww]e|[Oo]ur)\b").is_match(sentence)
}

/// The model learnt from finished studies, so it does not know a protocol's future tense.
fn is_proposal(document: &Document, line: &Line) -> bool {
    let proposes = pattern!(
        r"^(we|(this|our|the( present)?) (study|trial|review|project|experiment)) (will|shall|proposes? to)\b|\bwill (be )?\w+ (\w+ )?whether\b"
    );
    let is_written = !line.is_spoken && document.meta.filing.is_none();
    is_written && proposes.is_match(&line.span.of(&document.text).to_lowercase())
}

fn looks_ahead(sentence: &str, is_spoken: bool) -> bool {
    let lower = sentence.to_lowercase();
    let expects = pattern!(
        r"\b(we|management|company) (\w+ ){0,3}(expects?|anticipates?|plans? to|intends? to)\b|\b(is|are) (expected|projected|forecast) to\b"
    );
    expects.is_match(&lower) || is_spoken && pattern!(r"\b(will|should)\b").is_match(&lower)
}

#[cfg(test)]
mod tests;
