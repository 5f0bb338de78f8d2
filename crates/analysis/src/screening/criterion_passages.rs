//! The passage of a full text that bears on each of a review's criteria, whether for or against.

use super::criterion::{Alternative, Criterion, WORDS};
use crate::question::pico::Groups;
use crate::studies::effects::Synonyms;
use crate::studies::record::{self, Record};
use inquest_core::policy::Review;
use inquest_core::record::{Document, Span};
use inquest_document::structure::SectionRole;
use inquest_document::words;

/// A card must be instant, however long the text.
const MAX_SENTENCES: usize = 1500;
const MAX_SENTENCE_BYTES: usize = 1200;
/// A sentence must hold more than this share of a criterion's terms.
const LEAST_SHARE: f64 = 0.5;
/// What a sentence gains by being in the methods, by being cited by the study's record, and by
/// saying who could take part.
const BONUS: f64 = 0.15;

#[derive(Debug, Clone, PartialEq)]
pub struct CriterionPassage {
    pub criterion: String,
    /// Unset if the text has nothing on it.
    pub passage: Option<Span>,
}

struct Sentence<'a> {
    span: Span,
    text: &'a str,
    lower: String,
    in_methods: bool,
}

/// One for each criterion, those for inclusion first. It calls no model.
pub fn criterion_passages(document: &Document, review: &Review) -> Vec<CriterionPassage> {
    if review.include.is_empty() && review.exclude.is_empty() {
        return Vec::new();
    }
    let (record, sentences) = (record::read(document), own_sentences(document));
    let found = |(text, includes): (&String, bool)| {
        let alternatives = Criterion::parse(text).alternatives;
        let found = alternatives.iter().filter_map(|it| passage(it, includes, &record, &sentences));
        let best = found.rev().max_by(|a, b| a.0.total_cmp(&b.0));
        CriterionPassage { criterion: text.clone(), passage: best.map(|it| it.1) }
    };
    let include = review.include.iter().map(|it| (it, true));
    include.chain(review.exclude.iter().map(|it| (it, false))).map(found).collect()
}

/// An introduction and a discussion tell of other studies.
fn own_sentences(document: &Document) -> Vec<Sentence<'_>> {
    let sentence = |span: Span| {
        let section = document.structure.section_at(span.start);
        let role = section.map_or(SectionRole::Body, |it| it.role);
        let text = span.of(&document.text);
        let is_heading = section.is_some_and(|it| it.path.last().is_some_and(|it| it == text));
        let is_own = !matches!(role, SectionRole::Introduction | SectionRole::Discussion);
        (is_own && !is_heading && text.len() <= MAX_SENTENCE_BYTES).then(|| Sentence {
            span,
            text,
            lower: text.to_lowercase(),
            in_methods: role == SectionRole::Methods,
        })
    };
    let all = document.sentences(Span::new(0, document.text.len()));
    all.into_iter().filter_map(sentence).take(MAX_SENTENCES).collect()
}

/// The best passage, and how good it is.
fn passage(
    wanted: &Alternative,
    includes: bool,
    record: &Record,
    sentences: &[Sentence],
) -> Option<(f64, Span)> {
    let profile = &record.profile;
    let design = profile.design.as_ref().and_then(|it| it.sentence);
    let size = profile.participants.as_ref().and_then(|it| it.sentence);
    let of_record = (size.filter(|_| wanted.participants.is_some()))
        .or(design.filter(|_| !wanted.designs.is_empty()));
    if let Some(span) = of_record.filter(|_| wanted.terms.is_empty()) {
        return Some((1.0, span));
    }
    // A paper that never names what would rule it out has nothing on that.
    let fallback = || {
        let comparator = record.comparator.as_ref().and_then(|it| it.sentence);
        let comparator =
            comparator.filter(|_| WORDS.comparator.0.is_match(&wanted.text.to_lowercase()));
        let found = comparator.or(of_record).or_else(|| who_took_part(wanted, record, sentences));
        found.filter(|_| includes || wanted.terms.is_empty())
    };
    by_terms(wanted, record, sentences).or_else(|| Some((0.0, fallback()?)))
}

fn by_terms(wanted: &Alternative, record: &Record, sentences: &[Sentence]) -> Option<(f64, Span)> {
    // A design that the record has no sentence for may still be named.
    let terms = match wanted.terms.is_empty() && !wanted.designs.is_empty() {
        true => words::content_terms(&wanted.text).into_iter().collect(),
        false => wanted.terms.clone(),
    };
    let synonyms = Synonyms::of(&wanted.text);
    let fields = [&record.population, &record.intervention, &record.comparator, &record.outcomes];
    let cited = Vec::from_iter(fields.into_iter().flatten().filter_map(|it| it.sentence));
    let scored = sentences.iter().filter_map(|sentence| {
        let held = words::term_set(&synonyms.gloss(sentence.text));
        let share = terms.intersection(&held).count() as f64 / terms.len().max(1) as f64;
        if share <= LEAST_SHARE {
            return None;
        }
        let merits = [
            sentence.in_methods,
            cited.contains(&sentence.span),
            wanted.is_of_people && WORDS.eligibility.0.is_match(&sentence.lower),
            wanted.groups.is_some() && tells_group(wanted, sentence),
        ];
        Some((share + BONUS * merits.iter().filter(|it| **it).count() as f64, sentence.span))
    });
    scored.rev().max_by(|a, b| a.0.total_cmp(&b.0))
}

/// Whether it gives an age, or names either side of the criterion's age or sex.
fn tells_group(wanted: &Alternative, sentence: &Sentence) -> bool {
    let is_named = |groups: &Groups| {
        let own = Groups::of(sentence.text);
        groups.shares(&own) || groups.excludes(&own)
    };
    WORDS.age.0.is_match(&sentence.lower) || wanted.groups.as_ref().is_some_and(is_named)
}

/// A paper of other people than those wanted lacks the criterion's words, and still says who
/// they were.
fn who_took_part(wanted: &Alternative, record: &Record, sentences: &[Sentence]) -> Option<Span> {
    if !wanted.is_of_people {
        return None;
    }
    let population = record.population.as_ref().and_then(|it| it.sentence);
    let scored = sentences.iter().filter_map(|sentence| {
        let is_rule = sentence.in_methods && WORDS.eligibility.0.is_match(&sentence.lower);
        let is_cited = population == Some(sentence.span);
        let has_age = sentence.in_methods && WORDS.age.0.is_match(&sentence.lower);
        let tells = (is_rule || is_cited || has_age) && tells_group(wanted, sentence);
        let merits = match wanted.groups.is_some() && wanted.terms.is_empty() {
            true => [tells, tells && is_rule, tells && has_age],
            false => [
                is_rule || is_cited,
                is_rule && has_age,
                is_rule && sentence.lower.contains("inclu"),
            ],
        };
        let merit = merits.iter().filter(|it| **it).count();
        (merit > 0).then_some((merit, sentence.span))
    });
    scored.rev().max_by_key(|it| it.0).map(|it| it.1)
}
