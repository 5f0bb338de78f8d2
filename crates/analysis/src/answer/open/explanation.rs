//! Answers any other why with the sentence that gives the cause, or with its few words that do.

use super::movement::Way;
use super::subject::{Subjects, cite};
use super::summary;
use crate::answer::{Candidate, CandidateItem, Evidence, Judged, Outcome};
use crate::question::OPEN_WORDS;
use crate::read::rerank;
use crate::read::weights::{probability, signals};
use inquest_common::text::one_line;
use inquest_core::record::{AnswerKind, Failure, Span};
use inquest_document::words;
use inquest_inference::Models;

const PASSAGES: usize = 8;
const RERANKED: usize = 10;
const READ: usize = 3;
/// A longer reason is given as its sentence.
const SPAN_WORDS: usize = 7;

struct Sentence<'a> {
    judged: &'a Judged,
    span: Span,
    /// With the sentence before, which it may refer to.
    window: Span,
    /// The share of the question's words in the window and the title.
    words: f64,
    has_cause: bool,
    worth: f64,
    rerank: f64,
}

pub fn answer(
    models: Option<&Models>,
    evidence: &Evidence,
    subjects: &Subjects,
) -> Result<Outcome, Failure> {
    let wanted = &subjects.wanted;
    // A part such as "and why?" does not say enough for a reader.
    let is_bare = words::keywords(&evidence.topic.text).is_empty();
    let Some(models) = models.filter(|_| !wanted.is_foreign && !is_bare) else {
        return Ok(summary::of_claims(evidence, Some(subjects)).into());
    };
    let passages = evidence.passages.iter().filter(|it| subjects.admits(it)).take(PASSAGES);
    let mut found = Vec::from_iter(passages.flat_map(|it| sentences(it, subjects)));
    found.sort_by(|a, b| b.worth.total_cmp(&a.worth));
    found.truncate(RERANKED);
    let titled = |it: &Sentence, span: Span| {
        let document = &it.judged.passage.document;
        format!("{}. {}", document.meta.title, span.of(&document.text))
    };
    let worth = |it: &mut Sentence, score| {
        it.rerank = score;
        it.worth + 2.0 * probability(score / 3.0)
    };
    rerank::sort(models.reranker(), &wanted.question, &mut found, |it| titled(it, it.span), worth)?;
    found.truncate(READ);
    if found.is_empty() {
        return Ok(Outcome::default());
    }
    let pairs =
        Vec::from_iter(found.iter().map(|it| (wanted.question.clone(), titled(it, it.window))));
    let read = models.span_reader().map_err(Failure::clone)?.extract(&pairs)?;
    let candidates =
        found.iter().zip(&pairs).zip(read).filter_map(|((sentence, (_, text)), read)| {
            let own = text.len() - sentence.span.len();
            let best = read.spans.iter().find(|it| it.span.start >= own)?;
            Some(candidate(sentence, best.span.of(text), best.score - read.no_answer))
        });
    let best =
        candidates.reduce(|a, b| if b.answer.confidence > a.answer.confidence { b } else { a });
    let closest = found
        .iter()
        .filter(|it| it.judged.verdict.relevant)
        .map(|it| cite(it.judged, it.span, 0.5));
    Ok(Outcome { best, closest: closest.collect(), ..Outcome::default() })
}

fn sentences<'a>(judged: &'a Judged, subjects: &Subjects) -> Vec<Sentence<'a>> {
    let (document, wanted) = (&judged.passage.document, &subjects.wanted);
    let title = words::term_set(&document.meta.title);
    let asked = Way::find(&wanted.rest).map(|it| it.0);
    let spans = document.sentences(judged.passage.reading.passage);
    let sentence = |(at, &span): (usize, &Span)| {
        let window = Span::new(spans[at.saturating_sub(1)].start, span.end);
        let said = span.of(&document.text);
        let seen = &title | &words::term_set(window.of(&document.text));
        let way = Way::find(said).map(|it| it.0);
        let is_opposite =
            matches!(asked.zip(way), Some((Way::Rose, Way::Fell) | (Way::Fell, Way::Rose)));
        let (words, has_cause) = (wanted.share(&seen), OPEN_WORDS.causes.is_in(said));
        let worth = words + wanted.share(&words::term_set(said)) + 0.5 * f64::from(has_cause);
        (wanted.has_names(&seen) && !is_opposite && !said.ends_with('?') && words > 0.0)
            .then_some(Sentence { judged, span, window, words, has_cause, worth, rerank: 0.0 })
    };
    spans.iter().enumerate().filter_map(sentence).collect()
}

fn candidate(sentence: &Sentence, cause: &str, margin: f64) -> Candidate {
    let signals = signals([
        ("margin", (margin / 10.0).clamp(-1.5, 1.5)),
        ("lacks", 1.0 - sentence.words),
        ("cause", f64::from(sentence.has_cause)),
        ("rerank", sentence.rerank / 10.0),
    ]);
    let cites = vec![cite(sentence.judged, sentence.span, 0.8)];
    if words::spans(cause).count() <= SPAN_WORDS {
        return Candidate::new(AnswerKind::Span, &one_line(cause), "explanation", signals)
            .citing(cites);
    }
    let text = one_line(sentence.span.of(&sentence.judged.passage.document.text));
    let found = Candidate::new(AnswerKind::Summary, &text, "explanation", signals);
    Candidate { items: vec![CandidateItem { label: None, text, cites }], ..found }
}
