//! Scores a sentence as a quote, and builds the quote.

use super::roles::{self, Role};
use super::rules::period;
use super::rules::{cues, values};
use super::view::{Candidate, View};
use super::weights::{probability, rounded};
use crate::question::{AnswerType, Need, TextTerms};
use inquest_common::regex;
use inquest_core::record::{Form, Quote, Span, Stance};
use inquest_document::words;

/// How good a quote a sentence makes, from 0 to 1.
pub fn merit(view: &View, candidate: &Candidate) -> f64 {
    let ask = view.ask;
    let fit = candidate.rerank.map_or(candidate.coverage, |score| probability(score / 3.0));
    let terms = words::terms(candidate.text);
    let pairs: Vec<_> =
        ask.needs.windows(2).filter(|pair| pair[0].span.end + 1 == pair[1].span.start).collect();
    let is_said =
        |pair: &&&[Need]| terms.windows(2).any(|said| pair[0].is(&said[0]) && pair[1].is(&said[1]));
    let in_order = pairs.iter().filter(is_said).count() as f64 / pairs.len().max(1) as f64;
    let form = match (ask.answer, candidate.role) {
        (AnswerType::Amount, _) => {
            let states = regex!(r"\b(was|were|is|of|totall?ed|reached|to|at|had|employ\w*) (about |approximately )?[$€£¥]?[0-9][0-9.,]*( [mb]illion|\b[^%p])").is_match(candidate.text);
            0.4 * f64::from(states) + 0.6 * f64::from(values::is_unqualified(view, candidate))
        }
        (_, Role::Conclusion) => 1.0,
        (_, Role::Result) => 0.5,
        _ => 0.0,
    };
    // A sentence that leans on the one before cannot be read alone.
    let leans = regex!(r"^(This|These|That|Those|It|They|And|But|So|However|Further)\b")
        .is_match(candidate.text)
        && candidate.role != Role::Conclusion;
    let stands_alone = f64::from(!leans && (40..450).contains(&candidate.text.len()));
    0.4 * fit + 0.25 * candidate.coverage + 0.12 * in_order + 0.15 * form + 0.08 * stands_alone
}

fn has_effect_size(text: &str) -> bool {
    regex!(r"\b(CI|RR|HR|OR|[Pp] ?[<=]|confidence interval|relative risk|(hazard|odds|risk) ratio)|[0-9] ?%").is_match(text)
}

/// The result sentence that gives the numbers behind a conclusion.
fn effect_size(view: &View, conclusion: &Candidate) -> Option<Span> {
    let results =
        all_candidates(view).filter(|it| it.role == Role::Result && has_effect_size(it.text));
    // A question ends with its outcome, and the outcome is what the numbers must be of.
    let outcome = view.ask.needs.iter().rfind(|need| need.is_key())?;
    let concluded = words::content_terms(conclusion.text);
    let worth = |it: &Candidate| {
        let estimates =
            regex!(r"\b(CI|RR|HR|OR|confidence interval|relative risk|ratio)\b").find_iter(it.text);
        let places = cues::places(outcome, it.text);
        let near = |found: regex::Match| {
            0.3 + cues::closeness(&places, Span::new(found.start(), found.end()), it.text)
        };
        let shared = concluded.iter().filter(|term| it.seen.terms.contains(*term)).count() as f64;
        estimates.map(near).fold(0.0, f64::max) + 2.0 * shared / concluded.len().max(1) as f64
    };
    let of_outcome = results
        .filter(|it| outcome.is_met(&it.seen) || view.ask.form == Form::Open && it.coverage >= 0.3);
    of_outcome.max_by(|a, b| worth(a).total_cmp(&worth(b))).map(|it| it.span)
}

pub fn quote(view: &View, candidate: &Candidate, stance: Stance, score: f64) -> Quote {
    let needs_figures = stance.is_direct()
        && candidate.role == Role::Conclusion
        && !has_effect_size(candidate.text);
    let is_amount = stance.is_direct() && view.ask.answer == AnswerType::Amount;
    let in_cell =
        || Some(period::asked_cell(view, candidate.span)?.of(&view.passage.document.text));
    let in_prose = || Some(values::value(view, candidate)?.of(candidate.text));
    let value = is_amount.then(|| in_cell().or_else(in_prose)).flatten();
    Quote {
        value: value.map(String::from),
        figures: needs_figures.then(|| effect_size(view, candidate)).flatten(),
        ..Quote::new(candidate.span, stance, rounded(score))
    }
}

pub fn all_candidates<'a>(view: &View<'a>) -> impl Iterator<Item = Candidate<'a>> {
    let (document, ask) = (&view.passage.document, view.ask);
    roles::sentences(document, view.passage.reading.passage).into_iter().map(move |sentence| {
        let text = sentence.span.of(&document.text);
        let seen = TextTerms::new(text);
        Candidate {
            span: sentence.span,
            text,
            role: sentence.role,
            coverage: ask.coverage(&seen),
            seen,
            rerank: None,
        }
    })
}
