//! Reads the few words that answer a question. A generator and a span reader each propose some;
//! only words that stand in the text count, and the two readers' agreement is a signal.

use super::excerpt::{Excerpt, Piece};
use super::{Finding, amount};
use crate::Passage;
use crate::question::{AnswerType, ParsedQuestion, TextTerms};
use crate::read::overlap;
use crate::read::weights::{rounded, signals};
use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_core::record::{Failure, Form, Quote, Signals, Span, Stance};
use inquest_document::{dates, months, names, words};
use inquest_inference::{Extraction, Models, Prompt, Reply};

const MAX_TOKENS: usize = 20;
/// From this margin on, for a date or a person in one passage, the slower generator nearly always
/// repeats the span reader's words, so it is not asked. Its usual probability stands in.
const CLEAR_MARGIN: f64 = 0.85;
const USUAL_CHANCE: f64 = 0.9;

pub struct SpanReading {
    pub text: String,
    /// The index of the passage that holds it.
    pub passage: usize,
    /// Its sentence or row.
    pub finding: Finding,
    /// `generated` is the generator's probability, `agree` the words that the span reader's best
    /// shares with it, and `margin` that reader's lead over "the text does not say".
    pub signals: Signals,
}

pub fn read(
    models: &Models,
    question: &str,
    passages: &[&Passage],
) -> Result<Option<SpanReading>, Failure> {
    let excerpt = Excerpt::new(models, question, passages)?;
    if excerpt.pieces.is_empty() {
        return Ok(None);
    }
    let ask = ParsedQuestion::with_form(question, Form::Fact);
    let pair = (question.to_string(), excerpt.text.clone());
    let reader = models.span_reader().map_err(Clone::clone)?;
    let extraction = reader.extract(&[pair])?.pop().unwrap_or_default();

    let usable = |span: Span| {
        let piece = excerpt.piece(span)?;
        let span = whole_name(&ask, &excerpt.text, piece, one_date(&ask, &excerpt.text, span));
        // An article opens with its subject's full name, which is no answer about that subject.
        let title = names::without_note(&passages[piece.passage].document.meta.title);
        let is_alias = piece.sentence.start == 0
            && span.start - piece.span.start < 8
            && passages.len() == 1
            && ask.answer == AnswerType::Name
            && overlap::f1(title, span.of(&excerpt.text)) >= 0.5
            && words::term_set(title).is_subset(&words::term_set(question))
            && !regex!(r"(?i)\bname\b").is_match(question);
        Some((span, piece)).filter(|_| !is_alias && fits(&ask, span.of(&excerpt.text)))
    };
    let extracted = extraction.spans.iter().find_map(|it| usable(it.span));
    let is_plain = passages.len() == 1 && (ask.answer == AnswerType::Date || asks_who(&ask));
    let proposed = extracted.map(|it| it.0.of(&excerpt.text)).filter(|_| is_plain);
    let reply = match proposed.filter(|it| margin(&extraction, it, &excerpt.text) >= CLEAR_MARGIN) {
        Some(text) => Reply { text: text.into(), score: USUAL_CHANCE.ln(), ..Reply::default() },
        None => {
            let text = format!("question: {question} context: {}", excerpt.text);
            let prompt = Prompt { text, options: Vec::new(), max_tokens: MAX_TOKENS };
            models.text_to_text().map_err(Clone::clone)?.reply(&[prompt])?.pop().unwrap_or_default()
        }
    };
    let worth = |(span, piece): &(Span, Piece)| {
        let is_extracted = extracted.is_some_and(|it| overlaps(it.0, *span));
        let coverage = ask.coverage(&TextTerms::new(piece.span.of(&excerpt.text)));
        coverage + f64::from(is_extracted) - 2.0 * f64::from(piece.is_title)
    };
    let places = excerpt.places(&reply.text).into_iter().filter_map(usable);
    let generated = places.rev().max_by(|a, b| worth(a).total_cmp(&worth(b)));
    let Some((span, piece)) = generated.or(extracted) else { return Ok(None) };

    let text = span.of(&excerpt.text);
    let agreement = extracted.map_or(0.0, |it| overlap::f1(text, it.0.of(&excerpt.text)));
    let is_generated = f64::from(generated.is_some());
    let signals = signals([
        ("generated", is_generated * reply.score.exp()),
        ("agree", is_generated * agreement),
        ("margin", margin(&extraction, text, &excerpt.text)),
    ]);
    let quote = Quote {
        value: (!piece.is_title).then(|| text.into()),
        ..Quote::new(piece.sentence, Stance::Support, rounded(0.9 + 0.1 * reply.score.exp()))
    };
    let finding = Finding { reading: passages[piece.passage].reading.clone(), quote };
    Ok(Some(SpanReading { text: one_line(text), passage: piece.passage, finding, signals }))
}

