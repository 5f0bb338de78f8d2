//! The delegates' reading: batches are judged side by side, each with only what it is given.

use super::{batch, judgments};
use crate::context::Context;
use crate::llm::{investigate, reread};
use inquest_analysis::llm::reading::JudgedPassage;
use inquest_common::error::Result;
use inquest_core::Workflow;
use inquest_core::record::*;
use tokio::task::JoinSet;

/// Judges the assigned batches that have no verdicts yet, committing each as it comes.
pub async fn read(cx: &mut Context) -> Result<()> {
    // A language model may overrule the mind's own judge, and no other.
    let team = cx.team().filter(|_| cx.state().start.inputs.judge.is_none());
    // In a grid it reads whole rows, once their cells have their passages.
    let team = team.filter(|_| cx.state().grid().is_none());
    let mut pending = Vec::new();
    let mut waiting = cx.state().assignments.clone().into_values();
    let mut tasks = JoinSet::new();
    loop {
        while tasks.len() < cx.resources.mind.judge.at_once() && !cx.must_halt() {
            let Some(assignment) = waiting.next() else { break };
            let Some(batch) = batch::batch(cx, &assignment)? else { continue };
            let judge = cx.resources.mind.judge.clone();
            tasks.spawn_blocking(move || (judge.judge(&batch), assignment, batch));
        }
        let left: usize = cx.state().assignments.values().map(|it| it.readings.len()).sum();
        cx.progress.working(&format!("Round {}: reading {left} passages", cx.state().round));
        let Some((judged, assignment, batch)) = cx.next(&mut tasks, None).await? else {
            break;
        };
        let judged = match judged {
            Ok(judged) => judged,
            Err(failure) => {
                cx.progress.say(&failure.message);
                return cx.pause(&failure.message);
            }
        };
        if team.is_none() {
            judgments::record_verdicts(cx, assignment, judged)?;
            continue;
        }
        judged.notices.into_iter().try_for_each(|text| cx.notice(text))?;
        let Assignment { work, subquestion, readings } = assignment;
        let read = readings.into_iter().zip(batch.passages).zip(judged.verdicts);
        pending.extend(read.map(|((assigned, passage), verdict)| JudgedPassage {
            work,
            subquestion,
            assigned,
            passage,
            verdict,
            invented: Vec::new(),
        }));
    }
    pending.sort_by_key(|judged| judged.work);
    let investigates = matches!(cx.state().workflow(), Workflow::Search | Workflow::Brief);
    match team.filter(|_| !cx.state().paused) {
        Some(team) if investigates => investigate::investigate(cx, &team, pending).await,
        Some(team) => reread::reread(cx, &team, pending).await,
        None => Ok(()),
    }
}
