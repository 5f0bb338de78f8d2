//! Picks the sentence that a passage contributes.

use super::judge::Batch;
use super::roles::Role;
use super::rules::answers;
use super::rules::cues::PLAIN_CUE;
use super::sentence_score::{all_candidates, merit, quote};
use super::view::{Candidate, Shortlist, View};
use super::weights::rounded;
use super::{relevance, stance};
use crate::question::AnswerType;
use inquest_core::record::{Failure, Form, Stance, Verdict};
use inquest_document::words;
use inquest_inference::Models;

/// The cross-encoder sees this many sentences of a passage, and its conclusion.
const CANDIDATES: usize = 3;
/// A passage this close to the topic is searched for an answer even if it scored low.
const WORTH_A_LOOK: f64 = 0.4;

/// Adds quotes to the verdicts, and returns notices.
pub fn pick(
    models: Option<&Models>,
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
    // Where the answer step does the reading, the quote is only nearby work, which words can pick.
    let is_ranked = |view: &View| {
        let may_be_direct = match view.ask.form {
            Form::Fact => view.ask.answer == AnswerType::Amount,
            Form::Statement => batch.policy.plan.as_statement,
            Form::Open | Form::Trend => true,
        };
        view.rerank.is_some() && may_be_direct
    };
    let pairs = lists.iter().filter(|list| is_ranked(list.view)).flat_map(|list| {
        list.candidates.iter().map(|candidate| match form {
            Form::Statement => (list.view.ask.text.clone(), candidate.text.into()),
            _ => list.view.pair(&list.view.ask.text, candidate.text),
        })
    });
    let scores = models.map(|models| models.reranker().rerank(&Vec::from_iter(pairs)));
    let mut scores = scores.transpose()?.into_iter().flatten();
    for list in &mut lists {
        for candidate in list.candidates.iter_mut().filter(|_| is_ranked(list.view)) {
            candidate.rerank = scores.next();
        }
        list.candidates.sort_by(|a, b| merit(list.view, b).total_cmp(&merit(list.view, a)));
    }
    if form == Form::Statement {
        return stance::read(models, batch, lists, verdicts);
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
