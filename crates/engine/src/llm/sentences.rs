//! Checks a model's sentences against their quotes, and has it repair those that fail.

use super::calls;
use crate::context::Context;
use inquest_analysis::citation_check::{Gate, Offer};
use inquest_analysis::llm::Team;
use inquest_analysis::llm::revising::{self, Problems, Repairs};
use inquest_common::error::{Error, Result};
use inquest_core::record::*;
use std::sync::Arc;

pub fn rejected_sentence(
    task: &str,
    offer: &Offer,
    reason: String,
    repaired: bool,
) -> RejectedSentence {
    RejectedSentence {
        task: task.into(),
        text: offer.text.clone(),
        cites: offer.cites.clone(),
        reason,
        repaired,
    }
}

/// A sentence, or why it failed.
type Checked = std::result::Result<Sentence, String>;

pub async fn check_and_repair(
    cx: &mut Context,
    team: &Team,
    gate: &Arc<Gate>,
    offers: Vec<Offer>,
) -> Result<(Vec<Option<Sentence>>, Vec<RejectedSentence>)> {
    let checked = check_with_model(cx, team, gate, offers.clone()).await?;
    let failed = checked.iter().zip(&offers).enumerate();
    let failed: Vec<_> = failed
        .filter_map(|(at, (it, offer))| Some((at, offer, it.as_ref().err()?.as_str())))
        .collect();
    let jobs = revising::repair(cx.state(), team, &failed);
    let replies = calls::ask_reserving::<Repairs>(cx, 0.0, jobs).await?;
    let repair = |&(at, offer, _): &(usize, &Offer, &str)| {
        Some((at, replies.iter().flatten().find_map(|it| it.of(at, offer.kind))?))
    };
    let (places, repairs): (Vec<_>, Vec<_>) = failed.iter().filter_map(repair).unzip();
    let mut sentences: Vec<_> = checked.iter().map(|it| it.clone().ok()).collect();
    let mut again = Vec::new();
    for ((at, offer), result) in places
        .into_iter()
        .zip(&repairs)
        .zip(check_with_model(cx, team, gate, repairs.clone()).await?)
    {
        match result {
            Ok(sentence) => sentences[at] = Some(sentence),
            Err(reason) => again.push(rejected_sentence("repair", offer, reason, false)),
        }
    }
    let first = failed.iter().map(|&(at, offer, reason)| {
        rejected_sentence("write", offer, reason.into(), sentences[at].is_some())
    });
    let all = first.chain(again).collect();
    Ok((sentences, all))
}

/// Runs the citation check and then asks the model, which may reject a sentence but never admit one.
async fn check_with_model(
    cx: &mut Context,
    team: &Team,
    gate: &Arc<Gate>,
    offers: Vec<Offer>,
) -> Result<Vec<Checked>> {
    cx.progress.working("Checking the sentences against their quotes");
    let mut checked = check(cx, gate, offers).await?;
    let passed = checked.iter().enumerate().filter_map(|(at, it)| Some((at, it.as_ref().ok()?)));
    let jobs = revising::check(cx.state(), team, &Vec::from_iter(passed));
    let replies = calls::ask_reserving::<Problems>(cx, 0.0, jobs).await?;
    for (at, result) in checked.iter_mut().enumerate().filter(|(_, it)| it.is_ok()) {
        if let Some(problem) = replies.iter().flatten().find_map(|it| it.of(at)) {
            *result = Err(problem);
        }
    }
    Ok(checked)
}

pub fn open_gate(cx: &Context) -> Arc<Gate> {
    Arc::new(Gate::new(cx.state(), cx.resources.mind.models.clone()))
}

pub async fn check(cx: &mut Context, gate: &Arc<Gate>, offers: Vec<Offer>) -> Result<Vec<Checked>> {
    let gate = gate.clone();
    off_thread(cx, move || gate.check(&offers)).await
}

pub async fn off_thread<T: Send + 'static>(
    cx: &mut Context,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T> {
    cx.journal.commit()?;
    let broke =
        |error| Error::new(format!("a check failed to run: {error}"), "Please report this.");
    tokio::task::spawn_blocking(work).await.map_err(broke)
}
