//! Records what each subquestion's evidence comes to, its parts first.

use super::{admit, batch, filings};
use crate::context::Context;
use crate::llm::studies;
use inquest_analysis::answer::{self, Candidate, Cite, Evidence, Judged, Outcome, Part};
use inquest_analysis::companies::names;
use inquest_analysis::llm::investigation;
use inquest_common::error::Result;
use inquest_core::record::*;
use inquest_core::state::State;
use tokio::task::{JoinError, JoinHandle};

/// No answer weighs more of a subquestion's claims than this.
const MAX_CLAIMS: usize = 200;

pub async fn answer(cx: &mut Context) -> Result<()> {
    if is_frozen(cx) {
        return Ok(());
    }
    let ids = Vec::from_iter(cx.state().subquestions().map(|(sub, _)| sub.id));
    for id in ids.into_iter().rev() {
        let Some(mut evidence) = evidence(cx, id)? else { continue };
        if let Some(proposed) = cx.state().proposed_answer(id) {
            investigation::withhold(&mut evidence, proposed);
        }
        studies::appraise(cx, &mut evidence, id).await?;
        cx.progress.working(&format!("Round {}: reading for an answer", cx.state().round));
        let question = evidence.question.clone();
        let with_model = |outcome| match cx.state().proposed_answer(id) {
            Some(proposed) => investigation::combine(outcome, proposed, &question, least(cx)),
            None => outcome,
        };
        let read = read(cx, evidence).await.map(|read| read.map(with_model));
        record_reading(cx, id, read)?;
    }
    admit_inputs(cx)
}

/// Makes claims of the figures behind each calculation that no answer has cited.
fn admit_inputs(cx: &mut Context) -> Result<()> {
    let calculated =
        cx.state().actions.iter().filter_map(|it| Some((it.subquestion, it.calculation.as_ref()?)));
    let inputs = calculated.flat_map(|(id, it)| it.cites().map(move |cite| (id, cite.clone())));
    for (id, cite) in Vec::from_iter(inputs) {
        if cx.state().claim_for(&cite).is_none() && cx.state().may_cite(id, &cite.reading.source) {
            let CitedQuote { reading, quote } = cite;
            claims(cx, id, &[Cite::Finding(answer::Finding { reading, quote })], false)?;
        }
    }
    Ok(())
}

/// `inquest stop` ends a stored run without its models, whose answers word rules must not redo.
pub fn is_frozen(cx: &Context) -> bool {
    cx.state().halt.is_some() && cx.state().setup.mind != cx.resources.setup().mind
}

/// Starts reading, on a thread of its own.
pub fn read(cx: &Context, evidence: Evidence) -> JoinHandle<Result<Outcome, Failure>> {
    let ask = &evidence.topic.ask;
    let lacking = evidence.passages.is_empty().then(|| filings::mentions(cx, ask));
    let lacking = lacking.and_then(|mentions| names::lacking(ask, &mentions));
    let models = cx.resources.mind.models.clone();
    tokio::task::spawn_blocking(move || {
        let outcome = answer::answer(models.as_deref(), &evidence).or_else(|failure| {
            let mut outcome = answer::answer(None, &evidence)?;
            outcome.notices.push(format!(
                "No model could read for an answer ({failure}), so word rules did, which answer less."
            ));
            Ok::<_, Failure>(outcome)
        })?;
        Ok(Outcome { missing: lacking.or(outcome.missing), ..outcome })
    })
}

pub fn record_reading(
    cx: &mut Context,
    id: SubId,
    read: Result<Result<Outcome, Failure>, JoinError>,
) -> Result<()> {
    match read {
        Ok(Ok(outcome)) => record(cx, id, outcome),
        Ok(Err(failure)) => cx.notice(format!("No answer could be read: {failure}")),
        Err(error) => cx.notice(format!("No answer could be read: {error}")),
    }
}

