//! A model reads a subquestion's papers as studies, each once in a run.

use super::calls;
use crate::context::Context;
use inquest_analysis::answer::{Evidence, Judged, papers_to_appraise};
use inquest_analysis::llm::studies::{self, Appraisals};
use inquest_common::error::Result;
use inquest_core::record::*;
use std::collections::BTreeMap;

/// Records the readings of the papers that have none yet, and adds them to the evidence.
pub async fn appraise(cx: &mut Context, evidence: &mut Evidence, id: SubId) -> Result<()> {
    read(cx, &[(id, evidence)]).await?;
    let angles = evidence.parts.iter_mut().flat_map(|it| &mut it.passages);
    for judged in evidence.passages.iter_mut().chain(angles) {
        if let Some(it) = cx.state().appraisal(id, &judged.passage.reading.source) {
            judged.appraisal = Some(it.clone());
        }
    }
    Ok(())
}

/// Subquestions that ask the same, as a grid's column does of each row, share their calls.
pub async fn read(cx: &mut Context, all: &[(SubId, &Evidence)]) -> Result<()> {
    let state = cx.state();
    let Some(team) = cx.team().filter(|_| state.start.inputs.judge.is_none()) else {
        return Ok(());
    };
    let mut by_question: BTreeMap<&str, Vec<(Subquestion, Judged)>> = BTreeMap::new();
    for (id, evidence) in all {
        let Some(sub) = state.graph.get(*id).filter(|it| !state.is_dropped(it)) else { continue };
        for paper in papers_to_appraise(evidence) {
            by_question.entry(&sub.topic.ask).or_default().push((sub.clone(), paper.clone()));
        }
    }
    let (mut jobs, mut asked) = (Vec::new(), Vec::new());
    for pairs in by_question.into_values() {
        let papers = Vec::from_iter(pairs.iter().map(|it| it.1.clone()));
        for (job, places) in studies::jobs(state, &team, &pairs[0].0.topic, &papers) {
            jobs.push(job);
            asked.push(Vec::from_iter(places.into_iter().map(|at| (at, pairs[at].clone()))));
        }
    }
    if jobs.is_empty() {
        return Ok(());
    }
    let replies = calls::ask::<Appraisals>(cx, jobs).await?;
    let is_cut_short = is_cut_short(cx);
    if replies.iter().any(Option::is_none) && cx.state().calls.shortfall.is_some() {
        cx.notice("The budget ran out before the language model had read every study, so the local reader read the rest.".into())?;
    }
    let models = cx.resources.mind.models.clone();
    let checked = tokio::task::spawn_blocking(move || {
        let mut all = Vec::new();
        for (reply, asked) in replies.iter().zip(asked) {
            all.extend(asked.into_iter().filter_map(|(at, (sub, paper))| match reply {
                Some(reply) => Some(reply.check(models.as_deref(), &sub, at, &paper)),
                None if is_cut_short => None,
                None => Some((Appraisal::new(sub.id, paper.passage.reading.source), Vec::new())),
            }));
        }
        all
    });
    let checked = match checked.await {
        Ok(checked) => checked,
        Err(error) => {
            return cx.notice(format!("The model's readings could not be checked: {error}"));
        }
    };
    for (appraisal, refused) in checked {
        refused.into_iter().try_for_each(|it| cx.journal.record(Event::Rejection(it)))?;
        cx.journal.record(Event::Appraisal(appraisal))?;
    }
    Ok(())
}

/// Whether a call may not have been made, and so is still due if the run goes on. One that got an
/// unusable reply is not made again.
pub(super) fn is_cut_short(cx: &Context) -> bool {
    let state = cx.state();
    state.calls.shortfall.is_some()
        || state.calls.failure.is_some()
        || state.paused
        || cx.must_halt()
}
