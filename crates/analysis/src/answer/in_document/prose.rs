//! Reads an answer out of the best sentences. Both readers propose words, and each proposal is
//! weighed with the sentence that it stands in.

use super::cell_value::Value;
use super::found::Found;
use super::proposal::{self, Proposal};
use super::sentences::{Sentence, Shortlist};
use crate::answer::excerpt::{Excerpt, Piece};
use crate::question::look_up::Ask;
use crate::question::look_up::terms;
use crate::question::look_up::wanted;
use crate::read::weights::signals;
use inquest_common::regex;
use inquest_core::record::Failure;
use inquest_document::{Document, Span};
use inquest_inference::{Models, Prompt};

/// About 230 tokens. The readers do better on less, and are quicker.
const BYTES: usize = 950;
const MAX_SENTENCES: usize = 4;
/// A sentence that is this far behind the best would only distract.
const BEHIND: f64 = 0.5;
const MAX_TOKENS: usize = 32;

pub fn read(
    models: &Models,
    document: &Document,
    ask: &Ask,
    list: &Shortlist,
) -> Result<Option<Found>, Failure> {
    let Some(top) = list.sentences.first() else { return Ok(None) };
    let (excerpt, question) = (excerpt(document, &list.sentences), ask.for_readers());
    let pair = (question.clone(), excerpt.text.clone());
    let extraction =
        models.span_reader().map_err(Clone::clone)?.extract(&[pair])?.pop().unwrap_or_default();
    let text = format!("question: {question} context: {}", excerpt.text);
    let prompt = Prompt { text, options: Vec::new(), max_tokens: MAX_TOKENS };
    let reply =
        models.text_to_text().map_err(Clone::clone)?.reply(&[prompt])?.pop().unwrap_or_default();

    let propose = |span: Span| {
        let piece = excerpt.piece(span)?;
        let own = Span::new(span.start - piece.span.start, span.end - piece.span.start);
        proposal::of(document, &list.sentences[piece.passage], own, ask)
    };
    let mut places = excerpt.places(&reply.text);
    // The generator has no "μ" or "±", so an amount is also sought by its number alone.
    if let Some(number) = regex!(r"[0-9][0-9.,]*").find(&reply.text).filter(|_| places.is_empty()) {
        places
            .extend(excerpt.places(number.as_str()).into_iter().filter(|_| ask.wanted.is_amount()));
    }
    let generated = Vec::from_iter(places.into_iter().filter_map(propose));
    let extracted = Vec::from_iter(
        extraction.spans.iter().filter_map(|it| Some((propose(it.span)?, it.score))),
    );
    let weigh = |it: &Proposal| {
        let is_generated = generated.iter().any(|other| other.is_same(it));
        let place = extracted.iter().position(|other| other.0.is_same(it));
        let margin = place
            .map_or(-1.0, |at| ((extracted[at].1 - extraction.no_answer) / 10.0).clamp(-1.0, 1.0));
        let says_so = |other: &&Sentence| {
            !other.is_astray
                && other.unmet <= it.sentence.unmet
                && states(other.span.of(&document.text), &it.value)
        };
        let signals = signals([
            ("generated", f64::from(is_generated) * reply.score.exp()),
            ("agree", f64::from(is_generated && place == Some(0))),
            ("margin", margin),
            ("coverage", it.sentence.coverage),
            ("unmet", it.sentence.unmet.min(2.0)),
            ("absent", f64::from(!list.absent.is_empty())),
            ("rerank", it.sentence.rerank),
            ("lead", (it.sentence.score - top.score) / BEHIND),
            ("background", f64::from(it.sentence.is_background)),
            (
                "counts",
                f64::from(ask.is_counted_by(
                    Span::new(it.words.end, it.sentence.span.end).of(&document.text),
                )),
            ),
            ("astray", f64::from(it.sentence.is_astray)),
            ("doubtful", f64::from(it.is_doubtful)),
            ("repeated", f64::from(list.sentences.iter().filter(says_so).count() > 1)),
        ]);
        Found {
            value: it.value.clone(),
            sentence: it.sentence.span,
            words: it.words,
            model: "document_span",
            signals,
        }
    };
    // Of equals the last wins, and the span reader keeps a name or a list whole more often.
    let all = generated.iter().chain(extracted.iter().map(|it| &it.0).rev()).map(weigh);
    Ok(all.max_by(|a, b| a.confidence().total_cmp(&b.confidence())))
}

fn excerpt(document: &Document, sentences: &[Sentence]) -> Excerpt {
    let mut excerpt = Excerpt { text: String::new(), pieces: Vec::new() };
    let close = sentences.iter().take_while(|it| it.score >= sentences[0].score - BEHIND);
    for (at, sentence) in close.enumerate().take(MAX_SENTENCES) {
        if at > 0 && excerpt.text.len() + sentence.span.len() > BYTES {
            continue;
        }
        if !sentence.heading.is_empty() {
            excerpt.text += &format!("{}: ", sentence.heading);
        }
        let start = excerpt.text.len();
        excerpt.text += sentence.span.of(&document.text);
        let span = Span::new(start, excerpt.text.len());
        excerpt.pieces.push(Piece { passage: at, sentence: sentence.span, span, is_title: false });
        excerpt.text.push(' ');
    }
    excerpt
}

fn states(sentence: &str, value: &Value) -> bool {
    match value.amount {
        Some(amount) => wanted::amounts_in(sentence).iter().any(|it| it.value() == amount),
        None => terms::has(&terms::of(sentence), &terms::of(&value.text)),
    }
}
