//! Checks what a model wrote against its quotes, and has it repair what fails.

use super::calls;
use crate::context::Context;
use inquest_analysis::citation_check::Gate;
use inquest_analysis::llm::Team;
use inquest_analysis::llm::revising::{self, Problems, Repairs};
use inquest_analysis::llm::writing::{self, Unit};
use inquest_common::error::{Error, Result};
use inquest_core::record::*;
use std::sync::Arc;

/// A sentence, or why it failed.
type Checked = std::result::Result<Sentence, String>;

/// Each unit with its sentence, if one passed, and the record of what did not. The model's own
/// check comes last, so that one call reads the repairs too. It may strike, but never admit.
pub async fn check_and_repair(
    cx: &mut Context,
    team: &Team,
    gate: &Arc<Gate>,
    mut units: Vec<Unit>,
) -> Result<(Vec<(Unit, Option<Sentence>)>, Vec<RejectedSentence>)> {
    let first = check_units(cx, gate, &mut units).await?;
    let failed = first.iter().zip(&units).enumerate();
    let failed =
        failed.filter_map(|(at, (it, unit))| Some((at, unit, it.as_ref().err()?.as_str())));
    let failed = Vec::from_iter(failed);
    let jobs = revising::repair(cx.state(), team, &failed);
    let replies = calls::ask_reserving::<Repairs>(cx, 0.0, jobs).await?;
    let sound = Vec::from_iter(units.iter().zip(&first).filter(|it| it.1.is_ok()).map(|it| it.0));
    let repair = |&(at, unit, _): &(usize, &Unit, &str)| {
        Some((at, replies.iter().flatten().find_map(|it| it.of(at, unit, &sound))?))
    };
    let (places, mut repairs): (Vec<_>, Vec<_>) = failed.iter().filter_map(repair).unzip();
    let second = check_units(cx, gate, &mut repairs).await?;

    let mut latest = Vec::from_iter(units.iter().cloned().zip(first.iter().cloned()));
    for (&at, repair) in places.iter().zip(repairs.into_iter().zip(second)) {
        latest[at] = repair;
    }
    let passed =
        latest.iter().enumerate().filter_map(|(at, it)| Some((at, &it.0, it.1.as_ref().ok()?)));
    let jobs = revising::check(cx.state(), team, &Vec::from_iter(passed));
    let replies = calls::ask_reserving::<Problems>(cx, 0.0, jobs).await?;

    let (mut outcomes, mut rejected) = (Vec::new(), Vec::new());
    for (at, ((unit, first), (last, result))) in
        units.into_iter().zip(first).zip(latest).enumerate()
    {
        let problem = replies.iter().flatten().find_map(|it| it.of(at));
        let result = result.and_then(|sentence| problem.map_or(Ok(sentence), Err));
        let reason = first.err().or(result.clone().err());
        rejected.extend(reason.map(|it| rejection("write", &unit, it, result.is_ok())));
        let again = result.clone().err().filter(|_| places.contains(&at));
        rejected.extend(again.map(|it| rejection("repair", &last, it, false)));
        outcomes.push(result.map_or((unit, None), |sentence| (last, Some(sentence))));
    }
    Ok((outcomes, rejected))
}

fn rejection(task: &str, unit: &Unit, reason: String, repaired: bool) -> RejectedSentence {
    let (text, cites) = (unit.in_full(), unit.offer.cites.clone());
    RejectedSentence { task: task.into(), text, cites, reason, repaired }
}

pub fn open_gate(cx: &Context) -> Arc<Gate> {
    Arc::new(Gate::new(cx.state(), cx.resources.mind.models.clone()))
}

async fn check_units(
    cx: &mut Context,
    gate: &Arc<Gate>,
    units: &mut [Unit],
) -> Result<Vec<Checked>> {
    cx.progress.working("Checking the sentences against their quotes");
    let (work, gate) = (writing::check(cx.state(), gate, units), gate.clone());
    off_thread(cx, move || work(&gate)).await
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