pub fn evidence(cx: &mut Context, id: SubId) -> Result<Option<Evidence>> {
    let state = cx.state();
    let Some((sub, branch)) = state.graph.get(id).zip(state.branches.get(&id)) else {
        return Ok(None);
    };
    let Some(question) = sub.topic.question.clone() else { return Ok(None) };
    let (topic, policy, works) = (sub.topic.clone(), state.policy.clone(), state.setup.works());
    let claims = state.claims_of(branch).into_iter().take(MAX_CLAIMS);
    let claims = claims.map(|claim| (claim.clone(), state.origin_of(claim).clone())).collect();
    let raiser = sub.part_of.zip(topic.raised_by.as_ref()).and_then(|(parent, lead)| {
        let holds = |it: &&Judgment| {
            it.reading.source == lead.source && it.reading.passage.contains(lead.sentence.start)
        };
        readable(state, parent).find(holds).cloned()
    });
    let is_live = |part: &&Subquestion| state.branches.get(&part.id).is_some_and(|it| !it.dropped);
    let live = state.graph.parts(id).into_iter().filter(is_live);
    // A question that a person added is no part of the answer to this one.
    let asked = live.filter(|it| it.topic.role != Role::Question || topic.role == Role::Heading);
    let mut parts = Vec::new();
    for part in Vec::from_iter(asked.cloned()) {
        parts.push(Part {
            passages: passages(cx, part.id)?,
            best: cx.state().best_guess(part.id).cloned(),
            missing: cx.state().attempt(part.id).and_then(|it| it.missing.clone()),
            topic: part.topic,
        });
    }
    let raised_in = raiser.map(|it| judged(cx, &it)).transpose()?;
    let passages = passages(cx, id)?;
    Ok(Some(Evidence { topic, question, policy, passages, claims, parts, raised_in, works }))
}

/// A subquestion's best passages, apart from those that nothing may rest on.
fn readable(state: &State, id: SubId) -> impl Iterator<Item = &Judgment> {
    // Only the mind's own judge may be second-guessed by its reader.
    let is_final = state.start.inputs.judge.is_some()
        || state.setup.judge != state.setup.mind && !is_read_whole(state, id);
    state.branches.get(&id).into_iter().flat_map(move |branch| {
        filings::with_every_filing(state, id).into_iter().filter(move |judgment| {
            let source = &judgment.reading.source;
            let overruled = branch.overruled.get(source).map(|it| it.relevant);
            // A filing is read whole for its figures, whatever a model made of one passage.
            let is_filing = state.sources.get(source).is_some_and(|it| it.meta.filing.is_some());
            let is_open = !is_final || is_filing && !branch.inquiries.is_empty();
            overruled.unwrap_or(judgment.verdict.relevant || is_open)
                && !state.excluded.contains_key(source)
                && !state.is_retracted(source)
        })
    })
}

/// Whether a language model reads its studies or its row itself, whatever the mind's judge said.
fn is_read_whole(state: &State, id: SubId) -> bool {
    let topic = state.graph.get(id).map(|it| &it.topic);
    topic.is_some_and(|it| it.pico().is_some() || it.cell.is_some())
        && state.policy.has_model()
        && inquest_analysis::NAMES.contains(&state.setup.judge.as_str())
}

fn passages(cx: &mut Context, id: SubId) -> Result<Vec<Judged>> {
    let judgments = Vec::from_iter(readable(cx.state(), id).cloned());
    judgments.iter().map(|judgment| judged(cx, judgment)).collect()
}

fn judged(cx: &mut Context, judgment: &Judgment) -> Result<Judged> {
    let state = cx.state();
    let source = &judgment.reading.source;
    let (origin, is_stale) = (state.origin(source).clone(), state.stale.contains_key(source));
    let topic = state.graph.get(judgment.subquestion).map(|sub| sub.topic.clone());
    let topic = topic.unwrap_or_else(|| Topic::new("", Role::Question, Form::Open));
    let appraisal = state.appraisal(judgment.subquestion, source).cloned();
    let passage = batch::passage(cx, &topic, &judgment.reading)?;
    Ok(Judged { passage, verdict: judgment.verdict.clone(), origin, is_stale, appraisal })
}

