//! Reads a fact from the best few passages together.

use super::{passages, quoted};
use crate::answer::reader::{self, SpanReading};
use crate::answer::{Candidate, Cite, Evidence, Judged, Outcome, amount};
use crate::question::{ParsedQuestion, TextTerms, subjects};
use crate::read::weights::signals;
use inquest_core::record::*;
use inquest_document::{names, words};
use inquest_inference::Models;

const PASSAGES: usize = 3;
/// A passage that scores below this only distracts the readers.
const LEAST_SCORE: f64 = 0.12;
/// Passages that together lack more of the question than this are not worth reading.
const LEAST_COVERAGE: f64 = 0.4;
/// A question with no more words than this beside its one name asks one thing of that name.
const PLAIN_WORDS: usize = 3;

pub fn answer(models: Option<&Models>, evidence: &Evidence) -> Result<Outcome, Failure> {
    let ask = ParsedQuestion::with_form(&evidence.topic.ask, Form::Fact);
    let figure = quoted::figure(evidence);
    let best = match models.filter(|_| ask.foreign.is_none() && figure.is_none()) {
        Some(models) => read(models, evidence, &ask)?.map(|read| {
            // The rules know a document's period, which the readers cannot see in a sentence.
            let confirms = |it: &Candidate| {
                it.answer.value.is_some()
                    && it.answer.value == read.answer.value
                    && it.answer.confidence > read.answer.confidence
            };
            quoted::answer(evidence, &ask).filter(confirms).unwrap_or(read)
        }),
        None => figure.or_else(|| quoted::answer(evidence, &ask)),
    };
    let is_unread = models.is_none() && best.is_none();
    let missing = Some(match is_unread && evidence.direct_claims().next().is_some() {
        true => "Without the models, the words that answer it could not be picked out.".into(),
        false => passages::missing(evidence),
    });
    Ok(Outcome { best, missing, closest: passages::closest(evidence), ..Outcome::default() })
}

fn read(
    models: &Models,
    evidence: &Evidence,
    ask: &ParsedQuestion,
) -> Result<Option<Candidate>, Failure> {
    let is_plain = evidence.topic.role == Role::Lead
        || ask.needs.iter().filter(|need| !need.in_name).count() <= PLAIN_WORDS;
    let subject = passages::subject(evidence).filter(|_| is_plain);
    let about = subject.and_then(|name| {
        passages::about_in_context(&evidence.passages, name, evidence.raised_in.as_ref())
    });
    let chosen = match (&about, subject) {
        (Some(about), Some(name)) if evidence.topic.role == Role::Question => {
            with_linked(evidence, ask, about.judged, name)
        }
        (Some(about), _) => vec![about.judged],
        (None, Some(name)) => mentioning(evidence, name),
        (None, None) => best_together(evidence),
    };
    let is_linked = about.is_some() && chosen.len() > 1;
    let seen = chosen.iter().fold(TextTerms::default(), |seen, it| {
        seen.with(&passages::terms(it, it.passage.reading.passage))
    });
    if about.is_none() && ask.coverage(&seen) < LEAST_COVERAGE {
        return Ok(None);
    }
    let own = Vec::from_iter(chosen.iter().map(|it| &it.passage));
    let Some(reading) = reader::read(models, &ask.text, &own)? else { return Ok(None) };
    let (support, explained) = support(ask, &chosen, &reading);
    let holder = chosen[reading.passage];
    let is_subject = passages::aboutness(holder, &reading.text) >= passages::ABOUT;
    let rerank = |it: &&Judged| it.verdict.signals.get("rerank").copied().unwrap_or(0.0);
    let named = subjects::find(&ask.text);
    let is_named =
        |name: &&Span| chosen.iter().any(|it| passages::has_name(it, name.of(&ask.text)));
    let unnamed = named.iter().filter(|name| !is_named(name)).count();
    let mut sentences = Vec::from_iter(support.iter().map(|it| (&it.0.passage, it.1)));
    sentences.push((&holder.passage, reading.finding.quote.span));
    let unanswerable = reader::unanswerable(models, &ask.text, &sentences)?;
    let mut all = reading.signals.clone();
    all.extend(signals([
        ("unanswerable", unanswerable),
        ("explained", ask.coverage(&explained)),
        ("coverage", ask.coverage(&seen)),
        ("names_missing", ask.share(|need| need.in_name && !need.is_met(&seen))),
        ("unnamed", unnamed as f64 / named.len().max(1) as f64),
        ("rerank", chosen.iter().map(rerank).fold(-1.0, f64::max)),
        ("passage", holder.verdict.score),
        ("about", about.as_ref().map_or(0.0, |it| it.aboutness)),
        ("namesake", f64::from(about.is_some_and(|it| it.is_ambiguous))),
        ("is_subject", f64::from(is_subject)),
        ("undescribed", f64::from(ask.description.is_some())),
    ]));
    let model = if subject.is_some() && !is_linked { "named_fact" } else { "fact" };
    let value = amount::of(&reading.text).filter(|_| evidence.question.kind == AnswerKind::Amount);
    let kind = if value.is_some() { AnswerKind::Amount } else { AnswerKind::Span };
    let support = support.into_iter().map(|it| passages::cite(it.0, it.1, Stance::Support));
    let cites = support.chain([Cite::Finding(reading.finding)]);
    let mut best = Candidate::new(kind, &reading.text, model, all).citing(cites);
    if let Some((value, unit)) = value {
        (best.answer.value, best.answer.unit) = (Some(value), unit);
    }
    Ok(Some(best))
}

