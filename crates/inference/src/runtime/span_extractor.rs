//! An extractive reader: a question and a text in, and a start and an end logit for each token out.

use super::model::{Loaded, Model, rounded};
use crate::traits::{Extraction, Pair, ScoredSpan, SpanReader};
use inquest_common::failure::Failure;
use inquest_document::Span;
use inquest_transformers::Encoder;
use tokenizers::Encoding;

/// Longer texts would be cut after tokenising anyway.
const MAX_BYTES: usize = 8000;
const MAX_SPANS: usize = 4;
const MAX_SPAN_TOKENS: usize = 30;

pub struct SpanExtractor {
    model: Model,
    loaded: Loaded<Encoder>,
}

impl SpanExtractor {
    pub fn new(model: Model) -> Self {
        Self { model, loaded: Loaded::new() }
    }
}

impl SpanReader for SpanExtractor {
    fn extract(&self, pairs: &[Pair]) -> Result<Vec<Extraction>, Failure> {
        self.model.cached(pairs, |missing| {
            let missing = missing.iter().map(|&at| &pairs[at]);
            let texts = Vec::from_iter(missing.map(|(question, text)| (cut(question), cut(text))));
            self.model.with_session(&self.loaded, Encoder::new, |session| {
                // The longer of the two is cut, so a question stays whole up to half the window.
                let encodings = session.tokenizer.encode_batch(texts.clone(), true)?;
                Ok(session.map(&encodings, |at, input| {
                    let logits = session.network.span_logits(input.get_ids(), input.get_type_ids());
                    let (starts, ends): (Vec<_>, Vec<_>) =
                        logits.rows().map(|it| (it[0], it[1])).unzip();
                    session.trace(input, 0, starts[0]);
                    best_spans(texts[at].1, input, &starts, &ends)
                }))
            })
        })
    }
}

fn cut(text: &str) -> &str {
    &text[..text.floor_char_boundary(MAX_BYTES)]
}

fn best_spans(text: &str, encoding: &Encoding, starts: &[f32], ends: &[f32]) -> Extraction {
    let (sequences, offsets) = (encoding.get_sequence_ids(), encoding.get_offsets());
    let tokens = Vec::from_iter((0..encoding.len()).filter(|&at| sequences[at] == Some(1)));
    let mut candidates = Vec::new();
    for (place, &first) in tokens.iter().enumerate() {
        for &last in tokens[place..].iter().take(MAX_SPAN_TOKENS) {
            candidates.push((starts[first] + ends[last], offsets[first].0, offsets[last].1));
        }
    }
    candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut spans: Vec<ScoredSpan> = Vec::new();
    for (score, start, end) in candidates {
        let Some(span) = whole_words(text, start, end) else { continue };
        if spans.iter().all(|kept| kept.span.end <= span.start || span.end <= kept.span.start) {
            spans.push(ScoredSpan { span, score: rounded(score) });
        }
        if spans.len() == MAX_SPANS {
            break;
        }
    }
    // The model points at the first token to say that there is no answer.
    Extraction { spans, no_answer: rounded(starts[0] + ends[0]) }
}

/// Trims the range, and widens it where a token is only part of a word or of a number's digits.
fn whole_words(text: &str, start: usize, end: usize) -> Option<Span> {
    let words = text.get(start..end)?.trim_start();
    let start = end - words.len();
    let words = words.trim_end();
    let end = start + words.len();
    let goes_on = |edge: char| {
        move |next: char| {
            let is_cased = |letter: char| letter.is_lowercase() || letter.is_uppercase();
            (is_cased(edge) && is_cased(next)) || (edge.is_numeric() && next.is_numeric())
        }
    };
    let before = text[..start].trim_end_matches(goes_on(words.chars().next()?));
    let after = text[end..].trim_start_matches(goes_on(words.chars().next_back()?));
    Some(Span::new(before.len(), text.len() - after.len()))
}
