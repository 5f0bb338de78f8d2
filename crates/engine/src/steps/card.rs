//! What a card shows of its record. No model is asked, so it takes a few milliseconds.

use inquest_analysis::studies::record::{Profile, profile};
use inquest_common::card::{Card, CriterionPassage, Highlight};
use inquest_common::text::{grouped, one_line};
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_document::words;
use std::collections::HashSet;

/// Words that a criterion uses of any record.
const GENERIC: &str = "study paper article record report publication only must include exclude";

/// The record with the review's criteria, and nothing of anyone's answers.
pub fn of_record(state: &State, record: &SourceId, document: &Document, passage: Span) -> Card {
    let (review, meta) = (&state.policy.review, &document.meta);
    let mut text = passage.of(&document.text).to_string();
    if passage.end < document.text.len() {
        text += " …";
    }
    let (wanted, unwanted) = (terms(&review.include), terms(&review.exclude));
    let highlights = |text: &str| {
        let highlight = |span: Span| {
            let term = term(span.of(text));
            let excludes = !wanted.contains(&term);
            let range = span.start..span.end;
            (!excludes || unwanted.contains(&term)).then_some(Highlight { range, excludes })
        };
        words::spans(text).filter_map(highlight).collect()
    };
    let profile = profile(document);
    Card {
        record: record.0.clone(),
        question: state.graph.get(SubId::ROOT).map(|it| it.topic.text.clone()).unwrap_or_default(),
        include: review.include.clone(),
        exclude: review.exclude.clone(),
        key: meta.key.clone(),
        title: meta.title.clone(),
        authors: meta.authors.clone(),
        journal: outlet(meta),
        doi: meta.doi.clone(),
        published: meta.published.clone(),
        design: profile.design.as_ref().map(|it| it.value.name().into()),
        size: size(&profile),
        title_highlights: highlights(&meta.title),
        highlights: highlights(&text),
        text,
        ..Card::default()
    }
}

fn outlet(meta: &Meta) -> Option<String> {
    match (inquest_document::preprints::is_preprint(meta), &meta.venue) {
        (true, Some(server)) => Some(format!("{server} (preprint)")),
        (true, None) => Some("Preprint".into()),
        (false, venue) => venue.clone(),
    }
}

/// What a full text says on each criterion.
pub fn criterion_passages(state: &State, full_text: &Document) -> Vec<CriterionPassage> {
    let found = inquest_analysis::screening::criterion_passages(full_text, &state.policy.review);
    let shown = found.into_iter().map(|it| CriterionPassage {
        criterion: it.criterion,
        passage: it.passage.map(|span| one_line(span.of(&full_text.text))),
        page: it.passage.and_then(|span| full_text.place(span.start).page),
    });
    shown.collect()
}

fn size(Profile { participants, unit, studies, .. }: &Profile) -> Option<String> {
    let people = participants.as_ref().map(|it| match unit {
        Some(unit) => format!("{} {unit}", grouped(it.value as usize)),
        None => format!("n = {}", grouped(it.value as usize)),
    });
    let studies = studies.as_ref().map(|it| match it.value {
        1 => "1 study".into(),
        many => format!("{many} studies"),
    });
    studies.into_iter().chain(people).reduce(|all, next| format!("{all}, {next}"))
}

fn terms(criteria: &[String]) -> HashSet<String> {
    let generic: HashSet<_> = GENERIC.split(' ').map(term).collect();
    let telling = criteria.iter().flat_map(|it| words::keywords(it)).map(term);
    telling.filter(|it| !generic.contains(it)).collect()
}

/// British and American spellings have one term: randomised and randomized, anaemia and anemia.
fn term(word: &str) -> String {
    words::term(&words::fold(word).replace("iz", "is").replace("ae", "e"))
}
