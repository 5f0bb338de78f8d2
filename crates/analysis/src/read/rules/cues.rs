//! How closely a sentence ties a name to the words of a question.

use crate::question::{Need, ParsedQuestion};
use inquest_core::record::Span;
use inquest_document::{names, words};

/// From this closeness on, a sentence clearly links a name to what the question asks.
pub const PLAIN_CUE: f64 = 0.6;
/// Each word between a cue and a name takes this much off.
const A_WORD: f64 = 0.09;
/// A name before its cue ("Holt, the founder") is less sure than one after it.
const BEFORE: f64 = 0.55;

/// Where a sentence has a need's word.
pub fn places(need: &Need, sentence: &str) -> Vec<Span> {
    words::words(sentence)
        .into_iter()
        .filter(|word| need.is(&word.term))
        .map(|it| it.span)
        .collect()
}

/// Where a sentence has any of a question's topics.
pub fn topic_places(ask: &ParsedQuestion, sentence: &str) -> Vec<Span> {
    ask.topics().flat_map(|need| places(need, sentence)).collect()
}

/// The names in a sentence that add a word to those of `known`.
pub fn new_names(sentence: &str, known: &str) -> Vec<Span> {
    let known = words::term_set(known);
    let mut found = names::find(sentence, false);
    found.retain(|it| words::content_terms(it.of(sentence)).iter().any(|it| !known.contains(it)));
    found
}

/// The first of the spans that are closest to the places, and its closeness.
pub fn nearest(spans: Vec<Span>, places: &[Span], sentence: &str) -> Option<(Span, f64)> {
    let scored = spans.into_iter().map(|span| (span, closeness(places, span, sentence)));
    scored.rev().max_by(|a, b| a.1.total_cmp(&b.1))
}

/// 1 for a name right after one of the places, falling to 0 with distance.
pub fn closeness(places: &[Span], name: Span, sentence: &str) -> f64 {
    let of = |place: &Span| {
        let (between, most) = match () {
            () if place.start >= name.start && place.end <= name.end => return 0.0,
            () if place.end <= name.start => (Span::new(place.end, name.start), 1.0),
            () if name.end <= place.start => (Span::new(name.end, place.start), BEFORE),
            () => return 1.0,
        };
        let words = words::words(between.of(sentence));
        let distance: f64 = words.iter().map(|word| if word.is_stop { 0.4 } else { 1.0 }).sum();
        most - A_WORD * distance
    };
    places.iter().map(of).fold(0.0, f64::max)
}