/// A subject's own passage, and relevant ones tied to it that have words of the question that it
/// lacks. A short question may still be about something that the subject's passage only names.
fn with_linked<'a>(
    evidence: &'a Evidence,
    ask: &ParsedQuestion,
    own: &'a Judged,
    name: &str,
) -> Vec<&'a Judged> {
    let whole = |it: &Judged| passages::terms(it, it.passage.reading.passage);
    let seen = whole(own);
    let adds = |it: &&Judged| {
        let (terms, title) = (whole(it), &it.passage.document.meta.title);
        let is_tied =
            passages::has_name(it, name) || !title.is_empty() && passages::has_name(own, title);
        it.verdict.relevant
            && is_tied
            && ask.topics().any(|need| need.is_met(&terms) && !need.is_met(&seen))
    };
    passages::best([own].into_iter().chain(evidence.passages.iter().filter(adds)), PASSAGES)
}

/// For a name that no document is about: the passages that hold all of it.
fn mentioning<'a>(evidence: &'a Evidence, name: &str) -> Vec<&'a Judged> {
    let holds = |it: &&Judged| passages::has_name(it, name);
    passages::best(evidence.raised_in.iter().chain(&evidence.passages).filter(holds), PASSAGES)
}

/// With sides, the passage about each comes first.
fn best_together(evidence: &Evidence) -> Vec<&Judged> {
    let sides = evidence.parts.iter().filter(|it| it.topic.role == Role::Side);
    let abouts = sides.filter_map(|side| {
        let name = side.topic.question.as_ref()?.subjects.first()?;
        Some(passages::about(&side.passages, name)?.0)
    });
    let own = evidence.passages.iter().enumerate();
    let own = own.filter(|(at, it)| *at < 2 || it.verdict.score >= LEAST_SCORE).map(|it| it.1);
    passages::best(abouts.chain(own), PASSAGES)
}

/// The sentences that say what the answer's own leaves out of the question, and the terms of all.
fn support<'a>(
    ask: &ParsedQuestion,
    chosen: &[&'a Judged],
    reading: &SpanReading,
) -> (Vec<(&'a Judged, Span)>, TextTerms) {
    let holder = chosen[reading.passage];
    let mut seen = passages::terms(holder, reading.finding.quote.span);
    let mentions = |a: &Judged, name: &str| {
        let name = words::terms(names::without_note(name));
        words::find_phrase(&words::terms(a.passage.text()), &name).is_some()
    };
    let title = |it: &Judged| it.passage.document.meta.title.clone();
    // A passage that nothing ties to the answer's is about something else.
    let is_linked = |it: &&&Judged| {
        it.passage.reading.source == holder.passage.reading.source
            || mentions(it, &title(holder))
            || mentions(holder, &title(it))
            || mentions(it, &reading.text)
    };
    let sentences = Vec::from_iter(chosen.iter().filter(is_linked).flat_map(|&it| {
        let spans = it.passage.document.sentences(it.passage.reading.passage);
        spans.into_iter().map(move |span| (it, span, passages::terms(it, span)))
    }));
    let mut cites = Vec::new();
    for _ in 0..2 {
        let adds = |terms: &TextTerms| {
            ask.share(|need| need.is_key() && need.is_met(terms) && !need.is_met(&seen))
        };
        let best = sentences.iter().rev().max_by(|a, b| adds(&a.2).total_cmp(&adds(&b.2)));
        let Some((judged, span, terms)) = best.filter(|it| adds(&it.2) > 0.0) else { break };
        cites.push((*judged, *span));
        seen = seen.with(terms);
    }
    (cites, seen)
}
