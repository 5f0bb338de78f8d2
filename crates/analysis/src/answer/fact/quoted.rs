//! Takes a fact from the sentences that the judge's word rules quoted, when no model can read.

use super::passages;
use crate::answer::reader::SpanReading;
use crate::answer::{Candidate, Cite, Evidence, Finding, Judged, amount};
use crate::question::{AnswerType, ParsedQuestion};
use crate::read::weights::signals;
use crate::read::{answers, cues};
use inquest_core::record::*;
use inquest_document::{names, words};

pub fn answer(evidence: &Evidence, ask: &ParsedQuestion) -> Option<Candidate> {
    let claims = Vec::from_iter(evidence.direct_claims().map(|it| &it.0));
    let read = Vec::from_iter(claims.iter().filter_map(|&it| Some((it, words_of(it, ask)?))));
    let (claim, text) = read.first()?;
    let others = read.iter().filter(|it| it.1 != *text && it.0.source != claim.source);
    Some(candidate(evidence, claim, text, others.count()))
}

/// A figure whose measure, subject and period the figure reader matched to the question's.
pub fn figure(evidence: &Evidence) -> Option<Candidate> {
    let is_matched = |claim: &&Claim| {
        let quotes = evidence.passages.iter().flat_map(|it| &it.verdict.quotes);
        let mut own = quotes.filter(|it| it.span == claim.span);
        own.any(|it| it.signals.contains_key(crate::FOR_FIGURE))
    };
    let claim = evidence.direct_claims().map(|it| &it.0).find(is_matched)?;
    Some(candidate(evidence, claim, claim.value.as_ref()?, 0))
}

fn candidate(evidence: &Evidence, claim: &Claim, text: &str, rivals: usize) -> Candidate {
    let value = claim.value.as_deref().and_then(amount::of);
    let kind = if value.is_some() { AnswerKind::Amount } else { AnswerKind::Span };
    let ask = ParsedQuestion::with_form(&evidence.topic.ask, Form::Fact);
    let cites = with_steps(evidence, claim);
    let signals = signals([
        ("score", claim.score),
        ("rivals", f64::from(rivals > 0)),
        (
            "question_words",
            (ask.needs.iter().filter(|it| !it.in_name).count() as f64 / 8.0).min(1.0),
        ),
        ("leads", f64::from(cites.len() > 1)),
    ]);
    let mut best = Candidate::new(kind, text, "quoted_fact", signals).citing(cites);
    if let Some((value, unit)) = value {
        (best.answer.value, best.answer.unit) = (Some(value), unit);
    }
    best
}

/// A claim, after those that led to it.
fn with_steps(evidence: &Evidence, claim: &Claim) -> Vec<Cite> {
    let claims = evidence.claims.iter().map(|it| &it.0);
    let steps = claims.filter(|it| it.serves == Some(Serves::LeadsTo(claim.id)));
    steps.rev().chain([claim]).map(|it| Cite::Claim(it.id)).collect()
}

fn words_of(claim: &Claim, ask: &ParsedQuestion) -> Option<String> {
    match ask.answer {
        AnswerType::Amount => claim.value.clone(),
        _ => answers::date_or_name(ask, &claim.quote).map(|it| it.0.of(&claim.quote).into()),
    }
}

/// The name that stands right beside a relation's word, as in "founded by Ada Holt".
pub fn name_beside(relation: &str, owner: &str, chosen: &[&Judged]) -> Option<SpanReading> {
    let (relation, wanted) = (
        ParsedQuestion::with_form(relation, Form::Fact),
        words::content_terms(names::without_note(owner)),
    );
    let readings = chosen.iter().enumerate().flat_map(|(at, judged)| {
        let document = &judged.passage.document;
        let sentences = document.sentences(judged.passage.reading.passage).into_iter();
        sentences.map(move |span| (at, *judged, span))
    });
    let found = readings.filter_map(|(at, judged, span)| {
        let sentence = span.of(&judged.passage.document.text);
        let seen = passages::terms(judged, span).terms;
        wanted.iter().all(|term| seen.contains(term)).then_some(())?;
        let places =
            Vec::from_iter(relation.needs.iter().flat_map(|it| cues::places(it, sentence)));
        let (name, cue) = cues::nearest(cues::new_names(sentence, owner), &places, sentence)?;
        let finding = Finding {
            reading: judged.passage.reading.clone(),
            quote: Quote::new(span, Stance::Support, cue),
        };
        let signals = signals([("generated", cue), ("agree", cue), ("margin", cue)]);
        let reading = SpanReading { text: name.of(sentence).into(), passage: at, finding, signals };
        (cue >= cues::PLAIN_CUE).then_some((cue, reading))
    });
    found.rev().max_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
}