pub fn record(cx: &mut Context, id: SubId, outcome: Outcome) -> Result<()> {
    let Outcome { mut best, missing, closest, mut left_out, hops, notices } = outcome;
    let synthesis = best.as_mut().and_then(|it| it.synthesis.as_mut());
    if synthesis.is_some() || !left_out.is_empty() {
        let retracted = retracted(cx.state(), id);
        synthesis.into_iter().for_each(|it| it.left_out.extend(retracted.iter().cloned()));
        left_out.extend(retracted);
    }
    notices.into_iter().try_for_each(|text| cx.notice(text))?;
    let best = best.map(|it| adopt(cx, id, it)).transpose()?.flatten();
    let is_given = best.as_ref().is_some_and(|it| it.confidence >= least(cx));
    let closest = if is_given { Vec::new() } else { claims(cx, id, &closest, false)? };
    let (closest, missing) =
        (closest.into_iter().flatten().collect(), missing.filter(|_| !is_given));
    left_out.retain(|_| !is_given);
    let attempt = Attempt { subquestion: id, round: 0, best, missing, closest, hops, left_out };
    // A weighing also sets aside the sides that this round's judge took.
    let since = cx.state().attempt(id).map_or(0, |it| it.round);
    let is_new = |it: &Claim| it.subquestion == id && it.round > since && it.stance.is_direct();
    let is_due = attempt.has_weighed() && cx.state().claims.iter().any(is_new);
    let earlier = cx.state().attempt(id).map(|it| Attempt { round: 0, ..it.clone() });
    if earlier.as_ref() == Some(&attempt) && !is_due {
        return Ok(());
    }
    cx.journal.record(Event::Answer(Attempt { round: cx.state().round, ..attempt }))
}

/// The relevant papers that were kept from the weighing for being retracted.
fn retracted(state: &State, id: SubId) -> Vec<LeftOut> {
    let accepted = state.branches.get(&id).into_iter().flat_map(|it| state.accepted(it));
    let sources = accepted.map(|it| &it.reading.source).filter(|it| state.is_retracted(it));
    sources.map(|it| LeftOut { source: it.clone(), reason: Exclusion::Retracted }).collect()
}

fn least(cx: &Context) -> f64 {
    cx.state().policy.answer.confidence
}

/// The answer with its claims. There is none if a finding that it rests on cannot be quoted.
fn adopt(cx: &mut Context, id: SubId, candidate: Candidate) -> Result<Option<Answer>> {
    let Candidate { mut answer, cites, items, synthesis, survey } = candidate;
    let is_given = answer.confidence >= least(cx);
    let mut all = |cites: &[Cite]| -> Result<Option<Vec<ClaimId>>> {
        Ok(claims(cx, id, cites, is_given)?.into_iter().collect())
    };
    let Some(mut cited) = all(&cites)? else { return Ok(None) };
    for item in items {
        let Some(claims) = all(&item.cites)? else { return Ok(None) };
        cited.extend(&claims);
        answer.items.push(Item { label: item.label, text: item.text, claims });
    }
    let mut failure = Ok(());
    let mut one = |cite| {
        let claims = all(&[cite]).map_err(|error| failure = Err(error)).ok()??;
        cited.extend(&claims);
        claims.first().copied()
    };
    answer.synthesis = synthesis.map(|it| it.citing(&mut one));
    answer.survey = survey.map(|it| Box::new(it.citing(&mut one)));
    failure?;
    for claim in cited {
        if !answer.claims.contains(&claim) {
            answer.claims.push(claim);
        }
    }
    Ok((!answer.claims.is_empty()).then_some(answer))
}

/// A finding is direct evidence only if an answer that is given rests on it.
fn claims(
    cx: &mut Context,
    id: SubId,
    cites: &[Cite],
    is_given: bool,
) -> Result<Vec<Option<ClaimId>>> {
    let claim = |cite: &Cite| match cite.clone() {
        Cite::Claim(claim) => Ok(Some(claim)),
        Cite::Finding(mut finding) => {
            if !is_given {
                (finding.quote.stance, finding.quote.value) = (Stance::Nearby, None);
            }
            admit::admit_finding(cx, id, &finding)
        }
    };
    cites.iter().map(claim).collect()
}
