//! The delegates' investigation of a round's passages. All is asked first and recorded afterwards,
//! so that a run that is killed here sends the same prompts again and finds them answered.

use super::{calls, material, reread};
use crate::context::Context;
use inquest_analysis::llm::Team;
use inquest_analysis::llm::investigation::{Reply, SharedEvidence};
use inquest_analysis::llm::reading::JudgedPassage;
use inquest_common::error::{Error, Result};
use inquest_core::record::*;

/// `pending` holds the local verdicts of a whole step. Nothing is committed here, so the
/// model's work reaches the ledger together with the step that closes the reading.
pub async fn investigate(
    cx: &mut Context,
    team: &Team,
    mut pending: Vec<JudgedPassage>,
) -> Result<()> {
    let computed = material::computed(cx, &pending)?;
    let mut all_shared = Vec::new();
    for subs in material::delegates(cx.state()) {
        let is_own = |it: &mut JudgedPassage| subs.iter().any(|sub| sub.id == it.subquestion);
        let own = pending.extract_if(.., is_own).collect();
        let material = material::gather(cx, &subs, own, &computed)?;
        all_shared.extend(SharedEvidence::new(cx.state(), subs, material));
    }
    loop {
        let turns =
            all_shared.iter_mut().filter_map(|it| Some((it.next_turn(cx.state(), team)?, it)));
        let (jobs, asking): (Vec<_>, Vec<_>) = turns.unzip();
        if jobs.is_empty() {
            break;
        }
        for (shared, reply) in asking.into_iter().zip(calls::ask::<Reply>(cx, jobs).await?) {
            reply.into_iter().for_each(|reply| shared.take(reply));
        }
    }
    if cx.state().paused {
        return Ok(());
    }
    cx.progress.working("Checking the model's quotes and answers");
    let (models, work) = (cx.resources.mind.models.clone(), WorkId(cx.state().works));
    let close =
        move || Vec::from_iter(all_shared.into_iter().map(|it| it.close(models.as_deref(), work)));
    let broke =
        |error| Error::new(format!("a check failed to run: {error}"), "Please report this.");
    let mut events = Vec::new();
    for closed in tokio::task::spawn_blocking(close).await.map_err(broke)? {
        pending.extend(closed.judged);
        events.extend(closed.rejections.into_iter().map(Event::Rejection));
        events.extend(closed.actions.into_iter().map(Event::Action));
        events.extend(closed.inquiries.into_iter().map(Event::Inquiry));
    }
    pending.sort_by_key(|judged| judged.work);
    reread::record(cx, pending)?;
    events.into_iter().try_for_each(|event| cx.journal.record(event))
}
