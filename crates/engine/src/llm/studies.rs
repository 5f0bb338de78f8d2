//! A model reads a subquestion's papers as studies, each once in a run.

use super::calls;
use crate::context::Context;
use inquest_analysis::answer::{Evidence, papers_to_appraise};
use inquest_analysis::llm::studies::{self, Appraisals};
use inquest_common::error::Result;
use inquest_core::record::*;

/// Records the readings of the papers that have none yet, and adds them to the evidence.
pub async fn appraise(cx: &mut Context, evidence: &mut Evidence, id: SubId) -> Result<()> {
    let state = cx.state();
    let team = cx.team().filter(|_| state.start.inputs.judge.is_none());
    let sub = state.graph.get(id).filter(|it| !state.is_dropped(it)).cloned();
    let Some((team, sub)) = team.zip(sub) else { return Ok(()) };
    let papers = Vec::from_iter(papers_to_appraise(evidence).into_iter().cloned());
    if papers.is_empty() {
        return Ok(());
    }
    let (jobs, places): (Vec<_>, Vec<_>) =
        studies::jobs(state, &team, &sub.topic, &papers).into_iter().unzip();
    let replies = calls::ask::<Appraisals>(cx, jobs).await?;
    let is_cut_short = is_cut_short(cx);
    if replies.iter().any(Option::is_none) && cx.state().calls.shortfall.is_some() {
        cx.notice("The budget ran out before the language model had read every study, so the local reader read the rest.".into())?;
    }
    let models = cx.resources.mind.models.clone();
    let checked = tokio::task::spawn_blocking(move || {
        let mut all = Vec::new();
        for (reply, places) in replies.iter().zip(places) {
            all.extend(places.into_iter().filter_map(|at| match reply {
                Some(reply) => Some(reply.check(models.as_deref(), &sub, at, &papers[at])),
                None if is_cut_short => None,
                None => Some((Appraisal::new(id, papers[at].passage.reading.source.clone()), Vec::new())),
            }));
        }
        all
    });
    let checked = match checked.await {
        Ok(checked) => checked,
        Err(error) => return cx.notice(format!("The model's readings could not be checked: {error}")),
    };
    for (appraisal, refused) in checked {
        refused.into_iter().try_for_each(|it| cx.journal.record(Event::Rejection(it)))?;
        cx.journal.record(Event::Appraisal(appraisal))?;
    }
    let angles = evidence.parts.iter_mut().flat_map(|it| &mut it.passages);
    for judged in evidence.passages.iter_mut().chain(angles) {
        if let Some(it) = cx.state().appraisal(id, &judged.passage.reading.source) {
            judged.appraisal = Some(it.clone());
        }
    }
    Ok(())
}

/// Whether a call may not have been made, and so is still due if the run goes on. One that got an
/// unusable reply is not made again.
pub(super) fn is_cut_short(cx: &Context) -> bool {
    let state = cx.state();
    state.calls.shortfall.is_some() || state.calls.failure.is_some() || state.paused || cx.must_halt()
}