/// The chance that some sentences, each with its passage, do not answer a question. Both readers
/// would rather guess than decline, so what they found is checked apart.
pub fn unanswerable(
    models: &Models,
    question: &str,
    sentences: &[(&Passage, Span)],
) -> Result<f64, Failure> {
    let line = |(passage, span): &(&Passage, Span)| {
        let (title, sentence) = (&passage.document.meta.title, span.of(&passage.document.text));
        match passage.with_subject(sentence).filter(|_| sentences.len() == 1) {
            Some(resolved) => resolved,
            None if title.is_empty() => sentence.into(),
            None => format!("{title}: {sentence}"),
        }
    };
    // The wording is that of the model's training.
    let text = format!(
        "{}\n\nPlease answer a question about this article. If the question is unanswerable, say \"unanswerable\". {question}",
        Vec::from_iter(sentences.iter().map(line)).join("\n")
    );
    let prompt = Prompt { text, options: vec!["unanswerable".into()], max_tokens: 0 };
    let replies = models.text_to_text().map_err(Clone::clone)?.reply(&[prompt])?;
    Ok(replies.first().and_then(|it| it.options.first()).map_or(1.0, |score| score.exp()))
}

fn overlaps(a: Span, b: Span) -> bool {
    a.start < b.end && b.start < a.end
}

/// Scaled to about -1 to 1.
fn margin(extraction: &Extraction, answer: &str, text: &str) -> f64 {
    let own = extraction.spans.iter().find(|it| overlap::f1(answer, it.span.of(text)) > 0.0);
    own.map_or(-1.0, |it| ((it.score - extraction.no_answer) / 12.0).clamp(-1.0, 1.0))
}

/// Whether words are of the type that was asked for, and more than an echo of the question.
fn fits(ask: &ParsedQuestion, answer: &str) -> bool {
    let (asked, own) = (words::terms(&ask.text), words::terms(answer));
    let is_echo = own.is_empty() || words::find_phrase(&asked, &own).is_some();
    let has_letters = answer.contains(char::is_alphabetic);
    let is_of_type = match ask.answer {
        AnswerType::Amount => {
            amount::of(answer).is_some() && !regex!(r"^(19|20)[0-9]{2}$").is_match(answer)
        }
        AnswerType::Date => {
            let time = regex!(
                r"(?i)[0-9]|\b(century|ago|after|before|during|\w*day|spring|summer|autumn|winter)\b"
            );
            time.is_match(answer) || answer.split(' ').any(months::is_name)
        }
        AnswerType::Name | AnswerType::Place => has_letters && dates::full_date(answer).is_none(),
        AnswerType::Reason | AnswerType::Anything => true,
    };
    is_of_type && (!is_echo || ask.text.contains(" or "))
}

fn asks_who(ask: &ParsedQuestion) -> bool {
    regex!(r"(?i)^\W*who\b").is_match(&ask.text)
}

/// A person's name with the rest of it, as in "Otto II, Duke of Marn".
fn whole_name(ask: &ParsedQuestion, text: &str, piece: Piece, span: Span) -> Span {
    if !asks_who(ask) {
        return span;
    }
    let names = names::find(piece.span.of(text), false).into_iter();
    let mut ends = names.map(|it| (piece.span.start + it.start, piece.span.start + it.end));
    let end = ends.find(|&(start, end)| start < span.end && span.end < end).map(|it| it.1);
    let goes_on = |end: &usize| regex!(r"^(,| of| de| [IVX]+\b)").is_match(&text[span.end..*end]);
    end.filter(goes_on).map_or(span, |end| Span::new(span.start, end))
}

/// Of a range of dates, the end that a question about a beginning or an ending asks for.
fn one_date(ask: &ParsedQuestion, text: &str, span: Span) -> Span {
    let range = regex!(r"^(.*[0-9]{3})\s*[–—-]\s*(.*[0-9]{3}.*)$").captures(span.of(text));
    let side = match () {
        () if ask.answer != AnswerType::Date => return span,
        () if regex!(r"(?i)\b(died?|death|end(ed)?|closed?)\b").is_match(&ask.text) => 2,
        () if regex!(r"(?i)\b(born|birth\w*|beg[ai]n|start(ed)?)\b").is_match(&ask.text) => 1,
        () => return span,
    };
    let end = range.and_then(|it| it.get(side));
    end.map_or(span, |it| Span::new(span.start + it.start(), span.start + it.end()))
}
