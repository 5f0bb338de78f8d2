//! What a surveyed paper compared, and what it found.

use crate::studies::effects::{self, FoundEffect};
use crate::studies::record::{self, Field};
use inquest_core::record::{Document, Effect, Failure, Pico, Span, is_same_name};
use inquest_document::words;
use inquest_inference::Models;

/// How surely an arm or a result must have been read, for a table to give it.
const LEAST_CONFIDENCE: f64 = 0.7;

/// The paper's main effect, and the sentence that gives it. Unless it has a named outcome and an
/// estimate with an interval, it is too often misread: then it has only its arms, and the sentence
/// must speak.
pub fn read(
    models: Option<&Models>,
    document: &Document,
) -> Result<(Effect, Option<Span>), Failure> {
    let record = record::read(document);
    let text = |field: Option<Field<String>>| {
        field.filter(|it| it.confidence >= LEAST_CONFIDENCE).map(|it| it.value).unwrap_or_default()
    };
    let [intervention, comparator, outcome] =
        [record.intervention, record.comparator, record.outcomes].map(text);
    // If the comparator's name holds all of the other's, what sets the arms apart was missed.
    let is_missed = words::term_set(&intervention).is_subset(&words::term_set(&comparator));
    let intervention = if is_missed { String::new() } else { intervention };
    let asked = Pico { intervention, comparator, outcome, ..Pico::default() };
    let names_outcome = |it: &FoundEffect| is_same_name(&it.effect.outcome, &asked.outcome);
    let found = if asked.intervention.is_empty() {
        // With no arm to go by, which way round an estimate stands is a guess.
        effects::main(models, document)?.filter(|it| !it.effect.is_reversed)
    } else {
        let any = Pico { outcome: String::new(), ..asked.clone() };
        match effects::read(models, document, &asked)?.ok() {
            Some(it) if asked.outcome.is_empty() || names_outcome(&it) => Some(it),
            _ => effects::read(models, document, &any)?.ok(),
        }
    };
    let is_study = record.profile.design.is_some();
    let sentence = found.as_ref().and_then(|it| {
        with_figures(it, document).or(it.spans.first().copied().filter(|_| is_study))
    });
    let is_sure = |it: &FoundEffect| {
        let has_interval = it.effect.estimate.as_ref().is_some_and(|it| it.interval.is_some());
        sentence.is_some()
            && has_interval
            && it.effect.direction.is_some()
            && it.confidence >= LEAST_CONFIDENCE
            && !it.effect.outcome.is_empty()
    };
    let Pico { intervention, comparator, .. } = asked.clone();
    let bare = Effect {
        // A comparator alone says nothing.
        comparator: if intervention.is_empty() { String::new() } else { comparator },
        intervention,
        outcome: String::new(),
        time: String::new(),
        direction: None,
        is_benefit: None,
        estimate: None,
        is_reversed: false,
        by_arm: None,
        p: None,
    };
    let effect = match found.filter(is_sure).map(|it| it.effect) {
        Some(own) => Effect {
            intervention: or(bare.intervention, own.intervention),
            comparator: or(bare.comparator, own.comparator),
            ..own
        },
        None => bare,
    };
    Ok((effect, sentence))
}

/// A conclusion may have decided, but the figures that a table shows must be in its quote.
fn with_figures(found: &FoundEffect, document: &Document) -> Option<Span> {
    let has_figures = |span: &&Span| {
        let text = span.of(&document.text);
        match &found.effect.estimate {
            Some(size) => text.contains(size.value.abs().to_string().trim_start_matches('0')),
            None => text.contains(['%', '<', '=']),
        }
    };
    found.spans.iter().find(has_figures).copied()
}

fn or(name: String, other: String) -> String {
    if name.is_empty() { other } else { name }
}
