//! How closely a sentence ties a name to the words of a question.

use crate::question::{Need, ParsedQuestion};
use inquest_core::record::Span;
use inquest_document::words;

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
