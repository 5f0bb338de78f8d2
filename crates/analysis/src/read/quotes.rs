//! Picks the sentence that a passage contributes.

use super::weights::{probability, rounded};
use super::{Reader, View, answers, cues, relevance, stance, values};
use crate::question::{Need, Seen, Wants};
use crate::read::roles::{self, Role};
use crate::{Batch, PLAIN_CUE};
use inquest_common::regex;
use inquest_core::record::{Failure, Form, Quote, Span, Stance, Verdict};
use inquest_document::words;

/// The cross-encoder sees this many sentences of a passage, and its conclusion.
const CANDIDATES: usize = 3;
/// A passage this close to the topic is searched for an answer even if it scored low.
const WORTH_A_LOOK: f64 = 0.4;

pub struct Candidate<'a> {
    pub span: Span,
    pub text: &'a str,
    pub role: Role,
    pub seen: Seen,
    /// The share of the question's words in the sentence itself.
    pub coverage: f64,
    pub rerank: Option<f64>,
}

/// A passage that may be quoted, with its place in the batch.
pub struct Shortlist<'a> {
    pub at: usize,
    pub view: &'a View<'a>,
    /// Best first.
    pub candidates: Vec<Candidate<'a>>,
}

/// Adds quotes to the verdicts, and returns notices.
pub fn pick(
    reader: &Reader,
    batch: &Batch,
    views: &[View],
    verdicts: &mut [Verdict],
) -> Result<Vec<String>, Failure> {
    let form = batch.topic.form;
    let is_worthy = |at: &usize| {
        let view = &views[*at];
        let may_answer = matches!(form, Form::Fact | Form::Trend)
            && view.passage.lead.is_none()
            && (relevance::topical(view) >= WORTH_A_LOOK || view.ask.coverage(&view.seen) >= 0.99);
        verdicts[*at].relevant
            || may_answer && !(batch.policy.judge.checks && relevance::fault(view).is_some())
    };
    let shortlist = |at: usize| Shortlist {
        at,
        view: &views[at],
        candidates: candidates(&views[at], &batch.topic.cues),
    };
    let mut lists: Vec<Shortlist> = (0..views.len()).filter(is_worthy).map(shortlist).collect();
    let pairs = lists.iter().filter(|list| list.view.rerank.is_some()).flat_map(|list| {
        list.candidates.iter().map(|candidate| match form {
            Form::Statement => (list.view.ask.text.clone(), candidate.text.into()),
            _ => list.view.pair(&list.view.ask.text, candidate.text),
        })
    });
    let mut scores = reader.rerank(pairs.collect())?.into_iter();
    for list in &mut lists {
        for candidate in list.candidates.iter_mut().filter(|_| list.view.rerank.is_some()) {
            candidate.rerank = scores.next().flatten();
        }
        list.candidates.sort_by(|a, b| merit(list.view, b).total_cmp(&merit(list.view, a)));
    }
    if form == Form::Statement {
        return stance::read(reader, batch, lists, verdicts);
    }
    for list in lists {
        answer(&list, batch, &mut verdicts[list.at]);
    }
    Ok(Vec::new())
}

fn answer(list: &Shortlist, batch: &Batch, verdict: &mut Verdict) {
    let view = list.view;
    // A name that merely stood near the question's words may be about someone else.
    let is_sound = view.passage.lead.as_ref().is_none_or(|lead| {
        let has_rest = view.ask.topics().next().is_some();
        verdict.relevant
            && (lead.resolves || lead.cue >= PLAIN_CUE && has_rest && verdict.score >= 0.8)
    });
    let answering =
        list.candidates.iter().find(|candidate| is_sound && answers::answers(view, candidate));
    let threshold = batch.policy.judge.threshold;
    if answering.is_some() && !verdict.relevant {
        verdict.relevant = true;
        verdict.score = rounded(threshold + (1.0 - threshold) * verdict.score / 4.0);
        verdict.reason = format!("a sentence answers the question; {}", verdict.reason);
    }
    let (candidate, stance) = match (answering, list.candidates.first()) {
        (Some(candidate), _) => (candidate, Stance::Support),
        (None, Some(candidate))
            if verdict.relevant
                && view.passage.lead.as_ref().is_none_or(|lead| lead.cue >= PLAIN_CUE) =>
        {
            (candidate, Stance::Nearby)
        }
        _ => return,
    };
    verdict.quotes.push(quote(
        view,
        candidate,
        stance,
        merit(view, candidate) * (1.0 + verdict.score) / 2.0,
    ));
}

pub fn quote(view: &View, candidate: &Candidate, stance: Stance, score: f64) -> Quote {
    let needs_figures = stance.is_direct()
        && candidate.role == Role::Conclusion
        && !has_effect_size(candidate.text);
    let is_amount = stance.is_direct() && view.ask.wants == Wants::Amount;
    let value = is_amount.then(|| values::value(view, candidate)).flatten();
    Quote {
        value: value.map(|span| span.of(candidate.text).into()),
        figures: needs_figures.then(|| effect_size(view, candidate)).flatten(),
        ..Quote::new(candidate.span, stance, rounded(score))
    }
}

fn all_candidates<'a>(view: &View<'a>) -> impl Iterator<Item = Candidate<'a>> {
    let (document, ask) = (&view.passage.document, view.ask);
    roles::sentences(document, view.passage.reading.passage).into_iter().map(move |sentence| {
        let text = sentence.span.of(&document.text);
        let seen = Seen::new(text);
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

/// With cues, only sentences that hold one, themselves or in their document's title.
fn candidates<'a>(view: &View<'a>, cues: &[String]) -> Vec<Candidate<'a>> {
    let cues: Vec<Vec<String>> = cues.iter().map(|cue| words::terms(cue)).collect();
    let has_cue =
        |text: &str| cues.iter().any(|cue| words::find_phrase(&words::terms(text), cue).is_some());
    let is_quotable = |candidate: &Candidate| {
        let is_cued = cues.is_empty()
            || has_cue(candidate.text)
            || candidate.role == Role::Conclusion && has_cue(&view.passage.document.meta.title);
        (candidate.role.asserts() || candidate.role == Role::Outlook) && is_cued
    };
    let worth = |candidate: &Candidate| {
        let answers = view.ask.form != Form::Statement && answers::answers(view, candidate);
        merit(view, candidate) + f64::from(answers)
    };
    let mut ranked: Vec<_> =
        all_candidates(view).filter(is_quotable).map(|it| (worth(&it), it)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let conclusion = ranked.iter().position(|it| it.1.role == Role::Conclusion);
    let most = if view.ask.form == Form::Statement { 2 * CANDIDATES } else { CANDIDATES };
    ranked
        .into_iter()
        .enumerate()
        .filter(|(at, _)| *at < most || Some(*at) == conclusion)
        .map(|(_, it)| it.1)
        .collect()
}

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
    let form = match (ask.wants, candidate.role) {
        (Wants::Amount, _) => {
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
        let places = cues::places(outcome, it.text, false);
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
